#pragma once

#include "canvas/canvas.hpp"
#include "gesso/checker.hpp"
#include "raster/textures.hpp"

#include <memory>

namespace gesso::unity {
class Project;
class Screen;
} // namespace gesso::unity

namespace gesso::audit {

inline constexpr uint32_t no_object = UINT32_MAX;

/// A file's objects, before anything is laid out. An object is known by its index.
class Outline {
public:
    struct Object {
        uint32_t parent = no_object;
        uint32_t subtree_end = 0; ///< The index after its last descendant.
    };

    virtual ~Outline() = default;

    /// Depth first. There may be many roots, or, in a file that holds no UI, none.
    std::vector<Object> objects;

    virtual std::string name(uint32_t object) const = 0;
    /// A file may hold UI and no object, if it is all instances of missing prefabs.
    virtual bool holds_ui() const { return !objects.empty(); }
    /// The names from the top down to the object, joined by `/`. Only the last 64 are given, so that a report which
    /// mentions many objects of an absurdly deep hierarchy does not grow with its square.
    std::string path(uint32_t object) const;
    /// As path(), with an ordinal such as `[2]` where several objects have one path, so that find() gives just the one.
    std::vector<std::string> unique_paths(std::span<const uint32_t> wanted) const;
    /// The objects that a user's path names, as checker::Options describes. They all have one path: an end that fits
    /// several is an error.
    Result<std::vector<uint32_t>> find(std::string_view path) const;
};

/// The ways in which an object hides its subtree. The default hides nothing.
struct Switches {
    bool inactive = false; ///< Or collapsed.
    bool faded = false;    ///< It keeps its room, but is clear or invisible.

    bool hide() const { return inactive || faded; }
};

/// A prefab, scene or document that can be put into any state and drawn. The rest of the audit does not know which.
class Screen : public Outline, public raster::Textures {
public:
    /// Call it once, before anything below. `root` is the one subtree to draw, or no_object for all.
    virtual void open(Vec2 size, uint32_t root) = 0;
    virtual checker::Policy default_policy() const = 0;
    /// For the rules, which are about Unity's components. Null for a document.
    virtual unity::Screen* as_unity() { return nullptr; }

    /// Whether it would draw if it were shown.
    virtual bool has_graphic(uint32_t object) const = 0;
    virtual Switches switches(uint32_t object) const = 0;
    /// Takes only the default, or what switches() gave at first.
    virtual void set_switches(uint32_t object, Switches switches) = 0;

    /// Lays out and batches the present state. What follows is about the last call.
    virtual const DrawList& draw(const batch::Options& options) = 0;
    /// As draw(), for its colours: the meshes and batches may differ.
    virtual const DrawList& draw_for_picture(const batch::Options& options) { return draw(options); }
    virtual const canvas::Report& report() = 0;
    virtual batch::Spread spread() = 0;

    virtual uint32_t object_of(NodeIndex node) const = 0;
    virtual bool is_shown(uint32_t object) const = 0;
    /// From its root's top left corner, with scale applied.
    virtual Rect rect(uint32_t object) const = 0;
    /// Around its rectangle on the screen.
    virtual Bounds pixel_box(uint32_t object) = 0;
    virtual std::optional<checker::Node::Anchored> anchored(uint32_t object) const = 0;
    virtual std::string material_name(const canvas::MeshReport& mesh) const = 0;
    virtual std::string texture_name(const canvas::MeshReport& mesh) const = 0;

    /// For every state drawn so far.
    virtual std::vector<checker::Unknown> unknown() const = 0;

protected:
    static Bounds box_on_screen(const canvas::Canvas& canvas, const Tree& tree, NodeIndex node) {
        return (canvas.settings().view * canvas.world_transform(node)).apply(Bounds{{}, tree.rect(node).size()});
    }
};

/// `project` must outlive the screen.
Result<std::unique_ptr<Screen>> load_unity_screen(const unity::Project& project, const std::string& path);
Result<std::unique_ptr<Screen>> load_document_screen(const Files& files, const std::string& path);

} // namespace gesso::audit
