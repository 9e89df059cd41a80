#pragma once

#include "gesso/color.hpp"
#include "gesso/geometry.hpp"

#include <cstdint>
#include <span>
#include <string_view>

// How the canvas gets text. gesso::Fonts (fonts.hpp) is one TextEngine; a host may bring its own.
namespace gesso {

/// Names a font of the TextEngine. 0 is its default font, which also stands in for an id that it does not know.
using FontId = uint32_t;

/// Start and End follow each paragraph's direction; Left and Right do not.
enum class TextAlign : uint8_t { Start, Center, End, Left, Right };
enum class VerticalAlign : uint8_t { Top, Middle, Bottom };
/// Auto takes each paragraph's direction from its first letter.
enum class TextDirection : uint8_t { Auto, LeftToRight, RightToLeft };

/// Lengths are in layout units.
struct TextStyle {
    FontId font = 0;
    float size = 16; ///< Of the em square.
    /// Best fit: when above 0 and below `size`, the text shrinks as far as this to fit its box. Measuring ignores it.
    float min_size = 0;
    float line_spacing = 1; ///< A multiple of the font's line height.
    bool wrap = true;
    bool ellipsis = false; ///< Ends what does not fit the box with "…". Otherwise text overflows.
    TextAlign align = TextAlign::Start;
    VerticalAlign vertical_align = VerticalAlign::Top;
    TextDirection direction = TextDirection::Auto;

    float outline_width = 0;
    Color outline_color{0, 0, 0, 255};
    Vec2 shadow_offset;
    float shadow_blur = 0;
    Color shadow_color{0, 0, 0, 0}; ///< Transparent for no shadow.

    friend constexpr bool operator==(const TextStyle&, const TextStyle&) = default;
};

struct TextMetrics {
    Vec2 size;
    float baseline = 0; ///< Of the first line, down from the top.
};

struct GlyphQuad {
    Bounds box; ///< From the top left of the text's box.
    Bounds uv;  ///< From 0 to 1, from the texture's top left.
    uint32_t texture = 0;
};

/// What a shader needs to draw one text. Glyph textures have one channel. With a texel value `t` from 0 to 1, a point
/// is `(t - 0.5) * distance_range` layout units inside the glyph's edge.
struct GlyphShading {
    float distance_range = 0; ///< 0 when texels are plain coverage, which allows no outline or shadow.
    // The style's effects, cut down to what the quads and the field have room for.
    float outline_width = 0;
    float shadow_blur = 0;
    Vec2 shadow_uv_offset; ///< The shadow is the outlined glyph, sampled at `uv - shadow_uv_offset`.
};

struct Glyphs {
    std::span<const GlyphQuad> quads; ///< Valid until the next call of the engine. Their uvs stay valid for good.
    Bounds bounds;                    ///< Around all quads.
    GlyphShading shading;
};

/// Texels of a glyph texture that are new. A texture's first update covers all of it.
struct GlyphUpload {
    uint32_t texture = 0;
    int texture_width = 0;
    int texture_height = 0;
    /// The whole texture: a byte a texel, rows from the top, no padding. Lives as long as the engine.
    const uint8_t* texels = nullptr;
    int first_row = 0; ///< Whole rows change, so that an upload is one block of memory.
    int row_count = 0;
};

/// Text is UTF-8. One thread uses an engine at a time. Once warm, an engine should not allocate.
class TextEngine {
public:
    virtual ~TextEngine() = default;

    /// The room that `text` takes when wrapped at `max_width`, which may be `unbounded`. Placing it in a box of the
    /// measured size gives the same lines.
    virtual TextMetrics measure(std::string_view text, const TextStyle& style, float max_width) = 0;

    /// The glyphs of `text`, wrapped, fitted and aligned in a box of size `box`.
    virtual Glyphs place(std::string_view text, const TextStyle& style, Vec2 box) = 0;

    /// What to upload before drawing: the changes since the last call. Valid until the next call of the engine.
    virtual std::span<const GlyphUpload> take_uploads() = 0;
};

} // namespace gesso
