#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "text-effect",
    .summary = "Outline and Shadow components",
    .finds = "An Outline or a Shadow on a legacy Text that draws, or on an Image whose copies shade a twentieth of the "
             "screen. TextMeshPro ignores both components, so there they cost nothing.",
    .why = "An effect turns each quad from 4 vertices into 6 and then copies the mesh: a Shadow once and an Outline "
           "four times. Every copy is built on each change and shaded in each frame.",
    .marker = "`Canvas.SendWillRenderCanvases` and `Canvas.BuildBatch`, and Vertex Count in the UI Details module.",
    .before = "A Text of 20 letters with an Outline: 600 vertices.",
    .after = "TextMeshPro with an outline in its material: 80 vertices.",
};

constexpr float least_image_share = 0.05F;

const Component* effect_of(const Inspection& in, uint32_t object) {
    const Component* outline = in.roles.find(object, Script::Outline);
    return outline != nullptr ? outline : in.roles.find(object, Script::Shadow);
}

void check_state(Inspection& in) {
    const auto line_of = [&](uint32_t object) {
        return in.mesh_of(object) && !in.screen.canvas().effects(node_of(object)).empty()
                   ? line_of_component(*effect_of(in, object))
                   : Value();
    };
    for (const Instances& graphics : in.find(line_of)) {
        const uint32_t object = graphics.first();
        const Price price =
            in.try_edit(graphics.objects, [](canvas::Canvas& canvas, NodeIndex node) { canvas.set_effects(node, {}); });
        const bool is_text = in.is_text(*in.mesh_of(object));
        if (is_text || in.share_of_screen(static_cast<float>(price.pixels)) >= least_image_share) {
            in.report(graphics.line, object,
                      {.draws = std::max<int64_t>(price.draws, 0), .pixels = price.pixels, .vertices = price.vertices},
                      fmt::format("the {} on `{}` copies its mesh; {}",
                                  unity::class_name(in.roles.of(*effect_of(in, object))), in.name(object),
                                  is_text ? "use TextMeshPro, whose material draws the effect"
                                          : "paint the effect into its sprite"));
        }
    }
}

} // namespace

extern const Rule text_effect{.page = page, .check_state = check_state};

} // namespace gesso::audit
