#pragma once

#include "canvas/canvas.hpp"
#include "ugui/solver.hpp"
#include "unity/import/nodes.hpp"
#include "unity/import/screen_texture.hpp"
#include "unity/import/unknown.hpp"

namespace gesso::unity {

class Roles;
class Roots;

struct ScreenOptions {
    Vec2 size{1920, 1080};
    /// Draws only this object's subtree, and measures from it. It is laid out in its place, with its ancestors on.
    uint32_t root = no_object;
};

enum class Detail : uint8_t {
    Counts,  ///< Unity's meshes, for draws, vertices and overdraw. Each glyph is a plain quad.
    Picture, ///< Glyphs have their pixels. That splits and tightens meshes, so take no count from it.
};

/// A prefab or scene as Unity would show it: a ugui::Solver and a canvas::Canvas on one tree. Objects are named by
/// their index in Hierarchy::objects, which also gives their names, files and lines; node_of() gives their nodes.
///
/// An object's graphics are read when it is first shown, and a change of state reruns only what is shown, so pricing
/// many states of one screen is cheap. One thread uses a screen at a time; screens may share a project.
class Screen {
public:
    /// `project` must outlive the screen. A prefab's root starts switched on, as do a scene's roots if all are off.
    Screen(const Project& project, std::shared_ptr<const Hierarchy> hierarchy, const ScreenOptions& options = {});
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    const Hierarchy& hierarchy() const;
    const Roles& roles() const;
    const Roots& roots() const;
    /// Whether it or anything below it has a RectTransform. No other object is ever shown.
    bool holds_ui(uint32_t object) const;
    /// Whether it has an enabled Image, RawImage or text, whatever the switches above it.
    bool has_graphic(uint32_t object) const;

    /// Whether it lies within ScreenOptions::root.
    bool is_chosen(uint32_t object) const;

    /// Its own switch.
    bool is_active(uint32_t object) const;
    void set_active(uint32_t object, bool active);
    /// The other way to switch a panel off: its own Canvas is disabled or its own CanvasGroup is clear. Such an object
    /// is still shown and laid out, but nothing of it is drawn.
    bool is_faded(uint32_t object) const;
    /// False overrides the saved values, and true brings them back.
    void set_faded(uint32_t object, bool faded);
    /// Switches on and fades in the object and its ancestors.
    void activate(uint32_t object);

    /// Brings the four answers below up to date with the switches. frame() does so too.
    void lay_out();
    /// On, below objects that are on, within ScreenOptions::root, and not a bar that its scroll view hides.
    bool is_shown(uint32_t object) const;
    /// Of a shown object: from its root's top left, y down, in the root's units, with every scale below the root
    /// applied. A negative size stays negative. A turned rectangle is given upright, about its centre.
    Rect rect(uint32_t object) const;
    /// `position` is Unity's anchoredPosition.
    const ugui::Anchoring& anchoring(uint32_t object) const;
    /// Screen pixels to a unit of the root canvas above the object.
    float scale_factor(uint32_t object) const;

    /// The draw list is in pixels of ScreenOptions::size, and `stats.draws` is the policy's count.
    const Frame& frame(const batch::Options& batching, Detail detail = Detail::Counts);
    /// Of the last frame: each mesh's batch, depth and material, and each batch's reason. Valid until the next call.
    const canvas::Report& report();
    /// From a shown object's top left corner to the last frame's pixels. Takes a step an ancestor.
    Affine to_pixels(uint32_t object) const;
    /// The range of the last frame's count. It costs a few batchings.
    batch::Spread spread();

    /// For an id in the draw list, the report or a canvas::Graphic. Pass it to name_of() or pixels_of().
    const ScreenTexture& texture(TextureId id) const;
    /// Of a mesh of the last frame, such as "Glow.mat" or "default UI material". Stencil copies go by their base.
    std::string material_name(const canvas::MeshReport& mesh) const;

    /// For every state laid out or drawn so far, in the order found, each cause once.
    std::span<const Unknown> unknown() const;

    /// To price a change: edit a shown node's Graphic, Group, effects or layout, or move it in the solver's tree, and
    /// take another frame. The screen sets these once, when an object is first shown, so an edit lasts until undone.
    canvas::Canvas& canvas();
    ugui::Solver& solver();
    const ugui::Solver& solver() const;

private:
    class State;

    std::unique_ptr<State> state_;
};

/// The names from the top of the hierarchy down to the object, joined by `/`.
std::string path_of(const Hierarchy& hierarchy, uint32_t object);
/// The objects with this path, in hierarchy order: siblings may share a name.
std::vector<uint32_t> find_objects(const Hierarchy& hierarchy, std::string_view path);

} // namespace gesso::unity
