#include "batch/depths.hpp"

namespace gesso::batch {
namespace {

constexpr float no_depth = -2; ///< Still negative when one is added.
constexpr float mixed_keys = -1;

/// The depth that earlier elements propose for later ones, or 0 where they do not overlap.
Float4 proposal(Mask4 overlap, Float4 depth, Float4 key, Float4 other_key) {
    return select(overlap, depth + select(key != other_key, splat(1), splat(0)), splat(0));
}

} // namespace

uint32_t Depths::assign(std::span<const Element> elements, const uint32_t* keys, bool mask_orders_children,
                        uint32_t base, uint32_t* out) {
    elements_ = elements;
    keys_ = keys;
    index_elements(tree_, elements);
    const uint32_t count = tree_.size();
    depths_.resize_for_overwrite(count);
    tops_.clear();

    if (mask_orders_children) {
        assign_within_masks();
    } else {
        Neighbourhood around;
        for (uint32_t first = 0; first < count; first += fan) {
            if (around.gather(tree_, first)) {
                assign_leaf(first, around);
            } else {
                for (uint32_t element = first; element < std::min(first + fan, count); ++element) {
                    assign_one(element, 0);
                }
            }
            charge(around.work);
        }
    }

    int32_t deepest = 0;
    const float* const depths = depths_.data();
    for (uint32_t element = 0; element < count; ++element) {
        const auto depth = static_cast<int32_t>(depths[element]);
        out[element] = base + depth;
        deepest = std::max(deepest, depth);
    }
    return base + deepest;
}

// Each neighbour, and then each of the sixteen in turn, makes its proposal to all at once, with no branch.
void Depths::assign_leaf(uint32_t first, const Neighbourhood& around) {
    const BoxTree::Node& leaf = tree_.node(first / fan);
    const uint32_t count = std::min(fan, tree_.size() - first);
    std::array<float, fan> keys{};
    for (uint32_t lane = 0; lane < count; ++lane) {
        keys[lane] = key(first + lane);
    }

    std::array<Float4, fan / 4> best{};
    const auto propose = [&](uint32_t element, float from_key, uint32_t first_quad) {
        const BoxTree::Probe probe(elements_[element].bounds);
        const Float4 depth = splat(depths_[element]);
        for (uint32_t quad = first_quad; quad < fan / 4; ++quad) {
            best[quad] = max(best[quad],
                             proposal(probe.overlaps(leaf, quad * 4), depth, splat(from_key), load4(&keys[quad * 4])));
        }
    };
    for (uint32_t index = 0; index < around.count; ++index) {
        propose(around.earlier[index], key(around.earlier[index]), 0);
    }
    // Lanes that are already final take proposals too, but are not read again.
    for (uint32_t lane = 0; lane < count; ++lane) {
        depths_[first + lane] = best[lane / 4][lane % 4];
        propose(first + lane, keys[lane], (lane + 1) / 4);
    }
}

// Branch and bound: the child that could propose the most is searched first, and the others only if they could
// still beat what it gave.
void Depths::assign_one(uint32_t element, float floor) {
    record_tops(element);
    const BoxTree::Probe probe(elements_[element].bounds);
    const Float4 own_key = splat(key(element));

    struct Pending {
        uint32_t node;
        float bound;
    };
    std::array<Pending, fan * BoxTree::max_levels> stack;
    stack[0] = {tree_.root(), unbounded};
    float best = floor;
    uint32_t work = 0;
    for (uint32_t height = 1; height != 0;) {
        const auto [at, bound] = stack[--height];
        if (bound <= best) {
            continue;
        }
        ++work;
        std::array<float, fan> bounds;
        Float4 most = splat(0);
        unsigned promising = 0;
        for (uint32_t lane = 0; lane < fan; lane += 4) {
            const Float4 proposed = proposal(probe.overlaps(tree_.node(at), lane), load4(&tops_[at].depth[lane]),
                                             load4(&tops_[at].key[lane]), own_key);
            store4(&bounds[lane], proposed);
            most = max(most, proposed);
            promising |= lane_bits(proposed > splat(best)) << lane;
        }
        if (tree_.is_leaf(at)) {
            best = std::max(best, greatest_lane(most));
        } else if (promising != 0) {
            const uint32_t first_child = tree_.first_child(at);
            const float highest = greatest_lane(most);
            uint32_t leader = height;
            for (; promising != 0; promising &= promising - 1) {
                const uint32_t lane = std::countr_zero(promising);
                leader = bounds[lane] == highest ? height : leader;
                stack[height++] = {first_child + lane, bounds[lane]};
            }
            std::swap(stack[leader], stack[height - 1]);
        }
    }
    depths_[element] = best;
    charge(work);
}

void Depths::assign_within_masks() {
    open_masks_.clear();
    for (uint32_t element = 0; element < tree_.size(); ++element) {
        const uint32_t flags = elements_[element].flags;
        float floor = 0;
        if (!open_masks_.empty() && (flags & Element::MaskPop) != 0) {
            floor = open_masks_.back().deepest_child + 1;
            open_masks_.pop_back();
        } else if (!open_masks_.empty()) {
            floor = open_masks_.back().push_depth + 1;
        }
        assign_one(element, floor);

        const float depth = depths_[element];
        if (!open_masks_.empty()) {
            open_masks_.back().deepest_child = std::max(open_masks_.back().deepest_child, depth);
        }
        if ((flags & Element::MaskPush) != 0) {
            open_masks_.push_back({depth, depth});
        }
    }
}

void Depths::record_tops(uint32_t end) {
    if (tops_.empty()) {
        Tops none;
        none.depth.fill(no_depth);
        none.key.fill(mixed_keys);
        tops_.assign(tree_.node_count(), none);
        recorded_ = 0;
    }
    for (; recorded_ < end; ++recorded_) {
        const float depth = depths_[recorded_];
        const float own_key = key(recorded_);
        tree_.climb(recorded_, [&](uint32_t at, uint32_t lane) {
            float& top_depth = tops_[at].depth[lane];
            float& top_key = tops_[at].key[lane];
            if (depth > top_depth) {
                top_depth = depth;
                top_key = own_key;
                return true;
            }
            if (depth == top_depth && top_key != own_key && top_key != mixed_keys) {
                top_key = mixed_keys;
                return true;
            }
            return false;
        });
    }
}

void Depths::charge(uint32_t work) {
    if (tree_.charge(work)) {
        tops_.clear();
    }
}

} // namespace gesso::batch
