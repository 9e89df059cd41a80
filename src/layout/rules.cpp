#include "layout/rules.hpp"

namespace gesso::layout {

namespace {

size_t bucket(const char* spec) {
    uint64_t hash = 0;
#pragma GCC unroll 9
    for (size_t offset = 0; offset + 8 <= Spec::style_bytes; offset += 8) {
        uint64_t word = 0;
        std::memcpy(&word, spec + offset, sizeof word);
        hash = hash * 9 + word;
    }
    return ((hash ^ hash >> 32) * 0x9E3779B97F4A7C15) >> 56;
}

Edges bounded(Edges edges, float low) {
    for (float* edge : {&edges.top, &edges.right, &edges.bottom, &edges.left}) {
        *edge = layout::bounded(*edge, low);
    }
    return edges;
}

void make_valid(Spec& spec) {
    spec.layout = valid_or_first(spec.layout, Arrangement::Custom);
    spec.justify = valid_or_first(spec.justify, Justify::Evenly);
    spec.align = valid_or_first(spec.align, Align::Baseline);
    spec.align_self = valid_or_first(spec.align_self, Align::Baseline);
    spec.placement = valid_or_first(spec.placement, Placement::Collapsed);
    spec.direction = valid_or_first(spec.direction, Direction::RightToLeft);
    spec.flow = valid_or_first(spec.flow, GridFlow::ColumnDense);
    spec.padding = bounded(spec.padding, 0);
    spec.margin = bounded(spec.margin, -max_length);
    spec.gap = {layout::bounded(spec.gap.x, 0), layout::bounded(spec.gap.y, 0)};
    for (const int axis : {x_axis, y_axis}) {
        spec.min[axis] = layout::bounded(spec.min[axis], 0);
        spec.max[axis] = spec.max[axis] < max_length ? layout::bounded(spec.max[axis], 0) : unbounded;
        spec.cell[axis] = std::min(spec.cell[axis], max_grid_lines);
        spec.span[axis] = std::clamp<uint16_t>(spec.span[axis], 1, max_grid_lines);
    }
}

Rules make_rules(const Spec& spec) {
    Rules rules{.spec = spec, .users = 1};
    rules.margin_start = lanes({spec.margin.left, spec.margin.top});
    rules.margin_sum = rules.margin_start + lanes({spec.margin.right, spec.margin.bottom});
    rules.padding_start = lanes({spec.padding.left, spec.padding.top});
    rules.padding_sum = rules.padding_start + lanes({spec.padding.right, spec.padding.bottom});
    rules.low = max(lanes(spec.min), rules.padding_sum);
    rules.high = max(rules.low, min(Float4{spec.max.x, spec.max.y, unbounded, unbounded}, splat(max_length)));
    for (const int axis : {x_axis, y_axis}) {
        rules.limited_axes |= rules.low[axis] > 0 || rules.high[axis] < max_length ? wants(axis) : 0;
    }
    rules.is_ordinary = spec.direction == Direction::Inherit && spec.placement == Placement::Flow &&
                        spec.align != Align::Baseline && spec.align_self != Align::Baseline &&
                        spec.layout != Arrangement::Absolute;
    if (spec.layout == Arrangement::Grid || spec.layout == Arrangement::Custom) {
        rules.child_wants = WantsSize;
    } else if (spec.wrap && spec.layout != Arrangement::Absolute) {
        rules.child_wants = wants(1 - rules.main_axis());
    }
    return rules;
}

} // namespace

RulesPool::RulesPool(std::pmr::memory_resource* memory) : rules_(memory) {
    rules_.reserve(4);
    rules_.push_back(make_rules(Spec::of({})));
}

uint32_t RulesPool::look_up(const Style& style) {
    const char* bytes = reinterpret_cast<const char*>(&style) + offsetof(Style, layout);
    const uint32_t index = recent_[bucket(bytes)];
    if (!matches(rules_[index], bytes)) {
        return acquire_unseen(Spec::of(style));
    }
    ++rules_[index].users;
    return index;
}

uint32_t RulesPool::acquire_unseen(Spec spec) {
    make_valid(spec);
    const auto* bytes = reinterpret_cast<const char*>(&spec);
    uint32_t& index = recent_[bucket(bytes)];
    index = matches(rules_[defaults], bytes) ? defaults : index;
    if (matches(rules_[index], bytes)) {
        ++rules_[index].users;
    } else if (first_free_ != defaults) {
        index = std::exchange(first_free_, rules_[first_free_].next_free);
        rules_[index] = make_rules(spec);
    } else {
        index = static_cast<uint32_t>(rules_.size());
        rules_.push_back(make_rules(spec));
    }
    return index;
}

} // namespace gesso::layout
