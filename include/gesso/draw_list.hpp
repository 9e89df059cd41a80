#pragma once

#include "gesso/graphics.hpp"

#include <array>
#include <span>

// What a frame hands to a renderer. This header defines the picture: two renderers that follow it agree.
//
// A vertex names an Element, and the element names a Space (transform and tint) and a ClipRegion. So moving, fading or
// batching anew rewrites table rows and never a vertex. Table rows are multiples of 16 bytes and hold only 32-bit
// fields, so that a shader can fetch them from an unsigned integer RGBA texture.
//
// Where a vertex lands, in pixels from the screen's top left:
//
//     space.transform.apply(vertex.position + (element.offset + space.shift))
//
// Triangles face either way. Corners snap to 1/256 of a pixel, and pixels are sampled at their centres by the top-left
// rule. For each pixel of a triangle, with `p` its centre on the screen and colours from 0 to 1:
//
//  1. Discard it unless clip.bounds.min <= p < clip.bounds.max on both axes.
//  2. Find the premultiplied colour that element.shape.shading describes.
//  3. If the draw has `discard_clear`, discard it if that colour's alpha is below 0.001.
//  4. Run the stencil test and operation.
//  5. If the draw has `write_color`, multiply the colour by the tint, premultiplied, and by the clip's coverage. Then
//     target = colour + target * (1 - colour.alpha), on all four channels, with no conversion from sRGB.
namespace gesso {

struct Vertex {
    Vec2 position;
    Vec2 uv; ///< From the texture's top left. Textures are sampled bilinearly, with no mipmaps.
    Color color;
    uint32_t element = 0; ///< The same for all corners of a triangle.
};

/// Below, `color` is the vertex colour and `texel` the element's texture at `uv`. `premultiply` multiplies red, green
/// and blue by alpha. `scale` is the square root of the absolute determinant of space.transform, and
///
///     ramp(inside, blur) = clamp(inside / max(blur, 1 / scale) + 0.5, 0, 1)
enum class Shading : uint32_t {
    /// premultiply(color). It has no texture.
    Solid,
    /// premultiply(color * texel).
    Image,
    /// premultiply(color) * texel.r, for glyphs that are plain coverage.
    Coverage,
    /// A glyph's distance field. With inside(uv) = (texel.r - 0.5) * distance_range:
    ///     fill = ramp(inside(uv), 0), outer = ramp(inside(uv) + edge_width, 0)
    ///     glyph = premultiply(color) * fill + premultiply(edge_color) * (outer - fill)
    ///     shadow = premultiply(shadow_color) * ramp(inside(uv - shadow_uv_offset) + edge_width, shadow_blur)
    ///     result = glyph + shadow * (1 - glyph.alpha)
    Glyph,
    /// A rounded box. It has no texture: `uv` is the point's place from the box's centre.
    /// With inside = inside_rounded_box(uv, half_size, radius):
    ///     outer = ramp(inside, 0), fill = ramp(inside - edge_width, 0)
    ///     result = premultiply(color) * fill + premultiply(edge_color) * (outer - fill)
    ///
    /// inside_rounded_box takes `r`, the radius of the corner on the point's side of both axes (left if x < 0, top if
    /// y < 0), and q = abs(point) - half_size + r. It is r - length(max(q, 0)) - min(max(q.x, q.y), 0).
    Box,
    /// premultiply(color) * texel, for a baked layer, whose texels are premultiplied already.
    Baked,
};

/// Each Shading reads only the fields that it names. Lengths are in the units of Vertex::position.
struct Shape {
    Shading shading = Shading::Solid;
    Color edge_color = transparent;
    float edge_width = 0;
    Corners radius;
    Vec2 half_size;
    Vec2 shadow_uv_offset;
    Color shadow_color = transparent;
    float shadow_blur = 0;
    float distance_range = 0;
    uint32_t unused = 0;

    friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

/// One mesh with one texture.
struct Element {
    Vec2 offset;
    uint32_t space = 0; ///< In DrawList::spaces.
    uint32_t clip = 0;  ///< In DrawList::clips.
    uint32_t slot = 0;  ///< In Draw::textures.
    Shape shape;
};

/// What the elements of a subtree share.
struct Space {
    Affine transform;
    Vec2 shift;
    std::array<float, 4> tint{1, 1, 1, 1}; ///< Red, green, blue and alpha; not premultiplied.

    friend constexpr bool operator==(const Space&, const Space&) = default;
};

inline constexpr uint32_t no_rounded_clip = UINT32_MAX;

/// In pixels. Its coverage of a point is the product of a factor for each axis on which `fade` is above 0,
///
///     clamp(min(p - soft_bounds.min, soft_bounds.max - p) / fade, 0, 1)
///
/// and a factor for each RoundedClip in the chain that starts at `rounded`.
struct ClipRegion {
    Bounds bounds; ///< May be infinite, or empty.
    Bounds soft_bounds;
    Vec2 fade;
    uint32_t rounded = no_rounded_clip; ///< In DrawList::rounded_clips.
    uint32_t unused = 0;

    friend constexpr bool operator==(const ClipRegion&, const ClipRegion&) = default;
};

/// Its factor is clamp(inside_rounded_box(from_screen.apply(p), half_size, radius) * scale + 0.5, 0, 1).
struct RoundedClip {
    Affine from_screen;
    Vec2 half_size;
    Corners radius;
    float scale = 1;
    uint32_t next = no_rounded_clip; ///< A chain is at most max_mask_depth long.
    std::array<uint32_t, 2> unused{};

    friend constexpr bool operator==(const RoundedClip&, const RoundedClip&) = default;
};

static_assert(sizeof(Vertex) == 24 && sizeof(Element) == 80 && sizeof(Space) == 48 && sizeof(ClipRegion) == 48 &&
              sizeof(RoundedClip) == 64);

/// A pixel passes if (stencil & read_mask) == (reference & read_mask), so a read mask of 0 passes all. Where it
/// passes, the stencil's bits in `write_mask` become those of `reference`. In OpenGL that is GL_EQUAL and GL_REPLACE.
struct Stencil {
    uint8_t reference = 0;
    uint8_t read_mask = 0;
    uint8_t write_mask = 0;

    friend constexpr bool operator==(const Stencil&, const Stencil&) = default;
};

inline constexpr uint32_t max_draw_textures = 16;

struct Draw {
    uint32_t first_index = 0;
    uint32_t index_count = 0; ///< Three a triangle. Some have no area: they keep room for a mesh to grow.
    MaterialId material = 0;
    /// Counts the policy's draws from 0. It repeats only where one draw of Unity's, from an atlas that exists only in
    /// a build, needs more than max_draw_textures of the loose textures that stand in for it.
    uint32_t batch = 0;
    Stencil stencil;
    bool write_color = true;
    bool discard_clear = false; ///< When this and `write_color` are both off, no texture is bound or needed.
    uint32_t texture_count = 0;
    std::array<TextureId, max_draw_textures> textures{};
};

/// Draws that fill a texture, which a later draw shows with Shading::Baked.
struct Bake {
    TextureId texture = 0; ///< RGBA, and cleared to transparent before the draws, as is the stencil.
    uint32_t width = 0;
    uint32_t height = 0;
    Vec2 origin; ///< The point of the screen, in whole pixels, at the texture's top left corner.
    std::span<const Draw> draws;
    bool stale = true; ///< If not, the texture still holds the right picture from an earlier frame.
};

enum class TexelFormat : uint8_t { R8, Rgba8 };

/// New rows of a texture that Gesso fills. Its first upload covers all of it. Such textures clamp at their edges.
struct TextureUpload {
    TextureId texture = 0;
    TexelFormat format = TexelFormat::Rgba8;
    uint32_t width = 0;
    uint32_t height = 0;
    const uint8_t* texels = nullptr; ///< The whole texture: rows from the top, no padding, not premultiplied.
    uint32_t first_row = 0;
    uint32_t row_count = 0;
};

struct Range {
    uint32_t first = 0;
    uint32_t count = 0;
};

/// An array that a renderer mirrors. One that sees every frame need copy only the `changed` ranges, which may overlap.
template <class T>
struct Buffer {
    std::span<const T> items;
    std::span<const Range> changed;
};

/// All of it is valid until the next frame. To draw: apply the uploads, fill the stale bakes in order, clear the
/// stencil to 0, and run the draws.
struct DrawList {
    Buffer<Vertex> vertices;
    Buffer<uint32_t> indices;
    Buffer<Element> elements;
    Buffer<Space> spaces;
    Buffer<ClipRegion> clips;
    Buffer<RoundedClip> rounded_clips;

    std::span<const TextureUpload> uploads; ///< Each is given once, so a renderer must see every frame's.
    std::span<const Bake> bakes;            ///< The texture of a bake that is no longer listed can be freed.
    std::span<const Draw> draws;
};

} // namespace gesso
