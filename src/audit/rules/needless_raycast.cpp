#include "audit/rules/rule.hpp"
#include "unity/usage/raycasts.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "needless-raycast",
    .summary = "A raycast target that serves no handler and blocks nothing",
    .finds = "A Graphic with Raycast Target on and no widget, EventTrigger or script that may take pointer events at "
             "or above it, which overlaps no target that has one, or lies wholly on another target that blocks the "
             "same clicks. Backdrops are left alone, as is a prefab that any checked screen needs as it is.",
    .why = "A GraphicRaycaster tests the rectangle of every target of its canvas for each pointer, and a mouse is a "
           "pointer in every frame.",
    .marker = "`EventSystem.Update`.",
    .before = "A score label and its icon, with Raycast Target on as Unity makes them.",
    .after = "Raycast Target off on both.",
};

void check_state(Inspection& in) {
    using Need = unity::RaycastTarget::Need;
    const std::vector<unity::RaycastTarget> targets = unity::find_raycast_targets(in.screen, in.usage, in.shown);
    std::map<uint32_t, const unity::RaycastTarget*> needless;
    for (const unity::RaycastTarget& target : targets) {
        const uint32_t receiver = in.usage.receiver_of(target.object);
        if (target.need != Need::Needed && receiver == unity::no_object) {
            needless[target.object] = &target;
        } else if (in.is_fresh(target.object) || receiver == unity::no_object) {
            in.keep(target.graphic->fields["m_RaycastTarget"], target.object);
        }
    }
    const auto line_of = [&](uint32_t object) {
        return needless.contains(object) ? needless[object]->graphic->fields["m_RaycastTarget"] : Value();
    };
    for (const Instances& graphics : in.find(line_of)) {
        const unity::RaycastTarget& target = *needless[graphics.first()];
        in.report(
            graphics.line, target.object, {.tests = std::ssize(graphics.objects)},
            target.need == Need::Idle
                ? fmt::format("`{}` serves no handler and blocks nothing; turn Raycast Target off",
                              in.name(target.object))
                : fmt::format(
                      "`{}` lies on `{}`, which blocks the same clicks, and serves no handler; turn Raycast Target off",
                      in.name(target.object), in.name(target.cover)));
    }
}

} // namespace

extern const Rule needless_raycast{.page = page, .check_state = check_state};

} // namespace gesso::audit
