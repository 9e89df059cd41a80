#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "needless-mask",
    .summary = "A Mask that a RectMask2D or nothing could replace",
    .finds = "A Mask whose Graphic is an upright, opaque, full rectangle, or that cuts nothing. The change is tried on "
             "all instances at once and reported only if no checked screen gains a draw by it: many small Masks share "
             "their draws, and RectMask2Ds do not.",
    .why = "A Mask draws its Graphic before its children and again after them, to write the stencil and to clear it, "
           "and its children cannot share a draw with anything outside.",
    .marker = "Different Material Instance in the UI module, and the stencil states in the Frame Debugger.",
    .before = "A viewport with a hidden white Image and a Mask: 2 draws and two layers of pixels besides its content.",
    .after = "A RectMask2D and no Image: no draw of its own, and content outside it is culled.",
};

using unity::MaskNeed;

MaskNeed need_of(Inspection& in, uint32_t object) {
    Bounds content;
    const std::span<const uint32_t> drawn = in.drawn_within(object);
    for (const uint32_t below : drawn) {
        content = below != object ? content.united(in.meshes[*in.mesh_of(below)].bounds) : content;
    }
    // What is switched off below may reach further.
    for (uint32_t below = object; below < in.objects[object].subtree_end; ++below) {
        content = in.is_shown(below) ? content : canvas::everywhere;
    }
    return unity::mask_need(in.screen, in.usage, object, content);
}

void check_state(Inspection& in) {
    const auto line_of = [&](uint32_t object) {
        return in.mesh_of(object) && in.screen.canvas().group(node_of(object)).mask
                   ? line_of_component(*in.roles.find(object, Script::Mask))
                   : Value();
    };
    for (const Instances& masks : in.find(line_of)) {
        bool needs_stencil = false;
        bool cuts = false;
        for (const uint32_t object : masks.objects) {
            const MaskNeed need = need_of(in, object);
            needs_stencil |= need == MaskNeed::Stencil;
            cuts |= need == MaskNeed::Rectangle;
        }
        const uint32_t object = masks.first();
        const bool is_hidden = !in.screen.canvas().group(node_of(object)).mask->show_graphic;
        const auto replace = [&](canvas::Canvas& canvas, NodeIndex node) {
            canvas::Group group = canvas.group(node);
            if (!group.mask->show_graphic) {
                canvas.set_graphic(node, {});
            }
            group.mask.reset();
            group.clip = cuts ? group.clip.value_or(Clip{}) : group.clip;
            canvas.set_group(node, group);
        };
        const Price price = needs_stencil ? Price{} : in.try_edit(masks.objects, replace);
        if (needs_stencil || price.draws < 0) {
            in.keep(masks.line, object);
        } else if (price.draws > 0 || price.pixels > 0) {
            in.report(masks.line, object, price,
                      fmt::format("the Mask on `{}` {}{}", in.name(object),
                                  cuts ? "cuts a plain rectangle; use a RectMask2D" : "cuts nothing; remove it",
                                  is_hidden ? ", and make its hidden Image clear and culled" : ""));
        }
    }
}

} // namespace

extern const Rule needless_mask{.page = page, .check_state = check_state};

} // namespace gesso::audit
