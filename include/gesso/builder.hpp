#pragma once

#include "gesso/layout.hpp"

namespace gesso {

/// A node and the Layout (or Ui) that holds it, for writing a screen as it reads:
///
///     auto bar = build(layout).row().width(fill()).padding(8).gap(8).align(Align::Center);
///     bar.box("Back").content({64, 24}).padding(8);
///     bar.spacer();
///     bar.box("Price").width(120).height(32);
///
/// The nouns add a child and return it. Every other word sets the Style field of the same name and returns the node
/// itself. A builder is two words to copy, and it is as harmless as its id once the node is gone.
template <class Host>
class Builder {
public:
    Builder(Host& host, NodeId node) : host_(&host), node_(node) {}

    NodeId id() const { return node_; }
    operator NodeId() const { return node_; }
    Rect rect() const { return host_->rect(node_); }

    Builder add(const Style& style, std::string_view name = {}) const {
        const Builder child(*host_, host_->add(node_, style));
        return name.empty() ? child : child.name(name);
    }
    Builder box(std::string_view name = {}) const { return add({}, name); }
    Builder row(std::string_view name = {}) const { return add({.layout = Arrangement::Row}, name); }
    Builder column(std::string_view name = {}) const { return add({.layout = Arrangement::Column}, name); }
    /// A container whose children are all absolute.
    Builder overlay(std::string_view name = {}) const { return add({.layout = Arrangement::Absolute}, name); }
    Builder grid(std::string_view tracks) const { return add({.layout = Arrangement::Grid}).columns(tracks); }
    Builder custom(CustomLayout& arrangement) const {
        const Builder child = box();
        host_->set_custom_layout(child, &arrangement);
        return child;
    }
    /// Takes what the others leave.
    Builder spacer(float weight = 1) const { return add({.width = fill(weight), .height = fill(weight)}); }

    Builder name(std::string_view value) const { return then(host_->set_name(node_, value)); }
    Builder width(Size value) const { return then(host_->set_width(node_, value)); }
    Builder height(Size value) const { return then(host_->set_height(node_, value)); }
    Builder size(Size across, Size down) const { return width(across).height(down); }
    Builder content(Vec2 value) const { return then(host_->set_content(node_, value)); }
    Builder measurer(Measurer& value) const { return then(host_->set_measurer(node_, &value)); }
    Builder offset(Vec2 value) const { return then(host_->set_offset(node_, value)); }
    Builder min_width(float value) const { return set(&Style::min_width, value); }
    Builder max_width(float value) const { return set(&Style::max_width, value); }
    Builder min_height(float value) const { return set(&Style::min_height, value); }
    Builder max_height(float value) const { return set(&Style::max_height, value); }

    Builder layout(Arrangement value) const { return set(&Style::layout, value); }
    Builder padding(Edges value) const { return set(&Style::padding, value); }
    Builder margin(Edges value) const { return set(&Style::margin, value); }
    Builder gap(Gap value) const { return set(&Style::gap, value); }
    Builder justify(Justify value) const { return set(&Style::justify, value); }
    Builder align(Align value) const { return set(&Style::align, value); }
    Builder align_self(Align value) const { return set(&Style::align_self, value); }
    Builder center() const { return justify(Justify::Center).align(Align::Center); }
    Builder wrap(bool value = true) const { return set(&Style::wrap, value); }
    Builder reverse(bool value = true) const { return set(&Style::reverse, value); }
    Builder direction(Direction value) const { return set(&Style::direction, value); }

    Builder placement(Placement value) const { return set(&Style::placement, value); }
    Builder absolute() const { return placement(Placement::Absolute); }
    Builder top(float value) const { return set(&Style::top, value); }
    Builder right(float value) const { return set(&Style::right, value); }
    Builder bottom(float value) const { return set(&Style::bottom, value); }
    Builder left(float value) const { return set(&Style::left, value); }

    /// A faulty track list changes nothing; track_list_error says why.
    Builder columns(std::string_view tracks) const { return then(host_->set_columns(node_, tracks)); }
    Builder rows(std::string_view tracks) const { return then(host_->set_rows(node_, tracks)); }
    Builder flow(GridFlow value) const { return set(&Style::flow, value); }
    Builder cell(uint16_t across, uint16_t down) const { return set(&Style::column, across).set(&Style::row, down); }
    Builder column_span(uint16_t value) const { return set(&Style::column_span, value); }
    Builder row_span(uint16_t value) const { return set(&Style::row_span, value); }

private:
    /// A setter fails only for a stale id or a faulty track list, and a chain of words has nowhere to report either.
    Builder then(bool /*done*/) const { return *this; }

    template <class T>
    Builder set(T Style::*field, T value) const {
        Style style = host_->style(node_);
        style.*field = value;
        return then(host_->set_style(node_, style));
    }

    Host* host_;
    NodeId node_;
};

/// A builder for the root.
template <class Host>
Builder<Host> build(Host& host) {
    return {host, host.root()};
}

/// A builder for any node.
template <class Host>
Builder<Host> build(Host& host, NodeId node) {
    return {host, node};
}

} // namespace gesso
