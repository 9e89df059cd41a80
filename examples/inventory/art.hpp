#pragma once

#include <gesso/builder.hpp>
#include <gesso/fonts.hpp>
#include <gesso/views.hpp>

namespace inventory {

using namespace gesso;
using Node = Builder<Ui>;

/// In the order of art/icons.svg.
// clang-format off
enum class Icon : uint8_t {
    Sword, FlameSword, Axe, Bow, Staff, Dagger, Shield, Helm,
    Cuirass, Boots, Gauntlet, Ring, Amulet, RedPotion, BluePotion, GreenPotion,
    Scroll, Tome, Ruby, Sapphire, Key, Roast, Coin, Herb,
    Fire, Frost, Lightning, Portrait, Arrow, Glow, Flourish, Count,
};
// clang-format on

inline constexpr Color gold = rgb(0xF0CC80);
inline constexpr Color bronze = rgb(0x8A6A3C);
inline constexpr Color parchment = rgb(0xEAE2D2);
inline constexpr Color muted = rgb(0x9C98AC);
inline constexpr Color ink = rgb(0x0C0A14);
inline constexpr Color line = rgb(0x38324A);

constexpr Color faded(Color color, uint8_t alpha) {
    return {color.r, color.g, color.b, alpha};
}

inline constexpr Theme theme{.surface = line,
                             .popup = rgb(0x181424),
                             .accent = bronze,
                             .handle = parchment,
                             .text = parchment,
                             .focus = gold,
                             .scrollbar = bronze,
                             .text_style = {.size = 13, .wrap = false},
                             .control_height = 28,
                             .scrollbar_width = 5};

/// The game's pictures and fonts, and the few looks that its screens share.
class Art {
public:
    /// Throws if a file cannot be read.
    Art(Ui& ui, Fonts& fonts);

    const Sprite& operator[](Icon icon) const { return icons_[static_cast<size_t>(icon)]; }

    Node heading(Node parent, std::string_view text, float size, Color color = gold) const;
    /// Bold and outlined, to be read over anything.
    Node figure(Node parent, std::string_view text, float size, Color color = parchment) const;
    Node body(Node parent, std::string_view text, float size, Color color = muted) const;
    /// A name at the left and a value at the right. Returns the value.
    Node entry(Node parent, std::string_view name, std::string_view value, Color color = parchment) const;
    void divider(Node parent) const;

    Sprite valley;
    Sprite map;

private:
    std::array<Sprite, static_cast<size_t>(Icon::Count)> icons_;
    FontId serif_;
    FontId bold_;
};

/// A child that lies over the whole of `parent`, less `inset` at each side.
inline Node cover(Node parent, float inset = 0) {
    return parent.box().absolute().left(inset).top(inset).right(inset).bottom(inset).size(fill(), fill());
}

inline Node panel(Node node) {
    return node.gradient(rgb(0x221D32, 240), rgb(0x120F1C, 240)).border(1, faded(bronze, 170)).radius(8);
}

} // namespace inventory
