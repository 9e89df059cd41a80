// Layout groups as rows, columns and grids. The two models differ in their corners, so each way to state a group is
// tried on Gesso's own solver, the most telling first, and the first that gives uGUI's rectangles is kept.
#include "convert/draft.hpp"
#include "gesso/layout.hpp"

#include <fmt/core.h>

#include <set>

namespace gesso::convert {
namespace {

/// Stands for content whose size is not known, so that nothing which depends on it comes out right by chance.
constexpr float unknown_content = 54321;

struct Candidate {
    Style style;
    std::string columns;
    std::string rows;
    std::vector<Style> children;
};

Align align_of(float alignment) {
    return alignment == 0 ? Align::Auto : alignment == 1 ? Align::End : Align::Center;
}
Justify justify_of(float alignment) {
    return alignment == 0 ? Justify::Start : alignment == 1 ? Justify::End : Justify::Center;
}

class Group {
public:
    Group(Drafts& drafts, uint32_t parent, std::vector<uint32_t> members)
        : drafts_(drafts), parent_(drafts[parent]), group_(*parent_.group), members_(std::move(members)) {}

    bool arrange() {
        std::vector<Candidate> candidates = is_grid() ? grids() : lines();
        for (const bool may_nudge : {false, true}) {
            for (Candidate& candidate : candidates) {
                if (holds(candidate, may_nudge)) {
                    adopt(candidate);
                    return true;
                }
            }
        }
        return false;
    }

    /// A switched-off child has no place in the samples of the others, so it gets what it asks for, untried.
    Style style_for(const Draft& child, bool as_asked) const {
        Style style = child.style;
        for (const int axis : {0, 1}) {
            const bool is_controlled = !is_grid() && group_.controls_size[axis];
            const float weight = std::max(child.flexible[axis], group_.expands[axis] ? 1.0F : 0.0F);
            const std::optional<Size> own = own_size(child, axis, is_controlled || child.fits_content[axis]);
            const bool fills = !own || (as_asked && is_controlled && weight > 0 && !child.fits_content[axis]);
            size_on(style, axis) = fills ? fill(axis == main_axis() && weight > 0 ? weight : 1) : *own;
        }
        return style;
    }

private:
    bool is_grid() const { return group_.arrangement == ugui::Arrangement::Grid; }
    int main_axis() const { return group_.arrangement == ugui::Arrangement::Vertical ? 1 : 0; }

    Candidate plain(bool as_asked) const {
        Candidate candidate{parent_.style};
        const auto kept = [](float length) { return std::max(length, 0.0F); };
        const Edges& padding = group_.padding;
        candidate.style.padding = {kept(padding.top), kept(padding.right), kept(padding.bottom), kept(padding.left)};
        candidate.style.gap = {kept(group_.spacing.x), kept(group_.spacing.y)};
        for (const uint32_t member : members_) {
            Style& style = candidate.children.emplace_back(style_for(drafts_[member], as_asked));
            if (!is_grid()) {
                // A margin may be negative, and padding and gaps may not.
                const float overlap = std::min(group_.spacing.x, 0.0F);
                const bool leads = member == (group_.reverse ? members_.back() : members_.front());
                const bool trails = member == (group_.reverse ? members_.front() : members_.back());
                const auto before = [&](float edge, int axis) {
                    return axis != main_axis() || leads ? edge - kept(edge) : overlap;
                };
                const auto after = [&](float edge, int axis) {
                    return axis != main_axis() || trails ? edge - kept(edge) : 0;
                };
                style.margin = {before(padding.top, 1), after(padding.right, 0), after(padding.bottom, 1),
                                before(padding.left, 0)};
            }
        }
        return candidate;
    }

    std::vector<Candidate> lines() const {
        const int axis = main_axis();
        // uGUI's reverse changes the order and not the side from which it is aligned; Gesso's mirrors both.
        const auto mirrored = [&](float alignment) { return justify_of(group_.reverse ? 1 - alignment : alignment); };
        std::vector<Candidate> candidates;
        for (const bool as_asked : {true, false}) {
            for (const Justify justify : {mirrored(group_.alignment[axis]), Justify::Around, mirrored(0)}) {
                for (const Align align : {align_of(group_.alignment[1 - axis]), Align::Auto}) {
                    Style& style = candidates.emplace_back(plain(as_asked)).style;
                    style.layout = axis == 0 ? Arrangement::Row : Arrangement::Column;
                    style.reverse = group_.reverse;
                    style.justify = justify;
                    style.align = align;
                }
            }
        }
        return candidates;
    }

    std::vector<Candidate> grids() const {
        const int axis = group_.fills_columns_first ? 1 : 0;
        std::set<long> tracks;
        for (const uint32_t member : members_) {
            tracks.insert(std::lround(drafts_[member].samples[0].rect.position()[axis]));
        }
        const bool is_fixed = group_.constraint != ugui::GridConstraint::Flexible;
        const std::string counts[] = {is_fixed ? std::to_string(group_.constraint_count) : "auto-fit",
                                      std::to_string(std::max<size_t>(tracks.size(), 1))};
        std::vector<Candidate> candidates;
        for (const std::string& count : counts) {
            Candidate candidate = plain(false);
            candidate.style.layout = Arrangement::Grid;
            candidate.style.flow = axis == 0 ? GridFlow::Row : GridFlow::Column;
            candidate.style.justify = justify_of(group_.alignment.x);
            const std::string list = fmt::format("repeat({}, {})", count, tidy(group_.cell_size[axis]));
            (axis == 0 ? candidate.columns : candidate.rows) = list;
            if (track_list_error(list).empty()) {
                candidates.push_back(std::move(candidate));
            }
        }
        return candidates;
    }

    /// Lays the candidate out alone, and returns the children's rectangles and then its own.
    std::vector<Rect> solve(const Candidate& candidate, size_t trial, Size width, Size height) const {
        Layout layout;
        Style style = candidate.style;
        style.width = width;
        style.height = height;
        layout.set_style(layout.root(), style);
        layout.set_columns(layout.root(), candidate.columns);
        layout.set_rows(layout.root(), candidate.rows);
        std::vector<NodeId> nodes;
        for (size_t index = 0; index < members_.size(); ++index) {
            const Style& child = candidate.children[index];
            const Vec2 hugged = drafts_[members_[index]].samples[trial].hugged;
            const auto known = [](float length) { return std::isnan(length) ? unknown_content : length; };
            nodes.push_back(layout.add(layout.root(), {.width = child.width,
                                                       .height = child.height,
                                                       .content = {known(hugged.x), known(hugged.y)},
                                                       .margin = child.margin}));
        }
        nodes.push_back(layout.root());
        layout.solve();
        std::vector<Rect> rects(nodes.size());
        std::ranges::transform(nodes, rects.begin(), [&](NodeId node) { return layout.rect(node); });
        return rects;
    }

    /// A nudge is an offset that puts a child right at every size.
    bool holds(Candidate& candidate, bool may_nudge) const {
        for (size_t trial = 0; trial < parent_.samples.size(); ++trial) {
            const Rect& own = parent_.samples[trial].rect;
            const std::vector<Rect> rects = solve(candidate, trial, own.width, own.height);
            if (rects.back().width > own.width + 0.02F || rects.back().height > own.height + 0.02F) {
                return false; // Padding has pushed it open.
            }
            for (size_t index = 0; index < members_.size(); ++index) {
                const Rect& wanted = drafts_[members_[index]].samples[trial].rect;
                const Vec2 miss = wanted.position() - rects[index].position();
                Vec2& offset = candidate.children[index].offset;
                for (const int axis : {0, 1}) {
                    if (trial == 0) {
                        offset[axis] = may_nudge && !is_near(miss[axis], 0) ? tidy(miss[axis]) : 0;
                    }
                    if (!is_near(wanted.position()[axis], rects[index].position()[axis] + offset[axis], 0.05F) ||
                        !is_near(wanted.size()[axis], rects[index].size()[axis], 0.05F)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    void adopt(const Candidate& candidate) {
        for (size_t trial = 0; trial < parent_.samples.size(); ++trial) {
            Sample& sample = parent_.samples[trial];
            if (!members_.empty() || !std::isnan(sample.hugged.x)) { // An empty group may still hold text.
                const Vec2 content = members_.empty() ? sample.hugged : Vec2{};
                sample.hugged = content + Vec2{solve(candidate, trial, hug(), hug()).back().width,
                                               solve(candidate, trial, sample.rect.width, hug()).back().height};
            }
        }
        parent_.style = candidate.style;
        parent_.columns = candidate.columns;
        parent_.rows = candidate.rows;
        for (size_t index = 0; index < members_.size(); ++index) {
            drafts_[members_[index]].style = candidate.children[index];
        }
    }

    Drafts& drafts_;
    Draft& parent_;
    const ugui::LayoutGroup& group_;
    std::vector<uint32_t> members_;
};

} // namespace

std::optional<std::vector<uint32_t>> arrange_group(Drafts& drafts, uint32_t parent) {
    std::vector<uint32_t> members;
    std::vector<uint32_t> waiting;
    std::vector<uint32_t> others;
    for (const uint32_t child : drafts[parent].children) {
        (drafts[child].ignores_layout ? others : drafts[child].is_off ? waiting : members).push_back(child);
    }
    Group group(drafts, parent, std::move(members));
    if (!group.arrange()) {
        return std::nullopt;
    }
    for (const uint32_t child : waiting) {
        drafts[child].style = group.style_for(drafts[child], true);
    }
    return others;
}

} // namespace gesso::convert
