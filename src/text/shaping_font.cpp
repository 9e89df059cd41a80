#include "text/shaping_font.hpp"

#include <hb-aat.h>
#include <hb-ot.h>

#include <limits>

namespace gesso::text {
namespace {

using Set = std::unique_ptr<hb_set_t, HarfBuzzDeleter<hb_set_destroy>>;

/// What HarfBuzz applies to Latin text and digits unasked.
constexpr hb_tag_t default_features[] = {
    HB_TAG('r', 'v', 'r', 'n'), HB_TAG('l', 't', 'r', 'a'), HB_TAG('l', 't', 'r', 'm'),
    HB_TAG('r', 'a', 'n', 'd'), HB_TAG('c', 'c', 'm', 'p'), HB_TAG('l', 'o', 'c', 'l'),
    HB_TAG('r', 'l', 'i', 'g'), HB_TAG('c', 'a', 'l', 't'), HB_TAG('c', 'l', 'i', 'g'),
    HB_TAG('l', 'i', 'g', 'a'), HB_TAG('r', 'c', 'l', 't'), HB_TAG('k', 'e', 'r', 'n'),
    HB_TAG('d', 'i', 's', 't'), HB_TAG('c', 'u', 'r', 's'), HB_TAG_NONE};
constexpr hb_tag_t latin_scripts[] = {HB_OT_TAG_DEFAULT_SCRIPT, HB_TAG('l', 'a', 't', 'n'), HB_TAG_NONE};

/// The glyphs that a substitution may replace or a rule with context may move.
Set glyphs_under_rules(hb_face_t* face) {
    Set ruled(hb_set_create());
    for (const hb_tag_t table : {HB_OT_TAG_GSUB, HB_OT_TAG_GPOS}) {
        const Set lookups(hb_set_create());
        hb_ot_layout_collect_lookups(face, table, latin_scripts, nullptr, default_features, lookups.get());
        for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup) != 0;) {
            const Set input(hb_set_create());
            const Set context(hb_set_create());
            hb_ot_layout_lookup_collect_glyphs(face, table, lookup, context.get(), input.get(), context.get(), nullptr);
            if (table == HB_OT_TAG_GSUB || hb_set_is_empty(context.get()) == 0) {
                hb_set_union(ruled.get(), input.get());
            }
        }
    }
    return ruled;
}

} // namespace

ShapingFont::ShapingFont(std::unique_ptr<assets::FontFace> face, int index, uint32_t first_glyph,
                         std::pmr::memory_resource* memory)
    : face_(std::move(face)), font_(face_->bytes(), index), first_glyph_(first_glyph), kernings_(memory) {
    hb_face_t* tables = hb_font_get_face(font_.get());
    const Set ruled = glyphs_under_rules(tables);
    // Apple's state machines do not say which glyphs they touch.
    const bool has_hidden_rules = hb_aat_layout_has_substitution(tables) != 0;
    for (hb_codepoint_t character = ' '; character <= '~'; ++character) {
        hb_codepoint_t glyph = 0;
        const bool found =
            hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0 && glyph < face_->glyph_count();
        ascii_[character] = {first_glyph + (found ? glyph : 0), ems(hb_font_get_glyph_h_advance(font_.get(), glyph)),
                             found && !has_hidden_rules && hb_set_has(ruled.get(), glyph) == 0};
    }
    kernings_.assign(ascii_count * ascii_count, std::numeric_limits<float>::quiet_NaN());
}

bool ShapingFont::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

} // namespace gesso::text
