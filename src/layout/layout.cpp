// The public face: checks ids, then calls the engine.
#include "layout/engine.hpp"

namespace gesso {

using layout::Engine;

namespace {

bool is_editable(const Engine& engine, NodeId node) {
    return engine.tree.contains(node) && !engine.solving;
}

template <class Edit>
bool edit(const Engine& engine, NodeId node, Edit apply) {
    if (!is_editable(engine, node)) {
        return false;
    }
    apply();
    return true;
}

const layout::Extras* extras_of(const Engine& engine, NodeId node) {
    return engine.tree.contains(node) ? engine.find_extras(engine.item(node.index)) : nullptr;
}

std::string_view track_text(const Engine& engine, NodeId node, int axis) {
    const layout::Extras* extras = extras_of(engine, node);
    return extras != nullptr ? std::string_view(extras->tracks[axis].text.data(), extras->tracks[axis].text.size())
                             : "";
}

bool set_tracks(Engine& engine, NodeId node, int axis, std::string_view text) {
    return track_list_error(text).empty() && edit(engine, node, [&] {
               if (text != track_text(engine, node, axis)) {
                   layout::parse_track_list(text, &engine.edit_extras(node.index).tracks[axis]);
                   engine.content_changed(node.index);
               }
           });
}

} // namespace

std::string_view track_list_error(std::string_view tracks) {
    return layout::parse_track_list(tracks, nullptr);
}

Layout::Layout(std::pmr::memory_resource* memory)
    : engine_(std::pmr::polymorphic_allocator<>(memory).new_object<Engine>(memory)) {}

Layout::~Layout() {
    std::pmr::polymorphic_allocator<>(engine_->tree.memory()).delete_object(engine_);
}

void Layout::reserve(size_t nodes) {
    if (!engine_->solving) {
        engine_->tree.reserve(nodes);
        engine_->authored.reserve(nodes);
        engine_->authored.resize_for_overwrite(engine_->authored.capacity());
    }
}

NodeId Layout::add(NodeId parent, const Style& style, uint32_t position) {
    return is_editable(*engine_, parent) ? engine_->add(parent.index, style, position) : NodeId{};
}

bool Layout::remove(NodeId node) {
    return node != root() && edit(*engine_, node, [&] { engine_->remove(node.index); });
}

bool Layout::move(NodeId node, NodeId parent, uint32_t position) {
    return contains(node) && contains(parent) && !tree().is_within(parent.index, node.index) &&
           edit(*engine_, node, [&] { engine_->move(node.index, parent.index, position); });
}

bool Layout::contains(NodeId node) const {
    return tree().contains(node);
}

size_t Layout::node_count() const {
    return tree().size();
}

NodeId Layout::parent(NodeId node) const {
    return contains(node) && node != root() ? tree().id(tree().parent(node.index)) : NodeId{};
}

uint32_t Layout::child_count(NodeId node) const {
    return contains(node) ? tree().links(node.index).child_count : 0;
}

NodeId Layout::child(NodeId node, uint32_t position) const {
    return position < child_count(node) ? tree().id(tree().children(node.index)[position]) : NodeId{};
}

NodeId Layout::next(NodeId node) const {
    const NodeIndex after = contains(node) ? tree().next(node.index, Tree::root) : no_node;
    return after != no_node ? tree().id(after) : NodeId{};
}

bool Layout::set_name(NodeId node, std::string_view name) {
    return edit(*engine_, node, [&] {
        // Copied first, since it may be a view of another name, which growing the table would move.
        std::pmr::string copy(name, tree().memory());
        engine_->names.resize(std::max<size_t>(engine_->names.size(), node.index + 1));
        engine_->names[node.index] = std::move(copy);
    });
}

std::string_view Layout::name(NodeId node) const {
    return contains(node) && node.index < engine_->names.size() ? std::string_view(engine_->names[node.index]) : "";
}

NodeId Layout::find(std::string_view wanted) const {
    NodeId node = root();
    while (node && name(node) != wanted) {
        node = next(node);
    }
    return node;
}

bool Layout::set_style(NodeId node, const Style& style) {
    return edit(*engine_, node, [&] { engine_->set_style(node.index, style); });
}

Style Layout::style(NodeId node) const {
    return contains(node) ? engine_->style(node.index) : Style{};
}

bool Layout::set_width(NodeId node, Size width) {
    return edit(*engine_, node, [&] { engine_->set_size(node.index, layout::x_axis, width); });
}

bool Layout::set_height(NodeId node, Size height) {
    return edit(*engine_, node, [&] { engine_->set_size(node.index, layout::y_axis, height); });
}

bool Layout::set_content(NodeId node, Vec2 content) {
    return edit(*engine_, node, [&] { engine_->set_content(node.index, content); });
}

bool Layout::set_offset(NodeId node, Vec2 offset) {
    return edit(*engine_, node, [&] { engine_->set_offset(node.index, offset); });
}

bool Layout::set_columns(NodeId node, std::string_view tracks) {
    return set_tracks(*engine_, node, layout::x_axis, tracks);
}

bool Layout::set_rows(NodeId node, std::string_view tracks) {
    return set_tracks(*engine_, node, layout::y_axis, tracks);
}

std::string_view Layout::columns(NodeId node) const {
    return track_text(*engine_, node, layout::x_axis);
}

std::string_view Layout::rows(NodeId node) const {
    return track_text(*engine_, node, layout::y_axis);
}

bool Layout::set_measurer(NodeId node, Measurer* measurer) {
    return edit(*engine_, node, [&] { engine_->set_measurer(node.index, measurer); });
}

bool Layout::set_custom_layout(NodeId node, CustomLayout* custom) {
    return edit(*engine_, node, [&] {
        if (custom != custom_layout(node)) {
            engine_->edit_extras(node.index).custom = custom;
            engine_->content_changed(node.index);
        }
        Style changed = style(node);
        if ((custom != nullptr) != (changed.layout == Arrangement::Custom)) {
            changed.layout = custom != nullptr ? Arrangement::Custom : Arrangement::Column;
            engine_->set_style(node.index, changed);
        }
    });
}

CustomLayout* Layout::custom_layout(NodeId node) const {
    const layout::Extras* extras = extras_of(*engine_, node);
    return extras != nullptr ? extras->custom : nullptr;
}

bool Layout::content_changed(NodeId node) {
    return edit(*engine_, node, [&] { engine_->content_changed(node.index); });
}

void Layout::set_viewport(Vec2 size) {
    edit(*engine_, root(), [&] { engine_->set_viewport(size); });
}

Vec2 Layout::viewport() const {
    return engine_->viewport;
}

void Layout::set_pixel_snapping(float pixels_per_unit) {
    edit(*engine_, root(), [&] { engine_->set_pixel_snapping(pixels_per_unit); });
}

float Layout::pixel_snapping() const {
    return engine_->pixels_per_unit;
}

std::span<const NodeId> Layout::solve() {
    return engine_->solving ? std::span<const NodeId>() : engine_->solve();
}

Rect Layout::rect(NodeId node) const {
    return contains(node) && tree().is_placed(node.index) ? tree().rect(node.index) : Rect{};
}

Edges Layout::padding(NodeId node) const {
    if (!contains(node)) {
        return {};
    }
    const layout::Item& item = engine_->item(node.index);
    Edges padding = engine_->rules[item.rules].spec.padding;
    if ((item.state & layout::Mirrored) != 0) {
        std::swap(padding.left, padding.right);
    }
    return padding;
}

Rect Layout::absolute_rect(NodeId node) const {
    if (!contains(node) || !tree().is_placed(node.index)) {
        return {};
    }
    Rect result = tree().rect(node.index);
    for (NodeIndex above = tree().parent(node.index); above != no_node; above = tree().parent(above)) {
        result.x += tree().rect(above).x;
        result.y += tree().rect(above).y;
    }
    return result;
}

bool Layout::is_collapsed(NodeId node) const {
    return contains(node) && (engine_->item(node.index).state & layout::Collapsed) != 0;
}

bool Layout::is_right_to_left(NodeId node) const {
    return contains(node) && (engine_->item(node.index).state & layout::Mirrored) != 0;
}

LayoutCounts Layout::counts() const {
    return engine_->counts;
}

void Layout::set_tracing(bool on) {
    engine_->tracing = on;
}

std::span<const Dirtied> Layout::dirtied() const {
    return engine_->last_trace;
}

Tree& Layout::tree() {
    return engine_->tree;
}

const Tree& Layout::tree() const {
    return engine_->tree;
}

} // namespace gesso
