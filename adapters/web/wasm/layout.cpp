// gesso::Layout for package/layout.js. A Ui is a Layout, so the larger modules hold these functions too.

#include "gesso/layout.hpp"

#include "border.hpp"

#include <cstddef>
#include <vector>

using namespace gesso;
using namespace gesso::web;

IMPORT(measure) void host_measure(Node node, float max_width, Measurement* measurement);

namespace {

// package/style.js writes at these offsets.
static_assert(offsetof(Style, content) == 16 && offsetof(Style, layout) == 24 && offsetof(Style, direction) == 31 &&
              offsetof(Style, padding) == 32 && offsetof(Style, gap) == 64 && offsetof(Style, max_height) == 84 &&
              offsetof(Style, column) == 88 && offsetof(Style, flow) == 96 && offsetof(Style, top) == 100 &&
              offsetof(Style, offset) == 116);

class HostMeasurer final : public Measurer {
    Measurement measure(NodeId node, float max_width) override {
        Measurement measurement;
        host_measure(to_js(node), max_width, &measurement);
        return measurement;
    }
};

HostMeasurer measurer;
Style draft;
std::vector<Node> changed_nodes;
std::vector<Rect> changed_rects;

} // namespace

EXPORT(layout_create) Layout* layout_create() {
    return new Layout;
}

EXPORT(layout_destroy) void layout_destroy(Layout* layout) {
    delete layout;
}

/// Starts the style that layout_add and layout_set_style take: the node's, or the default one for no node.
EXPORT(layout_draft) Style* layout_draft(const Layout* layout, Node node) {
    draft = node == 0 ? Style{} : layout->style(from_js(node));
    return &draft;
}

EXPORT(layout_add) Node layout_add(Layout* layout, Node parent, uint32_t position) {
    return to_js(layout->add(from_js(parent), draft, position));
}

EXPORT(layout_set_style) bool layout_set_style(Layout* layout, Node node) {
    return layout->set_style(from_js(node), draft);
}

EXPORT(layout_remove) bool layout_remove(Layout* layout, Node node) {
    return layout->remove(from_js(node));
}

EXPORT(layout_move) bool layout_move(Layout* layout, Node node, Node parent, uint32_t position) {
    return layout->move(from_js(node), from_js(parent), position);
}

EXPORT(layout_set_name) void layout_set_name(Layout* layout, Node node, const char* name, size_t size) {
    layout->set_name(from_js(node), {name, size});
}

EXPORT(layout_set_tracks)
void layout_set_tracks(Layout* layout, Node node, bool across, const char* text, size_t size) {
    (layout->*(across ? &Layout::set_columns : &Layout::set_rows))(from_js(node), {text, size});
}

EXPORT(layout_track_error) const Items* layout_track_error(const char* text, size_t size) {
    return answer(track_list_error({text, size}));
}

EXPORT(layout_set_measured) void layout_set_measured(Layout* layout, Node node, bool is_measured) {
    layout->set_measurer(from_js(node), is_measured ? &measurer : nullptr);
    layout->content_changed(from_js(node));
}

EXPORT(layout_set_viewport) void layout_set_viewport(Layout* layout, float width, float height) {
    layout->set_viewport({width, height});
}

EXPORT(layout_set_snapping) void layout_set_snapping(Layout* layout, float pixels_per_unit) {
    layout->set_pixel_snapping(pixels_per_unit);
}

/// Answers with the nodes that changed, and layout_changed_rects then with their rectangles.
EXPORT(layout_solve) const Items* layout_solve(Layout* layout) {
    const std::span<const NodeId> changed = layout->solve();
    changed_nodes.resize(changed.size());
    changed_rects.resize(changed.size());
    for (size_t i = 0; i < changed.size(); ++i) {
        changed_nodes[i] = to_js(changed[i]);
        changed_rects[i] = layout->rect(changed[i]);
    }
    return answer(changed_nodes);
}

EXPORT(layout_changed_rects) const Items* layout_changed_rects() {
    return answer(changed_rects);
}

EXPORT(layout_rect) const Rect* layout_rect(const Layout* layout, Node node, bool from_root) {
    static Rect rect;
    rect = from_root ? layout->absolute_rect(from_js(node)) : layout->rect(from_js(node));
    return &rect;
}

EXPORT(layout_contains) bool layout_contains(const Layout* layout, Node node) {
    return layout->contains(from_js(node));
}

EXPORT(layout_node_count) size_t layout_node_count(const Layout* layout) {
    return layout->node_count();
}

EXPORT(layout_parent) Node layout_parent(const Layout* layout, Node node) {
    return to_js(layout->parent(from_js(node)));
}

EXPORT(layout_child) Node layout_child(const Layout* layout, Node node, uint32_t position) {
    return to_js(layout->child(from_js(node), position));
}

EXPORT(layout_name) const Items* layout_name(const Layout* layout, Node node) {
    return answer(layout->name(from_js(node)));
}

EXPORT(layout_find) Node layout_find(const Layout* layout, const char* name, size_t size) {
    return to_js(layout->find({name, size}));
}
