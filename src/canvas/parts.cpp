// Builds nodes' meshes and keeps them in the vertex buffer.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

Color multiplied(Color color, Color by) {
    const auto channel = [](uint8_t a, uint8_t b) { return static_cast<uint8_t>((a * b + 127) / 255); };
    return {channel(color.r, by.r), channel(color.g, by.g), channel(color.b, by.b), channel(color.a, by.a)};
}

} // namespace

/// Builds the stale meshes among the visits. Says whether all of them fit the places of the old ones.
bool Scene::build_meshes() {
    enter(Stage::Mesh);
    bool fit = true;
    for (const Visit& visit : visits_) {
        if (visit.kind == Visit::Graphic && nodes_[visit.node].has(NodeState::MeshStale)) {
            fit &= build_mesh(visit.node);
        }
    }
    return fit;
}

/// Says whether the layer's indices and batches still suit the node.
bool Scene::build_mesh(NodeIndex node) {
    NodeState& state = nodes_[node];
    const Look& look = looks_[state.look];
    const Graphic& graphic = look.graphic;
    state.set(NodeState::MeshStale, false);
    ++frame_.stats[Stage::Mesh].count;
    record(tree_.id(node), Stage::Mesh);

    mesh_.clear();
    const Vec2 size = state.rect.size();
    if (is_finite(size) && graphic.renderer_color.a != 0) {
        if (graphic.box && size.x >= 0 && size.y >= 0) {
            add_box(*graphic.box, size, graphic.paint, mesh_);
        }
        if (graphic.image && size.x >= 0 && size.y >= 0) {
            add_image(*graphic.image, size, graphic.pivot, graphic.paint, mesh_);
        }
        if (!mesh_.parts.empty()) {
            mesh_.parts.back().is_own_shape = true;
        }
        if (graphic.source != nullptr) {
            graphic.source->build(node, size, mesh_);
        }
    }
    for (const Effect& effect : effects_of(look)) {
        apply_effect(effect, graphic.effects_on_first_part, mesh_);
    }
    if (graphic.renderer_color != Color{}) {
        for (Vertex& vertex : mesh_.vertices) {
            vertex.color = multiplied(vertex.color, graphic.renderer_color);
        }
    }

    bool fits = true;
    uint32_t last = none;
    const auto link = [&]() -> uint32_t& { return last == none ? state.first_part : parts_[last].next; };
    for (size_t at = 0; at < mesh_.parts.size(); ++at) {
        const Mesh::Part& source = mesh_.parts[at];
        const uint32_t quads = mesh_.quad_count(at);
        if (quads == 0) {
            continue;
        }
        if (link() == none) {
            const uint32_t added = parts_.add({.node = node});
            link() = added;
        }
        last = link();
        fits &= store_part(last, source, {&mesh_.vertices[4 * size_t{source.first_quad}], 4 * size_t{quads}});
        Part& part = parts_[last];
        part.is_dropped = part.is_clear && graphic.cull_transparent;
        part.shapes_mask = (!graphic.box && !graphic.image) || source.is_own_shape;
    }
    fits &= link() == none;
    release_parts(link());
    return fits;
}

/// Says whether the new mesh took the old one's place.
bool Scene::store_part(uint32_t index, const Mesh::Part& source, std::span<const Vertex> vertices) {
    Part& part = parts_[index];
    const auto quads = static_cast<uint32_t>(vertices.size() / 4);
    const bool samples = source.shape.shading != Shading::Solid && source.shape.shading != Shading::Box;
    if (is_live() && samples && source.paint.batch_texture == 0) {
        part.paint.texture = source.paint.texture; // patch_texture judges that change.
    }
    bool fits = part.paint == source.paint && part.samples == samples;

    // A live mesh that has grown will likely grow again, so it gets room to do that in place.
    const uint32_t most_indexed = is_live() ? 4 * quads + 8 : quads;
    if (quads > part.indexed_quads || part.indexed_quads > most_indexed) {
        const bool has_grown = is_live() && part.indexed_quads != 0 && quads > part.indexed_quads;
        if (part.indexed_quads != 0) {
            quads_.release(part.first_quad, part.indexed_quads);
        }
        part.indexed_quads = has_grown ? quads + quads / 2 + 2 : quads;
        part.first_quad = quads_.allocate(part.indexed_quads);
        vertices_.grow_to(4 * quads_.end());
        elements_.grow_to(index + 1);
        fits = false;
    }

    Vertex* out = vertices_.write(4 * part.first_quad, 4 * part.indexed_quads);
    Float4 low = splat(unbounded);
    Float4 high = splat(-unbounded);
    uint32_t any_color = 0;
    uint32_t every_color = UINT32_MAX;
    for (const Vertex* quad = vertices.data(); quad != vertices.data() + vertices.size(); quad += 4) {
        for (const Vertex& vertex : std::span<const Vertex, 4>(quad, 4)) {
            const Float4 position_and_uv = load4(&vertex);
            low = min(position_and_uv, low);
            high = max(position_and_uv, high);
            any_color |= std::bit_cast<uint32_t>(vertex.color);
            every_color &= std::bit_cast<uint32_t>(vertex.color);
            store4(out, position_and_uv);
            out->color = vertex.color;
            out->element = index;
            ++out;
        }
    }
    std::fill_n(out, 4 * (part.indexed_quads - quads), Vertex{.element = index});

    part.local = Extent(shuffle<0, 1, 4, 5>(low, high));
    if (!part.local.has_area() || !is_finite(part.local.size())) {
        part.local = Extent(Float4{});
    }
    part.paint = source.paint;
    part.quads = quads;
    part.opaque_inset = source.opaque_inset;
    part.samples = samples;
    part.has_effect = source.has_effect;
    part.is_clear = std::bit_cast<Color>(any_color).a == 0 && !has_own_colors(source.shape);
    part.is_opaque = std::bit_cast<Color>(every_color).a == 255;
    elements_.write(index)->shape = source.shape;
    return fits;
}

void Scene::release_parts(uint32_t& first) {
    for (uint32_t index = std::exchange(first, none); index != none; index = parts_[index].next) {
        quads_.release(parts_[index].first_quad, parts_[index].indexed_quads);
        parts_.release(index);
    }
}

} // namespace gesso::canvas
