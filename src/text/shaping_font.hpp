#pragma once

#include "assets/font_face.hpp"
#include "core/array.hpp"
#include "text/harfbuzz_font.hpp"

#include <array>
#include <cmath>
#include <memory>

namespace gesso::text {

/// A font as HarfBuzz sees it, with a short cut for the text that changes most: scores, timers and counts. A
/// character is *plain* if no rule of the font replaces it or moves it by more than pair kerning, so that a row of
/// them can be shaped from two tables with the result that HarfBuzz would give.
class ShapingFont {
public:
    struct Ascii {
        uint32_t glyph = 0;
        float advance = 0; ///< In ems.
        bool is_plain = false;
    };

    /// Glyphs of all fonts share one numbering, in which this font's start at `first_glyph`.
    ShapingFont(std::unique_ptr<assets::FontFace> face, int index, uint32_t first_glyph,
                std::pmr::memory_resource* memory);

    const assets::FontFace& face() const { return *face_; }
    uint32_t first_glyph() const { return first_glyph_; }
    hb_font_t* harfbuzz() const { return font_.get(); }
    float ems(hb_position_t units) const { return font_.ems(units); }
    bool has(char32_t character) const;

    /// Any byte may be asked for; those beyond ASCII are not plain.
    const Ascii& ascii(char byte) const { return ascii_[static_cast<uint8_t>(byte)]; }

    /// In ems. 0 unless both are ASCII.
    float kerning(char left, char right) {
        if (static_cast<uint8_t>(left | right) >= ascii_count) {
            return 0;
        }
        float& known = kernings_[static_cast<uint8_t>(left) * ascii_count + static_cast<uint8_t>(right)];
        if (std::isnan(known)) [[unlikely]] {
            known = font_.shape_pair(static_cast<uint8_t>(left), static_cast<uint8_t>(right));
        }
        return known;
    }

private:
    static constexpr size_t ascii_count = 128;

    std::unique_ptr<assets::FontFace> face_;
    HarfBuzzFont font_;
    uint32_t first_glyph_;
    std::array<Ascii, 256> ascii_;
    Array<float> kernings_; ///< NaN until first asked for.
};

} // namespace gesso::text
