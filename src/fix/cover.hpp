#pragma once

#include "fix/subject.hpp"

// Where an object can draw or take hits, and what is known of its pixels there. Every answer errs towards "it might".
namespace gesso::fix {

bool contains(const Bounds& outer, const Bounds& inner);

/// Whether the object's Image is one colour all over its rectangle: it has no sprite, or a small white one.
bool is_flat(const Subject& subject, uint32_t object);
/// Whether its Image is clear by its own colour, whatever the sprite.
bool is_invisible(const Subject& subject, uint32_t object);
/// Whether its Graphic serves only as its Mask's shape.
bool is_hidden_mask(const Subject& subject, uint32_t object);

/// Questions about one view.
class Cover {
public:
    Cover(const Subject& subject, const View& view) : subject_(subject), view_(view) {}

    /// Whether two sibling subtrees give the same picture in either order, and the same handler at every point.
    struct Swap {
        bool keeps_pixels = true;
        bool keeps_clicks = true;
    };
    Swap swap(uint32_t first, uint32_t second) const;

    /// Whether the object's Mask or RectMask2D takes nothing from what lies below it.
    bool cuts_nothing(uint32_t object) const;
    /// Whether a RectMask2D on the object would show and hit just what its Mask does.
    bool masks_as_rectangle(uint32_t object) const;

    /// Whether the centre of a sliced Image is clear, or lies under an opaque child.
    bool hides_centre(uint32_t object) const;

    /// Whether a target above the object takes all of its hits to the same handler. `stays` says which targets count.
    bool is_backed(uint32_t object, const std::function<bool(uint32_t)>& stays) const;

private:
    enum class Alpha : uint8_t { Clear, Visible, Opaque };

    /// Around all that the object may come to draw, or be hit at, as seen from the object `from`.
    Bounds reach(uint32_t object, Bounds at_rest, uint32_t from) const;
    Bounds paint_reach(uint32_t object, uint32_t from) const;
    Bounds hit_reach(uint32_t object, uint32_t from) const;
    /// Whether the object's sprite is known to be so at every point of a box in pixels.
    bool is_all(Alpha alpha, uint32_t object, const Bounds& box) const;
    bool moves_apart(uint32_t object, uint32_t from) const;
    std::vector<uint32_t> graphics_in(uint32_t top) const;

    const Subject& subject_;
    const View& view_;
};

} // namespace gesso::fix
