#include "art.hpp"

#include "files.hpp"

namespace inventory {
namespace {

Sprite add_square(Ui& ui, const Picture& sheet, int left, int top, int side) {
    std::vector<Color> texels;
    for (int y = top; y < top + side; ++y) {
        const Color* row = &sheet.texels[y * sheet.width + left];
        texels.insert(texels.end(), row, row + side);
    }
    return ui.add_image(side, side, texels);
}

Sprite add_svg(Ui& ui, const std::string& name, int width) {
    const Picture picture = load_svg(name, width);
    return ui.add_image(picture.width, picture.height, picture.texels);
}

} // namespace

Art::Art(Ui& ui, Fonts& fonts)
    : valley(add_svg(ui, "valley.svg", 1600)), map(add_svg(ui, "map.svg", 384)),
      serif_(add_font(fonts, "LiberationSerif-Bold.ttf")), bold_(add_font(fonts, "LiberationSans-Bold.ttf")) {
    constexpr int side = 112;
    constexpr int columns = 8;
    const Picture sheet = load_svg("icons.svg", side * columns);
    for (int index = 0; index < static_cast<int>(Icon::Count); ++index) {
        icons_[index] = add_square(ui, sheet, index % columns * side, index / columns * side, side);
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
