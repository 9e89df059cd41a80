#pragma once

#include "gesso/checker.hpp"

// A uGUI screen as a Gesso document. docs/convert.md says how each component is stated.
namespace gesso::converter {

/// A screen size at which the document was compared with the screen.
struct Trial {
    Vec2 screen;
    float scale = 1;       ///< Of the screen's canvas: what to give Ui::set_screen.
    uint32_t nodes = 0;    ///< Those that are shown.
    uint32_t matching = 0; ///< Those whose rectangle, and every one above it, is the same within 0.1.
};

struct Conversion {
    std::string file; ///< From the project's root.
    std::string document;
    std::vector<Trial> trials;
    std::vector<checker::Unknown> unexpressed;
};

/// Pictures and fonts are named from `folder`, where the document is to be saved. It is compared at Options::screen,
/// at `other_sizes`, and at as many common sizes as make three.
Result<Conversion> convert(const checker::Host& host, const std::string& file, const std::string& folder,
                           const checker::Options& options = {}, std::span<const Vec2> other_sizes = {});

/// What came of a conversion, without the document.
std::string to_text(const Conversion& conversion, const checker::TextStyle& style = {});
std::string to_json(const Conversion& conversion);

} // namespace gesso::converter
