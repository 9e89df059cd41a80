#include "unity/text/shaped_block.hpp"

#include <bit>

namespace gesso::unity {
namespace {

constexpr float max_legacy_size = 300;
constexpr float max_tmp_size = 32767;

TextComponent read_legacy(const Value& fields) {
    const Value data = fields["m_FontData"];
    const auto size = [&](std::string_view name, float fallback) {
        return std::clamp(read_number(data[name], fallback), 0.0F, max_legacy_size);
    };
    const int font_style = data["m_FontStyle"].to_int();
    const int anchor = std::clamp(data["m_Alignment"].to_int(), 0, 8);
    const bool by_geometry = data["m_AlignByGeometry"].to_bool();
    return {
        .is_legacy = true,
        .text = fields["m_Text"].to_string(),
        .parsing = {.markup = data["m_RichText"].to_bool(true) ? Markup::Legacy : Markup::None},
        .style = {.bold = (font_style & 1) != 0,
                  .italic = (font_style & 2) != 0,
                  .align = static_cast<LineAlign>(anchor % 3),
                  .color = read_color(fields["m_Color"])},
        .font = data["m_Font"].to_reference(),
        .size = size("m_FontSize", 14),
        .fits_size = data["m_BestFit"].to_bool(),
        .min_size = size("m_MinSize", 10),
        .max_size = size("m_MaxSize", 40),
        .wraps = data["m_HorizontalOverflow"].to_int() == 0,
        .overflow = data["m_VerticalOverflow"].to_int() == 0 ? Overflow::Truncate : Overflow::Visible,
        .block_align = static_cast<BlockAlign>(anchor / 3),
        .aligns_ink_sideways = by_geometry,
        .aligns_ink_upright = by_geometry,
        .line_multiple = read_number(data["m_LineSpacing"], 1),
    };
}

/// Alignments are a horizontal bit and, from bit 8, a vertical one. They were first one number counted row by row,
/// then one set of bits, and are now two fields.
void read_tmp_alignment(const Value& fields, TextComponent& text) {
    constexpr int see_the_two_fields = 0xFFFF;
    constexpr int by_geometry = 5;
    auto bits = static_cast<unsigned>(fields["m_textAlignment"].to_int(see_the_two_fields));
    if (bits == see_the_two_fields) {
        bits = static_cast<unsigned>(fields["m_HorizontalAlignment"].to_int(1) |
                                     fields["m_VerticalAlignment"].to_int(256));
    } else if (bits < 256) {
        bits = 1U << bits % 4 | 256U << std::min(bits / 4, 5U);
    }
    const int horizontal = std::countr_zero(bits & 0xFF);
    const int vertical = std::countr_zero(bits >> 8);
    text.aligns_ink_sideways = horizontal == by_geometry;
    text.style.align = horizontal < by_geometry   ? static_cast<LineAlign>(horizontal)
                       : text.aligns_ink_sideways ? LineAlign::Center
                                                  : LineAlign::Left;
    text.block_align = vertical <= 5 ? static_cast<BlockAlign>(vertical) : BlockAlign::Top;
    text.aligns_ink_upright = text.block_align == BlockAlign::Midline;
}

LetterStyle read_tmp_style(const Value& fields) {
    const int bits = fields["m_fontStyle"].to_int();
    const auto has = [&](int bit) { return (bits & bit) != 0; };
    return {.weight = fields["m_fontWeight"].to_int(400),
            .bold = has(1),
            .italic = has(2),
            .underline = has(4),
            .strikethrough = has(64),
            .letter_case = has(16)   ? LetterCase::Upper
                           : has(8)  ? LetterCase::Lower
                           : has(32) ? LetterCase::SmallCaps
                                     : LetterCase::AsWritten,
            .color = read_color(fields["m_fontColor"])};
}

Overflow read_tmp_overflow(const Value& mode) {
    switch (mode.to_int()) {
    case 1:
        return Overflow::Ellipsis;
    case 3:
    case 6: // Linked: the rest goes to another component at run time.
        return Overflow::Truncate;
    case 5:
        return Overflow::Page;
    default:
        return Overflow::Visible;
    }
}

bool read_tmp_kerning(const Value& fields) {
    constexpr int64_t kern_tag = 0x6B65'726E;
    const Value features = fields["m_ActiveFontFeatures"];
    // A list of numbers, or their bytes in hexadecimal. A lone 0 leaves it to the older field.
    if (!features || features.text() == "00000000") {
        return fields["m_enableKerning"].to_bool();
    }
    for (const Value& feature : features) {
        if (feature.to_int64() == kern_tag) {
            return true;
        }
    }
    return features.text().find("6e72656b") != std::string_view::npos;
}

TextComponent read_tmp(const Value& fields) {
    constexpr int64_t normal_style_hash = -1'183'493'901;
    const auto size = [&](std::string_view name) {
        return std::clamp(read_number(fields[name], 36), 0.0F, max_tmp_size);
    };
    const auto ems = [&](std::string_view name) { return read_number(fields[name]) / 100; };
    const Value margin = fields["m_margin"];
    const int wrapping = fields["m_TextWrappingMode"].to_int(fields["m_enableWordWrapping"].to_int(1));
    const int64_t sheet_style = fields["m_TextStyleHashCode"].to_int64();

    TextComponent text{
        .text = fields["m_text"].to_string(),
        .parsing = {.markup = fields["m_isRichText"].to_bool(true) ? Markup::TextMeshPro : Markup::None,
                    .reads_escapes = fields["m_parseCtrlCharacters"].to_bool(true)},
        .style = read_tmp_style(fields),
        .font = fields["m_fontAsset"].to_reference(),
        .material = fields["m_sharedMaterial"].to_reference(),
        .sprites = fields["m_spriteAsset"].to_reference(),
        .fits_size = fields["m_enableAutoSizing"].to_bool(),
        .min_size = size("m_fontSizeMin"),
        .max_size = size("m_fontSizeMax"),
        .wraps = wrapping == 1 || wrapping == 2,
        .counts_end_spaces = wrapping >= 2,
        .counts_blank_last_lines = !fields["m_TextWrappingMode"], // The two changed in the same version.
        .overflow = read_tmp_overflow(fields["m_overflowMode"]),
        .right_to_left = fields["m_isRightToLeft"].to_bool(),
        .margin = {read_number(margin["y"]), read_number(margin["z"]), read_number(margin["w"]),
                   read_number(margin["x"])},
        .kerns = read_tmp_kerning(fields),
        .letter_spacing = ems("m_characterSpacing"),
        .word_spacing = ems("m_wordSpacing"),
        .line_spacing = ems("m_lineSpacing"),
        .paragraph_spacing = ems("m_paragraphSpacing"),
        .letters_share_of_justifying = read_number(fields["m_wordWrappingRatios"], 0.4F),
        .has_extra_padding = fields["m_enableExtraPadding"].to_bool(),
        .tints_sprites = fields["m_tintAllSprites"].to_bool(),
        .ignores_color_tags = fields["m_overrideHtmlColors"].to_bool(),
        .has_sheet_style = sheet_style != 0 && sheet_style != normal_style_hash,
    };
    text.size = text.fits_size ? text.max_size : size("m_fontSize");
    text.truncates_sideways = text.overflow == Overflow::Truncate || text.overflow == Overflow::Ellipsis;
    read_tmp_alignment(fields, text);
    return text;
}

} // namespace

TextComponent read_text_component(const Value& fields) {
    TextComponent text = fields["m_FontData"] ? read_legacy(fields) : read_tmp(fields);
    text.parsing.max_characters = TextBlock::max_characters;
    return text;
}

} // namespace gesso::unity
