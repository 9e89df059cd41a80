#include "text/shaper.hpp"

#include "text/lines.hpp"

#include <linebreak.h>

#include <algorithm>

namespace gesso::text {
namespace {

constexpr float spaces_per_tab = 4;
constexpr char32_t zero_width_non_joiner = 0x200C;
constexpr char32_t zero_width_joiner = 0x200D;

// The low three bits of a variant tell the cache's three kinds of entry apart.
uint32_t text_variant(FontId font, TextDirection direction) {
    return font * 8 + static_cast<uint32_t>(direction);
}

uint32_t word_variant(FontId font, bool is_rtl) {
    return font * 8 + (is_rtl ? 5 : 4);
}

uint32_t levels_variant(TextDirection direction) {
    return static_cast<uint32_t>(direction) * 8 + 7;
}

/// Hebrew, the first script that runs right to left, begins with this byte in UTF-8.
bool may_hold_rtl(std::string_view text) {
    return std::any_of(text.begin(), text.end(), [](char byte) { return static_cast<uint8_t>(byte) >= 0xD6; });
}

hb_unicode_general_category_t category_of(char32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/// A mark or a joiner, which only works in the font of the letter before it.
bool clings(char32_t character) {
    const hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || character == zero_width_joiner ||
           character == zero_width_non_joiner;
}

int16_t to_offset(float ems) {
    return static_cast<int16_t>(std::lround(std::clamp(ems * ShapedGlyph::offsets_per_em, -32767.0F, 32767.0F)));
}

/// Spaces hang, and control characters, for which a font would show its missing-glyph box, are blank.
void treat_white_space(char32_t character, const ShapingFont::Ascii& space, ShapedGlyph& glyph) {
    const hb_unicode_general_category_t category = category_of(character);
    const bool ends_line = category == HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR ||
                           category == HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR;
    if (ends_line || category == HB_UNICODE_GENERAL_CATEGORY_CONTROL) {
        glyph.advance = character == '\t' ? spaces_per_tab * space.advance : 0;
        glyph.flags = ends_line ? EndsLine : Hangs;
    } else if (category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR && character != 0xA0 && character != 0x202F &&
               (glyph.flags & Joined) == 0) {
        glyph.flags = Hangs;
    }
}

} // namespace

Shaper::Shaper(std::pmr::memory_resource* memory, size_t cache_bytes)
    : memory_(memory), fonts_(memory), fallbacks_(memory), cache_(memory, cache_bytes), glyphs_(memory),
      decoded_(hb_buffer_create()), shaping_(hb_buffer_create()), character_starts_(memory), bidi_classes_(memory),
      levels_(memory), leveled_(memory), breaks_(memory) {
    // It fills a global index, so it must run once however many threads make engines.
    [[maybe_unused]] static const bool line_breaks_ready = (init_linebreak(), true);
}

Result<FontId> Shaper::add_font(std::string_view bytes, int index) {
    Result<std::unique_ptr<assets::FontFace>> face = assets::FontFace::open(bytes, index);
    if (!face) {
        return face.error();
    }
    fonts_.emplace_back(std::move(*face), index, glyph_count_, memory_);
    glyph_count_ += std::max(fonts_.back().face().glyph_count(), 1U);
    return static_cast<FontId>(fonts_.size() - 1);
}

bool Shaper::add_fallback(FontId font, FontId fallback) {
    if (std::max(font, fallback) >= fonts_.size()) {
        return false;
    }
    fallbacks_.push_back({font, fallback});
    cache_.clear();
    return true;
}

const ShapingFont& Shaper::font_of_glyph(uint32_t glyph) const {
    return *std::find_if(fonts_.rbegin(), fonts_.rend(), [&](const auto& font) { return font.first_glyph() <= glyph; });
}

ShapedText& Shaper::shape(std::string_view text, FontId font, TextDirection direction) {
    const ShapeCache::Key key(text, text_variant(font, direction));
    if (ShapedText* cached = cache_.find(key)) {
        return *cached;
    }

    glyphs_.clear();
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        append_paragraph(Piece{text}.part(start, end), font, direction);
        if (end < text.size()) {
            glyphs_.push_back({.byte = static_cast<uint32_t>(end), .flags = EndsLine});
        }
        start = end + 1;
    }

    uncached_ = {glyphs_.data(), static_cast<uint32_t>(glyphs_.size())};
    uncached_.width = fill_line<ShapedGlyph>(glyphs_, 0, unbounded).width;
    uncached_.is_simple = std::none_of(glyphs_.begin(), glyphs_.end(), [](const ShapedGlyph& glyph) {
        return glyph.level != 0 || (glyph.flags & EndsLine) != 0;
    });
    ShapedText* cached = cache_.insert(key, uncached_);
    return cached != nullptr ? *cached : uncached_;
}

void Shaper::find_breaks(std::string_view text, ShapedText& shaped) {
    if (shaped.has_breaks || text.empty()) {
        return;
    }
    shaped.has_breaks = true;
    breaks_.assign(text.size(), LINEBREAK_NOBREAK);
    set_linebreaks_utf8(reinterpret_cast<const utf8_t*>(text.data()), text.size(), nullptr, breaks_.data());
    for (ShapedGlyph& glyph : shaped.glyphs()) {
        if (glyph.byte > 0 && breaks_[glyph.byte - 1] <= LINEBREAK_ALLOWBREAK) {
            glyph.flags |= BreakBefore;
        }
    }
}

/// Each character as `codepoint` and its first byte as `cluster`. Bytes that are not UTF-8 become U+FFFD.
std::span<const hb_glyph_info_t> Shaper::decode(std::string_view text) {
    hb_buffer_clear_contents(decoded_.get());
    hb_buffer_add_utf8(decoded_.get(), text.data(), static_cast<int>(text.size()), 0, -1);
    return {hb_buffer_get_glyph_infos(decoded_.get(), nullptr), hb_buffer_get_length(decoded_.get())};
}

void Shaper::append_paragraph(const Piece& paragraph, FontId font, TextDirection direction) {
    if (!find_levels(paragraph.text, direction)) {
        append_run(paragraph, font);
        return;
    }
    for (size_t from = 0, to = 0; from < leveled_.size(); from = to) {
        const ShapedGlyph start = leveled_[from];
        while (to < leveled_.size() && leveled_[to].level == start.level) {
            ++to;
        }
        Piece run = paragraph.part(character_starts_[from], character_starts_[to]);
        run.is_rtl = start.level % 2 != 0;
        const size_t first = glyphs_.size();
        append_run(run, font);
        for (ShapedGlyph& glyph : std::span(glyphs_).subspan(first)) {
            glyph.level = start.level;
            glyph.in_rtl_paragraph = start.in_rtl_paragraph;
        }
    }
}

/// Fills `leveled_` and `character_starts_`. False if all runs left to right.
bool Shaper::find_levels(std::string_view paragraph, TextDirection direction) {
    bool has_rtl = direction == TextDirection::RightToLeft;
    if (paragraph.empty() || (!has_rtl && !may_hold_rtl(paragraph))) {
        return false;
    }
    const std::span<const hb_glyph_info_t> characters = decode(paragraph);
    const size_t count = characters.size();
    character_starts_.clear();
    bidi_classes_.resize_for_overwrite(2 * count);
    for (size_t index = 0; index < count; ++index) {
        const char32_t character = characters[index].codepoint;
        const FriBidiCharType type = fribidi_get_bidi_type(character);
        has_rtl |= FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type);
        character_starts_.push_back(characters[index].cluster);
        bidi_classes_[index] = type;
        bidi_classes_[count + index] = type == FRIBIDI_TYPE_ON ? fribidi_get_bracket(character) : FRIBIDI_NO_BRACKET;
    }
    character_starts_.push_back(static_cast<uint32_t>(paragraph.size()));
    return has_rtl && resolve_levels(direction);
}

/// FriBidi allocates, so its answers are cached by the classes of the characters, which a changing number keeps.
bool Shaper::resolve_levels(TextDirection direction) {
    const size_t count = bidi_classes_.size() / 2;
    const ShapeCache::Key key({reinterpret_cast<const char*>(bidi_classes_.data()), 2 * count * sizeof(uint32_t)},
                              levels_variant(direction));
    leveled_.clear();
    if (const ShapedText* cached = cache_.find(key)) {
        std::copy_n(cached->first, count, leveled_.extend(count));
        return true;
    }
    FriBidiParType base = direction == TextDirection::Auto          ? FRIBIDI_PAR_ON
                          : direction == TextDirection::RightToLeft ? FRIBIDI_PAR_RTL
                                                                    : FRIBIDI_PAR_LTR;
    levels_.resize_for_overwrite(count);
    if (fribidi_get_par_embedding_levels_ex(bidi_classes_.data(), bidi_classes_.data() + count, static_cast<int>(count),
                                            &base, levels_.data()) == 0) {
        return false;
    }
    for (const FriBidiLevel level : levels_) {
        leveled_.push_back(
            {.level = static_cast<uint8_t>(level), .in_rtl_paragraph = base == FRIBIDI_PAR_RTL ? 1U : 0U});
    }
    cache_.insert(key, {leveled_.data(), static_cast<uint32_t>(count)});
    return true;
}

void Shaper::append_run(const Piece& run, FontId font) {
    ShapingFont& primary = fonts_[font];
    const std::string_view text = run.text;
    for (size_t from = 0, to = 0; from < text.size(); from = to) {
        const bool is_space = text[from] == ' ';
        bool is_plain = is_space ? primary.ascii(' ').is_plain : !run.is_rtl;
        to = is_space ? from + 1 : from;
        for (; !is_space && to < text.size() && text[to] != ' '; ++to) {
            is_plain &= primary.ascii(text[to]).is_plain;
        }
        if (from > 0 && !run.is_rtl && !glyphs_.empty()) {
            glyphs_.back().advance += primary.kerning(text[from - 1], text[from]);
        }
        if (!is_plain) {
            append_word(run.part(from, to), font);
            continue;
        }
        ShapedGlyph* out = glyphs_.extend(to - from);
        for (size_t at = from; at < to; ++at) {
            const ShapingFont::Ascii& letter = primary.ascii(text[at]);
            *out++ = {.glyph = letter.glyph,
                      .advance = letter.advance + (at + 1 < to ? primary.kerning(text[at], text[at + 1]) : 0),
                      .byte = run.start + static_cast<uint32_t>(at),
                      .flags = is_space ? uint32_t{Hangs} : 0};
        }
    }
}

void Shaper::append_word(const Piece& word, FontId font) {
    const size_t first = glyphs_.size();
    const ShapeCache::Key key(word.text, word_variant(font, word.is_rtl));
    if (const ShapedText* cached = cache_.find(key)) {
        std::copy_n(cached->first, cached->count, glyphs_.extend(cached->count));
    } else {
        shape_word(word, font);
        cache_.insert(key, {glyphs_.data() + first, static_cast<uint32_t>(glyphs_.size() - first)});
    }
    for (ShapedGlyph& glyph : std::span(glyphs_).subspan(first)) {
        glyph.byte += word.start;
    }
}

/// Cuts the word wherever its font or script changes, as HarfBuzz needs.
void Shaper::shape_word(const Piece& word, FontId font) {
    const std::span<const hb_glyph_info_t> characters = decode(word.text);
    size_t item_start = 0;
    FontId item_font = font;
    hb_script_t item_script = HB_SCRIPT_COMMON;
    for (size_t index = 0; index < characters.size(); ++index) {
        const char32_t character = characters[index].codepoint;
        if (index > 0 && clings(character)) {
            continue;
        }
        const FontId its_font = font_for(character, font);
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        const bool has_script = script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED;
        if (index > 0 &&
            (its_font != item_font || (has_script && item_script != HB_SCRIPT_COMMON && script != item_script))) {
            shape_item(word, characters.subspan(item_start, index - item_start), item_font, item_script);
            item_start = index;
            item_script = HB_SCRIPT_COMMON;
        }
        item_font = its_font;
        item_script = has_script ? script : item_script;
    }
    shape_item(word, characters.subspan(item_start), item_font, item_script);
}

void Shaper::shape_item(const Piece& word, std::span<const hb_glyph_info_t> characters, FontId font,
                        hb_script_t script) {
    hb_buffer_t* buffer = shaping_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    for (unsigned index = 0; index < characters.size(); ++index) {
        hb_buffer_add(buffer, characters[index].codepoint, index);
    }
    hb_buffer_set_direction(buffer, word.is_rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // Fonts keep their rules for digits and punctuation under Latin.
    hb_buffer_set_script(buffer, script == HB_SCRIPT_COMMON && !word.is_rtl ? HB_SCRIPT_LATIN : script);
    const ShapingFont& shaping_font = fonts_[font];
    hb_shape(shaping_font.harfbuzz(), buffer, nullptr, 0);
    if (word.is_rtl) {
        hb_buffer_reverse(buffer);
    }

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    const uint32_t glyph_count = shaping_font.face().glyph_count();
    for (unsigned index = 0; index < count; ++index) {
        const hb_glyph_info_t& info = infos[index];
        const hb_glyph_info_t& character = characters[info.cluster];
        ShapedGlyph& glyph = glyphs_.push_back({
            .glyph = shaping_font.first_glyph() + (info.codepoint < glyph_count ? info.codepoint : 0),
            .advance = shaping_font.ems(positions[index].x_advance),
            .offset_x = to_offset(shaping_font.ems(positions[index].x_offset)),
            .offset_y = to_offset(-shaping_font.ems(positions[index].y_offset)),
            .byte = character.cluster,
            .flags = index > 0 && infos[index - 1].cluster == info.cluster ? uint32_t{Joined} : 0,
        });
        treat_white_space(character.codepoint, shaping_font.ascii(' '), glyph);
    }
}

FontId Shaper::font_for(char32_t character, FontId font) const {
    if (fonts_[font].has(character)) {
        return font;
    }
    for (const Fallback& fallback : fallbacks_) {
        if (fallback.of == font && fonts_[fallback.font].has(character)) {
            return fallback.font;
        }
    }
    return fonts_[0].has(character) ? 0 : font;
}

} // namespace gesso::text
