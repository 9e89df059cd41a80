#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "loose-sprites",
    .summary = "A screen's sprites outside any atlas, or spread over several",
    .finds = "A screen that would lose two draws or more, or half of its draws, if its sprites and a white one for its "
             "plain Images shared an atlas. Sprites over 1,024 texels long, repeating ones, RawImages and Images with "
             "a material stay out. A screen whose textures are all among another's is listed under that one's finding.",
    .why = "A draw has one texture. Each loose sprite is a texture of its own, and so is each built-in sprite and the "
           "white of an Image with no sprite.",
    .marker = "Different Texture in the Batch Breaking Reason column of the UI module.",
    .before = "Six item icons, each imported as its own texture: 6 draws.",
    .after = "A Sprite Atlas holds their folder, and the Sprite Packer is on in the Editor settings: 1 draw.",
};

using Kind = unity::ScreenTexture::Kind;

struct Candidate {
    std::set<unity::ScreenTexture> textures;
    int saved = 0;
    std::vector<const ScreenRecord*> screens; ///< Its own first.
};

std::string describe(const Survey& survey, const Candidate& candidate) {
    std::vector<std::string> loose;
    std::set<std::string> atlases;
    bool has_white = false;
    bool has_built_in = false;
    for (const unity::ScreenTexture& texture : candidate.textures) {
        has_white |= texture.kind == Kind::White;
        has_built_in |= texture.kind == Kind::BuiltIn;
        if (texture.kind == Kind::AtlasPage) {
            atlases.insert(texture.atlas->name);
        } else if (texture.kind == Kind::File) {
            loose.push_back(unity::name_of(survey.project, texture));
        }
    }
    const std::string packed = name_some(std::vector(atlases.begin(), atlases.end()));
    const std::string fault =
        loose.empty() ? fmt::format("the screen's sprites are spread over {}", packed)
                      : fmt::format("{} {} in no atlas{}{}", name_some(loose), loose.size() == 1 ? "is" : "are",
                                    atlases.empty() ? "" : ", beside ", packed);
    const std::string_view additions = has_white && has_built_in
                                           ? ", with sprites to replace the plain and built-in ones"
                                       : has_built_in ? ", with sprites to replace the built-in ones"
                                       : has_white    ? ", with a white sprite for the plain Images"
                                                      : "";
    return fmt::format("{}; pack them in one{}{}", fault, additions,
                       atlases.empty() && !unity::packer_is_on(survey.project) ? ", and turn the Sprite Packer on"
                                                                               : "");
}

void check_project(Survey& survey) {
    std::vector<Candidate> candidates;
    for (const ScreenRecord* screen : survey.screens) {
        Candidate candidate{.screens = {screen}};
        std::set<const void*> homes; // Pages of one atlas count once: it is full already.
        for (const MeshSource& source : screen->sources) {
            if (source.can_be_packed) {
                const unity::ScreenTexture& texture = *candidate.textures.insert(source.texture).first;
                if (texture.kind == Kind::File || texture.kind == Kind::AtlasPage) {
                    homes.insert(texture.kind == Kind::File ? static_cast<const void*>(texture.file) : texture.atlas);
                }
            }
        }
        if (homes.size() > 1) {
            candidate.saved = survey.draws_saved(*screen, &MeshSource::can_be_packed);
            if (candidate.saved >= 2 || (candidate.saved == 1 && screen->draws.count == 2)) {
                candidates.push_back(std::move(candidate));
            }
        }
    }
    // Of screens with the same textures, the smallest is the prefab that the others use.
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
        return std::pair(~candidate.textures.size(), candidate.screens.front()->object_count);
    });
    std::vector<Candidate> widest;
    for (Candidate& candidate : candidates) {
        const auto wider = std::ranges::find_if(
            widest, [&](const Candidate& other) { return std::ranges::includes(other.textures, candidate.textures); });
        if (wider == widest.end()) {
            widest.push_back(std::move(candidate));
        } else {
            wider->screens.push_back(candidate.screens.front());
            wider->saved = std::max(wider->saved, candidate.saved);
        }
    }
    for (const Candidate& candidate : widest) {
        const ScreenRecord& screen = *candidate.screens.front();
        survey.report(screen.root_site, screen.root_path, candidate.screens, {.draws = candidate.saved},
                      describe(survey, candidate));
    }
}

} // namespace

extern const Rule loose_sprites{.page = page, .check_project = check_project};

} // namespace gesso::audit
