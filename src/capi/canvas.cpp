#include "capi/ui_context.hpp"

using namespace gesso;
using namespace gesso::capi;

namespace {

// Each of these gives the C++ value for a C one, or nothing if a kind in it is out of range.

template <class T>
struct Plain {
    template <class From>
    std::optional<T> operator()(const From& value) const {
        return twin<T>(value);
    }
};

std::optional<bool> to_bool(uint8_t value) {
    return value != 0;
}

std::optional<Mask> to_mask(gesso_mask mask) {
    return Mask{mask.show_graphic != 0};
}

std::optional<Box> to_box(const gesso_box& box) {
    return Box{.color = twin<Color>(box.color),
               .bottom_color = box.gradient != 0 ? std::optional(twin<Color>(box.bottom_color)) : std::nullopt,
               .radius = twin<Corners>(box.radius),
               .border = box.border,
               .border_color = twin<Color>(box.border_color)};
}

std::optional<Image> to_image(gesso_image image) {
    with_bools(image.sprite.repeats, image.sprite.opaque, image.preserve_aspect, image.fill_center,
               image.fill_clockwise);
    const bool is_valid = image.mode <= GESSO_IMAGE_FILLED && image.fill_method <= GESSO_FILL_RADIAL_360;
    return is_valid ? std::optional(twin<Image>(image)) : std::nullopt;
}

/// Calls `set` on each node with its value, or with `absent` if there are no values.
template <class Value, class Parameter, class Convert>
gesso_result set_each(gesso_context* context, const gesso_node* nodes, const Value* values, uint32_t count,
                      bool (Ui::*set)(NodeId, Parameter), Convert convert,
                      const std::remove_cvref_t<Parameter>& absent = {}) {
    return with_ui(context, is_array(nodes, count), [&](UiContext& owner) {
        return for_each(count, [&](uint32_t i) -> gesso_result {
            if (values == nullptr) {
                return node_result((owner.ui.*set)(id(nodes[i]), absent));
            }
            const auto value = convert(values[i]);
            // NOLINTNEXTLINE(bugprone-optional-value-conversion): only some setters take an optional.
            return value ? node_result((owner.ui.*set)(id(nodes[i]), *value)) : GESSO_ERROR_ARGUMENT;
        });
    });
}

template <class T>
gesso_buffer to_c(const Buffer<T>& buffer) {
    return {buffer.items.data(), twins<gesso_range>(buffer.changed), count_of(buffer.items), count_of(buffer.changed)};
}

UiDef to_def(const gesso_ui_def& given, std::pmr::memory_resource* memory, TextEngine* text) {
    UiDef def{.memory = memory, .text = text};
    def.textures = given.textures != 0 ? given.textures : def.textures;
    def.atlas_size = given.atlas_size != 0 ? given.atlas_size : def.atlas_size;
    return def;
}

} // namespace

TextMetrics HostText::measure(std::string_view text, const TextStyle& style, float max_width) {
    gesso_measurement measurement{.baseline = unset};
    if (host_.measure_text != nullptr) {
        const gesso_text c_text{text.data(), count_of(text)};
        const auto c_style = twin<gesso_text_style>(style);
        host_.measure_text(host_.layout.user, &c_text, &c_style, max_width, &measurement);
    }
    return twin<TextMetrics>(measurement);
}

Glyphs HostText::place(std::string_view text, const TextStyle& style, Vec2 box) {
    gesso_glyphs given{};
    if (host_.place_text != nullptr) {
        const gesso_text c_text{text.data(), count_of(text)};
        const auto c_style = twin<gesso_text_style>(style);
        host_.place_text(host_.layout.user, &c_text, &c_style, box.x, box.y, &given);
    }
    Bounds bounds;
    quads_.clear();
    for (const gesso_glyph_quad& quad : std::span(given.quads, given.quads != nullptr ? given.count : 0)) {
        bounds = bounds.united(quads_.push_back(twin<GlyphQuad>(quad)).box);
    }
    return {quads_, bounds, twin<GlyphShading>(given.shading)};
}

UiContext::UiContext(const gesso_ui_def& def)
    : gesso_context(def.layout), text(def, &memory), ui(to_def(def, &memory, &text)), bakes(&memory) {
    layout = &ui;
    as_ui = this;
}

void UiContext::destroy() {
    if (views != nullptr) {
        views->destroy();
    }
    capi::destroy(this);
}

gesso_image gesso_default_image() {
    return twin<gesso_image>(Image{});
}

gesso_text_style gesso_default_text_style() {
    return twin<gesso_text_style>(TextStyle{});
}

gesso_result gesso_create_ui(uint32_t abi, const gesso_ui_def* def, gesso_context** context) {
    const gesso_ui_def given = def_or_zeroes(abi, def);
    return create<UiContext>(abi, given.layout.allocator, given, context);
}

gesso_result gesso_set_screen(gesso_context* context, float width, float height, float scale) {
    return with_ui(context, true, [&](UiContext& owner) {
        return argument_result(owner.ui.set_screen({width, height}, scale));
    });
}

gesso_result gesso_set_boxes(gesso_context* context, const gesso_node* nodes, const gesso_box* boxes, uint32_t count) {
    return set_each(context, nodes, boxes, count, &Ui::set_box, to_box);
}

gesso_result gesso_set_images(gesso_context* context, const gesso_node* nodes, const gesso_image* images,
                              uint32_t count) {
    return set_each(context, nodes, images, count, &Ui::set_image, to_image);
}

gesso_result gesso_set_texts(gesso_context* context, const gesso_node* nodes, const gesso_text* texts, uint32_t count) {
    return set_each(context, nodes, texts, count, &Ui::set_text, to_text);
}

gesso_result gesso_set_text_styles(gesso_context* context, const gesso_node* nodes, const gesso_text_style* styles,
                                   uint32_t count) {
    return set_each(context, nodes, styles, count, &Ui::set_text_style, to_text_style);
}

gesso_result gesso_set_text_colors(gesso_context* context, const gesso_node* nodes, const gesso_color* colors,
                                   uint32_t count) {
    return set_each(context, nodes, colors, count, &Ui::set_text_color, Plain<Color>());
}

gesso_result gesso_set_materials(gesso_context* context, const gesso_node* nodes, const uint32_t* materials,
                                 uint32_t count) {
    return set_each(context, nodes, materials, count, &Ui::set_material, Plain<MaterialId>());
}

gesso_result gesso_set_visible(gesso_context* context, const gesso_node* nodes, const uint8_t* visible,
                               uint32_t count) {
    return set_each(context, nodes, visible, count, &Ui::set_visible, to_bool, true);
}

gesso_result gesso_set_opacities(gesso_context* context, const gesso_node* nodes, const float* opacities,
                                 uint32_t count) {
    return set_each(context, nodes, opacities, count, &Ui::set_opacity, Plain<float>(), 1);
}

gesso_result gesso_set_tints(gesso_context* context, const gesso_node* nodes, const gesso_color* tints,
                             uint32_t count) {
    return set_each(context, nodes, tints, count, &Ui::set_tint, Plain<Color>());
}

gesso_result gesso_set_transforms(gesso_context* context, const gesso_node* nodes, const gesso_transform* transforms,
                                  uint32_t count) {
    return set_each(context, nodes, transforms, count, &Ui::set_transform, Plain<Transform>());
}

gesso_result gesso_set_clips(gesso_context* context, const gesso_node* nodes, const gesso_clip* clips, uint32_t count) {
    return set_each(context, nodes, clips, count, &Ui::set_clip, Plain<Clip>());
}

gesso_result gesso_set_masks(gesso_context* context, const gesso_node* nodes, const gesso_mask* masks, uint32_t count) {
    return set_each(context, nodes, masks, count, &Ui::set_mask, to_mask);
}

gesso_result gesso_set_sort_orders(gesso_context* context, const gesso_node* nodes, const gesso_sort_order* orders,
                                   uint32_t count) {
    return set_each(context, nodes, orders, count, &Ui::set_sort_order, Plain<SortOrder>());
}

gesso_result gesso_set_baked(gesso_context* context, const gesso_node* nodes, const uint8_t* baked, uint32_t count) {
    return set_each(context, nodes, baked, count, &Ui::set_baked, to_bool);
}

gesso_result gesso_set_hit_areas(gesso_context* context, const gesso_node* nodes, const gesso_hit_area* areas,
                                 uint32_t count) {
    return set_each(context, nodes, areas, count, &Ui::set_hit_area, Plain<HitArea>());
}

gesso_result gesso_set_effects(gesso_context* context, gesso_node node, const gesso_effect* effects, uint32_t count) {
    return with_ui(context, is_array(effects, count) && count <= max_effects, [&](UiContext& owner) -> gesso_result {
        std::array<Effect, max_effects> checked;
        for (uint32_t i = 0; i < count; ++i) {
            gesso_effect effect = effects[i];
            if (effect.kind > GESSO_EFFECT_OUTLINE) {
                return GESSO_ERROR_ARGUMENT;
            }
            with_bools(effect.use_graphic_alpha);
            checked[i] = twin<Effect>(effect);
        }
        return node_result(owner.ui.set_effects(id(node), {checked.data(), count}));
    });
}

gesso_result gesso_add_image(gesso_context* context, uint32_t width, uint32_t height, const gesso_color* texels,
                             gesso_sprite* sprite) {
    const bool has_size = std::min(width, height) >= 1 && std::max(width, height) <= max_image_side;
    return with_ui(context, has_size && texels != nullptr && sprite != nullptr, [&](UiContext& owner) {
        const std::span colors(reinterpret_cast<const Color*>(texels), size_t{width} * height);
        *sprite = twin<gesso_sprite>(owner.ui.add_image(width, height, colors));
        return GESSO_OK;
    });
}

gesso_result gesso_remove_image(gesso_context* context, const gesso_sprite* sprite) {
    return with_ui(context, sprite != nullptr, [&](UiContext& owner) {
        return argument_result(owner.ui.remove_image({.texture = sprite->texture, .uv = twin<Bounds>(sprite->uv)}));
    });
}

gesso_result gesso_invalidate(gesso_context* context) {
    return with_ui(context, true, [](UiContext& owner) {
        owner.ui.invalidate();
        return GESSO_OK;
    });
}

gesso_result gesso_frame(gesso_context* context, gesso_draw_list* list) {
    give(list, {});
    return with_idle_ui(context, list != nullptr, [&](UiContext& owner) {
        const Frame& frame = owner.views != nullptr ? owner.views->frame() : owner.ui.frame();
        owner.bakes.clear();
        for (const Bake& bake : frame.list.bakes) {
            owner.bakes.push_back({bake.texture, bake.width, bake.height, twin<gesso_vec2>(bake.origin),
                                   twins<gesso_draw>(bake.draws), count_of(bake.draws), bake.stale});
        }
        *list = {.vertices = to_c(frame.list.vertices),
                 .indices = to_c(frame.list.indices),
                 .elements = to_c(frame.list.elements),
                 .spaces = to_c(frame.list.spaces),
                 .clips = to_c(frame.list.clips),
                 .rounded_clips = to_c(frame.list.rounded_clips),
                 .uploads = twins<gesso_texture_upload>(frame.list.uploads),
                 .bakes = owner.bakes.data(),
                 .draws = twins<gesso_draw>(frame.list.draws),
                 .upload_count = count_of(frame.list.uploads),
                 .bake_count = count_of(owner.bakes),
                 .draw_count = count_of(frame.list.draws),
                 .changed = frame.changed,
                 .covers_screen = frame.covers_screen};
        return GESSO_OK;
    });
}

gesso_node gesso_hit(gesso_context* context, float x, float y) {
    NodeId node;
    with_ui(context, true, [&](UiContext& owner) {
        node = owner.ui.hit({x, y});
        return GESSO_OK;
    });
    return c_node(node);
}

gesso_result gesso_to_screen(gesso_context* context, gesso_node node, gesso_affine* transform) {
    return with_ui(context, transform != nullptr, [&](UiContext& owner) {
        *transform = twin<gesso_affine>(owner.ui.to_screen(id(node)));
        return node_result(owner.ui.contains(id(node)));
    });
}
