#include "unity/import/graphics.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/layout_components.hpp"
#include "unity/import/materials.hpp"
#include "unity/import/sprites.hpp"
#include "unity/import/textures.hpp"
#include "unity/text/font_assets.hpp"

#include <fmt/core.h>

namespace gesso::unity {

namespace {

bool is_text(Script role) {
    return role == Script::Text || role == Script::TextMeshProUGUI;
}

ImageMode mode_of(const Component& image) {
    return choice(image.fields["m_Type"], ImageMode::Filled);
}

bool keeps_borders(ImageMode mode) {
    return mode == ImageMode::Sliced || mode == ImageMode::Tiled;
}

Vec2 summed(const Edges& edges) {
    return {edges.left + edges.right, edges.top + edges.bottom};
}

std::vector<Effect> read_effects(const Roles& roles, uint32_t object) {
    std::vector<Effect> effects;
    for (const Component& component : roles.components_of(object)) {
        const Script role = roles.of(component);
        if ((role == Script::Shadow || role == Script::Outline) && component.enabled()) {
            const Value& fields = component.fields;
            effects.push_back({.kind = role == Script::Shadow ? Effect::Kind::Shadow : Effect::Kind::Outline,
                               .color = read_color(fields["m_EffectColor"]),
                               .distance = pair(fields["m_EffectDistance"], {1, -1}) * Vec2{1, -1},
                               .use_graphic_alpha = fields["m_UseGraphicAlpha"].to_bool(true)});
        }
    }
    return effects;
}

void add_text_quad(const TextQuad& quad, canvas::Mesh& mesh) {
    mesh.add_quad(quad.box, quad.uv, quad.color);
    Vertex* corners = mesh.vertices.end() - 4;
    for (const int corner : {0, 1, 2, 3}) {
        corners[corner].position.x += corner == 1 || corner == 2 ? quad.slant : -quad.slant;
    }
}

} // namespace

Graphics::Graphics(const Roles& roles, const Roots& roots, UnknownList& unknown)
    : roles_(roles), roots_(roots), unknown_(unknown), looks_(read_widget_looks(roles)) {}

const WidgetLook& Graphics::look_of(uint32_t object) const {
    static constexpr WidgetLook plain;
    const auto found = looks_.find(object);
    return found != looks_.end() ? found->second : plain;
}

Reference Graphics::sprite_of(const Component& image) const {
    const Reference swapped = look_of(image.object).sprite;
    return swapped ? swapped : image.fields["m_Sprite"].to_reference();
}

float Graphics::texels_per_unit(const SpriteAsset& sprite, uint32_t object) const {
    return sprite.pixels_per_unit / std::max(0.001F, roots_.above(object)->scale.reference_pixels_per_unit);
}

/// Other causes of an unknown size have notes of their own.
void Graphics::note_unknown_size(const SpriteAsset& sprite, uint32_t object) {
    const TextureFile* file = sprite.texture.file;
    if (sprite.sprite.size == Vec2{} && file != nullptr && file->pixels == TextureFile::Pixels::LfsPointer) {
        unknown_.add(Unknown::Kind::MissingAsset,
                     "an image's size matters, but it is a Git LFS pointer; `git lfs pull` fetches it", object);
    }
}

float Graphics::preferred(uint32_t object, int axis, float width) {
    if (const Component* input = roles_.input_field_of(object)) {
        return preferred_for_input(*input, axis, width);
    }
    const Component* graphic = roles_.graphic_of(object);
    if (graphic == nullptr) {
        return 0;
    }
    if (is_text(roles_.of(*graphic))) {
        return preferred_for_text(*graphic, axis, width);
    }
    const Reference reference = sprite_of(*graphic);
    if (!reference) {
        return 0;
    }
    const SpriteAsset& asset = load_sprite(roles_.project(), reference);
    if (keeps_borders(mode_of(*graphic))) {
        return summed(asset.sprite.border)[axis] / texels_per_unit(asset, object);
    }
    note_unknown_size(asset, object);
    return asset.sprite.size[axis] / texels_per_unit(asset, object);
}

float Graphics::preferred_for_text(const Component& text, int axis, float width) {
    const TextBlock& block = text_of(text).block;
    return axis == 0 ? block.preferred_width() : block.preferred_height(width);
}

/// An input field asks for the room of its text. TextMeshPro's adds the margins around its viewport.
float Graphics::preferred_for_input(const Component& input, int axis, float width) {
    const Hierarchy& hierarchy = roles_.hierarchy();
    const Component* text = hierarchy.resolve(input, input.fields["m_TextComponent"]).component;
    if (text == nullptr || !is_text(roles_.of(*text)) || roots_.above(text->object) == nullptr) {
        return 0;
    }
    const uint32_t viewport = hierarchy.resolve(input, input.fields["m_TextViewport"]).object;
    const ugui::Anchoring view = roots_.anchoring(viewport != no_object ? viewport : text->object, {});
    const float margins = viewport != no_object ? -view.size_delta[axis] : 0;
    return preferred_for_text(*text, axis, view.size_in({width, 0}).x) + margins;
}

canvas::Paint Graphics::read_paint(const Component& graphic) {
    const Reference reference = graphic.fields["m_Material"].to_reference();
    if (!reference) {
        return {};
    }
    const Material& material = load_material(roles_.project(), reference);
    if (!material.is_readable) {
        unknown_.add(
            Unknown::Kind::MissingAsset,
            fmt::format("material {} is missing or unreadable; it is counted as one of its own", material.name),
            graphic.object);
    }
    const uint32_t instance = palette_.materials.number({reference});
    return {.material = material.has_default_shader ? 0 : instance,
            .material_instance = instance,
            .ignores_stencil = !material.has_stencil};
}

Sprite Graphics::use(const SpriteAsset& asset, uint32_t object, canvas::Paint& paint) {
    for (const Unknown& note : asset.notes) {
        unknown_.add(note.kind, note.message, object);
    }
    Sprite sprite = asset.sprite;
    sprite.texture = palette_.textures.number(asset.texture);
    paint.batch_texture = asset.page ? palette_.textures.number(*asset.page) : 0;
    return sprite;
}

Image Graphics::read_image(const Component& component, canvas::Paint& paint) {
    const Project& project = roles_.project();
    const Value& fields = component.fields;
    const uint32_t object = component.object;
    Image image{.color = read_color(fields["m_Color"])};

    const Reference reference = sprite_of(component);
    if (!reference) {
        Reference texture = fields["m_Texture"].to_reference();
        if (!texture && paint.material_instance != 0) {
            texture = load_material(project, palette_.materials[paint.material_instance].material).main_texture;
        }
        if (texture) {
            const Sprite whole = use(load_whole_texture(project, texture), object, paint);
            image.sprite = {.texture = whole.texture, .repeats = whole.repeats, .opaque = whole.opaque};
        }
        const Rect uv = rectangle(fields["m_UVRect"], {0, 0, 1, 1});
        image.sprite.uv = {{uv.x, 1 - (uv.y + uv.height)}, {uv.x + uv.width, 1 - uv.y}};
        return image;
    }

    const SpriteAsset& asset = load_sprite(project, reference);
    image.sprite = use(asset, object, paint);
    image.mode = mode_of(component);
    image.texels_per_unit = texels_per_unit(asset, object);
    image.preserve_aspect = fields["m_PreserveAspect"].to_bool();
    if (keeps_borders(image.mode)) {
        image.texels_per_unit *= std::max(0.01F, number(fields["m_PixelsPerUnitMultiplier"], 1));
        image.fill_center = fields["m_FillCenter"].to_bool(true);
    } else if (image.mode == ImageMode::Filled) {
        image.fill_method = choice(fields["m_FillMethod"], FillMethod::Radial360, FillMethod::Radial360);
        image.fill_origin = choice<uint8_t>(fields["m_FillOrigin"], 3);
        image.fill_clockwise = fields["m_FillClockwise"].to_bool(true);
        image.fill_amount =
            std::clamp(look_of(object).fill_amount.value_or(number(fields["m_FillAmount"], 1)), 0.0F, 1.0F);
    }
    if (image.mode == ImageMode::Tiled || (image.preserve_aspect && image.mode != ImageMode::Sliced)) {
        note_unknown_size(asset, object);
    }
    // Slicing and filling give the same shapes whatever the sprite's size, so any will do for one that is not known.
    if (image.sprite.size == Vec2{} && (image.mode == ImageMode::Sliced || image.mode == ImageMode::Filled)) {
        image.sprite.size = summed(image.sprite.border) + Vec2{1, 1};
        image.preserve_aspect = false;
    }
    return image;
}

Graphics::Text& Graphics::text_of(const Component& component) {
    const uint32_t object = component.object;
    if (const auto found = texts_.find(object); found != texts_.end()) {
        return found->second;
    }
    TextBlock block(roles_.project(), component.fields, roots_.above(object)->scale.factor);
    for (const std::string& note : block.notes()) {
        unknown_.add(Unknown::Kind::Text, note, object);
    }
    return texts_.emplace(object, Text{std::move(block)}).first->second;
}

void Graphics::add_to_canvas(uint32_t object, Vec2 pivot, canvas::Canvas& canvas) {
    const Component* component = roles_.graphic_of(object);
    if (component == nullptr) {
        return;
    }
    const Script role = roles_.of(*component);
    // TextMeshPro makes its own meshes and materials, which Shadow and Outline never see.
    const bool is_tmp = role == Script::TextMeshProUGUI;
    const Component* renderer = roles_.find(object, ClassId::CanvasRenderer);
    const WidgetLook& look = look_of(object);
    canvas::Graphic graphic{.paint = is_tmp ? canvas::Paint{} : read_paint(*component),
                            .maskable = component->fields["m_Maskable"].to_bool(true),
                            .pivot = pivot,
                            .renderer_color = look.is_unchecked ? transparent : look.tint,
                            .cull_transparent = renderer && renderer->fields["m_CullTransparentMesh"].to_bool(),
                            .cull_by_rect = !is_tmp};
    if (is_text(role)) {
        text_of(*component).paint = graphic.paint;
        graphic.source = this;
    } else {
        graphic.image = read_image(*component, graphic.paint);
    }
    canvas.set_graphic(node_of(object), graphic);
    if (!is_tmp) {
        canvas.set_effects(node_of(object), read_effects(roles_, object));
    }
}

void Graphics::build(NodeIndex node, Vec2 size, canvas::Mesh& mesh) {
    Text& text = texts_.at(object_of(node));
    text.materials.clear();
    const std::vector<TextMesh> sources = text.block.meshes(size, detail_);
    size_t vertex_count = mesh.vertices.size();
    for (const TextMesh& source : sources) {
        vertex_count += 4 * source.quads.size();
    }
    mesh.vertices.reserve(vertex_count);
    for (const TextMesh& source : sources) {
        canvas::Paint paint = text.paint;
        if (source.material) {
            paint.material_instance = palette_.materials.number({source.material, source.texture});
        }
        paint.is_font = !source.holds_sprites;
        paint.texture = paint.batch_texture = palette_.textures.number(
            source.holds_sprites ? load_whole_texture(roles_.project(), source.texture).texture
                                 : ScreenTexture{.kind = ScreenTexture::Kind::Font, .asset = source.texture});
        Shape shape{.shading = source.holds_sprites ? Shading::Image : Shading::Coverage};

        const TextQuad* last = nullptr;
        for (const TextQuad& quad : source.quads) {
            const bool has_own_look = detail_ == TextDetail::Pictures && !source.holds_sprites;
            if (last == nullptr || (has_own_look && quad.look != last->look)) {
                if (has_own_look) {
                    const TextLook& look = source.looks[quad.look];
                    const ScreenTexture glyphs{.kind = ScreenTexture::Kind::Glyphs, .glyphs = look.glyphs};
                    paint.texture = look.glyphs != nullptr ? palette_.textures.number(glyphs) : 0;
                    shape = look.shape;
                }
                mesh.begin_part(paint, shape);
                text.materials.push_back(paint.material_instance);
            }
            add_text_quad(quad, mesh);
            last = &quad;
        }
    }
}

std::string Graphics::material_name(uint32_t object, uint32_t part) const {
    const Component* graphic = roles_.graphic_of(object);
    Reference material = graphic != nullptr ? graphic->fields["m_Material"].to_reference() : Reference{};
    if (const auto text = texts_.find(object); text != texts_.end() && part < text->second.materials.size()) {
        material = palette_.materials[text->second.materials[part]].material;
    }
    return material ? load_material(roles_.project(), material).name : "default UI material";
}

} // namespace gesso::unity
