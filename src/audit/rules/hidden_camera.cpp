#include "audit/rules/rule.hpp"
#include "unity/import/roots.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "hidden-camera",
    .summary = "A 3D camera rendering under opaque full-screen UI",
    .finds = "An enabled camera that draws a skybox or a scene's renderers to the screen, while an opaque Image of an "
             "overlay canvas covers all of it. A camera that a script holds is reported only if the cover is never "
             "switched. The price is one screen of pixels, which is the least that it costs.",
    .why = "Unity does not know that the UI hides the world, so it culls, lights and draws all of it in every frame.",
    .marker = "`Camera.Render`.",
    .before = "A full-screen inventory over the running level.",
    .after = "The camera is disabled, or its Culling Mask is Nothing, while the inventory is open.",
};

using unity::ClassId;

bool has_world(const unity::Hierarchy& hierarchy) {
    // MeshRenderer, SkinnedMeshRenderer, ParticleSystemRenderer, SpriteRenderer, Terrain and TilemapRenderer.
    constexpr int renderers[] = {23, 137, 199, 212, 218, 483693784};
    return std::ranges::any_of(hierarchy.components, [&](const Component& component) {
        return std::ranges::count(renderers, static_cast<int>(component.class_id)) != 0;
    });
}

bool draws_to_screen(const Inspection& in, const Component& camera) {
    constexpr int skybox = 1;
    const Value& fields = camera.fields;
    for (uint32_t object = camera.object; object != unity::no_object; object = in.objects[object].parent) {
        if (!in.objects[object].active) {
            return false;
        }
    }
    return camera.enabled() && !fields["m_TargetTexture"].to_reference() && fields["m_TargetDisplay"].to_int() == 0 &&
           fields["m_CullingMask"]["m_Bits"].to_int64(1) != 0 &&
           (has_world(in.screen.hierarchy()) ||
            (fields["m_ClearFlags"].to_int(skybox) == skybox && !fields["orthographic"].to_bool()));
}

void check_state(Inspection& in) {
    const unity::Hierarchy& hierarchy = in.screen.hierarchy();
    const auto covers_screen = [&](uint32_t object) {
        const std::optional<size_t> mesh = in.mesh_of(object);
        return mesh && in.share_of_screen(in.pixels_in(in.meshes[*mesh].bounds)) > 0.999F &&
               in.screen.roots().above(object)->kind == unity::Root::Kind::Overlay &&
               !in.usage.has(object, Usage::Animated) && in.is_opaque(object, unity::no_object);
    };
    const auto cover = hierarchy.is_scene ? std::ranges::find_if(in.fresh, covers_screen) : in.fresh.end();
    if (cover == in.fresh.end()) {
        return;
    }
    const bool may_go = in.usage.has_at_or_above(*cover, Usage::Referenced);
    for (const Component& camera : hierarchy.components) {
        if (camera.class_id == ClassId::Camera && draws_to_screen(in, camera) &&
            !(may_go && in.usage.has(camera.object, Usage::Referenced))) {
            in.report(line_of_component(camera), camera.object,
                      {.pixels = static_cast<int64_t>(area_of(in.whole_screen))},
                      fmt::format("`{}` renders behind opaque, full-screen `{}`; while that is shown, disable it or "
                                  "have it draw nothing",
                                  in.name(camera.object), in.name(*cover)));
        }
    }
}

} // namespace

extern const Rule hidden_camera{.page = page, .check_state = check_state};

} // namespace gesso::audit
