#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "animated-color",
    .summary = "Vertex colours animated where a tint would do",
    .finds =
        "A clip that changes the colour of a text, of four Images or more, or of any Image in a loop. It is reported "
        "once for each Animator, at the first such curve, and the price is that of the clip which recolours most.",
    .why = "A Graphic's colour is in its vertices, and a clip that writes any of its fields marks its layout, mesh and "
           "material as changed. The alpha of a CanvasGroup and the tint of a CanvasRenderer leave the mesh alone.",
    .marker = "`Canvas.SendWillRenderCanvases`, with `Graphic.Rebuild` or `TMP.GenerateText` below it.",
    .before = "A clip fades `m_Color.a` of a paragraph.",
    .after = "The clip fades `m_Alpha` of a CanvasGroup. For a hue, a script calls `CrossFadeColor`.",
};

/// A clip that plays once and recolours fewer Images than this is over too soon to matter.
constexpr size_t least_images = 4;

struct Recoloring {
    const unity::Motion* first = nullptr;
    std::set<uint32_t> objects;
    bool changes_hue = false;
    bool has_text = false;

    bool matters() const { return first->clip->loops || has_text || objects.size() >= least_images; }
};

void check_state(Inspection& in) {
    std::map<const Component*, std::map<std::string_view, Recoloring>> by_animator;
    for (const unity::Motion& motion : in.usage.motions()) {
        if (motion.curve->property == unity::Curve::Property::Color && motion.curve->changes &&
            motion.animator->enabled() && in.is_fresh(motion.object) && in.screen.has_graphic(motion.object)) {
            Recoloring& clip = by_animator[motion.animator][motion.clip->name];
            clip.first = clip.first != nullptr ? clip.first : &motion;
            clip.objects.insert(motion.object);
            clip.has_text |= in.roles.find_any(motion.object, {Script::Text, Script::TextMeshProUGUI}) != nullptr;
            clip.changes_hue |= !motion.curve->attribute.ends_with(".a");
        }
    }
    for (const auto& [animator, clips] : by_animator) {
        const auto& [name, clip] = *std::ranges::max_element(clips, {}, [](const auto& entry) {
            return std::pair(entry.second.matters(), entry.second.objects.size());
        });
        if (!clip.matters()) {
            continue;
        }
        std::vector<uint32_t> drawn;
        std::ranges::copy_if(clip.objects, std::back_inserter(drawn),
                             [&](uint32_t object) { return in.mesh_of(object).has_value(); });
        const unity::Curve& curve = *clip.first->curve;
        in.report(Site::of(curve.saved, curve.path), curve.saved, clip.first->object,
                  {.vertices = in.vertices_of(drawn), .rebuilt = std::ssize(clip.objects)},
                  fmt::format("clip `{}` rebuilds `{}`{} in each frame to change its {}", name,
                              in.name(clip.first->object),
                              clip.objects.size() > 1 ? fmt::format(" and {} more", clip.objects.size() - 1) : "",
                              clip.changes_hue ? "colour; tint it with CrossFadeColor"
                                               : "alpha; animate a CanvasGroup instead"));
    }
}

} // namespace

extern const Rule animated_color{.page = page, .check_state = check_state};

} // namespace gesso::audit
