#pragma once

#include "unity/import/screen.hpp"
#include "unity/usage/opacity.hpp"
#include "unity/usage/usage.hpp"

// Questions about one object, which both the rules and the fixes ask. It must be shown in the screen's last frame.
namespace gesso::unity {

/// Where an Image's or RawImage's pixels come from. `texture` is null unless that is an image of the project.
struct Picture {
    const TextureFile* texture = nullptr;
    const SpriteCut* sprite = nullptr; ///< Null for a whole texture.
    bool is_plain = false;             ///< It has no sprite or texture at all.
};
Picture picture_of(Screen& screen, uint32_t object);
/// Around its rectangle, in pixels.
Bounds box_of(Screen& screen, uint32_t object);
/// Whether its edges are parallel to the screen's.
bool is_upright(Screen& screen, uint32_t object);

/// Whether its sprite covers all of its rectangle with opaque texels, under the default shader. Colour is not looked
/// at.
bool fills_its_rectangle(Screen& screen, uint32_t object);

/// An Image or RawImage that shows nothing, as saved and in every clip. A Mask's Graphic never is.
bool is_invisible_image(Screen& screen, const Usage& usage, uint32_t object);

enum class MaskNeed : uint8_t {
    NoMask,
    Stencil,   ///< Its shape matters, or may.
    Rectangle, ///< A RectMask2D would cut the same pixels.
    Nothing,   ///< It cuts nothing, and nothing suggests that its content moves or grows.
};
/// `content` is the box around the meshes below it, in pixels.
MaskNeed mask_need(Screen& screen, const Usage& usage, uint32_t object, const Bounds& content);

/// Its own z or tilt, if that takes it off its canvas's plane and no clip moves it: the field that does so. It is
/// missing otherwise, and in world space, where depth is meant.
Value find_stray_depth(const Screen& screen, const Usage& usage, uint32_t object);
/// The tilt with its z and its turns about x and y removed.
canvas::Tilt flattened(canvas::Tilt tilt);

/// A legacy Text's Best Fit. Sizes are in the canvas's units.
struct BestFit {
    Value field; ///< Missing if Best Fit is off, has one size to choose from, or is ignored by the font.
    float least = 0;
    float greatest = 0;
    float chosen = 0; ///< For the saved text in its present rectangle.

    bool is_unused() const { return field && chosen >= greatest; }
};
BestFit best_fit_of(const Screen& screen, uint32_t object);

} // namespace gesso::unity
