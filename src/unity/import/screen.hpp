#pragma once

#include "batch/plan.hpp"
#include "ugui/components.hpp"
#include "unity/files/project.hpp"

namespace gesso::unity {

struct ScreenOptions {
    Vec2 size{1920, 1080};
    /// Draws only this object's subtree, and measures from it. It is laid out in its place, with its ancestors on.
    uint32_t root = no_object;
};

/// Something that the prediction could not see.
struct Unknown {
    enum class Kind : uint8_t {
        ScreenSize,    ///< A root without a Canvas takes its size from the screen.
        Subclass,      ///< A script was treated as the Image, Text or layout component whose fields it has.
        Script,        ///< A script may draw, change a mesh or lay out.
        MissingAsset,  ///< A sprite, texture, material or font is not in the project.
        MissingPrefab, ///< Its objects are left out.
        Atlas,         ///< Which atlas or page a sprite lands on is decided when the game is built.
        Text,          ///< Its size is an estimate.
        Unsettled,     ///< The layout never comes to rest.
    };

    Kind kind = Kind::Script;
    std::string message;         ///< One sentence that names the script or asset. It does not name the object.
    uint32_t object = no_object; ///< The first that it concerns, if any.
    uint32_t count = 1;          ///< How many objects it concerns.
};

/// Where a batched element came from.
struct ElementSource {
    enum class Role : uint8_t { Graphic, SubMesh, MaskPush, MaskPop };

    uint32_t object = no_object;
    Role role = Role::Graphic;
};

/// What a screen draws in one state. Valid until the screen's next batch().
struct Batches {
    std::span<const batch::Element> elements; ///< In paint order.
    std::span<const ElementSource> sources;   ///< By element.
    const batch::Plan* plan = nullptr;
};

/// A prefab or scene as Unity would show it: a ugui::Solver and a canvas on one tree. Objects are named by their
/// index in Hierarchy::objects, which also gives their names, files and lines.
///
/// An object's graphics are read when it is first shown, and a change of state reruns only what is shown, so pricing
/// many states of one screen is cheap. One thread uses a screen at a time; screens may share a project.
class Screen {
public:
    /// `project` must outlive the screen. The root of a prefab and the top UI objects of a scene start switched on.
    Screen(const Project& project, std::shared_ptr<const Hierarchy> hierarchy, const ScreenOptions& options = {});
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    const Hierarchy& hierarchy() const;
    /// Whether it or anything below it has a RectTransform. No other object is ever shown.
    bool holds_ui(uint32_t object) const;
    /// Whether it has an enabled Image, RawImage or text, whatever the switches above it.
    bool has_graphic(uint32_t object) const;

    /// Its own switch.
    bool is_active(uint32_t object) const;
    void set_active(uint32_t object, bool active);
    /// Switches on the object and its ancestors.
    void activate(uint32_t object);

    /// Brings the four answers below up to date with the switches. batch() does so too.
    void lay_out();
    /// On, below objects that are on, within ScreenOptions::root, and not a bar that its scroll view hides.
    bool is_shown(uint32_t object) const;
    /// Of a shown object: from its root's top left, y down, in the root's units, with every scale below the root
    /// applied. A negative size stays negative. A rotated rectangle gives the box around it.
    Rect rect(uint32_t object) const;
    /// `position` is Unity's anchoredPosition.
    const ugui::Anchoring& anchoring(uint32_t object) const;
    /// Screen pixels to a unit of the root canvas above the object.
    float scale_factor(uint32_t object) const;

    Batches batch(const batch::Options& options);
    /// The range of the last batch()'s count. It costs a few times as much as that did.
    batch::Spread spread();

    /// For the ids in a batch::Element, such as "Icons.spriteatlas" or "default UI material (masked)".
    std::string texture_name(uint32_t texture) const;
    std::string material_name(uint32_t material) const;

    /// For every state laid out or batched so far, in the order found, each cause once.
    std::span<const Unknown> unknown() const;

private:
    class State;

    std::unique_ptr<State> state_;
};

/// The names from the top of the hierarchy down to the object, joined by `/`.
std::string path_of(const Hierarchy& hierarchy, uint32_t object);
/// The objects with this path, in hierarchy order: siblings may share a name.
std::vector<uint32_t> find_objects(const Hierarchy& hierarchy, std::string_view path);

} // namespace gesso::unity
