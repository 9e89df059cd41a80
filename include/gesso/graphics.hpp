#pragma once

#include "gesso/color.hpp"
#include "gesso/geometry.hpp"

#include <cstdint>
#include <optional>

// What a node can show, and how it can affect the nodes below it. Lengths are in layout units.
namespace gesso {

/// The host picks the ids of its own textures, from 1 up to first_library_texture. 0 is plain white.
using TextureId = uint32_t;
/// Ids from here on name the textures that Gesso fills: glyph pages, atlas pages and baked layers.
inline constexpr TextureId first_library_texture = 0x40000000;

/// A shader of the host's, or 0 for the built-in one. Graphics share a draw only if their materials are equal.
using MaterialId = uint32_t;

inline constexpr Color transparent{0, 0, 0, 0};

/// From 0xRRGGBB.
constexpr Color rgb(uint32_t hex, uint8_t alpha = 255) {
    return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8), static_cast<uint8_t>(hex), alpha};
}

/// A radius at each corner, in CSS order.
struct Corners {
    float top_left = 0;
    float top_right = 0;
    float bottom_right = 0;
    float bottom_left = 0;

    constexpr Corners() = default;
    constexpr Corners(float all) : Corners(all, all, all, all) {}
    constexpr Corners(float first, float second, float third, float fourth)
        : top_left(first), top_right(second), bottom_right(third), bottom_left(fourth) {}

    friend constexpr bool operator==(const Corners&, const Corners&) = default;
};

/// The node's rectangle, filled. It is one quad whatever its corners and border, and needs no texture.
struct Box {
    Color color = transparent;
    std::optional<Color> bottom_color; ///< Makes a gradient from `color` at the top.
    Corners radius;                    ///< Each is limited to half the shorter side.
    float border = 0;                  ///< Inside the rectangle. Layout leaves no room for it.
    Color border_color{0, 0, 0, 255};

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A picture: a texture, or a part of one.
struct Sprite {
    TextureId texture = 0;
    /// In texels, trimmed margins included. While it is zero, an Image is one quad showing `uv`, whatever its mode.
    Vec2 size;
    Bounds uv{{0, 0}, {1, 1}}; ///< Of what is left after trimming, from the texture's top left.
    Edges border;              ///< In texels: what slicing and tiling keep at its own size.
    Edges trim;                ///< In texels: the clear margins that were cut away.
    bool repeats = false;      ///< It is a whole texture whose sampler repeats, so one quad can tile it.
    bool opaque = false;       ///< Every texel is, so it hides what lies beneath and can mask as a rectangle.

    friend constexpr bool operator==(const Sprite&, const Sprite&) = default;
};

enum class ImageMode : uint8_t { Simple, Sliced, Tiled, Filled };
enum class FillMethod : uint8_t { Horizontal, Vertical, Radial90, Radial180, Radial360 };

/// A sprite over the node's rectangle. The meshes are those of Unity's Image.
struct Image {
    Sprite sprite;
    Color color;
    float texels_per_unit = 1; ///< Sets the natural size, and the size of borders and tiles.
    ImageMode mode = ImageMode::Simple;
    bool preserve_aspect = false; ///< For Simple and Filled.
    bool fill_center = true;      ///< For Sliced and Tiled.

    FillMethod fill_method = FillMethod::Horizontal;
    /// Where filling starts, counted from 0. Horizontal: left, right. Vertical: bottom, top. Radial90: bottom left,
    /// top left, top right, bottom right. Radial180: bottom, left, top, right. Radial360: bottom, right, top, left.
    uint8_t fill_origin = 0;
    bool fill_clockwise = true;
    float fill_amount = 1; ///< From 0 to 1.

    friend constexpr bool operator==(const Image&, const Image&) = default;
};

/// Copies of a node's meshes, drawn behind them in one colour. Text has cheaper ones of its own in TextStyle.
struct Effect {
    enum class Kind : uint8_t {
        Shadow,  ///< One copy, at `distance`.
        Outline, ///< Four, at `distance` mirrored in each axis.
    };

    Kind kind = Kind::Shadow;
    Color color{0, 0, 0, 128};
    Vec2 distance{1, 1};
    bool use_graphic_alpha = true; ///< Multiplies the copy's alpha by the original's.

    friend constexpr bool operator==(const Effect&, const Effect&) = default;
};
inline constexpr uint32_t max_effects = 8; ///< On one node.

/// Scales and then turns a node and all below it. Layout does not see it. Style::offset moves a node.
struct Transform {
    Vec2 scale{1, 1};
    float rotation = 0;     ///< In degrees, clockwise.
    Vec2 pivot{0.5F, 0.5F}; ///< As a fraction of the node's size, from its top left.

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Cuts off what the descendants draw outside the node's rectangle. It stays upright: under a rotation it is the box
/// around the turned rectangle.
struct Clip {
    Edges padding;
    Vec2 softness; ///< Content fades out over half this distance, inside each edge.

    friend constexpr bool operator==(const Clip&, const Clip&) = default;
};

/// Cuts off what the descendants draw outside the node's own graphic: its image if it has one, else its box. A mask
/// inside max_mask_depth others does nothing.
struct Mask {
    bool show_graphic = true;

    friend constexpr bool operator==(const Mask&, const Mask&) = default;
};
inline constexpr uint32_t max_mask_depth = 8;

/// Takes a subtree out of its place: it is drawn and hit by `layer` and then `order`, lowest first, and escapes the
/// clips and masks above it. The rest of the tree has 0 for both, and ties go by tree order.
struct SortOrder {
    int32_t layer = 0;
    int32_t order = 0;

    friend constexpr bool operator==(const SortOrder&, const SortOrder&) = default;
};

/// Makes the node's rectangle take input, whether or not it draws anything.
struct HitArea {
    Edges padding; ///< Negative to reach beyond the rectangle.

    friend constexpr bool operator==(const HitArea&, const HitArea&) = default;
};

} // namespace gesso
