#pragma once

#include <hb.h>

#include <memory>
#include <string_view>

namespace gesso::text {

template <auto Destroy>
struct HarfBuzzDeleter {
    void operator()(auto* object) const { Destroy(object); }
};
using HarfBuzzBuffer = std::unique_ptr<hb_buffer_t, HarfBuzzDeleter<hb_buffer_destroy>>;

/// A font file's shaping rules. One thread uses it at a time.
class HarfBuzzFont {
public:
    /// `bytes` must outlive it. `index` picks a face of a collection.
    explicit HarfBuzzFont(std::string_view bytes, int index = 0);

    hb_font_t* get() const { return font_.get(); }
    float ems(hb_position_t units) const { return static_cast<float>(units) * ems_per_unit_; }

    /// What the font adds between two characters that run left to right, in ems. 0 if they make a ligature.
    float shape_pair(char32_t left, char32_t right);

private:
    std::unique_ptr<hb_font_t, HarfBuzzDeleter<hb_font_destroy>> font_;
    HarfBuzzBuffer pair_buffer_;
    float ems_per_unit_ = 0;
};

} // namespace gesso::text
