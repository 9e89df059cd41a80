// gesso::ListView for package/list.js.

#include "gesso/list_view.hpp"
#include "ui.hpp"

using namespace gesso;
using namespace gesso::web;

IMPORT(createCell) void host_create_cell(uint32_t list, Node cell, uint32_t kind);
IMPORT(bindCell) void host_bind_cell(uint32_t list, Node cell, uint32_t row);
IMPORT(kindOfRow) uint32_t host_kind_of_row(uint32_t list, uint32_t row);

namespace {

struct List final : ListSource {
    void create(NodeId cell, uint32_t kind) override { host_create_cell(id, to_js(cell), kind); }
    void bind(NodeId cell, uint32_t row) override { host_bind_cell(id, to_js(cell), row); }
    uint32_t kind_of(uint32_t row) const override { return host_kind_of_row(id, row); }

    uint32_t id = 0;
    std::unique_ptr<ListView> view;
};

} // namespace

/// It is a grid if `columns` or `min_column_width` is above 0.
EXPORT(list_create)
List* list_create(WebUi* web, Node parent, uint32_t id, uint32_t count, float row_size, float gap, bool is_measured,
                  bool is_horizontal, bool sticks_to_end, uint32_t columns, float min_column_width) {
    const ListDef def{.style = {.width = fill(), .height = fill(), .gap = gap},
                      .axis = is_horizontal ? Axis::Horizontal : Axis::Vertical,
                      .count = count,
                      .sizing = is_measured ? Sizing::Measured : Sizing::Fixed,
                      .row_size = row_size,
                      .stick_to_end = sticks_to_end};
    List* list = new List;
    list->id = id;
    list->view =
        columns > 0 || min_column_width > 0
            ? std::make_unique<GridView>(web->views, from_js(parent), *list, def, Columns{columns, min_column_width})
            : std::make_unique<ListView>(web->views, from_js(parent), *list, def);
    return list;
}

EXPORT(list_destroy) void list_destroy(List* list) {
    delete list;
}

EXPORT(list_node) Node list_node(const List* list) {
    return to_js(list->view->node());
}

EXPORT(list_count) double list_count(const List* list) {
    return list->view->count();
}

EXPORT(list_offset) double list_offset(const List* list) {
    return list->view->offset();
}

EXPORT(list_insert) bool list_insert(List* list, uint32_t first, uint32_t count) {
    return list->view->insert(first, count);
}

EXPORT(list_remove) bool list_remove(List* list, uint32_t first, uint32_t count) {
    return list->view->remove(first, count);
}

EXPORT(list_refresh) void list_refresh(List* list, uint32_t first, uint32_t count) {
    list->view->refresh(first, count);
}

EXPORT(list_reload) bool list_reload(List* list, uint32_t count) {
    return list->view->reload(count);
}

EXPORT(list_scroll_to_row) bool list_scroll_to_row(List* list, uint32_t row, ScrollAlign align, Pace pace) {
    return list->view->scroll_to_row(row, align, pace);
}

/// -1 for none.
EXPORT(list_row_of) double list_row_of(const List* list, Node node) {
    const uint32_t row = list->view->row_of(from_js(node));
    return row != no_row ? row : -1.0;
}
