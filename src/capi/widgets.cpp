#include "gesso/widgets.hpp"
#include "capi/owned_views.hpp"

using namespace gesso;
using namespace gesso::capi;

namespace {

bool is_widget_def(const gesso_widget_def& def) {
    return def.kind <= GESSO_WIDGET_DROPDOWN && is_array(def.texts, def.text_count) &&
           std::all_of(def.texts, def.texts + def.text_count,
                       [](gesso_text text) { return to_text(text).has_value(); });
}

uint32_t to_option(double value) {
    return value >= 0 && value < no_row ? static_cast<uint32_t>(value) : no_row;
}

NodeId add(OwnedViews& owned, NodeId parent, const gesso_widget_def& def) {
    Array<std::string_view> texts(owned.views.memory());
    for (const gesso_text& text : std::span(def.texts, def.text_count)) {
        texts.push_back({text.bytes, text.size});
    }
    const std::string_view label = texts.empty() ? "" : texts[0];
    const auto value = static_cast<float>(def.value);
    switch (def.kind) {
    case GESSO_WIDGET_BUTTON:
        return owned.add<Button>(parent, label);
    case GESSO_WIDGET_TOGGLE:
        return owned.add<Toggle>(parent, label, def.value != 0);
    case GESSO_WIDGET_SLIDER:
        return owned.add<Slider>(parent, SliderDef{def.min, def.min == 0 && def.max == 0 ? 1 : def.max, value, def.step,
                                                   def.vertical != 0 ? Axis::Vertical : Axis::Horizontal});
    case GESSO_WIDGET_PROGRESS:
        return owned.add<ProgressBar>(parent, value);
    default:
        return owned.add<Dropdown>(parent, DropdownDef{.options = texts, .selected = to_option(def.value)});
    }
}

/// Calls `call` on the widget if it is a `Widget`, and says whether it was.
template <class Widget, class Call>
bool if_is(UiContext& owner, gesso_node node, Call call) {
    auto* widget = OwnedViews::of(owner).find<Widget>(node);
    if (widget != nullptr) {
        call(*widget);
    }
    return widget != nullptr;
}

} // namespace

gesso_result gesso_add_widget(gesso_context* context, gesso_node parent, const gesso_widget_def* def,
                              gesso_node* widget) {
    return add_view(context, parent, def != nullptr && is_widget_def(*def), widget,
                    [&](OwnedViews& owned) { return add(owned, id(parent), *def); });
}

gesso_result gesso_set_value(gesso_context* context, gesso_node widget, double value) {
    return with_ui(context, true, [&](UiContext& owner) {
        const auto set = [&](auto& ranged) { ranged.set_value(static_cast<float>(value)); };
        return node_result(if_is<Toggle>(owner, widget, [&](Toggle& toggle) { toggle.set_on(value != 0); }) ||
                           if_is<Dropdown>(owner, widget, [&](Dropdown& menu) { menu.select(to_option(value)); }) ||
                           if_is<Slider>(owner, widget, set) || if_is<ProgressBar>(owner, widget, set));
    });
}

gesso_result gesso_get_value(gesso_context* context, gesso_node widget, double* value) {
    return with_ui(context, value != nullptr, [&](UiContext& owner) {
        const auto get = [&](const auto& ranged) { *value = ranged.value(); };
        return node_result(if_is<Toggle>(owner, widget, [&](Toggle& toggle) { *value = toggle.is_on() ? 1 : 0; }) ||
                           if_is<Dropdown>(owner, widget, [&](Dropdown& menu) { *value = menu.selected(); }) ||
                           if_is<Slider>(owner, widget, get) || if_is<ProgressBar>(owner, widget, get));
    });
}

gesso_result gesso_set_enabled(gesso_context* context, gesso_node widget, uint8_t enabled) {
    return with_ui(context, true, [&](UiContext& owner) {
        const auto set = [&](Control& control) { control.set_enabled(enabled != 0); };
        return node_result(if_is<Button>(owner, widget, set) || if_is<Toggle>(owner, widget, set) ||
                           if_is<Slider>(owner, widget, set) || if_is<Dropdown>(owner, widget, set));
    });
}
