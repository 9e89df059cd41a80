#include "document/graphic_keys.hpp"

namespace gesso::document {
namespace {

template <class Keyed, class Plain>
void take(std::optional<Keyed>& keyed, const std::optional<Plain>& plain) {
    if (plain) {
        keyed = Keyed{*plain};
    }
}

/// Calls `assets->*find` for a name that is given.
template <class T>
MaybeFault look_up(std::string_view name, DocumentAssets* assets, Result<T> (DocumentAssets::*find)(std::string_view),
                   T& thing) {
    if (name.empty()) {
        return {};
    }
    const Result<T> found =
        assets != nullptr ? (assets->*find)(name) : Error{{}, 0, "read_document was given no DocumentAssets"};
    if (!found) {
        return Fault{quoted(name) + " cannot be used: " + found.error().message, name.data()};
    }
    thing = *found;
    return {};
}

} // namespace

MaybeFault GraphicKeys::resolve(DocumentAssets* assets) {
    if (image) {
        const Edges border = image->sprite.border;
        if (MaybeFault fault = look_up(image->subject, assets, &DocumentAssets::sprite, image->sprite)) {
            return fault;
        }
        image->sprite.border = border != Edges() ? border : image->sprite.border;
    }
    return text ? look_up(text->font_name, assets, &DocumentAssets::font, text->font) : MaybeFault();
}

bool GraphicKeys::take_from(const Ui& ui, NodeId node, const DocumentAssets* assets) {
    if (const std::optional<Box> own = ui.box(node)) {
        box = *own;
        if (own->color != transparent || *own == Box()) {
            color = own->color;
        }
    }
    take(image, ui.image(node));
    if (const std::optional<std::string_view> value = ui.text(node)) {
        text = TextKeys{ui.text_style(node), *value, {}, ui.text_color(node)};
    }
    for (const Effect& effect : ui.effects(node)) {
        effects.push_back({effect});
    }
    material = ui.material(node);
    visible = ui.visible(node);
    opacity = ui.opacity(node);
    tint = ui.tint(node);
    transform = ui.transform(node);
    take(clip, ui.clip(node));
    take(mask, ui.mask(node));
    take(canvas, ui.sort_order(node));
    baked = ui.baked(node);
    take(hit, ui.hit_area(node));

    bool all_named = true;
    if (image && image->sprite.texture != 0) {
        image->subject = assets != nullptr ? assets->sprite_name(image->sprite) : "";
        all_named = !image->subject.empty();
    }
    if (text && text->font != 0) {
        text->font_name = assets != nullptr ? assets->font_name(text->font) : "";
        all_named = all_named && !text->font_name.empty();
    }
    return all_named;
}

void GraphicKeys::give_to(Ui& ui, NodeId node) const {
    Box filled = box;
    filled.color = color.value_or(transparent);
    ui.set_box(node, color || box != Box() ? std::optional(filled) : std::nullopt);
    ui.set_image(node, image);
    ui.set_text(node, text ? std::optional(text->subject) : std::nullopt);
    if (text) {
        ui.set_text_style(node, *text);
        ui.set_text_color(node, text->color);
    }
    ui.set_effects(node, std::vector<Effect>(effects.begin(), effects.end()));
    ui.set_material(node, material);
    ui.set_visible(node, visible);
    ui.set_opacity(node, opacity);
    ui.set_tint(node, tint);
    ui.set_transform(node, transform);
    ui.set_clip(node, clip);
    ui.set_mask(node, mask);
    ui.set_sort_order(node, canvas);
    ui.set_baked(node, baked);
    ui.set_hit_area(node, hit);
}

} // namespace gesso::document
