#include "convert/draft.hpp"
#include "unity/import/layout_components.hpp"
#include "unity/import/roots.hpp"

namespace gesso::convert {
namespace {

using unity::no_object;
using unity::Script;

/// Objects that are switched off inside more than this many others are sampled together.
constexpr uint32_t max_passes = 16;

void read_wishes(const unity::Roles& roles, Draft& draft) {
    draft.ignores_layout = roles.components_of(draft.object).front().class_id != unity::ClassId::RectTransform;
    for (const unity::Component& component : roles.components_of(draft.object)) {
        const Script role = roles.of(component);
        if (role == Script::LayoutElement) {
            const ugui::LayoutElement element = unity::read_layout_element(component);
            draft.ignores_layout |= element.ignore_layout;
            draft.flexible = element.enabled ? element.flexible : draft.flexible;
        } else if (!component.enabled()) {
            continue;
        } else if (role == Script::ContentSizeFitter) {
            draft.fits_content[0] = component.fields["m_HorizontalFit"].to_bool();
            draft.fits_content[1] = component.fields["m_VerticalFit"].to_bool();
        } else if (role == Script::AspectRatioFitter) {
            draft.keeps_aspect = component.fields["m_AspectMode"].to_bool();
        } else if (role == Script::HorizontalLayoutGroup) {
            draft.group = unity::read_layout_group(component.fields, ugui::Arrangement::Horizontal);
        } else if (role == Script::VerticalLayoutGroup) {
            draft.group = unity::read_layout_group(component.fields, ugui::Arrangement::Vertical);
        } else if (role == Script::GridLayoutGroup) {
            draft.group = unity::read_layout_group(component.fields, ugui::Arrangement::Grid);
        }
    }
}

/// Draft 0 stands for the screen, and holds the roots. Objects that only hold roots are left out.
Drafts list_drafts(const unity::Screen& screen, std::vector<uint32_t>& passes) {
    const std::vector<unity::GameObject>& objects = screen.hierarchy().objects;
    Drafts drafts(1);
    passes = {0};
    std::vector<uint32_t> draft_of(objects.size());
    std::vector<uint32_t> switches_off(objects.size()); // At and above each object.
    for (uint32_t object = 0; object < objects.size(); ++object) {
        const uint32_t above = objects[object].parent;
        switches_off[object] = (above != no_object ? switches_off[above] : 0) + (screen.is_active(object) ? 0 : 1);
        if (!screen.is_chosen(object) || !screen.holds_ui(object) || screen.roots().above(object) == nullptr) {
            continue;
        }
        const uint32_t parent = above != no_object ? draft_of[above] : 0;
        draft_of[object] = static_cast<uint32_t>(drafts.size());
        drafts[parent].children.push_back(draft_of[object]);
        passes.push_back(std::min(switches_off[object], max_passes));
        Draft& draft = drafts.emplace_back(Draft{.object = object, .parent = parent});
        draft.is_off = parent == 0 ? switches_off[object] != 0 : !screen.is_active(object);
        read_wishes(screen.roles(), draft);
    }
    return drafts;
}

bool fills_screen(const unity::Screen& screen, uint32_t object) {
    const unity::Root& root = *screen.roots().above(object);
    return root.object == object && root.fills_screen();
}

Sample sample_of(const unity::Screen& screen, const Drafts& drafts, const Draft& draft, Vec2 viewport) {
    const NodeIndex node = unity::node_of(draft.object);
    const Tree& tree = screen.solver().tree();
    const NodeIndex above = tree.parent(node);
    const Vec2 room =
        screen.solver().is_shown(above) ? tree.rect(above).size() : drafts[draft.parent].samples.back().rect.size();
    Rect rect = tree.rect(node);
    if (!screen.is_shown(draft.object)) { // A bar that its scroll view hides.
        const ugui::Anchoring& anchoring = screen.anchoring(draft.object);
        const Vec2 size = anchoring.size_in(room);
        rect = {anchoring.corner_in(room, size).x, anchoring.corner_in(room, size).y, size.x, size.y};
    }
    if (draft.parent != 0) {
        // No size in a document is negative, so children are placed as in the empty parent that they will have.
        return {rect, {std::max(room.x, 0.0F), std::max(room.y, 0.0F)}};
    }
    if (fills_screen(screen, draft.object)) {
        rect.x = rect.y = 0;
    }
    return {rect, viewport};
}

} // namespace

Drafts sample_screens(std::span<unity::Screen* const> screens, std::span<const Vec2> viewports) {
    std::vector<uint32_t> passes;
    Drafts drafts = list_drafts(*screens.front(), passes);
    const uint32_t last_pass = std::ranges::max(passes);
    for (size_t trial = 0; trial < screens.size(); ++trial) {
        unity::Screen& screen = *screens[trial];
        drafts[0].samples.push_back({{0, 0, viewports[trial].x, viewports[trial].y}, viewports[trial], true});
        for (uint32_t pass = 0; pass <= last_pass; ++pass) {
            for (size_t index = 1; index < drafts.size(); ++index) {
                const Draft& draft = drafts[index];
                if (passes[index] == pass && draft.is_off) {
                    // Only a root can have holders above it that are off too.
                    for (uint32_t object = draft.object; object != no_object;
                         object = draft.parent == 0 ? screen.hierarchy().objects[object].parent : no_object) {
                        screen.set_active(object, true);
                    }
                }
            }
            screen.lay_out();
            for (size_t index = 1; index < drafts.size(); ++index) {
                if (Draft& draft = drafts[index]; passes[index] == pass) {
                    draft.samples.push_back(sample_of(screen, drafts, draft, viewports[trial]));
                    draft.samples.back().is_shown = pass == 0 && screen.is_shown(draft.object);
                    draft.anchoring = trial == 0 ? screen.anchoring(draft.object) : draft.anchoring;
                }
            }
        }
    }
    for (size_t index = 1; index < drafts.size(); ++index) {
        Draft& draft = drafts[index];
        if (fills_screen(*screens.front(), draft.object)) {
            draft.anchoring = {.anchor_min = {0, 0}, .anchor_max = {1, 1}};
        }
        draft.is_off |= !draft.samples[0].is_shown && drafts[draft.parent].samples[0].is_shown;
    }
    return drafts;
}

} // namespace gesso::convert
