#pragma once

#include "core/tree.hpp"
#include "gesso/layout.hpp"
#include "layout/grid_cells.hpp"
#include "layout/grid_tracks.hpp"
#include "layout/rules.hpp"

#include <string>
#include <unordered_map>
#include <vector>

// How a solve goes.
//
// An edit marks the few nodes it touches, and a marked node waits in the queue of its depth. The solve measures from
// the deepest queue upward, marking a parent only when a child's contribution came out different, then distributes
// from the shallowest downward, marking a child only when its size came out different.
//
// That is all that most trees need. Where one axis follows the other (wrapped text, a wrapping row, Aspect) and the
// parent decides the other, the node is flagged instead of measured, and is probed once that size is known.
namespace gesso::layout {

using Reason = Dirtied::Reason;

/// Why an arrangement runs.
enum class Mode : uint8_t {
    Natural, ///< For the content size in unbounded room. Sizes that follow stay open.
    Probe, ///< For the content size on one axis, given the other. It is run again once the children it asks about are.
    Place, ///< To write the children's rectangles.
};

/// What Mode::Natural and Mode::Probe find.
struct Content {
    Vec2 size;
    uint32_t follows = 0;  ///< The axes on which `size` would change with the room on the other.
    bool is_empty = false; ///< No child is in the flow, so the node's own content counts.
};

/// A child in the flow, while its parent is being arranged.
struct Entry {
    Float4 size; ///< As base_size gives it.
    Item* item;
    const Rules* rules;
};

/// Scratch space for one container at a time.
struct Workspace {
    explicit Workspace(std::pmr::memory_resource* memory)
        : entries(memory), lowered_rules(memory), cells(memory), tracks{GridTracks(memory), GridTracks(memory)} {}

    Array<Entry> entries;
    Array<Rules> lowered_rules; ///< For children on a baseline.
    GridCells cells;
    std::array<GridTracks, 2> tracks;
};

struct Container {
    Item& item;
    const Rules& rules;
    std::span<Item> children;
    /// Inside the padding. Unbounded on an axis that is being measured.
    Vec2 room;
    float outer_width; ///< In Mode::Place.
};

// Side tables, by node index. Each but `Authored` grows only once a node needs it.

struct Authored {
    Vec2 size; ///< The numbers of the width and the height.
    Vec2 content;
};

struct Follower {
    float probed_at = unset; ///< The size on the other axis for which its Item holds.
    float baseline = unset;  ///< From its top, if wanted. Unset means its bottom.
};

struct Measured {
    Measurer* measurer = nullptr;
    Measurement natural{{unset, unset}};
    float asked_width = unset;
    float answered_height = 0;
};

struct Insets {
    Vec2 start{unset, unset};
    Vec2 end{unset, unset};
};

struct Adjustment {
    Rect solved;
    Vec2 offset;
    Vec2 residue; ///< Its exact absolute position less its snapped one, in pixels.
};

/// What few nodes have.
struct Extras {
    explicit Extras(std::pmr::memory_resource* memory) : tracks{TrackList(memory), TrackList(memory)} {}

    std::array<TrackList, 2> tracks;
    CustomLayout* custom = nullptr;
};

/// The state behind Layout. Its functions are grouped into files as marked, and trust their arguments.
class Engine {
public:
    explicit Engine(std::pmr::memory_resource* memory);

    Item& item(NodeIndex node) { return tree.slot_rows<Item>()[tree.links(node).slot]; }
    const Item& item(NodeIndex node) const { return tree.slot_rows<Item>()[tree.links(node).slot]; }
    std::span<Item> children(NodeIndex node) {
        return {tree.slot_rows<Item>() + tree.links(node).first_child_slot, tree.links(node).child_count};
    }
    const Extras* find_extras(const Item& of) const {
        return (of.state & HasExtras) != 0 ? &extras.find(of.id.index)->second : nullptr;
    }
    /// Before offset and snapping.
    Rect& solved_rect(const Item& of) {
        return (of.state & Adjusted) != 0 ? adjustments[of.id.index].solved : tree_rect(of);
    }
    Rect& tree_rect(const Item& of) { return tree.slot_rects()[&of - tree.slot_rows<Item>()]; }

    /// A node's entry in a side table, which grows to hold it.
    template <class T>
    T& grown(Array<T>& table, NodeIndex node) {
        if (node >= table.size()) [[unlikely]] {
            table.resize(tree.index_limit());
        }
        return table[node];
    }

    void mark(Item& target, uint32_t work, Reason reason, NodeId cause) {
        if ((work & ~target.state) != 0) {
            add_work(target, work, reason, cause);
        }
    }

    // edit.cpp
    NodeId add(NodeIndex parent, const Style& style, uint32_t position);
    void remove(NodeIndex node);
    void move(NodeIndex node, NodeIndex parent, uint32_t position);
    void set_style(NodeIndex node, const Style& style);
    Style style(NodeIndex node) const;
    void set_size(NodeIndex node, int axis, Size size);
    void set_content(NodeIndex node, Vec2 content);
    void set_offset(NodeIndex node, Vec2 offset);
    void set_measurer(NodeIndex node, Measurer* measurer);
    void content_changed(NodeIndex node);
    /// For the caller to change, and then to call content_changed.
    Extras& edit_extras(NodeIndex node);
    void set_viewport(Vec2 size);
    void set_pixel_snapping(float scale);

    // measure.cpp
    /// Brings the node's Item up to date with its content, and passes any change on.
    void measure(Item& target);
    /// As measure, for a node whose content is its authored one or is not wanted, and has no Aspect. Passes nothing on.
    bool measure_plain(Item& target, Float4 content) {
        const Float4 numbers = load4(&authored[target.id.index]);
        const Float4 result = measured_item(target, numbers, content_to_size(target, numbers, content));
        const bool changed_item = bits_differ(result, load4(&target.value)) != 0;
        store4(&target.value, result);
        return changed_item;
    }
    /// Finds the size that follows, for a flagged child that is `given` long on the other axis.
    void follow(Item& child, float given, Mode mode);
    /// A child's size on both axes where each is decided alone: Percentage is of `whole`, and Fill takes `room`.
    Float4 size_alone(Item& child, Vec2 whole, Vec2 room, Mode mode);
    float baseline_or_bottom(const Item& child, float height) const {
        const float baseline = followers[child.id.index].baseline;
        return is_set(baseline) ? baseline : height;
    }

    // solve.cpp
    std::span<const NodeId> solve();
    void commit_adjusted(Item& child, Float4 rect);

    // Below, in this file
    void add_work(Item& target, uint32_t work, Reason reason, NodeId cause);
    void enqueue(const Item& target);
    /// Tells whoever places `child` that its size, margins or place among its siblings changed.
    void pass_on(Item& child, Reason reason);
    Content arrange(const Container& container, Mode mode);

    Tree tree;
    RulesPool rules;
    Array<Authored> authored;
    Array<Follower> followers;
    Array<Measured> measured;
    Array<Insets> insets;
    Array<Adjustment> adjustments;
    std::pmr::unordered_map<NodeIndex, Extras> extras;
    std::pmr::vector<std::pmr::string> names;

    Vec2 viewport{unbounded, unbounded};
    float pixels_per_unit = 0;
    bool solving = false;
    bool tracing = false;
    LayoutCounts counts;
    Array<Dirtied> trace;
    Array<Dirtied> last_trace;

    NodeId* changed_end = nullptr; ///< While solving: where the next changed node goes.
    /// Probes can start while a container is being placed, so they have a workspace of their own.
    std::array<Workspace, 2> workspaces;
    Workspace& workspace(Mode mode) { return workspaces[mode == Mode::Place ? 0 : 1]; }

private:
    struct Probe {
        Item* item;
        float given;
        int axis;
        uint32_t restarts;
    };

    /// The size that Pixels or content give a node, within its limits.
    Float4 content_to_size(const Item& of, Float4 content) const {
        return content_to_size(of, load4(&authored[of.id.index]), content);
    }
    Float4 content_to_size(const Item& of, Float4 numbers, Float4 content) const {
        static constexpr std::array<Float4, 4> wanted{Float4{}, axis_lane[0], axis_lane[1], Float4{1, 1, 0, 0}};
        const UnitTerms& terms = unit_terms(of.state);
        const Rules& own = rules[of.rules];
        return own.clamp(terms.pixels * numbers +
                         terms.content * wanted[(of.state & WantsSize) / WantsWidth] * (content + own.padding_sum));
    }
    /// Item::value and Item::contribution for a node of this size.
    Float4 measured_item(const Item& of, Float4 numbers, Float4 size) const {
        const UnitTerms& terms = unit_terms(of.state);
        return join(select(terms.relative, numbers / terms.divisor, size), size + rules[of.rules].margin_sum);
    }

    // edit.cpp
    uint32_t derived_state(const Item& of, uint32_t parent_state, const Rules& parent_rules) const;
    uint32_t derived_state(const Item& of) const;
    void derive(NodeIndex top, bool visit_children);
    void remeasure(Item& target, Reason reason);
    void set_rules(Item& target, uint32_t index);
    void set_insets(Item& target, const Style& style);
    void start_adjusting(Item& target);
    void children_changed(Item& owner, const Item& child);

    // measure.cpp
    void measure_dependent(Item& target, Content content);
    const Measurement& natural_measurement(const Item& of);
    float measured_height(const Item& of, float width);
    float probe(Item& target, int axis, float given);
    float aspect_size(const Item& of, int axis, float given) const;
    void store_followed(Item& child, int axis, float size);

    // solve.cpp
    void grow_queue(uint32_t depth);
    void measure_upward();
    void distribute_downward();
    void place_alone(Item& target);
    void adjust(Item& target);
    void record(const Item& target, uint32_t work, Reason reason, NodeId cause);

    std::pmr::vector<Array<NodeIndex>> queues_; ///< By depth. An entry is stale if its node has since left that depth.
    uint32_t queue_count_ = 0;
    uint32_t shallowest_ = UINT32_MAX;
    uint32_t deepest_ = 0;
    uint32_t measure_below_ = 0; ///< No node this deep or deeper needs measuring.
    Array<NodeId> changed_;
    Array<Probe> probes_;
    /// Some node was probed at one size and placed at another, as only cyclic layouts make happen.
    bool probes_disagree_ = false;
};

/// Writes the rectangles of one container's children.
class Placer {
public:
    Placer(Engine& engine, uint32_t parent_state, float parent_width)
        : engine_(engine), items_(engine.tree.slot_rows<Item>()), rects_(engine.tree.slot_rects()),
          changed_end_(engine.changed_end), parent_width_(parent_width), mirrored_((parent_state & Mirrored) != 0) {}
    Placer(Engine& engine, const Container& parent) : Placer(engine, parent.item.state, parent.outer_width) {}
    Placer(const Placer&) = delete;
    Placer& operator=(const Placer&) = delete;
    ~Placer() { engine_.changed_end = changed_end_; }

    void place(Item& child, Float4 position, Float4 size) {
        if (mirrored_) [[unlikely]] {
            position[0] = parent_width_ - position[0] - size[0];
        }
        const Float4 rect = join(position, size);
        if ((child.state & Adjusted) != 0) [[unlikely]] {
            engine_.commit_adjusted(child, rect);
            return;
        }
        Rect& stored = rects_[&child - items_];
        const unsigned differences = bits_differ(rect, load4(&stored));
        if (differences == 0) {
            return;
        }
        store4(&stored, rect);
        *changed_end_++ = child.id;
        if ((child.state & (HasChildren | NeedsDistribute)) == HasChildren && differences >= size_lanes) {
            engine_.add_work(child, NeedsDistribute, Reason::OwnSize, child.id);
        }
    }

    static constexpr unsigned size_lanes = 4; ///< The lowest bit of a rectangle's size in a set of lanes.

private:
    Engine& engine_;
    const Item* items_;
    Rect* rects_;
    NodeId* changed_end_;
    float parent_width_;
    bool mirrored_;
};

/// Whether the container's arrangement deals with this child. An absolute child is instead asked to place itself.
inline bool take_child(Engine& engine, const Container& container, Item& child, Mode mode) {
    if ((child.state & OutOfFlow) == 0) [[likely]] {
        return true;
    }
    if (mode == Mode::Place && (child.state & Collapsed) == 0) {
        engine.mark(child, NeedsPlace, Reason::Inherited, container.item.id);
    }
    return false;
}

// The arrangements, a file each.
Content measure_stack(Engine& engine, const Container& container, Mode mode);
void place_stack(Engine& engine, const Container& container);
/// Of a container that is `room` high inside its padding and holds `content`. Unset means its bottom.
float stack_baseline(Engine& engine, const Container& container, float content, uint32_t known);
Content arrange_grid(Engine& engine, const Container& container, Mode mode);
Content arrange_absolute(Engine& engine, const Container& container, Mode mode);
void place_absolute(Engine& engine, Item& child, const Item& parent);
Content arrange_custom(Engine& engine, const Container& container, CustomLayout& custom, Mode mode);

// Inline, because every node that a solve touches goes through them.

inline void Engine::add_work(Item& target, uint32_t work, Reason reason, NodeId cause) {
    if (tracing) [[unlikely]] {
        record(target, work & ~target.state, reason, cause);
    }
    const bool queued = (target.state & AnyWork) != 0;
    target.state |= work;
    if (!queued) {
        enqueue(target);
    } else if ((work & NeedsMeasure) != 0) {
        measure_below_ = std::max(measure_below_, tree.depth(target.id.index) + 1);
    }
}

inline void Engine::enqueue(const Item& target) {
    const uint32_t depth = tree.depth(target.id.index);
    if (depth >= queue_count_ || queues_[depth].size() == queues_[depth].capacity()) [[unlikely]] {
        grow_queue(depth);
    }
    *queues_[depth].extend_reserved(1) = target.id.index;
    shallowest_ = std::min(shallowest_, depth);
    deepest_ = std::max(deepest_, depth);
    measure_below_ = std::max(measure_below_, (target.state & NeedsMeasure) != 0 ? depth + 1 : 0);
}

inline void Engine::pass_on(Item& child, Reason reason) {
    uint32_t work = NeedsDistribute;
    if ((child.state & OutOfFlow) != 0) [[unlikely]] {
        if ((child.state & Collapsed) != 0) {
            return;
        }
        mark(child, NeedsPlace, reason, child.id);
        // Only the children of an Absolute arrangement count towards a parent that hugs.
        if (child.id.index == Tree::root || rules[child.rules].spec.placement != Placement::Flow) {
            return;
        }
        work = 0;
    }
    Item& parent = item(tree.parent(child.id.index));
    mark(parent, work | ((parent.state & WantsSize) != 0 ? NeedsMeasure : 0U), reason, child.id);
}

inline Content Engine::arrange(const Container& container, Mode mode) {
    switch (container.rules.spec.layout) {
    case Arrangement::Grid:
        return arrange_grid(*this, container, mode);
    case Arrangement::Absolute:
        return arrange_absolute(*this, container, mode);
    case Arrangement::Custom:
        if (const Extras* own = find_extras(container.item); own != nullptr && own->custom != nullptr) {
            return arrange_custom(*this, container, *own->custom, mode);
        }
        break;
    default:
        break;
    }
    if (mode != Mode::Place) {
        return measure_stack(*this, container, mode);
    }
    place_stack(*this, container);
    return {};
}

} // namespace gesso::layout
