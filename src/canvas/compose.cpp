// Strings the layers' runs together into draws, and writes the indices of those that are new or have shifted.
#include "canvas/scene.hpp"

namespace gesso::canvas {

namespace {

/// In pixels. A baked subtree that is larger still, which takes an unbounded screen, is cut off.
constexpr float max_bake_size = 16384;

Draw draw_for(const Run& run) {
    const auto outer_bits = static_cast<uint8_t>((1U << run.role.depth) - 1);
    const auto own_bit = static_cast<uint8_t>(1U << run.role.depth);
    Draw draw{.material = run.material};
    if (run.role.kind == Role::Content) {
        draw.stencil = {outer_bits, outer_bits, 0};
    } else if (run.role.kind == Role::Pop) {
        draw.stencil = {0, 0, own_bit};
    } else {
        draw.stencil = {static_cast<uint8_t>(outer_bits | own_bit), outer_bits, own_bit};
    }
    draw.write_color = run.role.kind == Role::Content || run.role.kind == Role::Push;
    draw.discard_clear = run.role.is_push();
    return draw;
}

Bounds in_whole_pixels(const Bounds& box) {
    const Vec2 min{std::floor(box.min.x), std::floor(box.min.y)};
    return {
        min,
        {std::min(std::ceil(box.max.x), min.x + max_bake_size), std::min(std::ceil(box.max.y), min.y + max_bake_size)}};
}

} // namespace

void Scene::update_bakes() {
    for (size_t at = shown_layers_.size(); baked_layers_ != 0 && at-- > 0;) {
        if (layers_[shown_layers_[at]].kind == Layer::Kind::Baked) {
            update_bake(shown_layers_[at]);
        }
    }
}

/// Fits the quad that shows a baked layer to its content. The bakes inside it are up to date.
void Scene::update_bake(uint32_t index) {
    Layer& layer = layers_[index];
    Baking& baking = layer.baking;
    const GroupState& head = groups_[nodes_[layer.node].own_group];

    Bounds extent = layer.content.intersected(layer.window).moved(layer.origin).bounds();
    extent = extent.has_area() ? extent : Bounds{};
    for (const Segment& segment : layer.segments) {
        if (segment.child != none && layers_[segment.child].baking.is_shown) {
            const Layer& child = layers_[segment.child];
            extent = extent.united(child.baking.bounds);
            baking.is_stale |= child.baking.is_stale;
        }
    }
    const Bounds bounds = in_whole_pixels(extent);
    const bool is_shown = !layer.groups.empty() && extent.has_area() && is_finite(bounds.size()) && head.tint[3] != 0;
    if (std::exchange(baking.is_shown, is_shown) != is_shown) {
        needs_composing_ = layers_[layer.parent].baking.is_stale = true;
    }
    if (!is_shown) {
        return;
    }

    // A move by whole pixels leaves the picture as it is.
    const Vec2 size = bounds.size();
    const bool is_resized = baking.part == none || size != baking.bounds.size();
    baking.is_stale |= is_resized || layer.origin - bounds.min != baking.origin - baking.bounds.min;
    baking.bounds = bounds;
    baking.origin = layer.origin;

    const TextureId texture = first_bake_texture + index;
    if (is_resized) {
        baking.part = baking.part == none ? parts_.add({.node = layer.node}) : baking.part;
        mesh_.clear();
        mesh_.add_quad(Extent::of_size(size), Sprite{}.uv, Color{});
        store_part(baking.part, {.paint = {.texture = texture}, .shape = {.shading = Shading::Baked}}, mesh_.vertices);
    }
    spaces_.set(baking.group, {.shift = bounds.min, .tint = head.tint});
    place_element(baking.part, {}, baking.group, head.outer.clip_row());

    const Role role{Role::Content, head.outer.stencils};
    if (baking.run.count == 0 || baking.run.role != role) {
        baking.run = {.count = 1, .quads = 1, .role = role, .textures = {1, {texture}}};
        needs_composing_ = true;
    }
}

void Scene::publish_bake(uint32_t index) {
    Baking& baking = layers_[index].baking;
    if (!baking.is_shown) {
        return;
    }
    const bool was_listed = std::exchange(baking.published_at, publication_) + 1 == publication_;
    const bool is_stale = std::exchange(baking.is_stale, false) || !was_listed;
    frame_.changed |= is_stale;
    bakes_.push_back({.texture = first_bake_texture + index,
                      .width = static_cast<uint32_t>(baking.bounds.size().x),
                      .height = static_cast<uint32_t>(baking.bounds.size().y),
                      .origin = baking.bounds.min,
                      .draws = std::span(draws_).subspan(baking.draws.first, baking.draws.count),
                      .stale = is_stale});
}

void Scene::compose() {
    ++composition_;
    next_index_ = 0;
    draws_.clear();
    screen_draws_ = compose_pass(top_layer);
    for (const uint32_t index : shown_layers_) {
        if (layers_[index].kind == Layer::Kind::Baked && layers_[index].baking.is_shown) {
            layers_[index].baking.draws = compose_pass(index);
        }
    }
}

/// Adds the draws that fill one target: the screen, or a bake's texture.
Range Scene::compose_pass(uint32_t top) {
    const size_t first_draw = draws_.size();
    for_each_segment(top, [&](uint32_t index, const Segment& segment) {
        Layer& layer = layers_[index];
        for (uint32_t at = 0; at < segment.runs.count; ++at) {
            Run& run = layer.runs[segment.runs.first + at];
            add_run(run, at == 0, first_draw, layer.items, std::span(layer.order).subspan(run.first, run.count));
        }
        if (segment.child == none) {
            pad(layer);
            return false;
        }
        Layer& child = layers_[segment.child];
        if (child.kind == Layer::Kind::Baked && child.baking.is_shown) {
            add_run(child.baking.run, true, first_draw, std::array{Item{child.baking.part}}, std::array{0U});
        }
        return child.kind != Layer::Kind::Baked;
    });
    return {static_cast<uint32_t>(first_draw), static_cast<uint32_t>(draws_.size() - first_draw)};
}

/// Binds the run's textures in the last draw, if that has the run's state and enough slots.
bool Scene::merge(const Run& run) {
    const Draw wanted = draw_for(run);
    const Draw& last = draws_.back();
    if (!is_fewest() || last.material != wanted.material || last.stencil != wanted.stencil ||
        last.write_color != wanted.write_color) {
        return false;
    }
    TextureSet textures = bound_;
    const uint32_t limit = std::clamp(settings_.batching.textures, 1U, max_draw_textures);
    for (const TextureId texture : std::span(run.textures.ids).first(run.textures.count)) {
        if (!textures.add(texture, limit)) {
            return false;
        }
    }
    bound_ = textures;
    return true;
}

void Scene::add_run(Run& run, bool may_merge, size_t first_draw, std::span<const Item> items,
                    std::span<const uint32_t> order) {
    const bool is_first = draws_.size() == first_draw;
    if (is_first || !may_merge || !merge(run)) {
        Draw draw = draw_for(run);
        draw.first_index = next_index_;
        draw.batch = is_first ? 0 : draws_.back().batch + (run.continues ? 0 : 1);
        draws_.push_back(draw);
        bound_ = run.textures;
    }
    Draw& draw = draws_.back();
    draw.textures = bound_.ids;
    draw.texture_count = bound_.count;
    run.batch = draw.batch;

    const bool is_known = std::exchange(run.composition, composition_) + 1 == composition_;
    const bool has_indices = std::exchange(run.first_index, next_index_) == next_index_ && is_known;
    next_index_ += 6 * run.quads;
    draw.index_count = next_index_ - draw.first_index;
    if (!has_indices) {
        write_indices(run, items, order);
    }

    std::array<uint8_t, max_draw_textures> slots{};
    for (uint32_t at = 0; at < run.textures.count; ++at) {
        slots[at] = static_cast<uint8_t>(bound_.find(run.textures.ids[at]));
    }
    if ((std::exchange(run.slots, slots) == slots && is_known) || run.role.kind == Role::Pop) {
        return;
    }
    for (const uint32_t item : order) {
        const uint32_t index = items[item].part;
        const uint32_t slot = parts_[index].samples ? bound_.find(parts_[index].paint.texture) : 0;
        if (elements_[index].slot != slot) {
            elements_.write(index)->slot = slot;
        }
    }
}

void Scene::write_indices(const Run& run, std::span<const Item> items, std::span<const uint32_t> order) {
    uint32_t* out = indices_.write(run.first_index, 6 * run.quads);
    // Parts that were built together lie side by side, and one long loop is quicker than many short ones.
    for (size_t at = 0; at < order.size();) {
        const uint32_t first = parts_[items[order[at]].part].first_quad;
        uint32_t end = first;
        for (; at < order.size() && parts_[items[order[at]].part].first_quad == end; ++at) {
            end += parts_[items[order[at]].part].indexed_quads;
        }
        for (uint32_t vertex = 4 * first; vertex < 4 * end; vertex += 4) {
            for (const uint32_t corner : quad_indices) {
                *out++ = vertex + corner;
            }
        }
    }
}

/// Ends a restless layer with spare indices, so that its growing and shrinking does not shift all that follows.
void Scene::pad(Layer& layer) {
    if (layer.kind != Layer::Kind::Restless) {
        return;
    }
    uint32_t quads = 0;
    for (const Run& run : layer.runs) {
        quads += run.quads;
    }
    if (quads > layer.reserved_quads) {
        layer.reserved_quads = quads + quads / 4 + 8;
    }
    const Range padding{next_index_, 6 * (layer.reserved_quads - quads)};
    const bool is_known = std::exchange(layer.composition, composition_) + 1 == composition_;
    if (padding.count != 0 &&
        (!is_known || padding.first != layer.padding.first || padding.count != layer.padding.count)) {
        std::fill_n(indices_.write(padding.first, padding.count), padding.count, 0);
    }
    layer.padding = padding;
    next_index_ += padding.count;
}

} // namespace gesso::canvas
