#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "off-plane",
    .summary = "A z offset or tilt that breaks batches",
    .finds = "A RectTransform with a z other than 0, or a turn about x or y, where flattening it saves a draw. "
             "World-space canvases and animated objects are left alone. Accounts of Unity's batcher differ here, so "
             "confirm the price in the Frame Debugger.",
    .why = "Unity batches only what lies in the plane of the canvas. An element outside it, and each of its children, "
           "parts all that is drawn before it from all that is drawn after.",
    .marker = "Not Coplanar With Canvas in the Batch Breaking Reason column of the UI module.",
    .before = "An icon dragged in the 3D view, with Pos Z at -12.",
    .after = "Pos Z 0.",
};

void flatten(canvas::Canvas& canvas, NodeIndex node) {
    canvas::Group group = canvas.group(node);
    group.tilt = unity::flattened(group.tilt);
    canvas.set_group(node, group);
}

std::string describe(const Inspection& in, const Instances& strays) {
    const float z = in.screen.canvas().group(node_of(strays.first())).tilt.z;
    return strays.line.key() == "z"
               ? fmt::format("`{}` lies off its canvas's plane, at z = {:.4g}; set Pos Z to 0", in.name(strays.first()),
                             z)
               : fmt::format("`{}` is tilted out of its canvas's plane; set its rotation about x and y to 0",
                             in.name(strays.first()));
}

void check_state(Inspection& in) {
    const std::vector<Instances> found = in.find([&](uint32_t object) {
        return in.drawn_within(object).empty() ? Value() : unity::find_stray_depth(in.screen, in.usage, object);
    });
    std::vector<uint32_t> all;
    bool is_reported = false;
    for (const Instances& strays : found) {
        all.insert(all.end(), strays.objects.begin(), strays.objects.end());
        if (const int64_t saved = in.try_edit(strays.objects, flatten).draws; saved > 0) {
            in.report(strays.line, strays.first(), {.draws = saved}, describe(in, strays));
            is_reported = true;
        }
    }
    // Neighbours off the plane can each keep the break that the other makes.
    if (!is_reported && found.size() > 1) {
        in.report(found.front().line, all.front(), {.draws = in.try_edit(all, flatten).draws},
                  fmt::format("{}, and flatten the {} others with it", describe(in, found.front()), all.size() - 1));
    }
}

} // namespace

extern const Rule off_plane{.page = page, .check_state = check_state};

} // namespace gesso::audit
