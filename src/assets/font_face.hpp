#pragma once

#include "core/array.hpp"
#include "gesso/geometry.hpp"
#include "gesso/result.hpp"

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace gesso::assets {

/// Liberation Sans, which is compiled in. Its advances are Arial's.
std::string_view stand_in_font(bool bold = false);

struct FaceMetrics {
    float ascent = 0;
    float descent = 0; ///< Below the baseline, so nearly always positive.
    float line_height = 0;
};

struct GlyphMetrics {
    float advance = 0;
    Bounds ink; ///< From the pen. It has no area for a blank glyph.
};

/// A straight piece of a glyph's outline.
struct Segment {
    Vec2 from;
    Vec2 to;
};

/// A TrueType or OpenType font. Lengths are in ems, unhinted, with y down. Opening one reads only its small tables,
/// and any thread may use it.
class FontFace {
public:
    /// `bytes` must outlive the face. `index` picks a face of a collection. Errors leave `file` empty.
    static Result<std::unique_ptr<FontFace>> open(std::string_view bytes, int index = 0);

    FontFace(const FontFace&) = delete;
    FontFace& operator=(const FontFace&) = delete;
    ~FontFace();

    std::string_view bytes() const { return bytes_; }
    const FaceMetrics& metrics() const { return metrics_; }
    uint32_t glyph_count() const;

    /// 0 when the font lacks the character.
    uint32_t glyph_of(char32_t character) const;
    /// Blank and without advance for a damaged glyph.
    GlyphMetrics glyph_metrics(uint32_t glyph) const;

    /// Appends the glyph's closed contours, one after another, at `scale` units an em. Curves are cut into pieces
    /// that stray at most `tolerance` units. The glyph is wherever the contours wind other than zero times.
    void append_outline(uint32_t glyph, float scale, float tolerance, Array<Segment>& segments) const;

private:
    FontFace() = default;
    bool load(uint32_t glyph) const;

    // FreeType lets one thread use a library at a time, so each face has its own.
    FT_LibraryRec_* library_ = nullptr;
    FT_FaceRec_* face_ = nullptr;
    mutable std::mutex mutex_;
    std::string_view bytes_;
    float ems_per_unit_ = 0;
    FaceMetrics metrics_;
};

} // namespace gesso::assets
