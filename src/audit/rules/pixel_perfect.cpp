#include "audit/rules/movers.hpp"
#include "audit/rules/rule.hpp"
#include "unity/import/roots.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "pixel-perfect",
    .summary = "A pixel-perfect canvas with moving content",
    .finds = "A screen-space Canvas with Pixel Perfect on, and Graphics under it that a scroll view or a looping clip "
             "moves. A nested Canvas that overrides the setting shields what is below it.",
    .why = "Pixel Perfect snaps the vertices themselves, so each Graphic that moves is reported to build its mesh "
           "again, where it would otherwise only be batched again.",
    .marker = "`Canvas.SendWillRenderCanvases` while scrolling.",
    .before = "A list of 40 rows under a pixel-perfect root Canvas.",
    .after = "The list has its own Canvas, with Pixel Perfect off.",
};

/// The setting that holds for an object, if it is on.
Value setting_for(const Inspection& in, uint32_t object) {
    const unity::Root* root = in.screen.roots().above(object);
    if (root == nullptr || root->kind == unity::Root::Kind::World) {
        return {};
    }
    for (uint32_t holder = in.usage.canvas_of(object);; holder = in.usage.canvas_of(in.objects[holder].parent)) {
        const Component* canvas = in.roles.find(holder, unity::ClassId::Canvas);
        if (canvas == nullptr) {
            return {};
        }
        if (holder <= root->object || canvas->fields["m_OverridePixelPerfect"].to_bool()) {
            return canvas->fields["m_PixelPerfect"].to_bool() ? canvas->fields["m_PixelPerfect"] : Value();
        }
    }
}

void check_state(Inspection& in) {
    std::map<uint32_t, uint32_t> mover_of;
    for (const Mover& mover : find_movers(in)) {
        for (const uint32_t object : mover.moves ? std::span(mover.graphics) : std::span<const uint32_t>()) {
            mover_of.try_emplace(object, mover.component->object);
        }
    }
    const auto line_of = [&](uint32_t object) { return mover_of.contains(object) ? setting_for(in, object) : Value(); };
    for (const Instances& moving : in.find(line_of)) {
        uint32_t canvas = in.usage.canvas_of(moving.first());
        while (in.roles.find(canvas, unity::ClassId::Canvas)->fields["m_PixelPerfect"].range().begin !=
               moving.line.range().begin) {
            canvas = in.usage.canvas_of(in.objects[canvas].parent);
        }
        in.report(moving.line, canvas,
                  {.vertices = in.vertices_of(moving.objects), .rebuilt = std::ssize(moving.objects)},
                  fmt::format("`{}` is pixel perfect and `{}` moves Graphics under it; turn Pixel Perfect off, here or "
                              "on a nested Canvas",
                              in.name(canvas), in.name(mover_of[moving.first()])));
    }
}

} // namespace

extern const Rule pixel_perfect{.page = page, .check_state = check_state};

} // namespace gesso::audit
