#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "invisible-image",
    .summary = "A transparent Image that is still drawn",
    .finds =
        "An Image or RawImage that is sent to the GPU although its alpha is 0 or 1 in 255, or its sprite is wholly "
        "clear. The Graphic of a Mask, one with a shader of its own and one whose colour a clip writes are left alone.",
    .why = "Blending shades every pixel of a quad, whatever its alpha. The quad also overlaps its neighbours, so it "
           "can split their draw.",
    .marker = "GPU time in `UGUI.Rendering.RenderOverlays`, and the Overdraw view of the Scene window.",
    .before =
        "A full-screen Image with alpha 0 that catches clicks, on a CanvasRenderer with Cull Transparent Mesh off.",
    .after = "Cull Transparent Mesh on, or a Graphic that has no mesh in place of the Image.",
};

/// One that splits no draw must shade this many to be worth a visit.
constexpr int64_t least_pixels = 50 * 50;

std::string_view remedy_for(Inspection& in, uint32_t object) {
    const Component* renderer = in.roles.find(object, unity::ClassId::CanvasRenderer);
    if (in.screen.canvas().graphic(node_of(object)).image->color.a != 0) {
        return "set its alpha to 0, with Cull Transparent Mesh on in its CanvasRenderer";
    }
    return renderer != nullptr && renderer->fields["m_CullTransparentMesh"]
               ? "tick Cull Transparent Mesh on its CanvasRenderer"
               : "tick Cull Transparent Mesh on its CanvasRenderer or, in a Unity without that, use a Graphic with no "
                 "mesh";
}

void check_state(Inspection& in) {
    const auto line_of = [&](uint32_t object) {
        if (!in.mesh_of(object) || !unity::is_invisible_image(in.screen, in.usage, object)) {
            return Value();
        }
        const Value& fields = in.roles.graphic_of(object)->fields;
        return fields["m_Color"]["a"].to_float(1) < 0.5F ? fields["m_Color"]["a"] : fields["m_Sprite"];
    };
    for (const Instances& images : in.find(line_of)) {
        const Price price =
            in.try_edit(images.objects, [](canvas::Canvas& canvas, NodeIndex node) { canvas.set_graphic(node, {}); });
        if (price.pixels >= least_pixels || price.draws > 0) {
            in.report(images.line, images.first(), price,
                      fmt::format("`{}` shows nothing but is drawn; {}", in.name(images.first()),
                                  remedy_for(in, images.first())));
        }
    }
}

} // namespace

extern const Rule invisible_image{.page = page, .check_state = check_state};

} // namespace gesso::audit
