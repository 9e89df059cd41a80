#pragma once

#include "gesso/geometry.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace gesso {

/// How large a document's units are on a screen. It follows Unity's CanvasScaler.
struct Scaler {
    enum class Match : uint8_t {
        Blend,  ///< Between the ratios of the widths and of the heights, by `match_height`.
        Expand, ///< The smaller ratio, so that the viewport is never less than the reference.
        Shrink, ///< The larger.
    };

    float factor = 1; ///< Pixels a unit, where there is no reference.
    Vec2 reference;   ///< The screen at which a unit is a pixel.
    Match match = Match::Blend;
    float match_height = 0; ///< From 0, for the width alone, to 1.

    /// For Ui::set_screen. Always positive and finite.
    float scale_for(Vec2 pixels) const;
};

/// The "scaler" of a document that read_document accepts. Without one, a unit is a pixel.
Scaler document_scaler(std::string_view json);
/// Adds the key to what write_document gave, unless it holds its defaults.
std::string with_scaler(std::string document, const Scaler& scaler);

} // namespace gesso
