#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "many-clips",
    .summary = "RectMask2Ds that cost culling each frame",
    .finds = "Eight or more RectMask2Ds shown together, not counting the viewports of scroll views and input fields. "
             "It is reported at the prefab that most of them come from.",
    .why = "Every frame, changed or not, each RectMask2D works out its rectangle and tests each Graphic below it. "
           "Content under different rectangles never shares a draw.",
    .marker =
        "`ClipperRegistry.Cull`, within `Canvas.SendWillRenderCanvases`; Different Rect Clipping in the UI module.",
    .before = "Each of 20 rows clips its own label: 20 draws of text.",
    .after = "The labels truncate themselves, and only the viewport clips: 1 draw.",
};

constexpr size_t least_clips = 8;

void check_state(Inspection& in) {
    const std::vector<Instances> clips = in.find([&](uint32_t object) {
        const Component* clip =
            in.usage.has(object, Usage::Viewport) ? nullptr : in.roles.find(object, Script::RectMask2D);
        return clip != nullptr ? line_of_component(*clip) : Value();
    });
    const auto count_of = [](const Instances& instances) { return instances.objects.size(); };
    const auto report = [&](const Instances& at, std::span<const uint32_t> objects) {
        Price price = in.try_edit(objects, [](canvas::Canvas& canvas, NodeIndex node) {
            canvas::Group group = canvas.group(node);
            group.clip.reset();
            canvas.set_group(node, group);
        });
        price = {.draws = std::max<int64_t>(price.draws, 0)};
        for (const uint32_t object : objects) {
            price.tests += 1 + std::ssize(in.drawn_within(object));
        }
        in.report(
            at.line, at.first(), price,
            fmt::format(
                "the RectMask2D on `{}` is one of {} shown together; clip once above them, or make the content fit",
                in.name(at.first()), objects.size()));
    };
    std::vector<Instances> rare;
    std::vector<uint32_t> rest;
    for (const Instances& instances : clips) {
        if (count_of(instances) >= least_clips) {
            report(instances, instances.objects);
        } else {
            rare.push_back(instances);
            rest.insert(rest.end(), instances.objects.begin(), instances.objects.end());
        }
    }
    if (rest.size() >= least_clips) {
        report(*std::ranges::max_element(rare, {}, count_of), rest);
    }
}

} // namespace

extern const Rule many_clips{.page = page, .check_state = check_state};

} // namespace gesso::audit
