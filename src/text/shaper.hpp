#pragma once

#include "gesso/result.hpp"
#include "gesso/text.hpp"
#include "text/shape_cache.hpp"
#include "text/shaping_font.hpp"

#include <fribidi.h>

#include <vector>

namespace gesso::text {

/// Turns characters into glyphs. A text is cut into paragraphs, runs of one direction and words. Texts and words are
/// cached, so a label in which one word changes has only that word shaped.
class Shaper {
public:
    Shaper(std::pmr::memory_resource* memory, size_t cache_bytes);

    Result<FontId> add_font(std::string_view bytes, int index);
    bool add_fallback(FontId font, FontId fallback);

    /// `font` if it exists, else the default.
    FontId known(FontId font) const { return font < fonts_.size() ? font : 0; }
    const ShapingFont& font(FontId font) const { return fonts_[font]; }
    const ShapingFont& font_of_glyph(uint32_t glyph) const;
    uint32_t glyph_count() const { return glyph_count_; }

    /// Valid until the next call.
    ShapedText& shape(std::string_view text, FontId font, TextDirection direction);

    /// Marks where Unicode's rules let a line of `text` break.
    void find_breaks(std::string_view text, ShapedText& shaped);

private:
    struct Fallback {
        FontId of;
        FontId font;
    };
    /// Some bytes of the text being shaped.
    struct Piece {
        std::string_view text;
        uint32_t start = 0;
        bool is_rtl = false;

        Piece part(size_t from, size_t to) const {
            return {text.substr(from, to - from), start + static_cast<uint32_t>(from), is_rtl};
        }
    };

    std::span<const hb_glyph_info_t> decode(std::string_view text);
    void append_paragraph(const Piece& paragraph, FontId font, TextDirection direction);
    bool find_levels(std::string_view paragraph, TextDirection direction);
    bool resolve_levels(TextDirection direction);
    void append_run(const Piece& run, FontId font);
    void append_word(const Piece& word, FontId font);
    void shape_word(const Piece& word, FontId font);
    void shape_item(const Piece& word, std::span<const hb_glyph_info_t> characters, FontId font, hb_script_t script);
    FontId font_for(char32_t character, FontId font) const;

    std::pmr::memory_resource* memory_;
    std::pmr::vector<ShapingFont> fonts_;
    Array<Fallback> fallbacks_;
    uint32_t glyph_count_ = 0;
    ShapeCache cache_;

    // Working memory.
    ShapedText uncached_;
    Array<ShapedGlyph> glyphs_;
    HarfBuzzBuffer decoded_;
    HarfBuzzBuffer shaping_;
    Array<uint32_t> character_starts_;
    Array<uint32_t> bidi_classes_; ///< Each character's type, then each one's bracket.
    Array<FriBidiLevel> levels_;
    Array<ShapedGlyph> leveled_; ///< One for each character, with only its level and its paragraph's direction.
    Array<char> breaks_;
};

} // namespace gesso::text
