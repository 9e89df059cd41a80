#pragma once

#include "core/array.hpp"
#include "core/simd.hpp"
#include "gesso/geometry.hpp"

#include <array>
#include <bit>

namespace gesso::batch {

inline float greatest_lane(Float4 values) {
    values = max(values, shuffle<2, 3, 0, 1>(values, values));
    return max(values, shuffle<1, 0, 3, 2>(values, values))[0];
}

/// Finds the boxes that overlap a box, for batching and for hit tests.
///
/// It is a tree of bounding boxes with sixteen children a node, which one vector scan tests at once. Boxes start out
/// grouped by index: that costs one pass to build, and neighbours in a hierarchy are mostly neighbours on screen.
/// Where they are not, searches run long, and charge() regroups the boxes by place and size. There are no cells, so
/// huge, thin, far-off and infinite boxes need no special care. A box with a NaN is never found.
class BoxTree {
public:
    static constexpr uint32_t fan = 16;
    static constexpr uint32_t max_levels = 6;
    /// Indices are compared as floats, which count exactly up to here.
    static constexpr uint32_t max_size = 1 << 24;

    /// Sixteen boxes, a coordinate at a time.
    struct alignas(16) Node {
        std::array<float, fan> min_x, min_y, max_x, max_y;
        std::array<float, fan> first; ///< The least index in each; at a leaf, the box's own.

        Bounds box(uint32_t lane) const { return {{min_x[lane], min_y[lane]}, {max_x[lane], max_y[lane]}}; }
    };

    /// A box made ready to be tested against nodes.
    struct Probe {
        explicit Probe(const Bounds& box)
            : min_x(splat(box.min.x)), min_y(splat(box.min.y)), max_x(splat(box.max.x)), max_y(splat(box.max.y)) {}

        /// Tests four boxes, from `lane` on.
        Mask4 overlaps(const Node& node, uint32_t lane) const {
            return (load4(&node.min_x[lane]) < max_x) & (min_x < load4(&node.max_x[lane])) &
                   (load4(&node.min_y[lane]) < max_y) & (min_y < load4(&node.max_y[lane]));
        }

        Float4 min_x, min_y, max_x, max_y;
    };

    explicit BoxTree(std::pmr::memory_resource* memory) : nodes_(memory), slots_(memory), entries_(memory) { reset(0); }

    /// Replaces the contents with `box_of(0)` to `box_of(count - 1)`. Boxes past max_size are left out.
    template <class BoxOf>
    void build(size_t count, BoxOf box_of) {
        reset(static_cast<uint32_t>(std::min<size_t>(count, max_size)));
        for (uint32_t index = 0; index < size_; ++index) {
            write(nodes_[index / fan], index % fan, box_of(index), static_cast<float>(index));
        }
        fit_levels();
    }

    /// Changes one box, in time logarithmic in the size. `Bounds{}` hides it.
    void move(uint32_t index, const Bounds& box);

    /// Calls `visit(index)` for each box that overlaps `box` and has an index below `limit`, in no set order, until
    /// it returns false. Edges that only touch do not overlap. Returns the work done, for charge().
    template <class Visit>
    uint32_t find(const Bounds& box, Visit visit, uint32_t limit = max_size) const {
        const Probe probe(box);
        const Float4 below = splat(static_cast<float>(limit));
        std::array<uint32_t, fan * max_levels> stack;
        stack[0] = root();
        uint32_t work = 0;
        for (uint32_t height = 1; height != 0; ++work) {
            const uint32_t at = stack[--height];
            const Node& node = nodes_[at];
            unsigned hits = 0;
            for (uint32_t lane = 0; lane < fan; lane += 4) {
                hits |= lane_bits(probe.overlaps(node, lane) & (load4(&node.first[lane]) < below)) << lane;
            }
            if (is_leaf(at)) {
                for (; hits != 0; hits &= hits - 1) {
                    if (!visit(static_cast<uint32_t>(node.first[std::countr_zero(hits)]))) {
                        return work;
                    }
                }
            } else {
                for (; hits != 0; hits &= hits - 1) {
                    stack[height++] = first_child(at) + std::countr_zero(hits);
                }
            }
        }
        return work;
    }

    /// As find(), for the boxes that hold `point`, edges included.
    template <class Visit>
    uint32_t find_at(Vec2 point, Visit visit) const {
        return find(widened({point, point}), visit);
    }

    /// Records the work of searches. Once that outweighs the cost of regrouping, regroups and returns true.
    bool charge(uint32_t work) {
        work_ += work;
        if (work_ <= uint64_t{size_} * regroup_cost || is_regrouped()) [[likely]] {
            return false;
        }
        regroup();
        return true;
    }

    /// The next larger box, which overlaps whatever `box` touches.
    static Bounds widened(const Bounds& box);

    uint32_t size() const { return size_; }

    // The shape, for searches that keep data of their own beside each node. The leaves come first and the root last.
    // Until it is regrouped, leaf n holds the boxes from index 16 n on.
    bool is_regrouped() const { return !slots_.empty(); }
    /// The tree must have more than one leaf.
    Bounds leaf_box(uint32_t leaf) const { return nodes_[level_starts_[1] + leaf / fan].box(leaf % fan); }
    uint32_t node_count() const { return static_cast<uint32_t>(nodes_.size()); }
    uint32_t root() const { return node_count() - 1; }
    const Node& node(uint32_t at) const { return nodes_[at]; }
    bool is_leaf(uint32_t at) const { return at < level_starts_[1]; }
    uint32_t first_child(uint32_t at) const {
        uint32_t level = 1;
        while (at >= level_starts_[level + 1]) {
            ++level;
        }
        return level_starts_[level - 1] + (at - level_starts_[level]) * fan;
    }
    /// Calls `visit(node, lane)` for a box's leaf and then for each ancestor, until it returns false.
    template <class Visit>
    void climb(uint32_t index, Visit visit) const {
        uint32_t slot = is_regrouped() ? slots_[index] : index;
        for (uint32_t level = 0; level < levels_ && visit(level_starts_[level] + slot / fan, slot % fan); ++level) {
            slot /= fan;
        }
    }

    static void write(Node& node, uint32_t lane, const Bounds& box, float first) {
        node.min_x[lane] = box.min.x;
        node.min_y[lane] = box.min.y;
        node.max_x[lane] = box.max.x;
        node.max_y[lane] = box.max.y;
        node.first[lane] = first;
    }
    /// The box around a node's boxes.
    static Bounds enclose(const Node& node);

private:
    /// What regrouping costs for each box, in visits to a node.
    static constexpr uint32_t regroup_cost = 24;

    struct Entry {
        std::array<float, 4> edges;
        uint32_t index;
    };

    void reset(uint32_t size);
    void fit_levels();
    void regroup();

    Array<Node> nodes_;
    Array<uint32_t> slots_; ///< Each box's place among the leaves, once regrouped.
    Array<Entry> entries_;  ///< Scratch for regroup().
    std::array<uint32_t, max_levels + 1> level_starts_{};
    uint32_t levels_ = 0;
    uint32_t size_ = 0;
    uint64_t work_ = 0;
};

} // namespace gesso::batch
