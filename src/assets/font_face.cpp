#include "assets/font_face.hpp"

#include "assets/lfs.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <cmath>

namespace gesso::assets {

// Written by CMakeLists.txt.
extern const unsigned char liberation_sans[];
extern const unsigned char liberation_sans_bold[];
extern const unsigned liberation_sans_size;
extern const unsigned liberation_sans_bold_size;

namespace {

/// Follows FreeType's walk round an outline and writes it as segments.
struct Flattener {
    Array<Segment>& segments;
    float scale;
    float tolerance;
    Vec2 pen;

    static constexpr float max_pieces = 32;

    Vec2 point(const FT_Vector* units) const {
        return {static_cast<float>(units->x) * scale, static_cast<float>(-units->y) * scale};
    }

    void line_to(Vec2 end) {
        if (end != pen) {
            segments.push_back({pen, end});
        }
        pen = end;
    }

    void cubic_to(Vec2 first, Vec2 second, Vec2 end) {
        const Vec2 start = pen;
        const auto length = [](Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); };
        // Wang's formula for the number of equal steps that stay within the tolerance.
        const float bend = std::max(length(start - first * 2 + second), length(first - second * 2 + end));
        const int pieces = static_cast<int>(std::min(std::ceil(std::sqrt(0.75F * bend / tolerance)), max_pieces));
        for (int piece = 1; piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) / static_cast<float>(pieces);
            const float s = 1 - t;
            line_to(start * (s * s * s) + first * (3 * s * s * t) + second * (3 * s * t * t) + end * (t * t * t));
        }
        line_to(end);
    }

    static int on_move(const FT_Vector* to, void* user) {
        auto& self = *static_cast<Flattener*>(user);
        self.pen = self.point(to);
        return 0;
    }

    static int on_line(const FT_Vector* to, void* user) {
        auto& self = *static_cast<Flattener*>(user);
        self.line_to(self.point(to));
        return 0;
    }

    static int on_quadratic(const FT_Vector* control, const FT_Vector* to, void* user) {
        auto& self = *static_cast<Flattener*>(user);
        const Vec2 pull = self.point(control) * (2.0F / 3);
        self.cubic_to(self.pen * (1.0F / 3) + pull, self.point(to) * (1.0F / 3) + pull, self.point(to));
        return 0;
    }

    static int on_cubic(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* user) {
        auto& self = *static_cast<Flattener*>(user);
        self.cubic_to(self.point(first), self.point(second), self.point(to));
        return 0;
    }
};

} // namespace

std::string_view stand_in_font(bool bold) {
    return {reinterpret_cast<const char*>(bold ? liberation_sans_bold : liberation_sans),
            bold ? liberation_sans_bold_size : liberation_sans_size};
}

Result<std::unique_ptr<FontFace>> FontFace::open(std::string_view bytes, int index) {
    if (is_lfs_pointer(bytes)) {
        return Error{.message = lfs_pointer_message};
    }
    std::unique_ptr<FontFace> font(new FontFace);
    if (index < 0 || FT_Init_FreeType(&font->library_) != 0 ||
        FT_New_Memory_Face(font->library_, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), index, &font->face_) != 0 ||
        !FT_IS_SFNT(font->face_)) {
        return Error{.message = "this is not a TrueType or OpenType font, or it is damaged; replace it"};
    }
    const FT_FaceRec_& face = *font->face_;
    if (!FT_IS_SCALABLE(&face) || face.units_per_EM == 0) {
        return Error{.message = "this font holds bitmaps alone; use one with outlines"};
    }
    const float em = 1.0F / static_cast<float>(face.units_per_EM);
    font->bytes_ = bytes;
    font->ems_per_unit_ = em;
    font->metrics_ = {face.ascender * em, -face.descender * em, face.height * em};
    return font;
}

FontFace::~FontFace() {
    FT_Done_FreeType(library_); // Closes the face too.
}

uint32_t FontFace::glyph_count() const {
    return static_cast<uint32_t>(face_->num_glyphs);
}

uint32_t FontFace::glyph_of(char32_t character) const {
    const std::lock_guard lock(mutex_);
    return FT_Get_Char_Index(face_, character);
}

bool FontFace::load(uint32_t glyph) const {
    return FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) == 0 && face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

GlyphMetrics FontFace::glyph_metrics(uint32_t glyph) const {
    const std::lock_guard lock(mutex_);
    if (!load(glyph)) {
        return {};
    }
    const FT_Glyph_Metrics& units = face_->glyph->metrics;
    const auto ems = [&](FT_Pos length) { return static_cast<float>(length) * ems_per_unit_; };
    return {ems(units.horiAdvance),
            Bounds::of({ems(units.horiBearingX), ems(-units.horiBearingY), ems(units.width), ems(units.height)})};
}

void FontFace::append_outline(uint32_t glyph, float scale, float tolerance, Array<Segment>& segments) const {
    const std::lock_guard lock(mutex_);
    if (!load(glyph)) {
        return;
    }
    Flattener flattener{segments, scale * ems_per_unit_, tolerance, {}};
    const FT_Outline_Funcs steps{Flattener::on_move, Flattener::on_line, Flattener::on_quadratic, Flattener::on_cubic};
    FT_Outline_Decompose(&face_->glyph->outline, &steps, &flattener);
}

} // namespace gesso::assets
