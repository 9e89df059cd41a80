#include "audit/rules/rule.hpp"
#include "unity/files/paths.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "atlas-sharing",
    .summary = "An atlas that serves scenes badly, or a sprite in two",
    .finds = "Three things. An atlas that a scene loads although half of it or more is used only by other scenes. "
             "Sprites that several scenes, or three screens, have in common and that are in no atlas, where the "
             "project has atlases or the screens are scenes. And sprites that two atlases in the build both hold.",
    .why = "One sprite brings its whole atlas into memory. Common sprites with no atlas break draws in every scene, "
           "and a sprite in two atlases is stored twice and drawn from whichever Unity picks.",
    .marker = "Texture2D in the Memory Profiler, and Different Texture in the UI module.",
    .before = "The battle scene takes one coin from `Shop.spriteatlas`, and so loads all of the shop.",
    .after = "The coin is in `Common.spriteatlas`, and each scene has an atlas for the rest.",
};

using unity::Atlas;
using unity::SpriteCut;
using unity::TextureFile;

int64_t bytes_in(const Survey& survey, const Atlas& atlas, float texels) {
    return static_cast<int64_t>(unity::memory_of(survey.project, atlas).bytes(texels, true));
}

void check_twice_packed(Survey& survey, const Atlas& atlas) {
    struct Shared {
        std::vector<std::string> names;
        float texels = 0;
    };
    std::map<const Atlas*, Shared> by_rival;
    unity::for_each_sprite(survey.project, atlas, [&](const TextureFile& texture, const SpriteCut& sprite) {
        const unity::Packing packing = unity::find_packing(survey.project, texture, sprite.file_id);
        if (packing.atlas == &atlas && packing.rival != nullptr) {
            Shared& shared = by_rival[packing.rival];
            shared.texels += unity::texels_of(texture, &sprite);
            if (shared.names.empty() || shared.names.back() != name_of(*texture.asset)) {
                shared.names.push_back(name_of(*texture.asset));
            }
        }
    });
    for (const auto& [rival, shared] : by_rival) {
        // A sprite that cannot be measured still risks a draw, if Unity takes it from the other atlas.
        const int64_t bytes = bytes_in(survey, *rival, shared.texels);
        survey.report(survey.site_of(*rival, atlas.asset->guid.text()), "", survey.screens_using(*rival),
                      {.draws = bytes == 0 ? 1 : 0, .bytes = bytes},
                      fmt::format("{} holds {}, as {} does; take {} out of one", rival->name, name_some(shared.names),
                                  atlas.name, shared.names.size() == 1 ? "it" : "them"));
    }
}

void check_dragging(Survey& survey, const Atlas& atlas, std::vector<const ScreenRecord*> scenes) {
    std::erase_if(scenes, [](const ScreenRecord* screen) { return !screen->is_scene; });
    std::vector<float> dragged(scenes.size());
    unity::for_each_sprite(survey.project, atlas, [&](const TextureFile& texture, const SpriteCut& sprite) {
        const auto uses = [&](const ScreenRecord* scene) {
            const auto image = scene->images.find(texture.asset);
            return image != scene->images.end() && image->second.sprites.contains(sprite.file_id);
        };
        const bool is_used = std::ranges::any_of(scenes, uses);
        for (size_t index = 0; is_used && index < scenes.size(); ++index) {
            dragged[index] += uses(scenes[index]) ? 0 : unity::texels_of(texture, &sprite);
        }
    });
    const float least = unity::texels_of(survey.project, atlas) / 2;
    std::vector<const ScreenRecord*> burdened;
    std::vector<std::string> names;
    int64_t bytes = 0;
    for (size_t index = 0; index < scenes.size(); ++index) {
        if (const int64_t own = bytes_in(survey, atlas, dragged[index]);
            dragged[index] >= least && own >= least_bytes) {
            burdened.push_back(scenes[index]);
            names.emplace_back(unity::file_name(scenes[index]->path));
            bytes = std::max(bytes, own);
        }
    }
    if (!burdened.empty()) {
        survey.report(survey.site_of(atlas, "scenes"), "", burdened, {.bytes = bytes},
                      fmt::format("most of what {} brings into {} is other scenes' UI; split it by scene, with one "
                                  "atlas for what they share",
                                  atlas.name, name_some(names)));
    }
}

/// Without any atlas, loose-sprites says all there is to say about prefabs.
void check_common(Survey& survey) {
    const bool has_atlases = !unity::list_atlases(survey.project).empty();
    std::set<const TextureFile*> common;
    std::vector<std::string> names;
    const TextureFile* first = nullptr;
    for (const auto& [asset, image] : survey.images) {
        const bool is_common = std::ranges::count(image.screens, true, &ScreenRecord::is_scene) >= 2 ||
                               (has_atlases && image.screens.size() >= 3);
        if (is_common && !image.texture->sprites.empty() && survey.atlas_of(image) == nullptr) {
            first = first != nullptr ? first : image.texture;
            common.insert(image.texture);
            names.push_back(name_of(*asset));
        }
    }
    std::vector<const ScreenRecord*> touched;
    int most = 0;
    for (const ScreenRecord* screen : common.size() > 1 ? survey.screens : std::vector<const ScreenRecord*>()) {
        const int saved = survey.draws_saved(
            *screen, [&](const MeshSource& source) { return source.can_be_packed && common.contains(source.file); });
        if (saved > 0) {
            touched.push_back(screen);
            most = std::max(most, saved);
        }
    }
    if (touched.size() > 1) {
        survey.report(
            {first->asset->path + ".meta", 1, "common"}, "", touched, {.draws = most},
            fmt::format("{} are common to several screens and in no atlas; give them a shared one", name_some(names)));
    }
}

void check_project(Survey& survey) {
    for (const Atlas& atlas : unity::list_atlases(survey.project)) {
        if (const std::vector<const ScreenRecord*> screens = survey.screens_using(atlas); !screens.empty()) {
            check_twice_packed(survey, atlas);
            check_dragging(survey, atlas, screens);
        }
    }
    check_common(survey);
}

} // namespace

extern const Rule atlas_sharing{.page = page, .check_project = check_project};

} // namespace gesso::audit
