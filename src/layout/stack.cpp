// Rows and columns, wrapping or not. Both axes travel in one vector, and the main one is a template parameter because
// reading a lane by a variable goes through memory.
#include "layout/engine.hpp"

namespace gesso::layout {

namespace {

constexpr size_t align_count = static_cast<size_t>(Align::Baseline) + 1;

/// The constants of one way of stacking.
struct Heading {
    Float4 step; ///< The way that the cursor runs.
    /// By align_self: how much of the room left beside a child goes before it. In a reversed stack the main lane is 1
    /// and its room 0, which puts the child before the cursor instead of after.
    std::array<Float4, align_count> leads;
};

constexpr auto headings = [] {
    std::array<Heading, 4 * align_count> table{};
    for (size_t index = 0; index < table.size(); ++index) {
        const bool column = index % 2 == y_axis;
        const bool reverse = index / 2 % 2 != 0;
        const auto vector = [&](float main, float cross) {
            return column ? Float4{cross, main, 0, 0} : Float4{main, cross, 0, 0};
        };
        table[index] = {vector(reverse ? -1 : 1, 0)};
        for (size_t self = 0; self < align_count; ++self) {
            table[index].leads[self] =
                vector(reverse ? 1 : 0, align_factor(static_cast<Align>(index / 4), static_cast<Align>(self)));
        }
    }
    return table;
}();

/// Children side by side, and the room that they take along the axis, margins included and gaps not.
struct Line {
    std::span<Entry> entries;
    float length = 0;
    float weight = 0; ///< Of the Fill children that have yet to get their share.
};

/// How a line's children stand across the axis.
struct Thickness {
    float size = 0;
    float ascent = 0; ///< From the top of the line to the baseline that children share.
    float descent = 0;

    void add(const Engine& engine, const Item& child, const Rules& rules, float outer) {
        if ((child.state & OnBaseline) == 0) {
            size = std::max(size, outer);
            return;
        }
        const float above = rules.margin_start[1] + engine.baseline_or_bottom(child, outer - rules.margin_sum[1]);
        ascent = std::max(ascent, above);
        descent = std::max(descent, outer - above);
        size = std::max(size, ascent + descent);
    }
};

template <int Main>
class Stack {
    static constexpr int Cross = 1 - Main;

public:
    Stack(Engine& engine, const Container& container, Mode mode)
        : engine_(engine), container_(container), spec_(container.rules.spec), mode_(mode),
          gap_(container.rules.gap(Main)),
          heading_(headings[Main + (spec_.reverse ? 2 : 0) + 4 * static_cast<int>(spec_.align)]) {}

    /// Sizes the children as far as their own units go. Returns them as one line, and the union of their states.
    Line gather(Float4 room, uint32_t& states) const {
        Array<Entry>& entries = engine_.workspace(mode_).entries;
        entries.resize_for_overwrite(container_.children.size());
        const Rules* all_rules = engine_.rules.data();
        const Float4 fill_room = room * axis_lane[Cross];
        Entry* end = entries.data();
        Float4 sum{};
        uint32_t seen = 0;
        for (Item& child : container_.children) {
            if (take_child(engine_, container_, child, mode_)) {
                const Rules& rules = all_rules[child.rules];
                const Float4 size = base_size(child, rules, room, fill_room);
                sum = sum + (size + rules.margin_sum);
                seen |= child.state;
                *end++ = {size, &child, &rules};
            }
        }
        states = seen;
        return {{entries.data(), end}, sum[Main], sum[2 + Main]};
    }

    /// Gives Fill children their shares and writes the rectangles. The line starts at `start` across the axis.
    void place(const Line& line, Float4 room, Float4 start) const {
        const float length = container_.room[Main];
        float free = length - line.length - gap_ * static_cast<float>(line.entries.size() - 1);
        Float4 share{};
        if (line.weight > 0 && free > 0) {
            share = axis_lane[Main] * splat(free / line.weight);
            free = 0;
        }
        Spacing spacing = justify_spacing(spec_.justify, free, line.entries.size());
        if (spec_.reverse) {
            // Overflowing children that cannot be spread stay clear of the top and the left, as in CSS.
            const bool spreads = spec_.justify == Justify::Around || spec_.justify == Justify::Evenly;
            spacing.lead = length - (spreads && free < 0 ? free : spacing.lead);
        }
        const Float4 step = heading_.step;
        const Float4 between = splat(gap_ + spacing.between);
        const Float4 cross_room = room * axis_lane[Cross];
        Float4 cursor = start + axis_lane[Main] * splat(spacing.lead);
        Placer placer(engine_, container_);
        for (const Entry& entry : line.entries) {
            const Rules& rules = *entry.rules;
            const Float4 size = entry.size + high_half(entry.size) * share;
            const Float4 outer = size + rules.margin_sum;
            // A child that fills across the axis stays at the start, even where a limit keeps it from filling.
            const Align self = entry.item->unit(Cross) == Unit::Fill ? Align::Start : rules.spec.align_self;
            const Float4 lead = heading_.leads[static_cast<size_t>(self)];
            placer.place(*entry.item, cursor + (rules.margin_start + lead * (cross_room - outer)), size);
            cursor = cursor + (outer + between) * step;
        }
    }

    /// Everything beyond the plain case: wrapping, limits on Fill, sizes that follow, and baselines. Places the lines
    /// or, in a probe, returns the content size on the unbounded axis.
    float arrange_lines(const Line& all, uint32_t states) const {
        const bool measures_main = container_.room[Main] == unbounded;
        const bool measures_cross = container_.room[Cross] == unbounded;
        // Percentage has this bit too, which costs only a look.
        const bool any_fills_across = spec_.wrap && (states & (static_cast<uint32_t>(Unit::Fill) << (3 * Cross))) != 0;
        if (any_fills_across) {
            fill_across(all, unbounded);
        }
        if ((states & follows(Main)) != 0) {
            // Unless lines are as thick as their children, nothing can follow a cross size that is being measured.
            follow<Main>(all, !measures_cross || spec_.wrap);
        }
        if (measures_main) {
            return natural(follows(Main)).size[Main];
        }

        const float line_gap = container_.rules.gap(Cross);
        float used = 0;
        for (std::span<Entry> rest = all.entries; !rest.empty();) {
            Line line =
                spec_.wrap || (states & follows(Main)) != 0 ? take_line(rest) : Line{rest, all.length, all.weight};
            rest = rest.subspan(line.entries.size());
            if (line.weight > 0 && (states & (Limited | follows(Cross))) != 0) {
                share_within_limits(line, (states & Limited) != 0);
            }
            if ((states & follows(Cross)) != 0) {
                follow<Cross>(line, true);
            }
            const bool needs_thickness = mode_ != Mode::Place || spec_.wrap || (states & OnBaseline) != 0;
            const Thickness thickness = needs_thickness ? thickness_of(line) : Thickness{};
            if (mode_ == Mode::Place) {
                if (any_fills_across) {
                    fill_across(line, thickness.size);
                }
                place_line(line, used, spec_.wrap ? thickness.size : container_.room[Cross], thickness, states);
            }
            used += thickness.size + (rest.empty() ? 0 : line_gap);
        }
        return used;
    }

    /// The content size as one line, from the children's contributions.
    Content natural(uint32_t known) const {
        Float4 sum{};
        Float4 largest{};
        uint32_t states = 0;
        uint32_t count = 0;
        for (const Item& child : container_.children) {
            if ((child.state & OutOfFlow) == 0) [[likely]] {
                const Float4 both = load4(&child.value);
                sum = sum + both;
                largest = max(largest, both);
                states |= child.state;
                ++count;
            }
        }
        if (count == 0) {
            return {.is_empty = true};
        }
        Float4 size = high_half(sum) * axis_lane[Main] + high_half(largest) * axis_lane[Cross];
        if ((states & (OnBaseline | (Follows & ~known))) != 0) {
            size = careful_natural(known);
        }
        size = max(size + axis_lane[Main] * splat(gap_ * static_cast<float>(count - 1)), Float4{});
        return {to_vec2(size), (states & Follows) | (spec_.wrap ? follows(Cross) : 0)};
    }

private:
    Float4 careful_natural(uint32_t known) const {
        float length = 0;
        Thickness thickness;
        for (const Item& child : container_.children) {
            if ((child.state & OutOfFlow) == 0) {
                const Rules& rules = engine_.rules[child.rules];
                length += contribution(child, rules, Main, known);
                thickness.add(engine_, child, rules, contribution(child, rules, Cross, known));
            }
        }
        return axis_lane[Main] * splat(length) + axis_lane[Cross] * splat(thickness.size);
    }

    /// Sizes the children that fill across the axis for a line this thick, or by their content if it is unbounded.
    void fill_across(const Line& line, float thickness) const {
        for (Entry& entry : line.entries) {
            if (entry.item->unit(Cross) == Unit::Fill) {
                const float room =
                    thickness == unbounded ? contribution(*entry.item, *entry.rules, Cross, 0) : thickness;
                entry.size =
                    with_lane<Cross>(entry.size, entry.rules->clamp(room - entry.rules->margin_sum[Cross], Cross));
            }
        }
    }

    template <int axis>
    void follow(const Line& line, bool other_is_known) const {
        for (Entry& entry : line.entries) {
            Item& child = *entry.item;
            if ((child.state & follows(axis)) == 0) {
                continue;
            }
            if (other_is_known) {
                engine_.follow(child, entry.size[1 - axis], mode_);
            }
            if (!child.is_relative(axis)) {
                const bool settled = other_is_known || child.unit(axis) == Unit::Pixels;
                entry.size = with_lane<axis>(entry.size, settled ? child.value[axis] : entry.rules->low[axis]);
            }
        }
    }

    /// Takes the children that fit, and at least one. A Fill child asks for its minimum.
    Line take_line(std::span<Entry> rest) const {
        // Children that fit exactly must not wrap for a last digit.
        const float limit = spec_.wrap ? container_.room[Main] * (1 + 1e-5F) + 1e-3F : unbounded;
        Float4 sum{};
        size_t count = 0;
        for (const Entry& entry : rest) {
            const Float4 longer = sum + (entry.size + entry.rules->margin_sum);
            if (count != 0 && longer[Main] + gap_ * static_cast<float>(count) > limit) {
                break;
            }
            sum = longer;
            ++count;
        }
        return {rest.first(count), sum[Main], sum[2 + Main]};
    }

    /// Shares the free space by weight. Where that breaks limits, the children on the side that is broken more stay
    /// at theirs and the rest share again, as in CSS. Leaves every child with its final size.
    void share_within_limits(Line& line, bool any_limited) const {
        constexpr int weight_lane = 2 + Main;
        const float room = container_.room[Main] - gap_ * static_cast<float>(line.entries.size() - 1);
        if (!any_limited) {
            const Float4 share = axis_lane[Main] * splat(std::max(room - line.length, 0.0F) / line.weight);
            for (Entry& entry : line.entries) {
                entry.size = join(entry.size + high_half(entry.size) * share, Float4{});
            }
            line.length = std::max(line.length, room);
        }
        for (bool settled = !any_limited; !settled;) {
            float taken = 0;
            float weight = 0;
            for (const Entry& entry : line.entries) {
                taken += entry.rules->margin_sum[Main] + (entry.size[weight_lane] > 0 ? 0 : entry.size[Main]);
                weight += entry.size[weight_lane];
            }
            const float share = weight > 0 ? std::max(room - taken, 0.0F) / weight : 0;
            float excess = 0;
            for (const Entry& entry : line.entries) {
                const float wanted = entry.size[weight_lane] * share;
                excess += entry.size[weight_lane] > 0 ? entry.rules->clamp(wanted, Main) - wanted : 0;
            }
            settled = excess == 0;
            line.length = 0;
            for (Entry& entry : line.entries) {
                const float wanted = entry.size[weight_lane] * share;
                const float allowed = entry.rules->clamp(wanted, Main);
                if (entry.size[weight_lane] > 0 && (settled || (excess > 0 ? allowed > wanted : allowed < wanted))) {
                    entry.size = entry.size * axis_lane[Cross] + axis_lane[Main] * splat(allowed);
                }
                line.length += entry.size[Main] + entry.rules->margin_sum[Main];
            }
        }
        line.weight = 0;
    }

    Thickness thickness_of(const Line& line) const {
        Thickness thickness;
        for (const Entry& entry : line.entries) {
            const Item& child = *entry.item;
            const float outer = child.unit(Cross) == Unit::Percentage
                                    ? entry.size[Cross] + entry.rules->margin_sum[Cross]
                                    : child.contribution[Cross];
            thickness.add(engine_, child, *entry.rules, outer);
        }
        return thickness;
    }

    void place_line(const Line& line, float offset, float room, const Thickness& thickness, uint32_t states) const {
        const Float4 start = container_.rules.padding_start + axis_lane[Cross] * splat(offset);
        if ((states & OnBaseline) == 0) {
            place(line, splat(room), start);
            return;
        }
        // A child on the baseline sits at the top with a margin that reaches down to its place.
        Array<Rules>& lowered = engine_.workspace(mode_).lowered_rules;
        lowered.resize_for_overwrite(line.entries.size());
        for (size_t i = 0; i < line.entries.size(); ++i) {
            Entry& entry = line.entries[i];
            if ((entry.item->state & OnBaseline) != 0) {
                lowered[i] = *entry.rules;
                lowered[i].margin_start[1] = thickness.ascent - engine_.baseline_or_bottom(*entry.item, entry.size[1]);
                entry.rules = &lowered[i];
            }
        }
        place(line, splat(room), start);
    }

    Engine& engine_;
    const Container& container_;
    const Spec& spec_;
    Mode mode_;
    float gap_;
    const Heading& heading_;
};

template <int Main>
[[gnu::flatten]] float probe_along(Engine& engine, const Container& container) {
    const Stack<Main> stack(engine, container, Mode::Probe);
    const Float4 room = lanes(container.room);
    uint32_t states = 0;
    const Line all = stack.gather(select(room < splat(unbounded), room, Float4{}), states);
    return stack.arrange_lines(all, states);
}

template <int Main>
[[gnu::noinline, gnu::flatten]] void place_lines(Engine& engine, const Container& container, const Line& all,
                                                 uint32_t states) {
    Stack<Main>(engine, container, Mode::Place).arrange_lines(all, states);
}

template <int Main>
[[gnu::flatten]] void place_along(Engine& engine, const Container& container) {
    const Stack<Main> stack(engine, container, Mode::Place);
    const Float4 room = lanes(container.room);
    uint32_t states = 0;
    const Line all = stack.gather(room, states);
    if (container.rules.spec.wrap || (states & (Follows | OnBaseline)) != 0 ||
        (all.weight > 0 && (states & Limited) != 0)) {
        place_lines<Main>(engine, container, Line(all), states);
    } else if (!all.entries.empty()) {
        stack.place(all, room, container.rules.padding_start);
    }
}

} // namespace

Content measure_stack(Engine& engine, const Container& container, Mode mode) {
    const bool is_row = container.rules.main_axis() == x_axis;
    if (mode == Mode::Natural) {
        return is_row ? Stack<x_axis>(engine, container, mode).natural(0)
                      : Stack<y_axis>(engine, container, mode).natural(0);
    }
    const float size = is_row ? probe_along<x_axis>(engine, container) : probe_along<y_axis>(engine, container);
    return {{size, size}};
}

void place_stack(Engine& engine, const Container& container) {
    container.rules.main_axis() == x_axis ? place_along<x_axis>(engine, container)
                                          : place_along<y_axis>(engine, container);
}

float stack_baseline(Engine& engine, const Container& container, float content, uint32_t known) {
    const Spec& spec = container.rules.spec;
    const bool is_row = spec.layout == Arrangement::Row;
    const bool is_column = spec.layout == Arrangement::Column;
    const Item* first = nullptr;
    size_t count = 0;
    Thickness shared;
    bool any_shares = false;
    for (const Item& child : container.children) {
        if ((child.state & OutOfFlow) == 0) {
            first = count++ == 0 ? &child : first;
            const Rules& rules = engine.rules[child.rules];
            shared.add(engine, child, rules, contribution(child, rules, y_axis, known));
            any_shares = any_shares || (child.state & OnBaseline) != 0;
        }
    }
    if (first == nullptr || spec.layout == Arrangement::Custom || (is_column && spec.reverse)) {
        return unset;
    }
    const float top = container.rules.padding_start[1];
    if (any_shares) {
        return top + shared.ascent;
    }
    const Rules& rules = engine.rules[first->rules];
    const float outer = contribution(*first, rules, y_axis, known);
    float lead = 0;
    if (container.room.y != unbounded && !spec.wrap && first->unit(y_axis) != Unit::Fill) {
        lead = is_row      ? align_factor(spec.align, rules.spec.align_self) * (container.room.y - outer)
               : is_column ? justify_spacing(spec.justify, container.room.y - content, count).lead
                           : 0;
    }
    return top + lead + rules.margin_start[1] + engine.baseline_or_bottom(*first, outer - rules.margin_sum[1]);
}

} // namespace gesso::layout
