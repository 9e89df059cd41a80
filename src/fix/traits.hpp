#pragma once

#include "unity/usage/usage.hpp"

namespace gesso::fix {

using unity::no_object;

/// What the files say of an object, whatever the screen's size and state.
struct Traits {
    /// How it can move in its parent while the game runs.
    enum class Motion : uint8_t { Still, InTrack, Anywhere };

    uint64_t origin = 0; ///< Names where it is defined, so it is the same for all instances of a prefab's object.
    uint64_t key = 0;    ///< Names it within its screen, however siblings are ordered.

    const unity::Component* graphic = nullptr; ///< Of any class; a disabled one if there is no other.
    const unity::Component* cutter = nullptr;  ///< Its enabled Mask or RectMask2D.

    // Each is the nearest such object at or above it, or no_object.
    uint32_t handler = no_object;
    uint32_t filter = no_object; ///< With a Canvas or CanvasGroup, which decides whether hits count.
    uint32_t canvas = no_object;
    uint32_t sorter = no_object; ///< A canvas with a sort order of its own.
    uint32_t mover = no_object;

    Motion motion = Motion::Still;
    bool is_plain_image = false;    ///< Unity's own Image with the default material.
    bool has_own_shading = false;   ///< A shader or a script decides what its Graphic draws.
    bool is_text = false;           ///< Legacy or TextMeshPro.
    bool may_grow = false;          ///< A longer text, or more content, would take it beyond its rectangle.
    bool swaps_sprite = false;      ///< A widget gives its Image other sprites, or fills it.
    bool holds_missing = false;     ///< A prefab that is not in the project hangs at or below it.
    bool is_in_perspective = false; ///< Its canvas is seen by a camera that z may matter to.

    bool is_scripted = false;     ///< It has a script of the project's, or such a script or an event refers to it.
    bool is_under_script = false; ///< That holds of it or of an object above it.
    bool is_under_animator = false;
    bool is_animated = false; ///< A clip sets a field of one of its scripts, such as its Graphic's colour.
    bool is_placed_by_clip = false;
    bool may_be_animated = false; ///< A clip sets anything of it, or one that could cannot be read.
    bool may_fade = false;        ///< A CanvasGroup lies at or above it.
    bool may_turn = false;        ///< A clip may turn it or an object above it.
};

/// By object.
std::vector<Traits> read_traits(const unity::Roles& roles, const unity::Usage& usage);

/// Whether `object` is `top` or lies below it.
inline bool lies_in(const unity::Hierarchy& hierarchy, uint32_t top, uint32_t object) {
    return object >= top && object < hierarchy.objects[top].subtree_end;
}

std::vector<uint32_t> children_of(const unity::Hierarchy& hierarchy, uint32_t object);

} // namespace gesso::fix
