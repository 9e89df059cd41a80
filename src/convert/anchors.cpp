// Anchors as offsets, Fill and percentages or, where those cannot say them, as the lines of a grid.
#include "convert/draft.hpp"

#include <fmt/core.h>

#include <set>

namespace gesso::convert {
namespace {

/// A length as `share` of the parent's, plus `units`.
struct Line {
    float share = 0;
    float units = 0;
};

float start_of(const Sample& sample, int axis) {
    return sample.rect.position()[axis];
}
float length_of(const Sample& sample, int axis) {
    return sample.rect.size()[axis];
}

/// With the anchors' share if that fits every sample, and else through the first sample and the next that differs.
Line line_of(const Draft& draft, int axis, float (*measure)(const Sample&, int), float share) {
    const Sample& first = draft.samples[0];
    const auto through_first = [&](float slope) {
        return Line{slope, measure(first, axis) - slope * first.room[axis]};
    };
    const Line anchored = through_first(share);
    const auto other = std::ranges::find_if(draft.samples, [&](const Sample& sample) {
        return !is_near(sample.room[axis], first.room[axis], 1) &&
               !is_near(measure(sample, axis), anchored.share * sample.room[axis] + anchored.units);
    });
    if (other == draft.samples.end()) {
        return anchored;
    }
    const float slope = (measure(*other, axis) - measure(first, axis)) / (other->room[axis] - first.room[axis]);
    return through_first(tidy(slope, 1e6));
}

Line start_line(const Draft& draft, int axis) {
    return line_of(draft, axis, start_of, axis == 0 ? draft.anchoring.anchor_min.x : 1 - draft.anchoring.anchor_max.y);
}
Line length_line(const Draft& draft, int axis) {
    return line_of(draft, axis, length_of, draft.anchoring.anchor_max[axis] - draft.anchoring.anchor_min[axis]);
}

bool follows(const Draft& draft, int axis, Line length) {
    return always(draft, [&](const Sample& sample) {
        return is_near(length_of(sample, axis), length.share * sample.room[axis] + length.units);
    });
}

/// A size that needs no offset at both ends, if there is one.
std::optional<Size> free_size(const Draft& draft, int axis) {
    const Line length = length_line(draft, axis);
    const Rect& first = draft.samples[0].rect;
    const float ratio = first.width / first.height;
    const bool has_aspect =
        draft.keeps_aspect && std::isfinite(ratio) && ratio > 0 &&
        always(draft, [&](const Sample& sample) { return is_near(sample.rect.width, sample.rect.height * ratio); });
    // The height follows the width, unless only the height is regular.
    const bool width_leads = follows(draft, 0, length_line(draft, 0)) &&
                             (length_line(draft, 1).units != 0 || length_line(draft, 0).units == 0);
    if (has_aspect && axis == (width_leads ? 1 : 0)) {
        return aspect(tidy(ratio, 1e6));
    }
    if (const auto own = own_size(draft, axis, draft.fits_content[axis]);
        own && (length.share == 0 || own->unit == Unit::Hug)) {
        return own;
    }
    if (length.share > 0 && length.share != 1 && is_near(length.units, 0) && follows(draft, axis, length)) {
        return percent(tidy(length.share * 100, 1e4));
    }
    return std::nullopt;
}

/// States one axis of an absolute node. `can_centre` says that the parent centres a child that has no offsets.
bool place_freely(const Draft& draft, int axis, bool can_centre, Style& style) {
    float& start = axis == 0 ? style.left : style.top;
    float& end = axis == 0 ? style.right : style.bottom;
    const Sample& first = draft.samples[0];
    const Line lead = start_line(draft, axis);
    const Line length = length_line(draft, axis);
    const std::optional<Size> size = free_size(draft, axis);
    if (!size) {
        size_on(style, axis) = fill();
        start = tidy(start_of(first, axis));
        end = tidy(first.room[axis] - start_of(first, axis) - length_of(first, axis));
        return lead.share == 0 && length.share == 1 && follows(draft, axis, length);
    }
    size_on(style, axis) = *size;
    // The share of the spare room that lies before it: the anchors' own, unless the size varies in other ways.
    const bool is_regular = follows(draft, axis, length) && length.share != 1;
    for (const float before : {0.0F, 1.0F, 0.5F}) {
        const auto rest = [&](const Sample& sample) {
            return start_of(sample, axis) - before * (sample.room[axis] - length_of(sample, axis));
        };
        if ((is_regular && !is_near(lead.share, before * (1 - length.share), 1e-5F)) ||
            (before == 0.5F && !can_centre) ||
            !always(draft, [&](const Sample& sample) { return is_near(rest(sample), rest(first)); })) {
            continue;
        }
        (before == 0 ? start : before == 1 ? end : style.offset[axis]) = tidy(before == 1 ? -rest(first) : rest(first));
        return true;
    }
    start = tidy(start_of(first, axis));
    return false;
}

/// Where a child's two edges are anchored, in millionths of its parent.
struct Span {
    static constexpr int whole = 1'000'000;
    int from = 0;
    int to = 0;
};

Span span_of(const Draft& draft, int axis) {
    const auto line = [](float share) {
        return static_cast<int>(std::lround(std::clamp(share, 0.0F, 1.0F) * Span::whole));
    };
    const float from = start_line(draft, axis).share;
    return {line(from), std::max(line(from), line(from + length_line(draft, axis).share))};
}

/// Gives the parent a track between each two anchors, and each child the tracks between its own.
bool place_on_lines(Drafts& drafts, uint32_t parent, std::span<const uint32_t> children) {
    std::vector<int> lines[2];
    for (const int axis : {0, 1}) {
        std::set<int> distinct{0};
        for (const uint32_t child : children) {
            const Span span = span_of(drafts[child], axis);
            distinct.insert({span.from, span.to});
        }
        lines[axis].assign(distinct.begin(), distinct.end());
        if (distinct.size() >= max_grid_lines) {
            return false;
        }
    }
    drafts[parent].style.layout = Arrangement::Grid;
    for (const int axis : {0, 1}) {
        std::string& tracks = axis == 0 ? drafts[parent].columns : drafts[parent].rows;
        for (size_t line = 1; line < lines[axis].size(); ++line) {
            tracks += fmt::format("{}% ", (lines[axis][line] - lines[axis][line - 1]) / 1e4);
        }
        tracks += '0'; // For what hangs from the last line.
        const auto number = [&](int line) { return std::ranges::lower_bound(lines[axis], line) - lines[axis].begin(); };
        for (const uint32_t child : children) {
            Style& style = drafts[child].style;
            const Sample& first = drafts[child].samples[0];
            const Span span = span_of(drafts[child], axis);
            const auto at = [&](int line) { return first.room[axis] * static_cast<float>(line) / Span::whole; };
            (axis == 0 ? style.column : style.row) = static_cast<uint16_t>(number(span.from) + 1);
            (axis == 0 ? style.margin.left : style.margin.top) = tidy(start_of(first, axis) - at(span.from));
            size_on(style, axis) =
                own_size(drafts[child], axis, drafts[child].fits_content[axis]).value_or(tidy(length_of(first, axis)));
            if (span.to != span.from) {
                (axis == 0 ? style.column_span : style.row_span) =
                    static_cast<uint16_t>(number(span.to) - number(span.from));
                (axis == 0 ? style.margin.right : style.margin.bottom) =
                    tidy(at(span.to) - start_of(first, axis) - length_of(first, axis));
                size_on(style, axis) = fill();
            }
        }
    }
    return true;
}

} // namespace

std::optional<Size> own_size(const Draft& draft, int axis, bool may_hug) {
    if (may_hug &&
        always(draft, [&](const Sample& sample) { return is_near(sample.hugged[axis], length_of(sample, axis)); })) {
        return hug();
    }
    const float first = length_of(draft.samples[0], axis);
    const bool is_fixed = always(draft, [&](const Sample& sample) { return is_near(length_of(sample, axis), first); });
    return is_fixed ? std::optional<Size>(tidy(std::max(first, 0.0F))) : std::nullopt;
}

void anchor_children(Drafts& drafts, uint32_t parent, std::span<const uint32_t> children, bool has_flow) {
    Style& around = drafts[parent].style;
    const Edges& padding = around.padding;
    const bool is_even[2] = {padding.left == padding.right, padding.top == padding.bottom};
    const int main_axis = !has_flow || around.layout == Arrangement::Grid ? -1
                          : around.layout == Arrangement::Row             ? 0
                                                                          : 1;
    std::vector<Style> styles;
    bool is_exact = true;
    for (const uint32_t child : children) {
        Style& style = styles.emplace_back(drafts[child].style);
        for (const int axis : {0, 1}) {
            const bool can_centre = is_even[axis] && (axis != main_axis || around.justify == Justify::Center);
            is_exact &= place_freely(drafts[child], axis, can_centre, style);
        }
    }
    if (children.empty() || (!is_exact && !has_flow && place_on_lines(drafts, parent, children))) {
        return;
    }
    around.layout = has_flow ? around.layout : Arrangement::Absolute;
    for (size_t index = 0; index < children.size(); ++index) {
        Style& style = drafts[children[index]].style = styles[index];
        const bool is_centred[2] = {std::isnan(style.left) && std::isnan(style.right),
                                    std::isnan(style.top) && std::isnan(style.bottom)};
        if (has_flow) {
            style.placement = Placement::Absolute;
            style.align_self = is_centred[0] || is_centred[1] ? Align::Center : Align::Auto;
        } else {
            around.align = is_centred[0] ? Align::Center : around.align;
            around.justify = is_centred[1] ? Justify::Center : around.justify;
        }
    }
}

bool size_root(Draft& root) {
    Style style = root.style;
    for (const int axis : {0, 1}) {
        const std::optional<Size> size = free_size(root, axis);
        if (!size && !follows(root, axis, {1, 0})) {
            return false;
        }
        size_on(style, axis) = size.value_or(fill());
    }
    root.style = style;
    return true;
}

} // namespace gesso::convert
