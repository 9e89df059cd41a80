#include "audit/rules/movers.hpp"
#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "dynamic-in-static",
    .summary = "Animated or scrolling elements in a large still canvas",
    .finds = "A scroll view, or an Animator with a looping clip that changes something, in a canvas where 40 or more "
             "other Graphics stay still and outnumber those that change. The price is the still Graphics.",
    .why = "Any change of position, colour or opacity makes Unity sort and batch the whole canvas again, in each frame "
           "that it lasts.",
    .marker = "`Canvas.BuildBatch`, and `Canvas.SortJob` and `Canvas.GeometryJob` on worker threads.",
    .before = "A spinner in the canvas of a shop with 200 Graphics.",
    .after = "The spinner has a nested Canvas: one more draw or two, and the shop is batched once.",
};

constexpr int64_t least_still = 40;

void check_state(Inspection& in) {
    const std::vector<Mover> movers = find_movers(in);
    if (movers.empty()) {
        return;
    }
    const std::map<uint32_t, int64_t> sizes = in.graphics_by_canvas();
    for (const Mover& mover : movers) {
        std::map<uint32_t, int64_t> changing;
        for (const uint32_t object : mover.graphics) {
            ++changing[in.usage.canvas_of(object)];
        }
        const uint32_t object = mover.component->object;
        const bool scrolls = mover.component->class_id == unity::ClassId::MonoBehaviour;
        for (const auto& [canvas, count] : changing) {
            if (const int64_t still = sizes.at(canvas) - count; still >= least_still && still > count) {
                in.report(
                    line_of_component(*mover.component), object, {.rebuilt = still},
                    fmt::format(
                        "`{}` {} {} of the {} Graphics in the canvas of `{}`; give what changes a Canvas of its own{}",
                        in.name(object), scrolls ? "scrolls" : "animates", count, count + still, in.name(canvas),
                        scrolls ? ", with a GraphicRaycaster" : ""));
            }
        }
    }
}

} // namespace

extern const Rule dynamic_in_static{.page = page, .check_state = check_state};

} // namespace gesso::audit
