#include "audit/rules/movers.hpp"

namespace gesso::audit {
namespace {

using Property = unity::Curve::Property;

bool is_lasting(const Inspection& in, const unity::Motion& motion) {
    return motion.curve->changes && motion.clip->loops && in.is_fresh(motion.animator->object) &&
           motion.animator->enabled();
}

/// A dropdown shows a copy of its list, in a canvas of its own.
bool is_dropdown_list(const Inspection& in, uint32_t object) {
    const uint32_t parent = in.objects[object].parent;
    return parent != unity::no_object && in.roles.find_any(parent, {Script::Dropdown, Script::TmpDropdown}) != nullptr;
}

void add_animators(const Inspection& in, std::vector<Mover>& movers) {
    struct Targets {
        std::set<uint32_t> subtrees;
        std::set<uint32_t> graphics;
        bool moves = false;
    };
    std::map<const Component*, Targets> by_animator;
    for (const unity::Motion& motion : in.usage.motions()) {
        if (is_lasting(in, motion)) {
            const Property property = motion.curve->property;
            Targets& targets = by_animator[motion.animator];
            targets.moves |= property == Property::Place;
            if (property != Property::Color && property != Property::Other) {
                targets.subtrees.insert(motion.object);
            } else if (in.mesh_of(motion.object)) {
                targets.graphics.insert(motion.object);
            }
        }
    }
    for (auto& [animator, targets] : by_animator) {
        for (const uint32_t top : targets.subtrees) {
            const std::span<const uint32_t> drawn = in.drawn_within(top);
            targets.graphics.insert(drawn.begin(), drawn.end());
        }
        movers.push_back({animator, {targets.graphics.begin(), targets.graphics.end()}, targets.moves});
    }
}

} // namespace

std::vector<Mover> find_movers(const Inspection& in) {
    std::vector<Mover> movers;
    for (const uint32_t object : in.fresh) {
        const Component* scroll = in.roles.find(object, Script::ScrollRect);
        const uint32_t content = scroll != nullptr ? in.named_by(*scroll, "m_Content") : unity::no_object;
        if (content != unity::no_object && !is_dropdown_list(in, object) &&
            (scroll->fields["m_Horizontal"].to_bool(true) || scroll->fields["m_Vertical"].to_bool(true))) {
            const std::span<const uint32_t> drawn = in.drawn_within(content);
            movers.push_back({scroll, {drawn.begin(), drawn.end()}, true});
        }
    }
    add_animators(in, movers);
    return movers;
}

} // namespace gesso::audit
