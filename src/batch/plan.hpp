#pragma once

#include "core/array.hpp"
#include "gesso/geometry.hpp"

#include <span>
#include <string_view>

// What goes into the batcher and what comes out. docs/batching.md describes the policies.
namespace gesso::batch {

inline constexpr uint32_t max_textures = 16;
/// Under Policy::Fewest, an element with this texture takes no slot and joins any draw of its material.
inline constexpr uint32_t any_texture = UINT32_MAX;

/// One thing that is drawn. The caller leaves out what draws nothing. Ids are any numbers, equal for equal things.
struct Element {
    enum Flag : uint32_t {
        StartsCanvas = 1, ///< Follows a switch of canvas. No policy moves or merges anything across that.
        OffPlane = 2,     ///< Has a z offset or a tilt. Only Policy::Ugui reads this and the flags below.
        FontTexture = 4,  ///< Its texture is a font's, which comes early in the default order of ids.
        MaskPush = 8,
        MaskPop = 16, ///< Pushes and pops pair up like brackets.
    };

    Bounds bounds;         ///< Of the final mesh, in one space for all. A box with a NaN overlaps nothing.
    uint32_t material = 0; ///< Shader and stencil state together. 0 is the default UI material.
    uint32_t texture = 0;  ///< 0 is the white texture. Under Policy::Fewest it takes a slot like any other.
    uint32_t clip = 0;     ///< 0 is unclipped. Clips of equal rectangle and softness have equal ids.
    uint32_t flags = 0;
};

enum class Policy : uint8_t {
    None,   ///< One draw an element, in paint order.
    Ugui,   ///< What Unity's batcher is known to do.
    Fewest, ///< As few draws as can be found. Clips do not break a draw, and a draw holds several textures.
};

/// The other reading of each point on which accounts of Unity's batcher differ. All off is what Gesso predicts.
struct Quirks {
    bool touching_edges_overlap = false;
    bool texture_ids_descend = false;
    bool fonts_sort_by_first_use = false; ///< Rather than before every sprite.
    bool clips_sort_together = false;     ///< The sort compares clips after textures.
    bool clip_is_barrier = false;         ///< Nothing moves across the start or end of clipped content.
    bool mask_orders_children = false;    ///< Children lie above the push and below the pop even if they miss its box.
    bool plane_is_ignored = false;        ///< An element off the plane is batched like any other.
    bool off_plane_draws_alone = false;   ///< It does not even join a neighbour with the same key.
};

struct Options {
    Policy policy = Policy::Fewest;
    uint32_t textures = 8; ///< A draw, for Policy::Fewest. Clamped to the range from 1 to max_textures.
    uint32_t effort = 1;   ///< The beam's width, for Policy::Fewest: 1 suits a frame, 16 to 64 a command.
    Quirks quirks;         ///< For Policy::Ugui.
};

/// Why a draw could not continue the one before it. The values are those of Unity's UI Profiler.
enum class Break : uint8_t {
    NoBreaking = 0, ///< The first draw.
    NotCoplanarWithCanvas = 1,
    CanvasInjectionIndex = 2,
    DifferentMaterialInstance = 4,
    DifferentRectClipping = 8,
    DifferentTexture = 16,
    DifferentA8TextureUsage = 32, ///< Never given: it implies DifferentTexture, and the lowest value wins.
    DifferentClipRect = 64,
    Unknown = 128, ///< Policy::None split two elements that could share a draw.
};

/// The Profiler's words, such as "Different Texture".
std::string_view describe(Break reason);

/// A run of Plan::order. The break lies between the elements `order[first - 1]` and `order[first]`.
struct Draw {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t material = 0;
    uint32_t first_texture = 0; ///< In Plan::textures.
    uint8_t texture_count = 0;
    Break reason = Break::NoBreaking;
};

/// Where an element ended up.
struct Placement {
    uint32_t draw = 0;
    uint32_t depth = 0; ///< Unity's batching depth, from 0 at each switch of canvas. 0 under the other policies.
    uint32_t slot = 0;  ///< Which of the draw's textures is the element's; 0 for any_texture.
};

struct Plan {
    explicit Plan(std::pmr::memory_resource* memory)
        : order(memory), draws(memory), textures(memory), placements(memory) {}

    std::span<const uint32_t> elements_of(const Draw& draw) const { return {order.data() + draw.first, draw.count}; }
    std::span<const uint32_t> textures_of(const Draw& draw) const {
        return {textures.data() + draw.first_texture, draw.texture_count};
    }

    Array<uint32_t> order; ///< Element indices, in the order in which they are drawn.
    Array<Draw> draws;
    Array<uint32_t> textures;
    Array<Placement> placements; ///< By element.
};

/// How far the true count can lie from a plan's.
struct Spread {
    /// Policy::Ugui: no order of run-time ids gives fewer. Policy::Fewest: no valid order at all gives fewer.
    uint32_t least = 0;
    /// Policy::Ugui: no order of run-time ids gives more. Otherwise the plan's own count.
    uint32_t greatest = 0;
    /// Both ends are known to be reached, rather than only bounds.
    bool exact = true;
    /// Policy::Ugui: the count changes if gaps or overlaps of under 0.01 units go the other way.
    bool hangs_on_rounding = false;
};

} // namespace gesso::batch
