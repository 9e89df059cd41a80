#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "texture-format",
    .summary = "No ASTC on mobile, no compression, needless mipmaps or Read/Write",
    .finds = "An image or atlas of the UI with an Android or iOS format other than ASTC that takes more room; with "
             "compression off; with Read/Write on; or with mipmaps although it is never shown in world space or at "
             "under half its size. Savings under 64 KB are left out, and under 256 KB for compression, which small "
             "sharp art is right to avoid.",
    .why = "Uncompressed colour takes 4 bytes a texel, ETC2 with alpha 1 and ASTC 6x6 under half of one. Mipmaps add a "
           "third, and Read/Write keeps a second copy for scripts.",
    .marker = "Texture2D in the Memory Profiler.",
    .before = "A 1,024 by 1,024 panel in RGBA32 on Android, with mipmaps and Read/Write: 10.7 MB.",
    .after = "ASTC 6x6, with both off: 455 KB.",
};

struct Texture {
    std::string name;
    const unity::TextureMemory& memory;
    float texels = 0;
    bool has_alpha = true;
    bool needs_mipmaps = false;
    std::span<const ScreenRecord* const> screens;
};

bool needs_mipmaps(const ScreenRecord::Showing& showing, const unity::TextureFile& texture) {
    return showing.is_in_world || showing.least_pixels_per_texel < texture.import_scale() / 2;
}

void check_texture(Survey& survey, const Texture& texture) {
    const unity::TextureMemory& memory = texture.memory;
    const auto report = [&](const Value& line, std::string_view aspect, float bytes, int64_t least,
                            std::string_view fault) {
        if (line && bytes >= static_cast<float>(least)) {
            survey.report(Site::of(line, aspect), "", texture.screens, {.bytes = static_cast<int64_t>(bytes)},
                          fmt::format("{} {}", texture.name, fault));
        }
    };
    const float bytes = memory.bytes(texture.texels, texture.has_alpha);
    const float stored_texels = bytes / memory.bytes_per_texel(texture.has_alpha);
    report(memory.readable, "readable", bytes / 2, least_bytes,
           "keeps a copy for scripts; turn Read/Write off unless one reads its pixels");
    report(texture.needs_mipmaps ? Value() : memory.mipmaps, "mipmaps", bytes / 4, least_bytes,
           "has mipmaps that no checked screen needs; turn them off");
    report(memory.uncompressed, "uncompressed",
           bytes - stored_texels * unity::TextureMemory().bytes_per_texel(texture.has_alpha), 4 * least_bytes,
           "is not compressed; turn compression on");
    for (const unity::TextureMemory::Override& mobile : memory.mobile) {
        report(mobile.saved, mobile.platform, stored_texels * (mobile.bytes_per_texel - unity::astc_bytes_per_texel),
               least_bytes, fmt::format("is {} on {}; choose ASTC 6x6", mobile.format, mobile.platform));
    }
}

void check_project(Survey& survey) {
    std::map<std::pair<std::string, const unity::Atlas*>, bool> atlases; // Whether each needs mipmaps.
    for (const auto& [asset, image] : survey.images) {
        const unity::TextureFile& file = *image.texture;
        if (const unity::Atlas* atlas = survey.atlas_of(image)) {
            atlases[{atlas->name, atlas}] |= needs_mipmaps(image.showing, file);
        } else if (file.size.x > 0 && image.showing.least_pixels_per_texel != unbounded) {
            check_texture(survey, {name_of(*asset), unity::memory_of(survey.project, file), unity::texels_of(file),
                                   file.has_alpha, needs_mipmaps(image.showing, file), image.screens});
        }
    }
    for (const auto& [key, is_shrunk] : atlases) {
        const unity::Atlas& atlas = *key.second;
        check_texture(survey, {atlas.name, unity::memory_of(survey.project, atlas),
                               unity::texels_of(survey.project, atlas), true, is_shrunk, survey.screens_using(atlas)});
    }
}

} // namespace

extern const Rule texture_format{.page = page, .check_project = check_project};

} // namespace gesso::audit
