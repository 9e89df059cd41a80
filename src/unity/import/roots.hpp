#pragma once

#include "canvas/canvas.hpp"
#include "ugui/scaler.hpp"
#include "ugui/solver.hpp"
#include "unity/import/nodes.hpp"
#include "unity/import/roles.hpp"

namespace gesso::unity {

/// The top of one piece of UI: a root canvas, or a prefab's topmost rectangle.
struct Root {
    enum class Kind : uint8_t {
        Overlay,
        Camera,
        World, ///< Shown face on, in the middle of the screen.
        Loose, ///< Meant to go under a canvas elsewhere, so it is anchored in the screen.
    };

    uint32_t object = no_object;
    Kind kind = Kind::Loose;
    ugui::CanvasScale scale;
    /// By axis: a layout group elsewhere sizes it, so it is saved as 0, and here it takes its preferred size.
    bool is_unsized[2] = {false, false};

    bool fills_screen() const { return kind == Kind::Overlay || kind == Kind::Camera; }
};

/// Sorts a hierarchy's objects into roots, what lies under them, and the holders above them, whose transforms count
/// for nothing.
class Roots {
public:
    Roots(const Roles& roles, Vec2 screen);

    std::span<const Root> all() const { return roots_; }
    /// At or above the object; null for a holder.
    const Root* above(uint32_t object) const { return index_[object] != none ? &roots_[index_[object]] : nullptr; }
    bool holds_ui(uint32_t object) const { return holds_ui_[object]; }

    /// `parent_pivot` places an object that has a plain Transform.
    ugui::Anchoring anchoring(uint32_t object, Vec2 parent_pivot) const;
    Vec2 scale(uint32_t object) const;
    canvas::Tilt tilt(uint32_t object) const;

    /// Stands in for whatever decides a root's size. Call it after adding the root's own components.
    void size(const Root& root, ugui::Solver& solver) const;

    /// Notes what had to be assumed about a root.
    void note(const Root& root, UnknownList& unknown) const;

private:
    static constexpr uint32_t none = UINT32_MAX;

    const Component& transform_of(uint32_t object) const { return roles_.components_of(object).front(); }
    Vec2 saved_scale(uint32_t object) const;
    Root make_root(uint32_t object) const;
    bool is_unsized(uint32_t object, int axis) const;

    const Roles& roles_;
    Vec2 screen_;
    std::vector<Root> roots_;
    std::vector<uint32_t> index_;
    std::vector<bool> holds_ui_;
};

} // namespace gesso::unity
