#pragma once

#include "text/lines.hpp"
#include "unity/text/font_assets.hpp"
#include "unity/text/rich_text.hpp"
#include "unity/text/text_block.hpp"

// A text component on its way to meshes: its fields are read (component.cpp), its glyphs found (letters.cpp), its
// lines set (typeset.cpp) and its quads made (meshes.cpp).
namespace gesso::unity {

/// Legacy text is set by closed code. This is what FreeType adds to a glyph to make it bold.
inline constexpr float quirk_legacy_bold_widening_ems = 1.0F / 24;

enum class BlockAlign : uint8_t { Top, Middle, Bottom, Baseline, Midline, Capline };
enum class Overflow : uint8_t { Visible, Truncate, Ellipsis, Page };

/// The fields of a Text or a TextMeshProUGUI, in common terms. Spacings are in ems.
struct TextComponent {
    bool is_legacy = false;
    std::string text;
    RichTextOptions parsing;
    LetterStyle style;
    Reference font;
    Reference material;
    Reference sprites;

    float size = 0; ///< The one that preferred sizes use.
    bool fits_size = false;
    float min_size = 0;
    float max_size = 0;

    bool wraps = true;
    bool counts_end_spaces = false;
    bool counts_blank_last_lines = true;
    bool truncates_sideways = false;
    Overflow overflow = Overflow::Visible;
    BlockAlign block_align = BlockAlign::Top;
    bool aligns_ink_sideways = false;
    bool aligns_ink_upright = false;
    bool right_to_left = false;
    Edges margin;

    bool kerns = true;
    float letter_spacing = 0;
    float word_spacing = 0;
    float line_spacing = 0;
    float paragraph_spacing = 0;
    float line_multiple = 1;
    float letters_share_of_justifying = 0;
    bool has_extra_padding = false;
    bool tints_sprites = false;
    bool ignores_color_tags = false;
    bool has_sheet_style = false;
};

TextComponent read_text_component(const Value& fields);

/// Which mesh a letter goes to, and the padding that its material gives it.
struct Surface {
    Reference material;
    Reference texture;
    const TextMaterial* look = nullptr; ///< Null for sprites and for legacy text.
    bool holds_sprites = false;
};

/// A character with its glyph.
struct Letter {
    char32_t code = 0;
    uint32_t style = 0;
    const Font* font = nullptr;
    const Glyph* glyph = nullptr;
    uint32_t surface = 0;
    float glyph_scale = 1; ///< For small capitals, and for sprites that follow the text's height.
    float kerning = 0;     ///< In ems.
    Vec2 kerning_shift;
    const FontLines* lines = nullptr; ///< Those that set the height of its line.
    bool fakes_bold = false;
    bool fakes_italic = false;
    bool is_space = false;
    uint8_t flags = 0; ///< BreakFlags.

    // At the size being tried, in canvas units.
    enum class Step : uint8_t { By, To, ToMultiple };
    Step step = Step::By;
    float advance = 0;
    float extent = 0; ///< How far it reaches as the last of a line: its advance without spacing and kerning.
    float size = 0;   ///< Of its style.
    float em = 0;     ///< Of its glyph.
    Vec2 shift;
    float ascent = 0;
    float descent = 0;

    float right_edge(float pen) const { return pen + extent; }
    float pen_after(float pen) const {
        return step == Step::By   ? pen + advance
               : step == Step::To ? advance
                                  : (std::floor(pen / advance) + 1) * advance;
    }
};

struct SetLine : text::Line {
    float start = 0; ///< The pen at its first letter, from its left margin.
    float left_margin = 0;
    float right_margin = 0;
    float room = 0;
    float baseline = 0; ///< Down from the top of the first line.
    float bottom = 0;
    bool has_ellipsis = false;
};

struct ShapedBlock {
    const Project* project = nullptr;
    TextComponent component;
    float scale_factor = 1;
    RichText rich;
    const Font* font = nullptr;
    std::vector<Surface> surfaces; ///< The first is the component's own.
    std::vector<Letter> letters;
    std::vector<Letter> ellipsis; ///< One letter, if the text may end in one.
    std::vector<std::string> notes;

    std::vector<SetLine> lines; ///< As last set.
    float sized_for = -1;       ///< The font size that the letters' lengths are for.

    const Inset* inset_of(const Letter& letter) const {
        return letter.code >= RichCharacter::first_inset ? &rich.insets[letter.code - RichCharacter::first_inset]
                                                         : nullptr;
    }
    /// The canvas units in a pixel of a legacy font's texture, at a font size.
    float pixel_at(float size) const { return font->baked_size > 0 ? size / font->baked_size : 1 / scale_factor; }
};

/// Fills `font`, `surfaces`, `letters`, `ellipsis` and `notes`.
void find_letters(ShapedBlock& block);

/// Fills `lines` at a font size, within a width that may be unbounded, and returns the size that they take.
Vec2 typeset(ShapedBlock& block, float size, float width, bool wraps);
/// The size that auto-sizing or best fit settles on.
float fitting_size(ShapedBlock& block, Vec2 box);
/// Drops and shortens the lines that do not fit, as the overflow mode says.
void cut_overflow(ShapedBlock& block, Vec2 box);

/// Of the lines as they are set, aligned in `area`.
std::vector<TextMesh> make_meshes(const ShapedBlock& block, const Rect& area, TextDetail detail);

} // namespace gesso::unity
