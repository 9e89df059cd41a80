#include "text/harfbuzz_font.hpp"

#include <cstdint>

namespace gesso::text {

HarfBuzzFont::HarfBuzzFont(std::string_view bytes, int index) : pair_buffer_(hb_buffer_create()) {
    hb_blob_t* blob =
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, static_cast<unsigned>(index));
    font_.reset(hb_font_create(face));
    ems_per_unit_ = 1 / static_cast<float>(hb_face_get_upem(face));
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

float HarfBuzzFont::shape_pair(char32_t left, char32_t right) {
    hb_buffer_t* buffer = pair_buffer_.get();
    const uint32_t pair[] = {left, right};
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, pair, 2, 0, 2);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
    hb_shape(get(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    if (count != 2) {
        return 0;
    }
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    return ems(positions[0].x_advance + positions[1].x_offset -
               hb_font_get_glyph_h_advance(get(), glyphs[0].codepoint));
}

} // namespace gesso::text
