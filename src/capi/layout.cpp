#include "capi/context.hpp"

#include <optional>

using namespace gesso;
using namespace gesso::capi;

namespace {

struct LayoutContext final : gesso_context {
    explicit LayoutContext(const gesso_layout_def& def) : gesso_context(def), own(&memory) { layout = &own; }
    void destroy() override { capi::destroy(this); }

    Layout own;
};

gesso_result set_tracks(Layout& layout, NodeId node, bool across, std::string_view tracks) {
    if (across ? layout.set_columns(node, tracks) : layout.set_rows(node, tracks)) {
        return GESSO_OK;
    }
    return layout.contains(node) ? GESSO_ERROR_TRACKS : GESSO_ERROR_NODE;
}

gesso_result remove(Layout& layout, NodeId node) {
    return node == layout.root() ? GESSO_ERROR_HIERARCHY : node_result(layout.remove(node));
}

/// One call's edits, and the tables that they point into.
class Editor {
public:
    Editor(gesso_context& context, const gesso_edits& edits)
        : context_(context), layout_(*context.layout), edits_(edits) {}

    gesso_result run(gesso_changes& changes) {
        const std::span<const gesso_edit> edits(edits_.edits, edits_.edit_count);
        const size_t adds = std::ranges::count(edits, uint32_t{GESSO_EDIT_ADD}, &gesso_edit::kind);
        // Reserving for a few at a time would copy the tree on every call.
        if (adds > layout_.node_count()) {
            layout_.reserve(layout_.node_count() + adds);
        }
        context_.added.clear();
        context_.added.make_room(adds);

        gesso_result first_error = GESSO_OK;
        for (const gesso_edit& edit : edits) {
            const gesso_result result = edit.kind == GESSO_EDIT_ADD ? add(edit) : change(edit);
            if (result != GESSO_OK && changes.failed_count++ == 0) {
                changes.first_failed = static_cast<uint32_t>(&edit - edits.data());
                first_error = result;
            }
        }
        changes.added = context_.added.data();
        changes.added_count = count_of(context_.added);
        return first_error;
    }

private:
    NodeId resolve(gesso_node node) const {
        const bool is_new = node.generation == 0 && node.index - 1 < context_.added.size();
        return id(is_new ? context_.added[node.index - 1] : node);
    }

    bool has_style(const gesso_edit& edit) const {
        return edit.value < edits_.style_count && is_style(edits_.styles[edit.value]);
    }

    std::optional<std::string_view> text(const gesso_edit& edit) const {
        const std::string_view all(edits_.text, edits_.text_size);
        const size_t end = all.find('\0', edit.value);
        return end != all.npos ? std::optional(std::string_view(&all[edit.value], end - edit.value)) : std::nullopt;
    }

    gesso_result add(const gesso_edit& edit) {
        const NodeId node = has_style(edit)
                                ? layout_.add(resolve(edit.parent), to_style(edits_.styles[edit.value]), edit.position)
                                : NodeId{};
        *context_.added.extend_reserved(1) = c_node(node);
        return node ? GESSO_OK : has_style(edit) ? GESSO_ERROR_NODE : GESSO_ERROR_ARGUMENT;
    }

    gesso_result move(NodeId node, NodeId parent, uint32_t position) {
        if (layout_.move(node, parent, position)) {
            return GESSO_OK;
        }
        return layout_.contains(node) && layout_.contains(parent) ? GESSO_ERROR_HIERARCHY : GESSO_ERROR_NODE;
    }

    gesso_result change(const gesso_edit& edit) {
        const NodeId node = resolve(edit.node);
        switch (edit.kind) {
        case GESSO_EDIT_REMOVE:
            return remove(layout_, node);
        case GESSO_EDIT_MOVE:
            return move(node, resolve(edit.parent), edit.position);
        case GESSO_EDIT_STYLE:
            return has_style(edit) ? node_result(layout_.set_style(node, to_style(edits_.styles[edit.value])))
                                   : GESSO_ERROR_ARGUMENT;
        case GESSO_EDIT_WIDTH:
        case GESSO_EDIT_HEIGHT: {
            if (edit.value > GESSO_UNIT_ASPECT) {
                return GESSO_ERROR_ARGUMENT;
            }
            const Size size(static_cast<Unit>(edit.value), edit.x);
            return node_result(edit.kind == GESSO_EDIT_WIDTH ? layout_.set_width(node, size)
                                                             : layout_.set_height(node, size));
        }
        case GESSO_EDIT_CONTENT:
            return node_result(layout_.set_content(node, {edit.x, edit.y}));
        case GESSO_EDIT_OFFSET:
            return node_result(layout_.set_offset(node, {edit.x, edit.y}));
        case GESSO_EDIT_COLUMNS:
        case GESSO_EDIT_ROWS: {
            const auto tracks = text(edit);
            return tracks ? set_tracks(layout_, node, edit.kind == GESSO_EDIT_COLUMNS, *tracks) : GESSO_ERROR_ARGUMENT;
        }
        case GESSO_EDIT_NAME: {
            const auto name = text(edit);
            return name ? node_result(layout_.set_name(node, *name)) : GESSO_ERROR_ARGUMENT;
        }
        case GESSO_EDIT_MEASURED:
            return edit.value == 0 || context_.host.measure != nullptr
                       ? node_result(layout_.set_measurer(node, edit.value != 0 ? &context_ : nullptr))
                       : GESSO_ERROR_ARGUMENT;
        case GESSO_EDIT_CUSTOM:
            return edit.value == 0 || context_.host.arrange != nullptr
                       ? node_result(layout_.set_custom_layout(node, edit.value != 0 ? &context_ : nullptr))
                       : GESSO_ERROR_ARGUMENT;
        case GESSO_EDIT_CONTENT_CHANGED:
            return node_result(layout_.content_changed(node));
        case GESSO_EDIT_VIEWPORT:
            layout_.set_viewport({edit.x, edit.y});
            return GESSO_OK;
        case GESSO_EDIT_PIXEL_SNAPPING:
            layout_.set_pixel_snapping(edit.x);
            return GESSO_OK;
        default:
            return GESSO_ERROR_ARGUMENT;
        }
    }

    gesso_context& context_;
    Layout& layout_;
    gesso_edits edits_;
};

gesso_result apply(gesso_context* context, const gesso_edits* given, bool then_solve, gesso_changes* out) {
    const gesso_edits edits = given != nullptr ? *given : gesso_edits{};
    const bool is_whole = is_array(edits.edits, edits.edit_count) && is_array(edits.styles, edits.style_count) &&
                          is_array(edits.text, edits.text_size);
    gesso_changes changes{};
    gesso_result result = !is_whole ? GESSO_ERROR_ARGUMENT : then_solve ? check_idle(context) : check_editable(context);
    if (result == GESSO_OK) {
        const Scoped busy(context->busy, true);
        result = Editor(*context, edits).run(changes);
        const std::span<const NodeId> moved = then_solve ? context->layout->solve() : std::span<const NodeId>();
        if (out != nullptr) {
            context->rects.resize_for_overwrite(moved.size());
            std::ranges::transform(moved, context->rects.begin(),
                                   [&](NodeId node) { return twin<gesso_rect>(context->layout->rect(node)); });
            changes.nodes = twins<gesso_node>(moved);
            changes.rects = context->rects.data();
            changes.count = count_of(moved);
        }
    }
    give(out, changes);
    return result;
}

gesso_result get_rects(const gesso_context* context, const gesso_node* nodes, gesso_rect* rects, uint32_t count,
                       Rect (Layout::*rect)(NodeId) const) {
    if (context == nullptr || !is_array(nodes, count) || !is_array(rects, count)) {
        return GESSO_ERROR_ARGUMENT;
    }
    bool found = true;
    for (uint32_t i = 0; i < count; ++i) {
        found &= context->layout->contains(id(nodes[i]));
        rects[i] = twin<gesso_rect>((context->layout->*rect)(id(nodes[i])));
    }
    return node_result(found);
}

bool is_arranging(const gesso_context* context, uint32_t child) {
    return context != nullptr && context->arranging != nullptr && child < context->arranging->count();
}

} // namespace

Measurement gesso_context::measure(NodeId node, float max_width) {
    gesso_measurement measurement{.baseline = unset};
    host.measure(host.user, c_node(node), max_width, &measurement);
    return twin<Measurement>(measurement);
}

Vec2 gesso_context::arrange(NodeId container, Vec2 room, CustomChildren& children) {
    const Scoped now_arranging(arranging, &children);
    auto used = twin<gesso_vec2>(room);
    host.arrange(host.user, c_node(container), static_cast<uint32_t>(children.count()), &used);
    return twin<Vec2>(used);
}

gesso_style gesso_default_style() {
    return twin<gesso_style>(Style{});
}

gesso_result gesso_create_layout(uint32_t abi, const gesso_layout_def* def, gesso_context** context) {
    const gesso_layout_def given = def_or_zeroes(abi, def);
    return create<LayoutContext>(abi, given.allocator, given, context);
}

gesso_result gesso_destroy(gesso_context* context) {
    if (context != nullptr) {
        if (const gesso_result refusal = check_idle(context)) {
            return refusal;
        }
        context->destroy();
    }
    return GESSO_OK;
}

gesso_node gesso_root() {
    return {0, 1};
}

gesso_result gesso_apply(gesso_context* context, const gesso_edits* edits, gesso_changes* changes) {
    return apply(context, edits, false, changes);
}

gesso_result gesso_update(gesso_context* context, const gesso_edits* edits, gesso_changes* changes) {
    return apply(context, edits, true, changes);
}

gesso_result gesso_add(gesso_context* context, gesso_node parent, const gesso_style* style, gesso_node* node) {
    NodeId added;
    gesso_result result = style == nullptr || is_style(*style) ? check_editable(context) : GESSO_ERROR_ARGUMENT;
    if (result == GESSO_OK) {
        added = context->layout->add(id(parent), style != nullptr ? to_style(*style) : Style{});
        result = node_result(static_cast<bool>(added));
    }
    give(node, c_node(added));
    return result;
}

gesso_result gesso_remove(gesso_context* context, gesso_node node) {
    const gesso_result refusal = check_editable(context);
    return refusal != GESSO_OK ? refusal : remove(*context->layout, id(node));
}

gesso_result gesso_set_style(gesso_context* context, gesso_node node, const gesso_style* style) {
    const gesso_result refusal = style != nullptr && is_style(*style) ? check_editable(context) : GESSO_ERROR_ARGUMENT;
    return refusal != GESSO_OK ? refusal : node_result(context->layout->set_style(id(node), to_style(*style)));
}

gesso_result gesso_set_tracks(gesso_context* context, gesso_node node, const char* columns, const char* rows) {
    if (const gesso_result refusal = check_editable(context)) {
        return refusal;
    }
    if (*gesso_track_list_error(columns) != '\0' || *gesso_track_list_error(rows) != '\0') {
        return GESSO_ERROR_TRACKS;
    }
    if (columns != nullptr) {
        context->layout->set_columns(id(node), columns);
    }
    if (rows != nullptr) {
        context->layout->set_rows(id(node), rows);
    }
    return node_result(context->layout->contains(id(node)));
}

const char* gesso_track_list_error(const char* tracks) {
    const std::string_view error = track_list_error(tracks != nullptr ? tracks : "");
    return error.empty() ? "" : error.data(); // Each is a whole string literal.
}

uint32_t gesso_contains(const gesso_context* context, gesso_node node) {
    return context != nullptr && context->layout->contains(id(node));
}

uint32_t gesso_node_count(const gesso_context* context) {
    return context != nullptr ? static_cast<uint32_t>(context->layout->node_count()) : 0;
}

uint32_t gesso_child_count(const gesso_context* context, gesso_node node) {
    return context != nullptr ? context->layout->child_count(id(node)) : 0;
}

gesso_node gesso_child(const gesso_context* context, gesso_node node, uint32_t position) {
    return c_node(context != nullptr ? context->layout->child(id(node), position) : NodeId{});
}

gesso_node gesso_parent(const gesso_context* context, gesso_node node) {
    return c_node(context != nullptr ? context->layout->parent(id(node)) : NodeId{});
}

gesso_node gesso_find(const gesso_context* context, const char* name) {
    return c_node(context != nullptr && name != nullptr ? context->layout->find(name) : NodeId{});
}

gesso_result gesso_get_style(const gesso_context* context, gesso_node node, gesso_style* style) {
    if (context == nullptr || style == nullptr) {
        return GESSO_ERROR_ARGUMENT;
    }
    *style = twin<gesso_style>(context->layout->style(id(node)));
    return node_result(context->layout->contains(id(node)));
}

gesso_result gesso_get_rects(const gesso_context* context, const gesso_node* nodes, gesso_rect* rects, uint32_t count) {
    return get_rects(context, nodes, rects, count, &Layout::rect);
}

gesso_result gesso_get_absolute_rects(const gesso_context* context, const gesso_node* nodes, gesso_rect* rects,
                                      uint32_t count) {
    return get_rects(context, nodes, rects, count, &Layout::absolute_rect);
}

gesso_layout_counts gesso_get_layout_counts(const gesso_context* context) {
    return twin<gesso_layout_counts>(context != nullptr ? context->layout->counts() : LayoutCounts{});
}

gesso_node gesso_arranged_child(const gesso_context* context, uint32_t child) {
    return c_node(is_arranging(context, child) ? context->arranging->id(child) : NodeId{});
}

gesso_result gesso_size_child(gesso_context* context, uint32_t child, gesso_vec2* room) {
    if (!is_arranging(context, child) || room == nullptr) {
        return GESSO_ERROR_ARGUMENT;
    }
    // Sizing may run other callbacks, which must not reach these children.
    CustomChildren& children = *context->arranging;
    const Scoped not_arranging(context->arranging, nullptr);
    *room = twin<gesso_vec2>(children.size(child, twin<Vec2>(*room)));
    return GESSO_OK;
}

gesso_result gesso_place_child(gesso_context* context, uint32_t child, float x, float y) {
    if (!is_arranging(context, child)) {
        return GESSO_ERROR_ARGUMENT;
    }
    context->arranging->place(child, {x, y});
    return GESSO_OK;
}
