#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "layout-cascade",
    .summary = "Nested layout groups and fitters",
    .finds = "The top of three or more layout groups nested directly in one another, where one change lays out 24 "
             "elements or more, or half as many for each level that has a ContentSizeFitter on the child of a group; "
             "and any nest five deep. The price is the elements that one change lays out.",
    .why = "A change of size or text climbs through every parent that has a layout group, and Unity then lays out all "
           "below the top one in four passes. A fitter inside a group makes it measure the same children again.",
    .marker = "`Layout`, within `Canvas.SendWillRenderCanvases`.",
    .before = "A column of rows of cells, all groups: a new price in one cell lays out the whole table.",
    .after = "Rows have a fixed size and place their cells by anchors, so a change stops at its row.",
};

constexpr uint32_t least_depth = 3;
constexpr uint32_t least_load = 24;
constexpr uint32_t depth_that_suffices = 5;

/// What a rebuild that starts at an object visits.
struct Cascade {
    uint32_t elements = 1;
    uint32_t depth = 0;   ///< In groups.
    uint32_t fitters = 0; ///< The most on one way down.
    uint32_t deepest = 0;
};

void check_state(Inspection& in) {
    std::map<uint32_t, Cascade> groups;
    for (const uint32_t object : in.shown) {
        if (in.layout_group_of(object) != nullptr) {
            groups[object] = {.depth = 1, .deepest = object};
        }
    }
    for (auto object = in.shown.rbegin(); object != in.shown.rend(); ++object) {
        const auto parent = groups.find(in.objects[*object].parent);
        if (parent == groups.end()) {
            continue;
        }
        const auto own = groups.find(*object);
        const Cascade below = own != groups.end() ? own->second : Cascade{};
        Cascade& above = parent->second;
        above.elements += below.elements;
        above.fitters = std::max(
            above.fitters, below.fitters + (in.roles.find(*object, Script::ContentSizeFitter) != nullptr ? 1 : 0));
        if (below.depth + 1 >= above.depth && below.depth != 0) {
            above.depth = below.depth + 1;
            above.deepest = below.deepest;
        }
    }
    for (const auto& [top, cascade] : groups) {
        if (in.is_fresh(top) && !groups.contains(in.objects[top].parent) && cascade.depth >= least_depth &&
            ((uint64_t{cascade.elements} << std::min(cascade.fitters, depth_that_suffices)) >= least_load ||
             cascade.depth >= depth_that_suffices)) {
            in.report(line_of_component(*in.layout_group_of(top)), top, {.rebuilt = cascade.elements},
                      fmt::format("layout groups nest {} deep from `{}` to `{}`, so any change below lays out all of "
                                  "it; place the inner levels by anchors",
                                  cascade.depth, in.name(top), in.name(cascade.deepest)));
        }
    }
}

} // namespace

extern const Rule layout_cascade{.page = page, .check_state = check_state};

} // namespace gesso::audit
