// Drops the entries that no pixel depends on.
#include "canvas/scene.hpp"

namespace gesso::canvas {

/// Drops each entry that lies wholly beneath one later opaque part, and finds the one that may hide the screen.
void Scene::drop_covered(Layer& layer) {
    if (occluders_.empty()) {
        return;
    }
    std::ranges::reverse(occluders_);
    boxes_.build(occluders_.size(), [&](uint32_t rank) { return occluders_[rank].solid.bounds(); });
    for (const Occluder& occluder : occluders_) {
        if (is_better_backdrop(occluder.solid, layer)) {
            parts_[entries_[occluder.entry].index].is_pinned = true;
            layer.solid = occluder.solid;
        }
    }

    // Neighbours in paint order are mostly neighbours on the screen, so one search serves a stretch of them.
    constexpr uint32_t stretch = 12;
    for (uint32_t first = 0; first < occluders_[0].entry; first += stretch) {
        const uint32_t end = std::min(first + stretch, occluders_[0].entry);
        Extent around;
        for (uint32_t at = first; at < end; ++at) {
            around = around.united(entries_[at].box);
        }
        const bool is_shared = find_covers(around, first);
        for (uint32_t at = first; at < end; ++at) {
            Entry& entry = entries_[at];
            if (entry.state != Entry::Coverable) {
                continue;
            }
            if (!is_shared) {
                const Vec2 middle = entry.box.bounds().min + entry.box.size() * 0.5F;
                find_covers(Bounds{middle, middle}, at);
            }
            for (const Occluder& cover : covers_) {
                if (cover.solid.encloses(entry.box) && cover.entry > at) [[unlikely]] {
                    parts_[entries_[cover.entry].index].is_pinned = true;
                    entry.state = Entry::Dropped;
                    parts_[entry.index].fate = Part::Fate::Covered;
                    parts_[entry.index].room = cover.solid;
                    break;
                }
            }
        }
    }
}

/// Lists the occluders after `entry` that overlap `box`, and says whether that is all of them. It stops at a few, so
/// that a pile in which nothing covers anything does not take quadratic time.
bool Scene::find_covers(Extent box, uint32_t entry) {
    constexpr size_t most = 24;
    const auto later = std::ranges::partition_point(occluders_, [&](const Occluder& one) { return one.entry > entry; });
    covers_.clear();
    const auto keep = [&](uint32_t rank) {
        *covers_.extend(1) = occluders_[rank];
        return covers_.size() < most;
    };
    boxes_.charge(boxes_.find(box.bounds(), keep, static_cast<uint32_t>(later - occluders_.begin())));
    return covers_.size() < most;
}

/// A mask's content is clipped to its box, so the stencil need be cleaned only where a later mask will use it.
void Scene::drop_idle_pops(const Layer& layer) {
    if (layer.kind == Layer::Kind::Restless || !has_stencils_) {
        return;
    }
    // Another layer may put a mask anywhere.
    numbers_.clear();
    for (auto at = static_cast<uint32_t>(entries_.size()); at-- > 0;) {
        if (entries_[at].role.is_push() || entries_[at].state == Entry::Child) {
            numbers_.push_back(at);
        }
    }
    boxes_.build(numbers_.size(), [&](uint32_t rank) {
        const Entry& entry = entries_[numbers_[rank]];
        return entry.state == Entry::Child ? everywhere : entry.box.bounds();
    });

    uint32_t later = 0;
    for (auto at = static_cast<uint32_t>(entries_.size()); at-- > 0;) {
        later += later < numbers_.size() && numbers_[later] == at ? 1 : 0;
        Entry& entry = entries_[at];
        if (entry.role.kind == Role::Pop) {
            entry.state = Entry::Dropped;
            const auto keep = [&](uint32_t) {
                entry.state = Entry::Exposed;
                return false;
            };
            boxes_.charge(boxes_.find(entry.box.bounds(), keep, later));
        }
    }
}

} // namespace gesso::canvas
