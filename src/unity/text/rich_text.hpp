#pragma once

#include "gesso/color.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace gesso::unity {

/// A tag's `12`, `1.5em` or `50%`.
struct TagLength {
    float units = 0;
    float ems = 0;
    float share = 0;

    float resolve(float font_size, float whole) const { return units + ems * font_size + share * whole; }
};

enum class LetterCase : uint8_t { AsWritten, Upper, Lower, SmallCaps };
enum class LetterLevel : uint8_t { Normal, Superscript, Subscript };
enum class LineAlign : uint8_t { Left, Center, Right, Justified, Flush };

/// What the component and the tags so far say about a character. Names point into the text.
struct LetterStyle {
    TagLength size{.ems = 1}; ///< Ems and shares are of the component's font size.
    int weight = 400;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikethrough = false;
    bool no_break = false;
    LetterCase letter_case = LetterCase::AsWritten;
    LetterLevel level = LetterLevel::Normal;
    LineAlign align = LineAlign::Left;
    Color color;
    Color highlight{0, 0, 0, 0};
    float stretch = 1;
    TagLength spacing;
    TagLength cell_width; ///< Of monospaced text.
    TagLength rise;
    TagLength indent;
    TagLength first_line_indent;
    TagLength left_margin;
    TagLength right_margin;
    std::optional<TagLength> line_width;
    std::optional<TagLength> line_height;
    std::string_view font;
    std::string_view material;
};

/// A tag that takes room in a line.
struct Inset {
    enum class Kind : uint8_t { Sprite, Quad, Space, Position };

    Kind kind = Kind::Sprite;
    TagLength length;
    std::string_view sprite_asset; ///< Empty for the component's own.
    std::string_view sprite_name;  ///< Empty to go by the index.
    uint32_t sprite_index = 0;
    bool tinted = false;
};

struct RichCharacter {
    /// A code from here on, which is beyond Unicode, stands for an inset.
    static constexpr char32_t first_inset = 0x11'0000;

    char32_t code = 0;
    uint32_t style = 0;
};

struct RichText {
    std::vector<RichCharacter> characters;
    std::vector<LetterStyle> styles; ///< The first is the component's.
    std::vector<Inset> insets;
    bool uses_style_sheet = false;
    bool is_cut_short = false;
};

enum class Markup : uint8_t { None, Legacy, TextMeshPro };

struct RichTextOptions {
    Markup markup = Markup::None;
    bool reads_escapes = false; ///< Such as a backslash and `n`.
    size_t max_characters = 0;
};

/// `text` is valid UTF-8 and must outlive the result. What is not a known, well-formed tag stays as text. Legacy tags
/// must all nest properly, or none counts.
RichText parse_rich_text(std::string_view text, const LetterStyle& base, const RichTextOptions& options);

} // namespace gesso::unity
