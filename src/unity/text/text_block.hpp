#pragma once

#include "gesso/draw_list.hpp"
#include "unity/files/value.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gesso::unity {

class Project;
struct ShapedBlock;

/// A byte a texel, rows from the top. It lives as long as the project, and its address names it.
struct GlyphTexture {
    int width = 0;
    int height = 0;
    const uint8_t* texels = nullptr;
};

struct TextQuad {
    Bounds box;        ///< From the top left of the text's rectangle, y down.
    float slant = 0;   ///< Italics: the top edge lies this far right of `box`, and the bottom edge as far left.
    Color color;       ///< The component's colour or a tag's.
    Bounds uv{{}, {}}; ///< From the top left of its look's `glyphs`, or of the mesh's texture if it holds sprites.
    uint32_t look = 0; ///< In TextMesh::looks.
};

/// How a picture shades a quad.
struct TextLook {
    /// Null for a sprite, and for a solid quad such as an underline.
    const GlyphTexture* glyphs = nullptr;
    Shape shape; ///< With the material's outline and underlay.

    friend bool operator==(const TextLook&, const TextLook&) = default;
};

/// What Unity gives one CanvasRenderer. Two meshes can share a draw when `material` and `texture` are both equal.
struct TextMesh {
    Reference material; ///< None for a legacy Text, which uses its `m_Material` as any Graphic does.
    Reference texture;  ///< Stands for a font's atlas page, or is a sprite asset's sheet.
    bool holds_sprites = false;
    std::vector<TextQuad> quads;
    std::vector<TextLook> looks; ///< Only for pictures. Neighbours that look alike share one.
    Bounds bounds;               ///< Around the quads, slant included.
};

enum class TextDetail : uint8_t { Boxes, Pictures };

/// A Text or TextMeshProUGUI component, with its tags read and its glyphs found. Making one loads its fonts, once a
/// project, so make it only when the object is shown. One thread uses a block at a time.
class TextBlock {
public:
    /// Characters beyond this many are left out, with a note.
    static constexpr size_t max_characters = 100'000;

    /// Whether a script's fields are those of either component, as a subclass's are too.
    static bool is_text(const Value& fields) {
        return fields["m_FontData"] || (fields["m_fontAsset"] && fields["m_text"]);
    }

    /// `scale_factor` is the canvas's: a legacy Text is set in whole pixels at that scale.
    TextBlock(const Project& project, const Value& fields, float scale_factor = 1);
    TextBlock(TextBlock&&) noexcept;
    TextBlock& operator=(TextBlock&&) noexcept;
    ~TextBlock();

    // The minimum sizes are 0 and there are no flexible ones.
    float preferred_width() const;
    float preferred_height(float width) const;

    /// The size that it is set at in a rectangle, which Best Fit and Auto Size choose.
    float font_size(Vec2 size) const;

    /// The first mesh is the component's own, and is there even if empty. Each of the others is a TMP_SubMeshUI child,
    /// in drawing order; they come before the object's saved children.
    std::vector<TextMesh> meshes(Vec2 size, TextDetail detail = TextDetail::Boxes) const;

    /// What could not be known, such as a missing font. They do not name the object, so repeats can be merged.
    std::span<const std::string> notes() const;

private:
    std::unique_ptr<ShapedBlock> block_;
};

} // namespace gesso::unity
