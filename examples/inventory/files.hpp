#pragma once

#include <gesso/color.hpp>
#include <gesso/fonts.hpp>

#include <vector>

// All that the game asks of its platform. files.cpp answers with SDL, and throws if a file cannot be read.
namespace inventory {

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<gesso::Color> texels; ///< Rows from the top.
};

/// A file of art/, drawn at this width.
Picture load_svg(const std::string& name, int width);
/// One of the Liberation fonts.
gesso::FontId add_font(gesso::Fonts& fonts, const std::string& name);

} // namespace inventory
