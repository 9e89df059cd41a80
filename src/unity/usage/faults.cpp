#include "unity/usage/faults.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/roots.hpp"
#include "unity/text/font_assets.hpp"
#include "unity/text/text_block.hpp"

namespace gesso::unity {
namespace {

constexpr float plane_tolerance = 0.001F;
/// An alpha of 1 in 255 is a known way to keep an Image from being culled, and shows nothing.
constexpr uint8_t greatest_unseen_alpha = 1;
/// Sprites made to be invisible are tiny, so larger ones are not decoded to find out.
constexpr float max_clear_sprite_pixels = 64 * 64;

/// A half turn about x or y lies in the plane again.
bool is_tilted(const canvas::Tilt& tilt) {
    const auto [x, y, z, w] = tilt.rotation;
    return std::min(std::hypot(x, y), std::hypot(z, w)) > plane_tolerance;
}

} // namespace

Picture picture_of(Screen& screen, uint32_t object) {
    const std::optional<Image>& image = screen.canvas().graphic(node_of(object)).image;
    if (!image) {
        return {};
    }
    const ScreenTexture& texture = screen.texture(image->sprite.texture);
    const Reference sprite = screen.roles().graphic_of(object)->fields["m_Sprite"].to_reference();
    const bool is_its_sprite = texture.file != nullptr && sprite.guid == texture.asset.guid;
    return {texture.file, is_its_sprite ? texture.file->find(sprite.file_id) : nullptr,
            texture.kind == ScreenTexture::Kind::White};
}

Bounds box_of(Screen& screen, uint32_t object) {
    return screen.to_pixels(object).apply(Bounds{{}, screen.solver().tree().rect(node_of(object)).size()});
}

bool is_upright(Screen& screen, uint32_t object) {
    const Affine map = screen.to_pixels(object);
    return std::abs(map.x_axis.y) + std::abs(map.y_axis.x) <=
           plane_tolerance * (std::abs(map.x_axis.x) + std::abs(map.y_axis.y));
}

bool fills_its_rectangle(Screen& screen, uint32_t object) {
    const canvas::Graphic& graphic = screen.canvas().graphic(node_of(object));
    if (!graphic.image || graphic.paint.material != 0 || graphic.image->preserve_aspect ||
        !graphic.image->fill_center || graphic.image->mode == ImageMode::Filled) {
        return false;
    }
    const Picture picture = picture_of(screen, object);
    if (picture.is_plain) {
        // A RawImage with no texture is waiting for one.
        return screen.roles().find(object, Script::RawImage) == nullptr;
    }
    return picture.texture != nullptr &&
           opacity_of(screen.roles().project(), *picture.texture, picture.sprite).is_opaque;
}

bool is_invisible_image(Screen& screen, const Usage& usage, uint32_t object) {
    const canvas::Graphic& graphic = screen.canvas().graphic(node_of(object));
    const auto shows_anyway = [](const Effect& effect) { return !effect.use_graphic_alpha; };
    if (!graphic.image || graphic.paint.material != 0 || usage.has(object, Usage::Recolored) ||
        screen.canvas().group(node_of(object)).mask ||
        std::ranges::any_of(screen.canvas().effects(node_of(object)), shows_anyway)) {
        return false;
    }
    if (graphic.image->color.a <= greatest_unseen_alpha) {
        return true;
    }
    const Picture picture = picture_of(screen, object);
    return picture.texture != nullptr && !usage.has(object, Usage::Scripted | Usage::Referenced | Usage::Animated) &&
           picture.texture->size.x * picture.texture->size.y <= max_clear_sprite_pixels &&
           opacity_of(screen.roles().project(), *picture.texture, picture.sprite).clear_share == 1;
}

MaskNeed mask_need(Screen& screen, const Usage& usage, uint32_t object, const Bounds& content) {
    if (!screen.canvas().group(node_of(object)).mask) {
        return MaskNeed::NoMask;
    }
    const bool is_empty = screen.hierarchy().objects[object].subtree_end == object + 1;
    const bool may_change = usage.has_at_or_below(object, Usage::Changeable | Usage::Viewport);
    if (is_empty && !may_change) {
        return MaskNeed::Nothing;
    }
    // A script on the object itself, such as one that rounds corners, may give it another shape.
    if (usage.has(object, Usage::Scripted) || !fills_its_rectangle(screen, object) || !is_upright(screen, object) ||
        screen.canvas().graphic(node_of(object)).image->color.a == 0) {
        return MaskNeed::Stencil;
    }
    const Bounds box = box_of(screen, object);
    return content.has_area() && box.united(content) == box && !may_change ? MaskNeed::Nothing : MaskNeed::Rectangle;
}

Value find_stray_depth(const Screen& screen, const Usage& usage, uint32_t object) {
    const Root* root = screen.roots().above(object);
    if (root == nullptr || root->kind == Root::Kind::World || usage.has(object, Usage::Animated)) {
        return {};
    }
    const canvas::Tilt tilt = screen.roots().tilt(object);
    const Value& fields = screen.roles().components_of(object).front().fields;
    if (std::abs(tilt.z) > plane_tolerance) {
        return fields["m_LocalPosition"]["z"];
    }
    const bool leans_about_x = std::abs(tilt.rotation[0]) > std::abs(tilt.rotation[1]);
    return is_tilted(tilt) ? fields["m_LocalRotation"][leans_about_x ? "x" : "y"] : Value();
}

canvas::Tilt flattened(canvas::Tilt tilt) {
    if (is_tilted(tilt)) {
        const float length = std::hypot(tilt.rotation[2], tilt.rotation[3]);
        tilt.rotation = {0, 0, tilt.rotation[2] / length, tilt.rotation[3] / length};
    }
    tilt.z = 0;
    return tilt;
}

BestFit best_fit_of(const Screen& screen, uint32_t object) {
    const Component* text = screen.roles().find(object, Script::Text);
    const Value data = text != nullptr ? text->fields["m_FontData"] : Value();
    if (!data["m_BestFit"].to_bool()) {
        return {};
    }
    const Project& project = screen.roles().project();
    const float least = number(data["m_MinSize"], 10);
    const float greatest = number(data["m_MaxSize"], 40);
    if (least >= greatest || load_legacy_font(project, data["m_Font"].to_reference()).baked_size > 0) {
        return {};
    }
    const TextBlock block(project, text->fields, screen.scale_factor(object));
    const Vec2 size = screen.solver().tree().rect(node_of(object)).size();
    return {data["m_BestFit"], least, greatest, std::round(block.font_size(size))};
}

} // namespace gesso::unity
