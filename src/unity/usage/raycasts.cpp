#include "unity/usage/raycasts.hpp"

#include "unity/import/pointer.hpp"
#include "unity/import/roots.hpp"
#include "unity/usage/faults.hpp"

namespace gesso::unity {
namespace {

using Need = RaycastTarget::Need;

/// Comparisons for one screen. A target that would take more counts as needed.
constexpr size_t max_comparisons = 20'000'000;
/// A target that takes this much of the screen is there to keep clicks from what lies behind.
constexpr float least_backdrop_share = 0.2F;

bool holds(const Bounds& outer, const Bounds& inner) {
    constexpr Vec2 rounding{0.01F, 0.01F};
    const Bounds grown{outer.min - rounding, outer.max + rounding};
    return grown.united(inner) == grown;
}

/// A prefab with no Canvas is taken to go under one that has a raycaster.
bool is_tested(const Screen& screen, const Usage& usage, uint32_t object) {
    const uint32_t canvas = usage.canvas_of(object);
    const Roles& roles = screen.roles();
    const auto is_raycaster = [&](const Component& component) {
        return component.enabled() &&
               (roles.of(component) == Script::GraphicRaycaster || component.fields["m_IgnoreReversedGraphics"]);
    };
    return screen.roots().above(object) != nullptr && (roles.find(canvas, ClassId::Canvas) == nullptr ||
                                                       std::ranges::any_of(roles.components_of(canvas), is_raycaster));
}

class Judge {
public:
    Judge(Screen& screen, const Usage& usage, std::span<RaycastTarget> targets)
        : screen_(screen), usage_(usage), objects_(screen.hierarchy().objects), targets_(targets) {
        for (const RaycastTarget& target : targets) {
            if (usage.receiver_of(target.object) != no_object) {
                served_.push_back(&target);
            }
        }
    }

    void judge(RaycastTarget& target) {
        const uint32_t object = target.object;
        if (!target.box.has_area() || usage_.has(object, Usage::Handler | Usage::MayHandle) ||
            !target.graphic->fields["m_RaycastTarget"] || may_be_given_a_handler(target)) {
            return;
        }
        if (target.cover = find_cover(target); target.cover != no_object) {
            target.need = Need::Covered;
        } else if (usage_.receiver_of(object) == no_object && !usage_.has(object, Usage::Referenced) &&
                   !may_block(target)) {
            target.need = Need::Idle;
        }
    }

private:
    /// The root of a prefab goes under objects that are not here. A clear target is there for input alone, so a script
    /// that holds it or its parents is taken to listen to it.
    bool may_be_given_a_handler(const RaycastTarget& target) const {
        return objects_[target.object].parent == no_object ||
               (target.graphic->fields["m_Color"]["a"].to_float(1) == 0 &&
                usage_.has_at_or_above(target.object, Usage::Referenced));
    }

    /// Looks down through what lies beneath, until something would take the events elsewhere.
    uint32_t find_cover(const RaycastTarget& target) {
        for (size_t index = &target - targets_.data(); index-- > 0 && comparisons_ <= max_comparisons; ++comparisons_) {
            const RaycastTarget* lower = &targets_[index];
            if (!lower->box.overlaps(target.box)) {
                continue;
            }
            if (usage_.receiver_of(lower->object) != usage_.receiver_of(target.object)) {
                break;
            }
            if (lower->need != Need::Idle && holds(lower->box, target.box) &&
                stays_under(lower->object, target.object)) {
                return lower->need == Need::Covered ? lower->cover : lower->object;
            }
        }
        return no_object;
    }

    /// Whether `lower` is there whenever `upper` is, and neither moves without the other.
    bool stays_under(uint32_t lower, uint32_t upper) const {
        const bool is_ancestor = upper < objects_[lower].subtree_end;
        const uint32_t top = is_ancestor ? lower : objects_[lower].parent;
        constexpr unsigned may_go = Usage::Scripted | Usage::Referenced | Usage::Animated | Usage::Moved;
        return top != no_object && upper < objects_[top].subtree_end &&
               usage_.canvas_of(lower) == usage_.canvas_of(upper) && !usage_.has_between(upper, top, Usage::Moved) &&
               (is_ancestor || (objects_[lower].active && !usage_.has(lower, may_go))) && is_upright(screen_, lower);
    }

    bool may_block(const RaycastTarget& target) {
        const Bounds& whole = screen_.canvas().settings().screen;
        const Vec2 size = target.box.intersected(whole).size();
        if (objects_[target.object].subtree_end > target.object + 1 ||
            (size.x > 0 && size.x * size.y >= least_backdrop_share * whole.max.x * whole.max.y)) {
            return true;
        }
        // Beneath it, a handler is blocked. Above it, the target is that handler's window.
        comparisons_ += served_.size();
        return (comparisons_ > max_comparisons && !served_.empty()) ||
               std::ranges::any_of(served_,
                                   [&](const RaycastTarget* other) { return other->box.overlaps(target.box); });
    }

    Screen& screen_;
    const Usage& usage_;
    const std::vector<GameObject>& objects_;
    std::span<RaycastTarget> targets_;
    std::vector<const RaycastTarget*> served_;
    size_t comparisons_ = 0;
};

} // namespace

std::vector<RaycastTarget> find_raycast_targets(Screen& screen, const Usage& usage, std::span<const uint32_t> objects) {
    std::vector<RaycastTarget> targets;
    for (const uint32_t object : objects) {
        const std::optional<HitArea> hit = read_hit_area(screen.roles(), object);
        if (hit && is_tested(screen, usage, object)) {
            const Edges& padding = hit->padding;
            const Vec2 size = screen.solver().tree().rect(node_of(object)).size();
            const Bounds area{{padding.left, padding.top}, size - Vec2{padding.right, padding.bottom}};
            targets.push_back({object, any_graphic_of(screen.roles(), object), screen.to_pixels(object).apply(area)});
        }
    }
    Judge judge(screen, usage, targets);
    for (RaycastTarget& target : targets) {
        judge.judge(target);
    }
    return targets;
}

} // namespace gesso::unity
