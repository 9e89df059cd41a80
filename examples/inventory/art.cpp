#include "art.hpp"

#include <SDL_image.h>

#include <stdexcept>
#include <vector>

namespace inventory {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

/// Its pixels are RGBA.
Surface load_svg(const std::string& name, int width) {
    const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> file(SDL_RWFromFile((ART_DIR "/" + name).c_str(), "rb"),
                                                                  SDL_RWclose);
    Surface surface(file ? IMG_LoadSizedSVG_RW(file.get(), width, 0) : nullptr, SDL_FreeSurface);
    if (!surface) {
        throw std::runtime_error(SDL_GetError());
    }
    return surface;
}

Sprite add_part(Ui& ui, const SDL_Surface& surface, const SDL_Rect& part) {
    std::vector<Color> texels;
    for (int y = part.y; y < part.y + part.h; ++y) {
        const Color* row = static_cast<const Color*>(surface.pixels) + y * (surface.pitch / sizeof(Color)) + part.x;
        texels.insert(texels.end(), row, row + part.w);
    }
    return ui.add_image(part.w, part.h, texels);
}

Sprite add_svg(Ui& ui, const std::string& name, int width) {
    const Surface surface = load_svg(name, width);
    return add_part(ui, *surface, {0, 0, surface->w, surface->h});
}

FontId add_font(Fonts& fonts, const std::string& name) {
    // Fonts read their bytes for as long as they live.
    static std::vector<std::unique_ptr<void, decltype(&SDL_free)>> files;
    size_t size = 0;
    const void* bytes = files.emplace_back(SDL_LoadFile((FONT_DIR "/" + name).c_str(), &size), SDL_free).get();
    if (bytes == nullptr) {
        throw std::runtime_error(SDL_GetError());
    }
    const Result<FontId> font = fonts.add({static_cast<const char*>(bytes), size});
    if (!font) {
        throw std::runtime_error(name + ": " + font.error().message);
    }
    return *font;
}

} // namespace

Art::Art(Ui& ui, Fonts& fonts)
    : valley(add_svg(ui, "valley.svg", 1600)), map(add_svg(ui, "map.svg", 384)),
      serif_(add_font(fonts, "LiberationSerif-Bold.ttf")), bold_(add_font(fonts, "LiberationSans-Bold.ttf")) {
    constexpr int side = 112;
    constexpr int columns = 8;
    const Surface sheet = load_svg("icons.svg", side * columns);
    for (int index = 0; index < static_cast<int>(Icon::Count); ++index) {
        icons_[index] = add_part(ui, *sheet, {index % columns * side, index / columns * side, side, side});
    }
}

Node Art::heading(Node parent, std::string_view text, float size, Color color) const {
    return parent
        .label(text, {.font = serif_, .size = size, .shadow_offset = {0, 1}, .shadow_blur = 2, .shadow_color = ink})
        .text_color(color);
}

Node Art::figure(Node parent, std::string_view text, float size, Color color) const {
    return parent
        .label(text, {.font = bold_, .size = size, .wrap = false, .outline_width = 1, .outline_color = faded(ink, 200)})
        .text_color(color);
}

Node Art::body(Node parent, std::string_view text, float size, Color color) const {
    return parent.label(text, {.size = size, .line_spacing = 1.1F}).text_color(color);
}

Node Art::entry(Node parent, std::string_view name, std::string_view value, Color color) const {
    const Node row = parent.row().width(fill()).align(Align::Center);
    body(row, name, 13);
    return figure(row, value, 13, color).width(fill()).text_align(TextAlign::End);
}

void Art::divider(Node parent) const {
    const Node row = parent.row().size(fill(), 10).center();
    row.box().size(fill(), 1).color(line);
    row.icon((*this)[Icon::Flourish]).size(30, 30).image_color(bronze);
    row.box().size(fill(), 1).color(line);
}

} // namespace inventory
