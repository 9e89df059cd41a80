#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "crowded-canvas",
    .summary = "A canvas with too many elements, or nested too deep",
    .finds = "A canvas that draws 250 Graphics or more at once, and a Graphic 20 or more levels below its canvas.",
    .why = "One change sorts and batches every Graphic of the canvas again. Masks, groups, layout and raycasts each "
           "walk up through all the parents of an element.",
    .marker = "`Canvas.BuildBatch`; `EventSystem.Update` for depth.",
    .before = "A whole menu of 600 Graphics under one Canvas.",
    .after = "A nested Canvas for each part that changes by itself, and no object that only holds another.",
};

constexpr int64_t least_graphics = 250;
constexpr uint32_t least_levels = 20;

Value line_of_canvas(const Inspection& in, uint32_t object) {
    const Component* canvas = in.roles.find(object, unity::ClassId::Canvas);
    return canvas != nullptr ? line_of_component(*canvas) : in.line_of(object);
}

void check_state(Inspection& in) {
    for (const auto& [canvas, count] : in.graphics_by_canvas()) {
        if (count >= least_graphics) {
            in.report(line_of_canvas(in, canvas), canvas, {.rebuilt = count},
                      fmt::format("`{}` batches {} Graphics as one canvas; give the parts that change a Canvas each",
                                  in.name(canvas), count));
        }
    }
}

void check_screen(Inspection& in) {
    struct Depth {
        uint32_t deepest = 0;
        int64_t excess = 0; ///< The steps beyond the limit, over all Graphics.
    };
    std::map<uint32_t, Depth> by_canvas;
    std::vector<uint32_t> levels(in.objects.size());
    for (uint32_t object = 0; object < in.objects.size(); ++object) {
        const uint32_t canvas = in.usage.canvas_of(object);
        levels[object] = canvas == object ? 0 : levels[in.objects[object].parent] + 1;
        if (levels[object] >= least_levels && in.was_ever_shown(object) && in.screen.has_graphic(object)) {
            Depth& depth = by_canvas.try_emplace(canvas, Depth{object}).first->second;
            depth.deepest = levels[object] > levels[depth.deepest] ? object : depth.deepest;
            depth.excess += levels[object] + 1 - least_levels;
        }
    }
    for (const auto& [canvas, depth] : by_canvas) {
        const Value line = line_of_canvas(in, canvas);
        if (line) {
            in.report(Site::of(line, "depth"), line, canvas, {.tests = depth.excess},
                      fmt::format("`{}` lies {} levels below `{}`; remove the objects that only hold others",
                                  in.name(depth.deepest), levels[depth.deepest], in.name(canvas)));
        }
    }
}

} // namespace

extern const Rule crowded_canvas{.page = page, .check_state = check_state, .check_screen = check_screen};

} // namespace gesso::audit
