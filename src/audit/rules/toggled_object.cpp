#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "toggled-object",
    .summary = "A heavy subtree switched with SetActive",
    .finds = "An object with 25 or more Graphics showing, which an event's SetActive call or a clip switches. Calls in "
             "scripts are not seen.",
    .why = "Switching an object on runs OnEnable on every component below it and builds every layout, mesh and "
           "material again. A disabled Canvas keeps them all.",
    .marker = "`GameObject.Activate`, then `Layout` and `Render` within `Canvas.SendWillRenderCanvases`.",
    .before = "A tab's button calls SetActive on a page of 120 Graphics.",
    .after = "The page has a Canvas and a GraphicRaycaster, and the button sets `Canvas.enabled`.",
};

constexpr size_t least_graphics = 25;

void check_state(Inspection& in) {
    std::map<uint32_t, std::string> switchers;
    const auto is_heavy = [&](uint32_t object) {
        return in.is_fresh(object) && in.drawn_within(object).size() >= least_graphics;
    };
    for (const Usage::Switch& call : in.usage.switches()) {
        if (is_heavy(call.object)) {
            switchers.try_emplace(call.object, fmt::format("an event of `{}`", in.name(call.caller->object)));
        }
    }
    for (const unity::Motion& motion : in.usage.motions()) {
        if (motion.curve->property == unity::Curve::Property::Active && is_heavy(motion.object)) {
            switchers.try_emplace(motion.object, fmt::format("clip `{}`", motion.clip->name));
        }
    }
    for (const auto& [object, switcher] : switchers) {
        const std::span<const uint32_t> drawn = in.drawn_within(object);
        in.report(in.line_of(object), object, {.vertices = in.vertices_of(drawn), .rebuilt = std::ssize(drawn)},
                  fmt::format("{} switches `{}`, which rebuilds all of it; switch a Canvas on it instead", switcher,
                              in.name(object)));
    }
}

} // namespace

extern const Rule toggled_object{.page = page, .check_state = check_state};

} // namespace gesso::audit
