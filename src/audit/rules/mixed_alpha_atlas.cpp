#include "audit/rules/rule.hpp"
#include "unity/usage/opacity.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "mixed-alpha-atlas",
    .summary = "Opaque and translucent sprites in one atlas",
    .finds = "An atlas that holds translucent sprites and large opaque ones, where the memory that a second atlas "
             "would save outweighs the draws that it would add to the worst screen.",
    .why = "One translucent sprite gives the whole atlas an alpha channel, which doubles the size of DXT and ETC2 "
           "blocks. ASTC blocks are the same size either way, so an ASTC build gains quality rather than memory.",
    .marker = "Texture2D in the Memory Profiler.",
    .before = "A 1,024 by 1,024 backdrop is packed with the icons: 1 MB of it in the atlas.",
    .after = "The backdrop is in an atlas of opaque sprites: 0.5 MB, and at most one more draw.",
};

/// Smaller sprites save too little to be decoded for.
constexpr float least_texels = 128 * 128;

void check_atlas(Survey& survey, const unity::Atlas& atlas, std::span<const ScreenRecord* const> screens) {
    std::set<const unity::TextureFile*> opaque;
    std::vector<std::string> names;
    float texels = 0;
    unity::for_each_sprite(
        survey.project, atlas, [&](const unity::TextureFile& texture, const unity::SpriteCut& sprite) {
            const float own = unity::texels_of(texture, &sprite);
            if (own >= least_texels && unity::opacity_of(survey.project, texture, &sprite).is_opaque) {
                texels += own;
                if (opaque.insert(&texture).second) {
                    names.push_back(name_of(*texture.asset));
                }
            }
        });
    const unity::TextureMemory& memory = unity::memory_of(survey.project, atlas);
    Price price{.bytes = static_cast<int64_t>(memory.bytes(texels, true) - memory.bytes(texels, false))};
    if (price.bytes < least_bytes) {
        return;
    }
    bool needs_alpha = false;
    unity::for_each_sprite(
        survey.project, atlas, [&](const unity::TextureFile& texture, const unity::SpriteCut& sprite) {
            needs_alpha = needs_alpha || !unity::opacity_of(survey.project, texture, &sprite).is_opaque;
        });
    for (const ScreenRecord* screen : screens) {
        const int saved = survey.draws_saved(*screen, [&](const MeshSource& source) {
            return source.texture.atlas == &atlas && opaque.contains(source.file);
        });
        price.draws = std::min<int64_t>(price.draws, saved);
    }
    if (needs_alpha && price.weight() > 0) {
        survey.report(
            survey.site_of(atlas, {}), "", screens, price,
            fmt::format("{} stores an alpha channel for opaque {}; move opaque sprites to an atlas of their own",
                        atlas.name, name_some(names)));
    }
}

void check_project(Survey& survey) {
    for (const unity::Atlas& atlas : unity::list_atlases(survey.project)) {
        if (const std::vector<const ScreenRecord*> screens = survey.screens_using(atlas); !screens.empty()) {
            check_atlas(survey, atlas, screens);
        }
    }
}

} // namespace

extern const Rule mixed_alpha_atlas{.page = page, .check_project = check_project};

} // namespace gesso::audit
