#include "canvas/labels.hpp"

#include "canvas/math.hpp"

namespace gesso::canvas {

namespace {

/// No font's character is wider or taller than this many ems for each byte that it takes.
constexpr float most_ems_a_byte = 4;

void set_shape(const GlyphShading& shading, const TextStyle& style, Shape& shape) {
    shape.shading = shading.distance_range == 0 ? Shading::Coverage : Shading::Glyph;
    shape.edge_color = style.outline_color;
    shape.edge_width = shading.outline_width;
    shape.shadow_uv_offset = shading.shadow_uv_offset;
    shape.shadow_color = style.shadow_color;
    shape.shadow_blur = shading.shadow_blur;
    shape.distance_range = shading.distance_range;
}

} // namespace

Labels::Labels(const Layout& layout, const Canvas& canvas, TextEngine* engine)
    : layout_(layout), canvas_(canvas), engine_(engine), rows_(layout.tree().memory()),
      labels_(1, layout.tree().memory()) {}

Label& Labels::edit(NodeId node) {
    rows_.resize(std::max<size_t>(rows_.size(), node.index + 1));
    uint32_t& row = rows_[node.index];
    if (row == 0) {
        row = static_cast<uint32_t>(labels_.size());
        labels_.push_back({.text = std::pmr::string(labels_.get_allocator())});
    }
    Label& label = labels_[row];
    if (std::exchange(label.node, node) != node) {
        label.color = {};
        label.style = {};
        label.text.clear();
    }
    return label;
}

const Label& Labels::operator[](NodeId node) const {
    const Label& label = labels_[node.index < rows_.size() ? rows_[node.index] : 0];
    return label.node == node ? label : labels_[0];
}

Measurement Labels::measure(NodeId node, float max_width) {
    if (engine_ == nullptr) {
        return {};
    }
    const Label& label = (*this)[node];
    const TextMetrics metrics = engine_->measure(label.text, label.style, max_width);
    return {metrics.size, metrics.baseline};
}

/// Pixel snapping can take up to a pixel from the room that layout gave a text, which must not wrap or cut it.
Vec2 Labels::box_for(const Label& label, Vec2 room) const {
    room = {std::max(room.x, 0.0F), std::max(room.y, 0.0F)};
    if (const float snapping = layout_.pixel_snapping(); snapping != 0) {
        const Vec2 needed = engine_->measure(label.text, label.style, room.x + 1 / snapping).size;
        for (const int axis : {0, 1}) {
            const bool was_rounded_away = needed[axis] > room[axis] && needed[axis] <= room[axis] + 1 / snapping;
            room[axis] = was_rounded_away ? needed[axis] : room[axis];
        }
    }
    return room;
}

void Labels::build(NodeIndex node, Vec2 size, Mesh& mesh) {
    const Label& label = labels_[rows_[node]];
    if (engine_ == nullptr || label.text.empty()) {
        return;
    }
    const Bounds room = inset({{}, size}, layout_.padding(label.node));
    const Glyphs glyphs = engine_->place(label.text, label.style, box_for(label, room.size()));

    const MaterialId material = canvas_.graphic(node).paint.material;

    for (size_t first = 0, end = 0; first < glyphs.quads.size(); first = end) {
        const TextureId texture = glyphs.quads[first].texture;
        Mesh::Part& part = mesh.begin_part();
        part.paint.texture = texture;
        part.paint.material = material;
        part.paint.is_font = true;
        set_shape(glyphs.shading, label.style, part.shape);
        for (; end < glyphs.quads.size() && glyphs.quads[end].texture == texture; ++end) {
            mesh.add_quad(Extent(glyphs.quads[end].box).moved(room.min), glyphs.quads[end].uv, label.color);
        }
    }
}

// Coarse, because measuring every label that is out of sight would cost most of what building it does.
float Labels::overflow(NodeIndex node, Vec2 /*size*/) {
    const Label& label = labels_[rows_[node]];
    const float ems = most_ems_a_byte * std::max(1.0F, std::abs(label.style.line_spacing));
    return static_cast<float>(label.text.size() + 1) * ems * std::abs(label.style.size);
}

} // namespace gesso::canvas
