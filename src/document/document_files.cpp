#include "gesso/document_files.hpp"

#include "assets/image.hpp"

#include <cstdio>
#include <deque>

namespace gesso {
namespace {

constexpr size_t max_asset_bytes = size_t{256} << 20;

using SpriteKey = std::tuple<TextureId, float, float>;

SpriteKey key_of(const Sprite& sprite) {
    return {sprite.texture, sprite.uv.min.x, sprite.uv.min.y};
}

/// The answer kept for `name`, which `load` gives the first time.
template <class T, class Load>
const auto& once(std::map<std::string, Result<T>, std::less<>>& kept, std::string_view name, Load load) {
    const auto found = kept.find(name);
    return found != kept.end() ? *found : *kept.emplace(name, load()).first;
}

} // namespace

struct DocumentFiles::State {
    const Files& files;
    std::string folder;
    Ui& ui;
    Fonts& fonts;
    std::map<std::string, Result<assets::Image>, std::less<>> sheets;
    std::map<std::string, Result<Sprite>, std::less<>> sprites;
    std::map<std::string, Result<FontId>, std::less<>> font_ids;
    std::map<SpriteKey, std::string_view> sprite_names;
    std::deque<std::string> font_bytes;

    Result<std::string> read(std::string_view name) const {
        return files.read(files.absolute(folder + "/" + std::string(name)), max_asset_bytes);
    }

    Result<assets::Image> decode(std::string_view name) const {
        const Result<std::string> bytes = read(name);
        return bytes ? assets::decode_image(*bytes) : bytes.error();
    }

    Result<Sprite> add(int width, int height, std::span<const Color> texels) const {
        const Sprite sprite = ui.add_image(width, height, texels);
        if (sprite.texture == 0) {
            return Error{{}, 0, "a side of it is longer than " + std::to_string(max_image_side) + " texels"};
        }
        return sprite;
    }

    Result<Sprite> load_sprite(std::string_view name) {
        const size_t mark = name.rfind("#xywh=");
        if (mark == std::string_view::npos) {
            const Result<assets::Image> whole = decode(name);
            return whole ? add(whole->width, whole->height, whole->pixels) : whole.error();
        }
        const std::string_view file = name.substr(0, mark);
        const Result<assets::Image>& sheet = once(sheets, file, [&] { return decode(file); }).second;
        if (!sheet) {
            return sheet.error();
        }
        const std::string part(name.substr(mark));
        int x = 0, y = 0, width = 0, height = 0, end = 0;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): five digits cannot overflow.
        if (std::sscanf(part.c_str(), "#xywh=%5d,%5d,%5d,%5d%n", &x, &y, &width, &height, &end) != 4 ||
            static_cast<size_t>(end) != part.size() || x < 0 || y < 0 || width < 1 || height < 1 ||
            x + width > sheet->width || y + height > sheet->height) {
            return Error{{}, 0, "the part must be four whole numbers, and lie inside the picture"};
        }
        std::vector<Color> texels;
        for (int row = y; row < y + height; ++row) {
            const auto first = sheet->pixels.begin() + static_cast<ptrdiff_t>(row) * sheet->width + x;
            texels.insert(texels.end(), first, first + width);
        }
        return add(width, height, texels);
    }

    Result<FontId> load_font(std::string_view name) {
        Result<std::string> bytes = read(name);
        return bytes ? fonts.add(font_bytes.emplace_back(std::move(*bytes))) : bytes.error();
    }
};

DocumentFiles::DocumentFiles(const Files& files, std::string folder, Ui& ui, Fonts& fonts)
    : state_(new State{files, std::move(folder), ui, fonts}) {}

DocumentFiles::~DocumentFiles() = default;

Result<Sprite> DocumentFiles::sprite(std::string_view name) {
    const auto& [kept_name, sprite] = once(state_->sprites, name, [&] { return state_->load_sprite(name); });
    if (sprite) {
        state_->sprite_names.emplace(key_of(*sprite), kept_name);
    }
    return sprite;
}

Result<FontId> DocumentFiles::font(std::string_view name) {
    return once(state_->font_ids, name, [&] { return state_->load_font(name); }).second;
}

std::string_view DocumentFiles::sprite_name(const Sprite& sprite) const {
    const auto found = state_->sprite_names.find(key_of(sprite));
    return found != state_->sprite_names.end() ? found->second : std::string_view();
}

std::string_view DocumentFiles::font_name(FontId font) const {
    for (const auto& [name, id] : state_->font_ids) {
        if (id && *id == font) {
            return name;
        }
    }
    return {};
}

} // namespace gesso
