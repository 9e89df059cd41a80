#include "layout/grid_tracks.hpp"

namespace gesso::layout {

namespace {

using Kind = Breadth::Kind;

/// Unset where the breadth is not a length, as a percentage of unbounded room is not.
float resolve(Breadth breadth, float room) {
    if (breadth.kind == Kind::Percentage && room != unbounded) {
        return std::min(breadth.value / 100 * room, max_length);
    }
    return breadth.kind == Kind::Pixels ? breadth.value : unset;
}

/// How often the auto-fill or auto-fit tracks repeat: the most that fit, or the fewest that reach a minimum.
uint32_t repetitions(const TrackList& list, float gap, float room, bool must_fit) {
    float fixed = -gap;
    float repeated = 0;
    for (size_t i = 0; i < list.tracks.size(); ++i) {
        const float least = bounded(resolve(list.tracks[i].min, room), 0);
        const float size = std::max(least, bounded(resolve(list.tracks[i].max, room), 0));
        if (i >= list.repeat_begin && i < list.repeat_begin + list.repeat_count) {
            repeated += std::max(size, 1.0F) + gap;
        } else {
            fixed += size + gap;
        }
    }
    const auto most = static_cast<uint32_t>((max_grid_lines - list.tracks.size()) / list.repeat_count + 1);
    const float times = (room - fixed) / repeated + (must_fit ? 1e-4F : 1 - 1e-4F);
    return static_cast<uint32_t>(std::clamp(times, 1.0F, static_cast<float>(most)));
}

/// Adds `space` to the tracks' increases by `weight`, as far as each one's `headroom`. Returns what is left.
template <class State, class Weight, class Headroom>
float spread(std::span<State> tracks, float space, Weight weight, Headroom headroom) {
    for (bool capped = true; capped && space > 0;) {
        float weights = 0;
        for (const State& track : tracks) {
            weights += track.increase < headroom(track) ? weight(track) : 0;
        }
        if (weights == 0) {
            break;
        }
        const float share = space / weights;
        capped = false;
        space = 0;
        for (State& track : tracks) {
            if (track.increase < headroom(track)) {
                const float wanted = track.increase + share * weight(track);
                track.increase = std::min(wanted, headroom(track));
                space += wanted - track.increase;
                capped = capped || wanted > track.increase;
            }
        }
    }
    return space;
}

/// The size of 1fr at which the tracks fill `room`. One whose base is more than its share keeps its base.
template <class State>
float fraction_size(std::span<State> tracks, float room) {
    for (float size = unbounded;;) {
        float left = room;
        float flex = 0;
        for (const State& track : tracks) {
            const bool flexes = track.flex > 0 && track.flex * size >= track.base;
            left -= flexes ? 0 : track.base;
            flex += flexes ? track.flex : 0;
        }
        const float next = std::max(left, 0.0F) / std::max(flex, 1.0F);
        if (next >= size) {
            return size;
        }
        size = next;
    }
}

} // namespace

uint32_t GridTracks::start(const TrackList* list, const Rules& grid, int axis, float room) {
    axis_ = axis;
    room_ = room;
    gap_ = grid.gap(axis);
    tracks_.clear();
    droppable_begin_ = droppable_end_ = 0;
    any_content_ = any_flexible_ = false;
    if (list == nullptr) {
        return 0;
    }
    uint32_t repeated = 0;
    if (list->repeat_count != 0) {
        // A grid that hugs repeats up to its maximum or, without one, until it has its minimum.
        const bool must_fit = room != unbounded || grid.high[axis] < max_length;
        const float limit = (must_fit ? grid.high[axis] : grid.low[axis]) - grid.padding_sum[axis];
        repeated = list->repeat_count * repetitions(*list, gap_, room != unbounded ? room : limit, must_fit);
        droppable_begin_ = list->repeat_begin;
        droppable_end_ = list->repeat_begin + (list->drops_empty ? repeated : 0);
    }
    const std::span<const Track> all = list->tracks;
    for (const Track& track : all.first(list->repeat_begin)) {
        add(track);
    }
    for (uint32_t i = 0; i < repeated; ++i) {
        add(all[list->repeat_begin + i % list->repeat_count]);
    }
    for (const Track& track : all.subspan(list->repeat_begin + list->repeat_count)) {
        add(track);
    }
    return static_cast<uint32_t>(tracks_.size());
}

void GridTracks::add(const Track& track) {
    const float least = resolve(track.min, room_);
    const float most = resolve(track.max, room_);
    State state;
    state.flex = track.max.kind == Kind::Fraction ? std::min(track.max.value, 1e6F) : -1;
    state.content_min = !is_set(least);
    state.content_max = !is_set(most) && state.flex < 0;
    state.base = state.content_min ? 0 : least;
    state.limit = is_set(most) ? std::max(most, state.base) : unbounded;
    any_content_ = any_content_ || state.content_min || state.content_max;
    any_flexible_ = any_flexible_ || state.flex >= 0;
    tracks_.push_back(state);
}

void GridTracks::size(uint32_t count, std::span<const GridItem> items, uint32_t known, Justify justify) {
    any_content_ = any_content_ || count > tracks_.size();
    tracks_.resize(count);
    const uint32_t kept = count - drop_empty(items);
    if (any_content_) {
        fit_content(items, known);
    }
    const float room = room_ - gaps(kept);
    grow_to_limits(room);
    if (any_flexible_) {
        expand_flexible(items, known, room);
    }

    length_ = gaps(kept);
    for (const State& track : tracks_) {
        length_ += track.base;
    }
    const Spacing spacing =
        room_ == unbounded || kept == 0 ? Spacing{} : justify_spacing(justify, room_ - length_, kept);
    float position = spacing.lead;
    for (State& track : tracks_) {
        track.position = position;
        position += track.dropped ? 0 : track.base + (gap_ + spacing.between);
    }
}

uint32_t GridTracks::drop_empty(std::span<const GridItem> items) {
    if (droppable_begin_ == droppable_end_) {
        return 0;
    }
    for (uint32_t i = droppable_begin_; i < droppable_end_; ++i) {
        tracks_[i].dropped = true;
    }
    for (const GridItem& item : items) {
        for (State& track : spanned(item)) {
            track.dropped = false;
        }
    }
    uint32_t dropped = 0;
    for (State& track : tracks_) {
        if (track.dropped) {
            track = {.limit = 0, .content_min = false, .content_max = false, .dropped = true};
            ++dropped;
        }
    }
    return dropped;
}

void GridTracks::fit_content(std::span<const GridItem> items, uint32_t known) {
    // `increase` gathers the largest item that lies in the track alone, or stays negative.
    for (State& track : tracks_) {
        track.increase = -1;
    }
    spanning_.resize_for_overwrite(items.size());
    const GridItem** spanning_end = spanning_.data();
    State* const all = tracks_.data();
    const int axis = axis_;
    for (const GridItem& item : items) {
        const bool spans = item.span[axis] > 1;
        *spanning_end = &item;
        spanning_end += spans ? 1 : 0;
        const float size = std::max(contribution(*item.item, *item.rules, axis, known), 0.0F);
        float& largest = all[item.start[axis]].increase;
        largest = std::max(largest, size - static_cast<float>(spans) * (4 * max_length));
    }
    bool any_grows_to_content = false;
    for (State& track : tracks_) {
        any_grows_to_content = any_grows_to_content || (track.content_max && !track.content_min);
        if (track.increase >= 0) {
            track.base = track.content_min ? track.increase : track.base;
            track.limit = std::max(track.content_max ? track.increase : track.limit, track.base);
        }
    }

    // NOLINTBEGIN(bugprone-nondeterministic-pointer-iteration-order): the order is by span, not by address.
    // Narrow spans go first, and those that cross a flexible track go last, together.
    const auto is_rigid = [&](const GridItem* item) {
        return std::ranges::none_of(spanned(*item), [](const State& track) { return track.flex >= 0; });
    };
    const GridItem** const flexible =
        any_flexible_ ? std::partition(spanning_.data(), spanning_end, is_rigid) : spanning_end;
    const auto narrower = [&](const GridItem* a, const GridItem* b) { return a->span[axis] < b->span[axis]; };
    if (!std::is_sorted(spanning_.data(), flexible, narrower)) {
        std::sort(spanning_.data(), flexible, narrower);
    }
    // NOLINTEND(bugprone-nondeterministic-pointer-iteration-order)
    for (const GridItem** group = spanning_.data(); group != flexible;) {
        const GridItem** end = std::upper_bound(group, flexible, *group, narrower);
        if (std::any_of(group, end, [&](const GridItem* item) { return item->item->unit(axis) == Unit::Fill; })) {
            fit_spanning<Target::LeastBase>({group, end}, known);
        }
        fit_spanning<Target::Base>({group, end}, known);
        // A limit matters to wider spans, and to a track that starts below its content.
        if (end != flexible || any_grows_to_content) {
            fit_spanning<Target::Limit>({group, end}, known);
        }
        group = end;
    }
    fit_spanning<Target::FlexibleBase>({flexible, spanning_end}, known);
}

/// Grows tracks so that each item of the group fits. Every item asks of the sizes from before the group, so their
/// order does not matter.
template <GridTracks::Target target>
void GridTracks::fit_spanning(std::span<const GridItem* const> group, uint32_t known) {
    const auto size_of = [&](const State& track) {
        return target == Target::Limit && track.limit != unbounded ? track.limit : track.base;
    };
    const auto affected = [&](const State& track) {
        return target == Target::Limit ? track.content_max
                                       : track.content_min && (target != Target::FlexibleBase || track.flex > 0);
    };
    const auto weight = [&](const State& track) { return target == Target::FlexibleBase ? track.flex : 1.0F; };
    const auto up_to_limit = [&](const State& track) { return affected(track) ? track.limit - size_of(track) : 0; };
    const auto by_content = [&](const State& track) { return affected(track) && track.content_max ? unbounded : 0; };
    const auto regardless = [&](const State& track) { return affected(track) ? unbounded : 0; };

    bool any_asks = target == Target::Limit;
    for (const GridItem* item : group) {
        const std::span<State> tracks = spanned(*item);
        const bool asks_least = target == Target::LeastBase && item->item->unit(axis_) == Unit::Fill;
        float space = (asks_least ? item->rules->low[axis_] + item->rules->margin_sum[axis_]
                                  : contribution(*item->item, *item->rules, axis_, known)) -
                      gaps(tracks.size());
        bool any_affected = false;
        for (State& track : tracks) {
            space -= size_of(track);
            track.increase = 0;
            any_affected = any_affected || affected(track);
        }
        if (!any_affected || (space <= 0 && target != Target::Limit)) {
            continue;
        }
        any_asks = true;
        if (space > 0) {
            space = spread(tracks, spread(tracks, space, weight, up_to_limit), weight, by_content);
            spread(tracks, space, weight, regardless);
        }
        for (State& track : tracks) {
            track.planned = affected(track) ? std::max(track.planned, track.increase) : track.planned;
        }
    }
    for (const GridItem* item : group.first(any_asks ? group.size() : 0)) {
        for (State& track : spanned(*item)) {
            if (track.planned >= 0) {
                (target == Target::Limit ? track.limit : track.base) = size_of(track) + track.planned;
                track.limit = std::max(track.limit, track.base);
                track.planned = -1;
            }
        }
    }
}

void GridTracks::grow_to_limits(float room) {
    const auto headroom = [](const State& track) { return track.limit == unbounded ? 0 : track.limit - track.base; };
    float all_headroom = 0;
    for (State& track : tracks_) {
        track.increase = 0;
        room -= track.base;
        all_headroom += headroom(track);
    }
    if (all_headroom > 0) {
        if (room < all_headroom) {
            spread(
                std::span<State>(tracks_), room, [](const State&) { return 1.0F; }, headroom);
        }
        for (State& track : tracks_) {
            track.base += room < all_headroom ? track.increase : headroom(track);
        }
    }
}

void GridTracks::expand_flexible(std::span<const GridItem> items, uint32_t known, float room) {
    float fraction = 0;
    if (room != unbounded) {
        fraction = fraction_size(std::span<State>(tracks_), room);
    } else {
        // With no room to share, 1fr is the least that holds every flexible track's base and every item in one.
        for (const State& track : tracks_) {
            fraction = track.flex > 0 ? std::max(fraction, track.base / std::max(track.flex, 1.0F)) : fraction;
        }
        for (const GridItem& item : items) {
            const std::span<State> tracks = spanned(item);
            if (std::ranges::any_of(tracks, [](const State& track) { return track.flex > 0; })) {
                const float size = contribution(*item.item, *item.rules, axis_, known) - gaps(tracks.size());
                fraction = std::max(fraction, fraction_size(tracks, size));
            }
        }
    }
    for (State& track : tracks_) {
        track.base = track.flex > 0 ? std::max(track.base, track.flex * fraction) : track.base;
    }
}

} // namespace gesso::layout
