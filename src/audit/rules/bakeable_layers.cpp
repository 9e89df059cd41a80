#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "bakeable-layers",
    .summary = "Still layers or fixed text that could be one image",
    .finds = "Three or more Graphics drawn one after another within the box of the first, which no script, widget or "
             "clip touches, where the upper ones shade a tenth of the screen and half as much as the lowest, or take "
             "two draws. Text counts only if it is as still as the rest. The memory of the new image is set against "
             "the saving, less that of the images which it replaces.",
    .why = "Each layer is shaded again in every frame to make the same picture, and each texture or font among them is "
           "a draw.",
    .marker = "GPU time in `UGUI.Rendering.RenderOverlays`, and the Overdraw view of the Scene window.",
    .before = "A backdrop, a pattern, a vignette and a logo: the screen is shaded three times over.",
    .after = "One image, painted from the four.",
};

constexpr size_t least_layers = 3;
constexpr float least_share = 0.1F;

bool is_still(Inspection& in, size_t mesh) {
    const uint32_t object = in.object_of(mesh);
    const canvas::Graphic& graphic = in.screen.canvas().graphic(node_of(object));
    return in.is_fresh(object) && !in.usage.has(object, Usage::Changeable | Usage::Handler) &&
           graphic.paint.material_instance == 0 && !in.screen.canvas().group(node_of(object)).mask &&
           in.roles.find(object, Script::RawImage) == nullptr && (!graphic.image || graphic.image->color.a != 0);
}

/// The end of the run of still meshes that lie on the one at `base`, as its descendants or those of its parent.
size_t end_of_stack(Inspection& in, size_t base) {
    const uint32_t object = in.object_of(base);
    const uint32_t top = in.objects[object].parent != unity::no_object ? in.objects[object].parent : object;
    const Bounds box = in.meshes[base].bounds;
    size_t end = base + 1;
    // A script above may find text and change it, as those that translate do.
    while (end < in.meshes.size() && is_still(in, end) && in.is_within(in.object_of(end), top) &&
           box.united(in.meshes[end].bounds) == box &&
           !in.usage.has_between(in.object_of(end), top, Usage::Changeable | Usage::Handler) &&
           !(in.is_text(end) && in.usage.has_at_or_above(in.object_of(end), Usage::Scripted | Usage::Handler)) &&
           in.elements[end].clip == in.elements[base].clip &&
           (in.elements[end].flags & batch::Element::StartsCanvas) == 0) {
        ++end;
    }
    return end;
}

void check_stack(Inspection& in, size_t base, size_t end) {
    const float base_pixels = in.pixels_in(in.meshes[base].bounds);
    float pixels = 0;
    float texels = 0;
    std::set<const unity::SpriteCut*> sprites;
    std::vector<std::string> names;
    Price price;
    for (size_t mesh = base; mesh < end; ++mesh) {
        const unity::Picture picture = unity::picture_of(in.screen, in.object_of(mesh));
        texels += picture.sprite != nullptr && sprites.insert(picture.sprite).second
                      ? unity::texels_of(*picture.texture, picture.sprite)
                      : 0;
        if (mesh != base) {
            pixels += in.pixels_in(in.meshes[mesh].bounds);
            price.vertices += in.meshes[mesh].vertices;
            names.push_back(in.name(in.object_of(mesh)));
        }
    }
    if (pixels < base_pixels / 2) {
        return;
    }
    price.pixels = static_cast<int64_t>(pixels);
    price.bytes = std::min<int64_t>(0, static_cast<int64_t>((texels - base_pixels) * unity::astc_bytes_per_texel));
    price.draws = in.draws_saved([&](Elements& elements) {
        elements = without(elements, [&](size_t mesh) { return mesh > base && mesh < end; });
    });
    if ((in.share_of_screen(pixels) >= least_share || price.draws >= 2) && price.weight() >= 1) {
        const uint32_t object = in.object_of(base);
        in.report(line_of_component(*in.roles.graphic_of(object)), object, price,
                  fmt::format("{} lie still on `{}`; paint them into one image", name_some(names), in.name(object)));
    }
}

void check_state(Inspection& in) {
    for (size_t base = 0, end = 0; base < in.meshes.size(); base = end) {
        end = !in.is_text(base) && is_still(in, base) ? end_of_stack(in, base) : base + 1;
        if (end - base >= least_layers) {
            check_stack(in, base, end);
        }
    }
}

} // namespace

extern const Rule bakeable_layers{.page = page, .check_state = check_state};

} // namespace gesso::audit
