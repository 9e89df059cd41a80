#include "unity/import/textures.hpp"

#include "assets/image.hpp"
#include "assets/lfs.hpp"
#include "unity/files/paths.hpp"
#include "unity/import/fields.hpp"

#include <charconv>
#include <unordered_map>

namespace gesso::unity {

namespace {

constexpr int64_t single_sprite_id = 21300000;
constexpr int multiple_sprites = 2;

/// Unity gives smaller sprites a full rectangle, whatever their mesh type.
constexpr float min_tight_side = 32;

void read_header(const Files& files, TextureFile& texture) {
    const Result<std::string> start = files.read(texture.asset->path, assets::image_header_bytes);
    if (!start) {
        return;
    }
    if (assets::is_lfs_pointer(*start)) {
        texture.pixels = TextureFile::Pixels::LfsPointer;
        return;
    }
    Result<assets::ImageInfo> info = assets::read_image_info(*start);
    if (!info && start->size() == assets::image_header_bytes) {
        if (const Result<std::string> whole = files.read(texture.asset->path)) {
            info = assets::read_image_info(*whole);
        }
    }
    if (info) {
        texture.pixels = TextureFile::Pixels::Readable;
        texture.size = {static_cast<float>(info->width), static_cast<float>(info->height)};
        texture.has_alpha = info->has_alpha;
    }
}

/// Each generation of Unity has had its own table from a sheet's names to their ids.
std::unordered_map<std::string, int64_t> read_sprite_ids(const Value& importer) {
    std::unordered_map<std::string, int64_t> ids;
    for (const Value& entry : importer["fileIDToRecycleName"]) {
        const std::string_view key = entry.key();
        std::from_chars(key.data(), key.data() + key.size(), ids[entry.to_string()]);
    }
    for (const Value& entry : importer["internalIDToNameTable"]) {
        ids[entry["second"].to_string()] = entry["first"]["213"].to_int64();
    }
    for (const Value& entry : importer["spriteSheet"]["nameFileIdTable"]) {
        ids[std::string(entry.key())] = entry.to_int64();
    }
    return ids;
}

void read_sheet(const Value& importer, TextureFile& texture) {
    const auto ids = read_sprite_ids(importer);
    for (const Value& sprite : importer["spriteSheet"]["sprites"]) {
        int64_t id = sprite["internalID"].to_int64();
        if (id == 0) {
            const auto named = ids.find(sprite["name"].to_string());
            id = named != ids.end() ? named->second
                                    : single_sprite_id + 2 * static_cast<int64_t>(texture.sprites.size());
        }
        texture.sprites.push_back({id, rectangle(sprite["rect"]), sides(sprite["border"])});
    }
    std::ranges::stable_sort(texture.sprites, {}, &SpriteCut::file_id);
}

TextureFile read_texture(const Project& project, const Asset& asset) {
    TextureFile texture{.asset = &asset};
    read_header(project.files(), texture);

    const FileFields meta(project, asset.path + ".meta");
    const Value importer = meta["TextureImporter"];
    const Value sampling = importer["textureSettings"];
    const int mode = importer["spriteMode"].to_int();
    // -1 stands for the default of the texture's type, which is to clamp for sprites alone.
    const int wrap = (sampling["wrapU"] ? sampling["wrapU"] : sampling["wrapMode"]).to_int(-1);
    texture.repeats = wrap == 0 || (wrap == -1 && mode == 0);
    texture.is_tight = importer["spriteMeshType"].to_int(1) == 1;
    texture.pixels_per_unit = std::max(0.001F, number(importer["spritePixelsToUnits"], 100));
    texture.packing_tag = importer["spritePackingTag"].to_string();
    texture.max_size = number(importer["maxTextureSize"], 2048);
    texture.compression = importer["textureFormat"].to_int();
    for (const Value& platform : importer["platformSettings"]) {
        if (platform["buildTarget"].text() == "DefaultTexturePlatform") {
            texture.max_size = number(platform["maxTextureSize"], texture.max_size);
            texture.compression = platform["textureCompression"].to_int();
        }
    }
    if (mode == multiple_sprites) {
        read_sheet(importer, texture);
    } else if (mode != 0) {
        texture.sprites.push_back(
            {single_sprite_id, {0, 0, texture.size.x, texture.size.y}, sides(importer["spriteBorder"])});
    }
    return texture;
}

Edges find_margins(const assets::Image& image, const Rect& rect) {
    const auto within = [](float value, int limit) {
        return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(limit)));
    };
    const int left = within(rect.x, image.width);
    const int right = within(rect.x + rect.width, image.width);
    const int top = image.height - within(rect.y + rect.height, image.height);
    const int bottom = image.height - within(rect.y, image.height);
    const auto is_visible = [](Color pixel) { return pixel.a != 0; };

    Bounds visible;
    for (int y = top; y < bottom && left < right; ++y) {
        const std::span row(image.pixels.data() + static_cast<size_t>(y) * image.width + left, right - left);
        if (const auto first = std::ranges::find_if(row, is_visible); first != row.end()) {
            const auto end = std::find_if(row.rbegin(), row.rend(), is_visible).base();
            visible = visible.united({{static_cast<float>(first - row.begin()), static_cast<float>(y - top)},
                                      {static_cast<float>(end - row.begin()), static_cast<float>(y - top + 1)}});
        }
    }
    if (!visible.has_area()) {
        return {};
    }
    return {visible.min.y, static_cast<float>(right - left) - visible.max.x,
            static_cast<float>(bottom - top) - visible.max.y, visible.min.x};
}

/// Of every sprite of a texture, so that a sheet is decoded once.
struct Margins {
    std::vector<Edges> by_sprite;
};

Margins read_margins(const Files& files, const TextureFile& texture) {
    Margins margins{std::vector<Edges>(texture.sprites.size())};
    if (const Result<std::string> bytes = files.read(texture.asset->path)) {
        if (const Result<assets::Image> image = assets::decode_image(*bytes)) {
            std::ranges::transform(texture.sprites, margins.by_sprite.begin(),
                                   [&](const SpriteCut& sprite) { return find_margins(*image, sprite.rect); });
        }
    }
    return margins;
}

} // namespace

const SpriteCut* TextureFile::find(int64_t file_id) const {
    const auto found = std::ranges::lower_bound(sprites, file_id, {}, &SpriteCut::file_id);
    return found != sprites.end() && found->file_id == file_id ? &*found : nullptr;
}

float TextureFile::import_scale() const {
    const float longest = std::max(size.x, size.y);
    return max_size > 0 && longest > max_size ? max_size / longest : 1;
}

bool is_image(const Asset& asset) {
    constexpr std::string_view known[] = {".png",  ".jpg", ".jpeg", ".psd", ".psb", ".tga", ".tif",
                                          ".tiff", ".bmp", ".gif",  ".exr", ".hdr", ".iff", ".pict"};
    return asset.kind != FileKind::Folder &&
           std::ranges::any_of(known, [&](std::string_view end) { return has_extension(asset.path, end); });
}

const TextureFile& load_texture(const Project& project, const Asset& asset) {
    return project.load_once<TextureFile>(asset.path, [&] { return read_texture(project, asset); });
}

bool is_trimmed(const TextureFile& texture, const SpriteCut& sprite) {
    return texture.is_tight && texture.has_alpha && std::min(sprite.rect.width, sprite.rect.height) >= min_tight_side;
}

Edges trimmed_margins(const Project& project, const TextureFile& texture, const SpriteCut& sprite) {
    if (texture.pixels != TextureFile::Pixels::Readable || texture.size.x * texture.size.y > max_trimmed_pixels) {
        return {};
    }
    const auto& margins =
        project.load_once<Margins>(texture.asset->path, [&] { return read_margins(project.files(), texture); });
    return margins.by_sprite[&sprite - texture.sprites.data()];
}

} // namespace gesso::unity
