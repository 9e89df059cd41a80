#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "oversized-texture",
    .summary = "More texels than are ever shown",
    .finds = "An image whose Max Size could be halved or more and still leave twice the texels, each way, that any "
             "checked screen shows, which allows for a denser display. An image that a script or a widget holds, that "
             "lies in a Resources folder, or that is shown in world space or at no known size is left alone.",
    .why = "Memory and load time go with the square of the size, and a texture shrunk without mipmaps shimmers.",
    .marker = "Texture2D in the Memory Profiler.",
    .before = "A 2,048 by 2,048 icon shown 100 pixels wide: 4 MB.",
    .after = "Max Size 256: 64 KB.",
};

constexpr float headroom = 2;
constexpr float least_max_size = 32;

void check_project(Survey& survey) {
    for (const auto& [asset, image] : survey.images) {
        const unity::TextureFile& texture = *image.texture;
        const float side = std::max(texture.size.x, texture.size.y);
        const float shown = side * image.showing.pixels_per_texel;
        const bool is_loaded_by_name =
            survey.project.relative(asset->path).find("/Resources/") != std::string_view::npos;
        if (image.showing.may_be_larger || is_loaded_by_name || !(shown > 0)) {
            continue;
        }
        const float imported = side * texture.import_scale();
        const float enough = std::max(least_max_size, std::exp2(std::ceil(std::log2(shown * headroom))));
        const unity::TextureMemory& own = unity::memory_of(survey.project, texture);
        const unity::Atlas* atlas = survey.atlas_of(image);
        const unity::TextureMemory& memory = atlas != nullptr ? unity::memory_of(survey.project, *atlas) : own;
        const float kept = enough / imported;
        const auto bytes = static_cast<int64_t>(
            memory.bytes(unity::texels_of(texture) * (1 - std::min(kept * kept, 1.0F)), texture.has_alpha));
        if (kept <= 0.5F && bytes >= least_bytes && own.max_size) {
            survey.report(Site::of(own.max_size), "", image.screens, {.bytes = bytes},
                          fmt::format("{} is {:.0f} texels long, and no checked screen shows it longer than {:.0f} "
                                      "pixels; set Max Size to {}",
                                      name_of(*asset), imported, shown, enough));
        }
    }
}

} // namespace

extern const Rule oversized_texture{.page = page, .check_project = check_project};

} // namespace gesso::audit
