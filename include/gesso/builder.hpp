#pragma once

#include "gesso/ui.hpp"

namespace gesso {

/// A node and the Layout (or Ui) that holds it, for writing a screen as it reads:
///
///     auto bar = build(layout).row().width(fill()).padding(8).gap(8).align(Align::Center);
///     bar.box("Back").content({64, 24}).padding(8);
///     bar.spacer();
///     bar.box("Price").width(120).height(32);
///
/// The nouns add a child and return it. Every other word sets the field of the same name and returns the node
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

    // The rest needs a Ui. Two more nouns:

    Builder label(std::string_view value, const TextStyle& style = {}) const {
        return box().text_style(style).text(value);
    }
    Builder icon(const Sprite& sprite) const { return box().image(sprite); }

    /// Fills the node's box.
    Builder color(Color value) const { return set(&Box::color, value); }
    Builder gradient(Color above, Color below) const {
        return color(above).set(&Box::bottom_color, std::optional(below));
    }
    Builder radius(Corners value) const { return set(&Box::radius, value); }
    Builder border(float thickness, Color value) const {
        return set(&Box::border, thickness).set(&Box::border_color, value);
    }

    Builder image(const Image& value) const { return then(host_->set_image(node_, value)); }
    Builder image(const Sprite& value) const { return set(&Image::sprite, value); }
    Builder image_color(Color value) const { return set(&Image::color, value); }
    Builder preserve_aspect(bool value = true) const { return set(&Image::preserve_aspect, value); }
    /// These two keep the sprite's border at its own size.
    Builder sliced() const { return set(&Image::mode, ImageMode::Sliced); }
    Builder tiled() const { return set(&Image::mode, ImageMode::Tiled); }
    Builder filled(float amount, FillMethod method = FillMethod::Horizontal, uint8_t origin = 0) const {
        Image value = host_->image(node_).value_or(Image{});
        value.mode = ImageMode::Filled;
        value.fill_method = method;
        value.fill_origin = origin;
        value.fill_amount = amount;
        return image(value);
    }

    Builder text(std::string_view value) const { return then(host_->set_text(node_, value)); }
    Builder text_style(const TextStyle& value) const { return then(host_->set_text_style(node_, value)); }
    Builder text_color(Color value) const { return then(host_->set_text_color(node_, value)); }
    Builder font(FontId value) const { return set(&TextStyle::font, value); }
    Builder font_size(float value) const { return set(&TextStyle::size, value); }
    Builder text_align(TextAlign across, VerticalAlign down = VerticalAlign::Top) const {
        return set(&TextStyle::align, across).set(&TextStyle::vertical_align, down);
    }

    Builder effect(const Effect& value) const { return then(host_->set_effects(node_, {&value, 1})); }
    Builder material(MaterialId value) const { return then(host_->set_material(node_, value)); }
    Builder visible(bool value) const { return then(host_->set_visible(node_, value)); }
    Builder opacity(float value) const { return then(host_->set_opacity(node_, value)); }
    Builder tint(Color value) const { return then(host_->set_tint(node_, value)); }
    Builder scale(Vec2 value) const { return set(&Transform::scale, value); }
    Builder scale(float value) const { return scale({value, value}); }
    Builder rotation(float degrees) const { return set(&Transform::rotation, degrees); }
    Builder pivot(Vec2 value) const { return set(&Transform::pivot, value); }
    Builder clip(const Clip& value = {}) const { return then(host_->set_clip(node_, value)); }
    Builder mask(const Mask& value = {}) const { return then(host_->set_mask(node_, value)); }
    Builder sort_order(int32_t order, int32_t layer = 0) const {
        return then(host_->set_sort_order(node_, SortOrder{layer, order}));
    }
    Builder baked(bool value = true) const { return then(host_->set_baked(node_, value)); }
    Builder hit_area(const HitArea& value = {}) const { return then(host_->set_hit_area(node_, value)); }

private:
    /// A setter fails only for a stale id or a faulty track list, and a chain of words has nowhere to report either.
    Builder then(bool /*done*/) const { return *this; }

    template <class Whole, class T>
    static Whole with(Whole whole, T Whole::*field, T value) {
        whole.*field = value;
        return whole;
    }
    template <class T>
    Builder set(T Style::*field, T value) const {
        return then(host_->set_style(node_, with(host_->style(node_), field, value)));
    }
    template <class T>
    Builder set(T Box::*field, T value) const {
        return then(host_->set_box(node_, with(host_->box(node_).value_or(Box{}), field, value)));
    }
    template <class T>
    Builder set(T Image::*field, T value) const {
        return image(with(host_->image(node_).value_or(Image{}), field, value));
    }
    template <class T>
    Builder set(T TextStyle::*field, T value) const {
        return text_style(with(host_->text_style(node_), field, value));
    }
    template <class T>
    Builder set(T Transform::*field, T value) const {
        return then(host_->set_transform(node_, with(host_->transform(node_), field, value)));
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
