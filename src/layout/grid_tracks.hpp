#pragma once

#include "layout/grid_cells.hpp"
#include "layout/tracks.hpp"

namespace gesso::layout {

/// Sizes a grid's columns, or its rows, by CSS Grid section 12 with `auto` meaning max-content.
class GridTracks {
public:
    explicit GridTracks(std::pmr::memory_resource* memory) : tracks_(memory), spanning_(memory) {}

    /// Writes the template out for `room`, which may be unbounded, and returns how many tracks that makes.
    uint32_t start(const TrackList* list, const Rules& grid, int axis, float room);
    /// Adds implicit tracks up to `count` and sizes them all. `known` is as for contribution().
    void size(uint32_t count, std::span<const GridItem> items, uint32_t known, Justify justify);

    /// Of all tracks and the gaps between them.
    float length() const { return length_; }
    float position(const GridItem& item) const { return tracks_[item.start[axis_]].position; }
    float extent(const GridItem& item) const {
        const State& first = tracks_[item.start[axis_]];
        const State& last = (&first)[item.span[axis_] - 1];
        return (last.position - first.position) + last.base;
    }

private:
    struct State {
        float base = 0;
        float limit = unbounded; ///< How far it may grow. Unbounded until an item says.
        float flex = -1;         ///< Negative unless its maximum is in fr.
        float position = 0;
        float increase = 0; ///< What the item in hand asks of it.
        float planned = -1; ///< The most that any item of the group in hand asks. Negative if none touches it.
        bool content_min = true;
        bool content_max = true;
        bool dropped = false; ///< An empty auto-fit track, which takes no room and no gap.
    };
    /// LeastBase is a first round in which Fill items ask only for their minimum.
    enum class Target : uint8_t { LeastBase, Base, FlexibleBase, Limit };

    void add(const Track& track);
    std::span<State> spanned(const GridItem& item) { return {&tracks_[item.start[axis_]], item.span[axis_]}; }
    float gaps(size_t count) const { return count > 1 ? gap_ * static_cast<float>(count - 1) : 0; }
    uint32_t drop_empty(std::span<const GridItem> items);
    void fit_content(std::span<const GridItem> items, uint32_t known);
    template <Target target>
    void fit_spanning(std::span<const GridItem* const> group, uint32_t known);
    void grow_to_limits(float room);
    void expand_flexible(std::span<const GridItem> items, uint32_t known, float room);

    Array<State> tracks_;
    Array<const GridItem*> spanning_;
    int axis_ = x_axis;
    float room_ = 0;
    float gap_ = 0;
    float length_ = 0;
    uint32_t droppable_begin_ = 0;
    uint32_t droppable_end_ = 0;
    bool any_content_ = false;
    bool any_flexible_ = false;
};

} // namespace gesso::layout
