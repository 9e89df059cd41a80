// Scroll views, lists and grids.
#include "capi/owned_views.hpp"
#include "capi/scrolling.hpp"
#include "gesso/list_view.hpp"

using namespace gesso;
using namespace gesso::capi;

namespace {

bool is_scroll_def(const gesso_scroll_def& def) {
    return (def.style == nullptr || is_style(*def.style)) && def.scrollbars <= GESSO_SCROLLBARS_NEVER;
}

bool is_list_def(const gesso_list_def& def) {
    return is_scroll_def(def.scroll) && def.bind != nullptr && def.sizing <= GESSO_SIZING_MEASURED &&
           (def.sizing != GESSO_SIZING_GIVEN || def.size_of != nullptr) &&
           def.count <= (def.sizing == GESSO_SIZING_FIXED ? max_fixed_rows : max_variable_rows);
}

ScrollDef to_scroll_def(const gesso_scroll_def& def) {
    return {.style = def.style != nullptr ? to_style(*def.style) : ScrollDef().style,
            .horizontal = def.horizontal != 0,
            .vertical = def.vertical != 0 || def.horizontal == 0,
            .scrollbars = static_cast<Scrollbars>(def.scrollbars),
            .snap = to_snap(def.snaps, def.snap),
            .feel = to_feel(def.feel)};
}

ListDef to_list_def(const gesso_list_def& def) {
    const ScrollDef scroll = to_scroll_def(def.scroll);
    return {.style = scroll.style,
            .axis = scroll.vertical ? Axis::Vertical : Axis::Horizontal,
            .count = def.count,
            .sizing = static_cast<Sizing>(def.sizing),
            .row_size = def.row_size != 0 ? def.row_size : ListDef().row_size,
            .rows_in_view = def.rows_in_view,
            .overscan = def.overscan,
            .sticky_headers = def.header_of != nullptr,
            .loop = def.loop != 0,
            .stick_to_end = def.stick_to_end != 0,
            .pack_at_end = def.pack_at_end != 0,
            .shift = to_timing(def.shift),
            .scrollbars = scroll.scrollbars,
            .snap = scroll.snap,
            .feel = scroll.feel};
}

Columns to_columns(const gesso_list_def& def) {
    const bool is_fitted = def.columns == 0 && def.min_column_width > 0;
    return {is_fitted ? 0 : std::max(def.columns, 1U), def.min_column_width, def.cell_aspect};
}

class HostRows : public ListSource {
public:
    HostRows(gesso_context& context, const gesso_list_def& host) : context_(context), host_(host) {}

    void create(NodeId cell, uint32_t kind) override { fill(host_.create, cell, kind); }
    void bind(NodeId cell, uint32_t row) override { fill(host_.bind, cell, row); }
    uint32_t kind_of(uint32_t row) const override {
        return host_.kind_of != nullptr ? host_.kind_of(host_.user, row) : 0;
    }
    float size_of(uint32_t row) const override { return host_.size_of(host_.user, row); }
    uint32_t header_of(uint32_t row) const override { return host_.header_of(host_.user, row); }

protected:
    ~HostRows() = default;

private:
    void fill(void (*callback)(void*, gesso_node, uint32_t), NodeId cell, uint32_t number) {
        if (callback != nullptr) {
            const Scoped editable(context_.busy, false);
            const Scoped filling(context_.filling_cell, true);
            callback(host_.user, c_node(cell), number);
        }
    }

    gesso_context& context_;
    gesso_list_def host_;
};

struct HostList final : HostRows, ListView {
    HostList(Views& owner, gesso_context& context, NodeId parent, const gesso_list_def& def)
        : HostRows(context, def), ListView(owner, parent, *this, to_list_def(def), to_columns(def)) {}
};

template <class Call>
gesso_result with_list(gesso_context* context, gesso_node node, Call call) {
    return with_views(context, true, [&](OwnedViews& owned) -> gesso_result {
        auto* list = owned.find<ListView>(node);
        return list != nullptr ? call(*list) : gesso_result{GESSO_ERROR_NODE};
    });
}

} // namespace

gesso_result gesso_add_scroll_view(gesso_context* context, gesso_node parent, const gesso_scroll_def* def,
                                   gesso_node* view, gesso_node* content) {
    const gesso_scroll_def given = def_or_zeroes(GESSO_ABI, def);
    give(content, {});
    return add_view(context, parent, is_scroll_def(given), view, [&](OwnedViews& owned) {
        const ScrollView& added = owned.add<ScrollView>(id(parent), to_scroll_def(given));
        give(content, c_node(added.content()));
        return added.node();
    });
}

gesso_result gesso_view_act(gesso_context* context, gesso_node view, uint32_t axis, uint32_t action, double value,
                            gesso_scroll_state* state) {
    return with_views(context, axis <= GESSO_AXIS_VERTICAL, [&](OwnedViews& owned) -> gesso_result {
        if (auto* list = owned.find<ListView>(view)) {
            return act(list->scroller(), action, value, state);
        }
        auto* plain = owned.find<ScrollView>(view);
        return plain != nullptr ? act(plain->scroller(static_cast<Axis>(axis)), action, value, state)
                                : GESSO_ERROR_NODE;
    });
}

gesso_result gesso_scroll_into_view(gesso_context* context, gesso_node view, gesso_node target, uint32_t align,
                                    uint32_t pace) {
    return with_views(context, is_align_and_pace(align, pace), [&](OwnedViews& owned) {
        auto* found = owned.find<ScrollView>(view);
        return node_result(found != nullptr && found->scroll_into_view(id(target), static_cast<ScrollAlign>(align),
                                                                       static_cast<Pace>(pace)));
    });
}

gesso_result gesso_add_list(gesso_context* context, gesso_node parent, const gesso_list_def* def, gesso_node* list) {
    return add_view(context, parent, def != nullptr && is_list_def(*def), list, [&](OwnedViews& owned) {
        return owned.add<ListView, HostList>(*context, id(parent), *def).node();
    });
}

gesso_result gesso_list_edit(gesso_context* context, gesso_node list, uint32_t kind, uint32_t first, uint32_t count) {
    return with_list(context, list, [&](ListView& view) { return edit_rows(view, kind, first, count); });
}

gesso_result gesso_list_refresh(gesso_context* context, gesso_node list, uint32_t first, uint32_t count) {
    return with_list(context, list, [&](ListView& view) -> gesso_result {
        view.refresh(first, count);
        return GESSO_OK;
    });
}

gesso_result gesso_list_reload(gesso_context* context, gesso_node list, uint32_t count) {
    return with_list(context, list, [&](ListView& view) { return argument_result(view.reload(count)); });
}

gesso_result gesso_list_scroll_to_row(gesso_context* context, gesso_node list, uint32_t row, uint32_t align,
                                      uint32_t pace) {
    return with_list(context, list, [&](ListView& view) { return scroll_to_row(view, row, align, pace); });
}

uint32_t gesso_list_row_of(gesso_context* context, gesso_node list, gesso_node node) {
    uint32_t row = GESSO_NO_ROW;
    with_list(context, list, [&](const ListView& view) -> gesso_result {
        row = view.row_of(id(node));
        return GESSO_OK;
    });
    return row;
}
