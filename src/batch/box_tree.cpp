#include "batch/box_tree.hpp"

#include <cmath>

namespace gesso::batch {
namespace {

constexpr uint32_t fan = BoxTree::fan;

// Both pass over a NaN, since min and max give their second argument for it.

float least(const std::array<float, fan>& values) {
    Float4 result = splat(unbounded);
    for (uint32_t lane = 0; lane < fan; lane += 4) {
        result = min(load4(&values[lane]), result);
    }
    return -greatest_lane(splat(0) - result);
}

float greatest(const std::array<float, fan>& values) {
    Float4 result = splat(-unbounded);
    for (uint32_t lane = 0; lane < fan; lane += 4) {
        result = max(load4(&values[lane]), result);
    }
    return greatest_lane(result);
}

} // namespace

Bounds BoxTree::enclose(const Node& node) {
    return {{least(node.min_x), least(node.min_y)}, {greatest(node.max_x), greatest(node.max_y)}};
}

Bounds BoxTree::widened(const Bounds& box) {
    return {{std::nextafter(box.min.x, -unbounded), std::nextafter(box.min.y, -unbounded)},
            {std::nextafter(box.max.x, unbounded), std::nextafter(box.max.y, unbounded)}};
}

void BoxTree::reset(uint32_t size) {
    size_ = size;
    work_ = 0;
    slots_.clear();
    levels_ = 0;
    uint32_t width = std::max(size, 1U);
    do {
        width = (width + fan - 1) / fan;
        level_starts_[levels_ + 1] = level_starts_[levels_] + width;
        ++levels_;
    } while (width > 1);
    nodes_.resize_for_overwrite(level_starts_[levels_]);

    // Only the last node of a level has lanes to spare.
    for (uint32_t level = 1; level <= levels_; ++level) {
        for (uint32_t lane = 0; lane < fan; ++lane) {
            write(nodes_[level_starts_[level] - 1], lane, {}, unbounded);
        }
    }
}

void BoxTree::fit_levels() {
    for (uint32_t level = 1; level < levels_; ++level) {
        for (uint32_t slot = 0; slot < level_starts_[level] - level_starts_[level - 1]; ++slot) {
            const Node& child = nodes_[level_starts_[level - 1] + slot];
            write(nodes_[level_starts_[level] + slot / fan], slot % fan, enclose(child), least(child.first));
        }
    }
}

void BoxTree::move(uint32_t index, const Bounds& box) {
    if (index >= size_) {
        return;
    }
    Bounds fitted = box;
    climb(index, [&](uint32_t at, uint32_t lane) {
        Node& node = nodes_[at];
        if (node.box(lane) == fitted) {
            return false;
        }
        write(node, lane, fitted, node.first[lane]);
        fitted = enclose(node);
        return true;
    });
}

// A k-d split of the boxes as points of four coordinates. That parts large boxes from small ones and wide from tall,
// and a split by rank rather than by distance is not thrown by outliers.
void BoxTree::regroup() {
    entries_.resize_for_overwrite(size_);
    for (uint32_t index = 0; index < size_; ++index) {
        Bounds box = nodes_[index / fan].box(index % fan);
        if (std::isunordered(box.min.x, box.max.x) || std::isunordered(box.min.y, box.max.y)) {
            box = {};
        }
        entries_[index] = {{box.min.x, box.min.y, box.max.x, box.max.y}, index};
    }

    for (uint32_t span = std::bit_ceil(size_); span > fan; span /= 2) {
        for (uint32_t begin = 0; begin + span / 2 < size_; begin += span) {
            Entry* const part = entries_.data() + begin;
            const uint32_t count = std::min(span, size_ - begin);

            // The coordinate in which a sample differs most often by the most. Each pair has one vote, so that a
            // far-off box cannot choose.
            constexpr uint32_t pairs = 12;
            std::array<uint32_t, 4> votes{};
            for (uint32_t pair = 0; pair < pairs; ++pair) {
                const Entry& a = part[pair * (count / 2) / pairs];
                const Entry& b = part[(pair * 0x9E3779B1U >> 8) % (count - count / 2) + count / 2];
                uint32_t widest = 0;
                for (uint32_t edge = 1; edge < 4; ++edge) {
                    if (std::abs(a.edges[edge] - b.edges[edge]) > std::abs(a.edges[widest] - b.edges[widest])) {
                        widest = edge;
                    }
                }
                votes[widest] += a.edges[widest] != b.edges[widest] ? 1 : 0;
            }
            const size_t edge = std::max_element(votes.begin(), votes.end()) - votes.begin();
            std::nth_element(part, part + span / 2, part + count,
                             [edge](const Entry& a, const Entry& b) { return a.edges[edge] < b.edges[edge]; });
        }
    }

    slots_.resize_for_overwrite(size_);
    for (uint32_t slot = 0; slot < size_; ++slot) {
        const auto& [edges, index] = entries_[slot];
        slots_[index] = slot;
        write(nodes_[slot / fan], slot % fan, {{edges[0], edges[1]}, {edges[2], edges[3]}}, static_cast<float>(index));
    }
    fit_levels();
}

} // namespace gesso::batch
