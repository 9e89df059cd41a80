#pragma once

#include "fix/subject.hpp"

namespace gesso::fix {

/// Something that an edit changes, or cannot be shown to keep.
struct Fault {
    enum class Kind : uint8_t {
        Structure, ///< An object is gone, new, under another parent, or at odds with its saved index.
        Animation, ///< A clip's path may lead elsewhere, or what it sets may show otherwise.
        Layout,
        Pixels,
        Click,
        Draws,
    };

    Kind kind = Kind::Structure;
    uint32_t object = no_object; ///< In the subject before the edit.
    uint32_t view = 0;
};

/// Compares a screen before and after an edit, in each of the views of `after`. Those must be the views of `before`
/// from `first_view` on. No faults mean the same rectangles, pixels and handlers, and no more draws.
///
/// It draws no picture. Fields must be equal unless it knows what they do, and then it reasons on boxes and texels, so
/// that what it cannot see, such as a custom shader or a missing image, is never taken for unchanged.
std::vector<Fault> prove(const Subject& before, const Subject& after, uint32_t first_view = 0);

/// Whether a clip would still find the same objects with these two siblings swapped. It finds them by name.
bool swap_keeps_paths(const Subject& subject, uint32_t first, uint32_t second);

} // namespace gesso::fix
