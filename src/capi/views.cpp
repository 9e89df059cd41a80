// What all views share: their owner, the theme, input, time and transitions.
#include "capi/owned_views.hpp"

using namespace gesso;
using namespace gesso::capi;

OwnedViews& OwnedViews::of(UiContext& context) {
    if (context.views == nullptr) {
        context.views = std::pmr::polymorphic_allocator<>(&context.memory).new_object<OwnedViews>(context);
    }
    return static_cast<OwnedViews&>(*context.views);
}

OwnedViews::OwnedViews(UiContext& context) : views(context.ui), entries_(&context.memory), by_node_(&context.memory) {}

OwnedViews::~OwnedViews() {
    for (const Entry& entry : entries_) {
        entry.release(entry.view, allocator());
    }
}

void OwnedViews::keep(const Entry& entry) {
    const uint32_t index = entry.view->node().index;
    by_node_.resize(std::max<size_t>(by_node_.size(), index + 1));
    by_node_[index] = count_of(entries_);
    entries_.push_back(entry);
}

const OwnedViews::Entry* OwnedViews::entry_of(NodeId node) const {
    const bool may_be_one = views.ui().contains(node) && node.index < by_node_.size();
    const size_t at = may_be_one ? by_node_[node.index] : entries_.size();
    return at < entries_.size() && entries_[at].view->node() == node ? &entries_[at] : nullptr;
}

void OwnedViews::sweep() {
    uint32_t kept = 0;
    for (const Entry entry : entries_) {
        if (views.ui().contains(entry.view->node())) {
            by_node_[entry.view->node().index] = kept;
            entries_[kept++] = entry;
        } else {
            entry.release(entry.view, allocator());
        }
    }
    entries_.resize_for_overwrite(kept);
}

namespace {

bool is_input(const gesso_input& input) {
    return input.kind <= GESSO_INPUT_STICK && (input.kind != GESSO_INPUT_KEY || input.code <= GESSO_KEY_END);
}

/// Says whether the UI used it.
bool send(Input& to, const gesso_input& input) {
    const auto position = twin<Vec2>(input.position);
    switch (input.kind) {
    case GESSO_INPUT_MOVE:
        return to.pointer_move(position, input.pointer);
    case GESSO_INPUT_DOWN:
        return to.pointer_down(position, input.pointer, input.code);
    case GESSO_INPUT_UP:
        return to.pointer_up(position, input.pointer, input.code);
    case GESSO_INPUT_CANCEL:
        to.pointer_cancel(input.pointer);
        return false;
    case GESSO_INPUT_WHEEL:
        return to.wheel(position, twin<Vec2>(input.amount));
    case GESSO_INPUT_KEY:
        return to.key(static_cast<Key>(input.code));
    default:
        to.set_stick(twin<Vec2>(input.amount));
        return false;
    }
}

gesso_result start(Transitions& transitions, const gesso_transition& given) {
    const NodeId node = id(given.node);
    const Timing timing = to_timing(given.timing);
    const Absence absence{given.opacity, given.scale.x, twin<Vec2>(given.offset)};
    switch (given.kind) {
    case GESSO_TRANSITION_COLOR:
        return node_result(transitions.set_color(node, twin<Color>(given.color), timing));
    case GESSO_TRANSITION_TINT:
        return node_result(transitions.set_tint(node, twin<Color>(given.color), timing));
    case GESSO_TRANSITION_OPACITY:
        return node_result(transitions.set_opacity(node, given.opacity, timing));
    case GESSO_TRANSITION_OFFSET:
        return node_result(transitions.set_offset(node, absence.offset, timing));
    case GESSO_TRANSITION_SCALE:
        return node_result(transitions.set_scale(node, twin<Vec2>(given.scale), timing));
    case GESSO_TRANSITION_FOLLOW_LAYOUT:
        return node_result(transitions.follow_layout(node, timing.seconds > 0 ? std::optional(timing) : std::nullopt));
    case GESSO_TRANSITION_ENTER:
        return node_result(transitions.enter(node, absence, timing));
    case GESSO_TRANSITION_LEAVE:
        return node_result(transitions.leave(node, absence, timing));
    default:
        return GESSO_ERROR_ARGUMENT;
    }
}

} // namespace

gesso_theme gesso_default_theme() {
    return twin<gesso_theme>(Theme{});
}

gesso_result gesso_set_theme(gesso_context* context, const gesso_theme* theme) {
    const auto text_style = theme != nullptr ? to_text_style(theme->text_style) : std::nullopt;
    return with_ui(context, text_style.has_value(), [&](UiContext& owner) {
        Theme& kept = OwnedViews::of(owner).views.theme() = twin<Theme>(*theme);
        kept.text_style = text_style.value_or(TextStyle{});
        kept.timing = to_timing(theme->timing);
        return GESSO_OK;
    });
}

gesso_result gesso_send_input(gesso_context* context, const gesso_input* inputs, uint8_t* used, uint32_t count) {
    return with_views(context, is_array(inputs, count), [&](OwnedViews& owned) {
        return for_each(count, [&](uint32_t i) {
            give(used != nullptr ? used + i : nullptr, is_input(inputs[i]) && send(owned.views.input(), inputs[i]));
            return argument_result(is_input(inputs[i]));
        });
    });
}

gesso_result gesso_set_focus(gesso_context* context, gesso_node node) {
    return with_views(context, true,
                      [&](OwnedViews& owned) { return node_result(owned.views.input().set_focus(id(node))); });
}

gesso_node gesso_focus(gesso_context* context) {
    NodeId node;
    with_ui(context, true, [&](UiContext& owner) {
        node = OwnedViews::of(owner).views.input().focus();
        return GESSO_OK;
    });
    return c_node(node);
}

gesso_result gesso_advance(gesso_context* context, float seconds, const gesso_signal** signals, uint32_t* count) {
    std::span<const Signal> raised;
    const gesso_result result = with_views(context, true, [&](OwnedViews& owned) {
        owned.sweep();
        raised = owned.views.update(seconds);
        return GESSO_OK;
    });
    give(signals, twins<gesso_signal>(raised));
    give(count, count_of(raised));
    return result;
}

gesso_result gesso_start_transitions(gesso_context* context, const gesso_transition* transitions, uint32_t count) {
    return with_ui(context, is_array(transitions, count), [&](UiContext& owner) {
        return for_each(count,
                        [&](uint32_t i) { return start(OwnedViews::of(owner).views.transitions(), transitions[i]); });
    });
}
