#include "unity/import/layout_components.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/nodes.hpp"

namespace gesso::unity {

namespace {

NodeIndex referenced_node(const Hierarchy& hierarchy, const Component& owner, std::string_view key) {
    const uint32_t object = hierarchy.resolve(owner, owner.fields[key]).object;
    return object == no_object ? no_node : node_of(object);
}

Vec2 width_and_height(const Value& fields, std::string_view width, std::string_view height) {
    return {number(fields[width], -1), number(fields[height], -1)};
}

ugui::Scrollbar read_scrollbar(const Hierarchy& hierarchy, const Component& component) {
    const Value& fields = component.fields;
    return {.handle = referenced_node(hierarchy, component, "m_HandleRect"),
            .direction = choice(fields["m_Direction"], ugui::Direction::TopToBottom),
            .value = number(fields["m_Value"]),
            .size = number(fields["m_Size"], 0.2F),
            .steps = fields["m_NumberOfSteps"].to_int()};
}

ugui::ScrollRect read_scroll_rect(const Hierarchy& hierarchy, const Component& component) {
    const Value& fields = component.fields;
    const auto read_axis = [&](const std::string& prefix) {
        return ugui::ScrollRect::Axis{.scrolls = fields[prefix].to_bool(true),
                                      .bar = referenced_node(hierarchy, component, prefix + "Scrollbar"),
                                      .visibility = choice(fields[prefix + "ScrollbarVisibility"],
                                                           ugui::BarVisibility::AutoHideAndExpandViewport),
                                      .bar_spacing = number(fields[prefix + "ScrollbarSpacing"])};
    };
    return {.content = referenced_node(hierarchy, component, "m_Content"),
            .viewport = referenced_node(hierarchy, component, "m_Viewport"),
            .restricted = fields["m_MovementType"].to_bool(true),
            .axes = {read_axis("m_Horizontal"), read_axis("m_Vertical")}};
}

} // namespace

ugui::LayoutElement read_layout_element(const Component& component) {
    const Value& fields = component.fields;
    return {.min = width_and_height(fields, "m_MinWidth", "m_MinHeight"),
            .preferred = width_and_height(fields, "m_PreferredWidth", "m_PreferredHeight"),
            .flexible = width_and_height(fields, "m_FlexibleWidth", "m_FlexibleHeight"),
            .priority = fields["m_LayoutPriority"].to_int(1),
            .ignore_layout = fields["m_IgnoreLayout"].to_bool(),
            .enabled = component.enabled()};
}

ugui::LayoutGroup read_layout_group(const Value& fields, ugui::Arrangement arrangement) {
    const Value padding = fields["m_Padding"];
    const int alignment = std::clamp(fields["m_ChildAlignment"].to_int(), 0, 8);
    constexpr float fractions[] = {0, 0.5F, 1};
    ugui::LayoutGroup group{.arrangement = arrangement,
                            .padding = {number(padding["m_Top"]), number(padding["m_Right"]),
                                        number(padding["m_Bottom"]), number(padding["m_Left"])},
                            .alignment = {fractions[alignment % 3], fractions[alignment / 3]}};
    if (arrangement == ugui::Arrangement::Grid) {
        const int corner = fields["m_StartCorner"].to_int();
        group.spacing = pair(fields["m_Spacing"]);
        group.cell_size = pair(fields["m_CellSize"], group.cell_size);
        group.starts_at_far_side[0] = corner % 2 == 1;
        group.starts_at_far_side[1] = corner / 2 == 1;
        group.fills_columns_first = fields["m_StartAxis"].to_bool();
        group.constraint = choice(fields["m_Constraint"], ugui::GridConstraint::FixedRows);
        group.constraint_count = fields["m_ConstraintCount"].to_int(2);
        return group;
    }
    const float spacing = number(fields["m_Spacing"]);
    group.spacing = {spacing, spacing};
    // Groups saved before Unity 5.5 lack these two, and always controlled their children's sizes.
    group.controls_size[0] = fields["m_ChildControlWidth"].to_bool(true);
    group.controls_size[1] = fields["m_ChildControlHeight"].to_bool(true);
    group.expands[0] = fields["m_ChildForceExpandWidth"].to_bool(true);
    group.expands[1] = fields["m_ChildForceExpandHeight"].to_bool(true);
    group.uses_scale[0] = fields["m_ChildScaleWidth"].to_bool();
    group.uses_scale[1] = fields["m_ChildScaleHeight"].to_bool();
    group.reverse = fields["m_ReverseArrangement"].to_bool();
    return group;
}

ugui::Anchoring read_anchoring(const Value& rect_transform) {
    const ugui::Anchoring defaults;
    return {.anchor_min = pair(rect_transform["m_AnchorMin"], defaults.anchor_min),
            .anchor_max = pair(rect_transform["m_AnchorMax"], defaults.anchor_max),
            .position = pair(rect_transform["m_AnchoredPosition"]),
            .size_delta = pair(rect_transform["m_SizeDelta"]),
            .pivot = pair(rect_transform["m_Pivot"], defaults.pivot)};
}

ugui::CanvasScaler read_scaler(const Value& fields) {
    return {.mode = choice(fields["m_UiScaleMode"], ugui::ScaleMode::ConstantPhysicalSize),
            .reference_pixels_per_unit = number(fields["m_ReferencePixelsPerUnit"], 100),
            .scale_factor = number(fields["m_ScaleFactor"], 1),
            .reference_resolution = pair(fields["m_ReferenceResolution"], {800, 600}),
            .match = choice(fields["m_ScreenMatchMode"], ugui::ScreenMatch::Shrink),
            .match_height = number(fields["m_MatchWidthOrHeight"]),
            .unit = choice(fields["m_PhysicalUnit"], ugui::PhysicalUnit::Picas, ugui::PhysicalUnit::Points),
            .fallback_dpi = number(fields["m_FallbackScreenDPI"], 96),
            .sprite_dpi = number(fields["m_DefaultSpriteDPI"], 96),
            .dynamic_pixels_per_unit = number(fields["m_DynamicPixelsPerUnit"], 1)};
}

ugui::Slider read_slider(const Roles& roles, const Component& component) {
    constexpr int filled_image = 3;
    const Hierarchy& hierarchy = roles.hierarchy();
    const Value& fields = component.fields;
    const NodeIndex fill = referenced_node(hierarchy, component, "m_FillRect");
    const Component* image = fill != no_node ? roles.find(object_of(fill), Script::Image) : nullptr;
    return {.fill = fill,
            .handle = referenced_node(hierarchy, component, "m_HandleRect"),
            .direction = choice(fields["m_Direction"], ugui::Direction::TopToBottom),
            .min = number(fields["m_MinValue"]),
            .max = number(fields["m_MaxValue"], 1),
            .value = number(fields["m_Value"]),
            .whole_numbers = fields["m_WholeNumbers"].to_bool(),
            .fills_by_amount = image != nullptr && image->fields["m_Type"].to_int() == filled_image};
}

void add_to_layout(const Roles& roles, const Component& component, ugui::Solver& solver) {
    const Hierarchy& hierarchy = roles.hierarchy();
    const Script script = roles.of(component);
    const NodeIndex node = node_of(component.object);
    const Value& fields = component.fields;
    if (script != Script::LayoutElement && !component.enabled()) {
        return;
    }
    switch (script) {
    case Script::LayoutElement:
        return solver.add_element(node, read_layout_element(component));
    case Script::HorizontalLayoutGroup:
        return solver.set_group(node, read_layout_group(fields, ugui::Arrangement::Horizontal));
    case Script::VerticalLayoutGroup:
        return solver.set_group(node, read_layout_group(fields, ugui::Arrangement::Vertical));
    case Script::GridLayoutGroup:
        return solver.set_group(node, read_layout_group(fields, ugui::Arrangement::Grid));
    case Script::ContentSizeFitter:
        return solver.set_fitter(node, choice(fields["m_HorizontalFit"], ugui::Fit::Preferred),
                                 choice(fields["m_VerticalFit"], ugui::Fit::Preferred));
    case Script::AspectRatioFitter:
        return solver.set_aspect(node, choice(fields["m_AspectMode"], ugui::AspectMode::EnvelopeParent),
                                 number(fields["m_AspectRatio"], 1));
    case Script::Slider:
        return solver.set_slider(node, read_slider(roles, component));
    case Script::Scrollbar:
        return solver.set_scrollbar(node, read_scrollbar(hierarchy, component));
    case Script::ScrollRect:
        return solver.set_scroll_rect(node, read_scroll_rect(hierarchy, component));
    case Script::Image:
    case Script::Text:
    case Script::TextMeshProUGUI:
        return solver.set_content(node, roles.input_field_of(component.object) != nullptr ? 1 : 0);
    case Script::InputField:
    case Script::TmpInputField:
        return solver.set_content(node, 1);
    default:
        return;
    }
}

} // namespace gesso::unity
