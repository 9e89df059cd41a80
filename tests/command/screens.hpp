#pragma once

#include "support/prefab_text.hpp"

// Screens whose cost can be worked out by hand.
namespace gesso::test {

/// A RectTransform's fields for a rectangle given from its parent's top left.
inline std::string placed(int x, int y, int width, int height) {
    return "  m_AnchorMin: {x: 0, y: 1}\n  m_AnchorMax: {x: 0, y: 1}\n  m_Pivot: {x: 0, y: 1}\n"
           "  m_AnchoredPosition: {x: " +
           std::to_string(x) + ", y: " + std::to_string(-y) +
           "}\n"
           "  m_SizeDelta: {x: " +
           std::to_string(width) + ", y: " + std::to_string(height) + "}\n";
}

inline const std::string red_image = image_script + "  m_Color: {r: 1, g: 0, b: 0, a: 1}\n";
/// A missing sprite still has a texture of its own.
inline std::string sprite_image(int asset) {
    return image_script + "  m_Sprite: " + link(21300000, asset) + '\n';
}

/// A red 100 x 50 root with a 20 x 10 sprite on it: 2 draws. Its switched-off Popup is four 10 x 10 sprites, each
/// different, piled on that one: 4 more.
inline std::string menu_prefab(const std::string& icon_name = "Icon") {
    std::string text = yaml_opening + text_of({10, "Menu", 0, {21, 31}, {red_image}, placed(0, 0, 100, 50)}) +
                       text_of({20, icon_name, 11, {}, {sprite_image(1)}, placed(5, 8, 20, 10)}) +
                       text_of({30, "Popup", 11, {41, 51, 61, 71}, {}, placed(5, 8, 10, 10), false});
    for (int layer = 4; layer < 8; ++layer) {
        text += text_of({layer * 10, "Layer", 31, {}, {sprite_image(layer)}, placed(0, 0, 10, 10)});
    }
    return text;
}

/// One draw.
inline std::string plain_prefab() {
    return yaml_opening + text_of({10, "Plain", 0, {}, {red_image}, placed(0, 0, 10, 10)});
}

} // namespace gesso::test
