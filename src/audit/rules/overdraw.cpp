#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "overdraw",
    .summary = "Covered Graphics and big empty areas",
    .finds = "An Image wholly behind an opaque one that nothing switches or moves; a sliced Image that fills a centre "
             "which is clear; and a sprite that is three quarters clear or more. Each must waste a fiftieth of the "
             "screen, and the last a tenth. Only pixels that can be read count as opaque or clear.",
    .why = "UI is blended from back to front with no depth test, so every layer is shaded in full, seen or not. Phones "
           "run out of fill rate before anything else.",
    .marker = "GPU time in `UGUI.Rendering.RenderOverlays`, and the Overdraw view of the Scene window. `gesso render "
              "--view overdraw` shows the same.",
    .before = "A full-screen frame, sliced, with Fill Center on: the whole screen is shaded once more.",
    .after = "Fill Center off: only the border is.",
};

constexpr float least_share = 0.02F;
constexpr float least_empty_share = 0.1F;
constexpr float least_clear_share = 0.75F;
constexpr unsigned may_be_changed = Usage::Scripted | Usage::Referenced | Usage::Animated;

/// Whether `upper` hides all of `lower` whenever that is shown.
bool hides(Inspection& in, size_t upper, size_t lower) {
    const uint32_t cover = in.object_of(upper);
    const Bounds seen = in.meshes[lower].bounds.intersected(in.whole_screen);
    if (in.meshes[upper].is_pop || in.meshes[upper].bounds.united(seen) != in.meshes[upper].bounds ||
        !in.is_fresh(cover) || !in.spend(1)) {
        return false;
    }
    const uint32_t object = in.object_of(lower);
    uint32_t shared = cover;
    while (shared != unity::no_object && !in.is_within(object, shared)) {
        shared = in.objects[shared].parent;
    }
    return !in.usage.has_between(cover, shared, Usage::Changeable) &&
           !in.usage.has_between(object, shared, Usage::Moved) && in.is_opaque(cover, shared);
}

void check_covered(Inspection& in, std::span<const size_t> large) {
    std::map<uint32_t, uint32_t> cover_of;
    for (auto lower = large.begin(); lower != large.end() && in.spend(large.size() / 16); ++lower) {
        const uint32_t object = in.object_of(*lower);
        const auto upper = std::find_if(lower + 1, large.end(), [&](size_t mesh) { return hides(in, mesh, *lower); });
        if (upper != large.end() && !in.screen.canvas().group(node_of(object)).mask) {
            cover_of[object] = in.object_of(*upper);
        } else if (in.is_fresh(object)) {
            in.keep(line_of_component(*in.roles.graphic_of(object)), object);
        }
    }
    const auto line_of = [&](uint32_t object) {
        return cover_of.contains(object) ? line_of_component(*in.roles.graphic_of(object)) : Value();
    };
    for (const Instances& hidden : in.find(line_of)) {
        const Price price =
            in.try_edit(hidden.objects, [](canvas::Canvas& canvas, NodeIndex node) { canvas.set_graphic(node, {}); });
        in.report(
            hidden.line, hidden.first(), price,
            fmt::format(
                "`{}` is wholly behind opaque `{}`; remove its Graphic, or make it clear and culled if it takes clicks",
                in.name(hidden.first()), in.name(cover_of[hidden.first()])));
    }
}

void check_empty(Inspection& in, size_t mesh) {
    const uint32_t object = in.object_of(mesh);
    const canvas::Graphic graphic = in.screen.canvas().graphic(node_of(object));
    const unity::Picture picture = unity::picture_of(in.screen, object);
    if (!in.is_fresh(object) || picture.sprite == nullptr || graphic.paint.material != 0 ||
        in.screen.canvas().group(node_of(object)).mask) {
        return;
    }
    const Value& fields = in.roles.graphic_of(object)->fields;
    const auto opacity = [&] { return unity::opacity_of(in.roles.project(), *picture.texture, picture.sprite); };
    const float pixels = in.pixels_in(in.meshes[mesh].bounds);
    if (graphic.image->mode == ImageMode::Sliced && graphic.image->sprite.border != Edges{}) {
        if (graphic.image->fill_center && opacity().has_clear_centre) {
            const Price price = in.try_edit({&object, 1}, [&](canvas::Canvas& canvas, NodeIndex node) {
                canvas::Graphic hollow = graphic;
                hollow.image->fill_center = false;
                canvas.set_graphic(node, hollow);
            });
            if (in.share_of_screen(static_cast<float>(price.pixels)) >= least_share) {
                const Value line = fields["m_FillCenter"] ? fields["m_FillCenter"] : fields["m_Type"];
                in.report(Site::of(line, "centre"), line, object, price,
                          fmt::format("the centre of `{}` is clear but drawn; turn Fill Center off", in.name(object)));
            }
        }
    } else if (graphic.image->mode == ImageMode::Simple && !fields["m_UseSpriteMesh"].to_bool() &&
               !in.usage.has(object, may_be_changed) && in.share_of_screen(pixels) >= least_empty_share) {
        // Unity has cut the clear margins away already, where the mesh is smaller than the rectangle.
        const Sprite& sprite = graphic.image->sprite;
        const float kept =
            area_of({{sprite.trim.left, sprite.trim.top}, sprite.size - Vec2{sprite.trim.right, sprite.trim.bottom}}) /
            area_of({{}, sprite.size});
        const float clear = 1 - (1 - opacity().clear_share) / kept;
        if (clear >= least_clear_share && in.share_of_screen(pixels * clear) >= least_empty_share &&
            fields["m_Sprite"]) {
            in.report(Site::of(fields["m_Sprite"], "empty"), fields["m_Sprite"], object,
                      {.pixels = static_cast<int64_t>(pixels * clear)},
                      fmt::format("{:.0f}% of `{}` is clear but drawn; slice it with no centre, cut it up, or turn Use "
                                  "Sprite Mesh on",
                                  100 * clear, in.name(object)));
        }
    }
}

void check_state(Inspection& in) {
    std::vector<size_t> large;
    for (size_t mesh = 0; mesh < in.meshes.size(); ++mesh) {
        if (in.share_of_screen(in.pixels_in(in.meshes[mesh].bounds)) >= least_share &&
            in.mesh_of(in.object_of(mesh)) == mesh) {
            large.push_back(mesh);
            check_empty(in, mesh);
        }
    }
    check_covered(in, large);
}

} // namespace

extern const Rule overdraw{.page = page, .check_state = check_state};

} // namespace gesso::audit
