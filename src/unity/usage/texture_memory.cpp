#include "unity/usage/texture_memory.hpp"

#include "unity/import/fields.hpp"

namespace gesso::unity {
namespace {

struct Format {
    int id; ///< In TextureImporterFormat.
    std::string_view name;
    float bytes_per_texel;
};

/// Those that take more than ASTC does.
constexpr Format formats[] = {{2, "ARGB16", 2},    {3, "RGB24", 3},     {4, "RGBA32", 4},  {5, "ARGB32", 4},
                              {7, "RGB16", 2},     {10, "DXT1", 0.5F},  {12, "DXT5", 1},   {13, "RGBA16", 2},
                              {32, "PVRTC", 0.5F}, {33, "PVRTC", 0.5F}, {34, "ETC", 0.5F}, {45, "ETC2", 0.5F},
                              {46, "ETC2", 0.5F},  {47, "ETC2", 1},     {64, "ETC", 0.5F}, {65, "ETC2", 1}};
constexpr int rgba32 = 4;
constexpr int automatic_truecolor = -3;

Value if_on(const Value& value) {
    return value.to_bool() ? value : Value();
}

/// An image's meta and an atlas spell the same fields differently.
Value field(const Value& platform, std::string_view in_meta, std::string_view in_atlas) {
    return platform[in_meta] ? platform[in_meta] : platform[in_atlas];
}

void read_platforms(const Value& platforms, TextureMemory& memory) {
    for (const Value& platform : platforms) {
        const std::string_view target = field(platform, "buildTarget", "m_BuildTarget").text();
        const Value compression = field(platform, "textureCompression", "m_TextureCompression");
        const Value saved = field(platform, "textureFormat", "m_TextureFormat");
        const bool is_automatic_uncompressed = saved.to_int(-1) == -1 && compression.to_int(1) == 0;
        const Format* format =
            std::ranges::find(formats, is_automatic_uncompressed ? rgba32 : saved.to_int(-1), &Format::id);
        if (target == "DefaultTexturePlatform") {
            memory.max_size = field(platform, "maxTextureSize", "m_MaxTextureSize");
            memory.uncompressed = compression.to_int(1) == 0 ? compression : Value();
        } else if ((target == "Android" || target == "iPhone" || target == "iOS") && format != std::end(formats) &&
                   field(platform, "overridden", "m_Overridden").to_bool()) {
            memory.mobile.push_back({target == "Android" ? "Android" : "iOS", format->name, format->bytes_per_texel,
                                     saved ? saved : compression});
        }
    }
}

TextureMemory read_image(const Project& project, const Asset& asset) {
    const FileFields meta(project, asset.path + ".meta");
    const Value importer = meta["TextureImporter"];
    const Value format = importer["textureFormat"];
    TextureMemory memory{.max_size = importer["maxTextureSize"] ? importer["maxTextureSize"] : importer,
                         .mipmaps = if_on(importer["mipmaps"]["enableMipMap"]),
                         .readable = if_on(importer["isReadable"]),
                         .uncompressed = format.to_int() == automatic_truecolor ? format : Value(),
                         .files = {meta.file}};
    read_platforms(importer["platformSettings"], memory);
    return memory;
}

TextureMemory read_atlas(const Project& project, const Asset& asset) {
    const bool is_v2 = asset.path.ends_with("v2");
    const FileFields file(project, is_v2 ? asset.path + ".meta" : asset.path);
    const Value settings = file[is_v2 ? "SpriteAtlasImporter" : "m_EditorData"];
    TextureMemory memory{.max_size = settings["textureSettings"]["maxTextureSize"],
                         .mipmaps = if_on(settings["textureSettings"]["generateMipMaps"]),
                         .readable = if_on(settings["textureSettings"]["readable"]),
                         .files = {file.file}};
    read_platforms(settings["platformSettings"], memory);
    return memory;
}

} // namespace

const TextureMemory& memory_of(const Project& project, const TextureFile& texture) {
    return project.load_once<TextureMemory>(texture.asset->path, [&] { return read_image(project, *texture.asset); });
}

const TextureMemory& memory_of(const Project& project, const Atlas& atlas) {
    if (atlas.asset == nullptr) { // The sprites of a packing tag share their settings.
        return memory_of(project, load_texture(project, *atlas.textures.front()));
    }
    return project.load_once<TextureMemory>(atlas.asset->path, [&] { return read_atlas(project, *atlas.asset); });
}

float texels_of(const TextureFile& texture, const SpriteCut* sprite) {
    const Vec2 size = (sprite != nullptr ? sprite->rect.size() : texture.size) * texture.import_scale();
    return size.x * size.y;
}

float texels_of(const Project& project, const Atlas& atlas) {
    float texels = 0;
    for_each_sprite(project, atlas, [&](const TextureFile& texture, const SpriteCut& sprite) {
        texels += texels_of(texture, &sprite);
    });
    return texels;
}

} // namespace gesso::unity
