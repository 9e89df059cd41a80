#pragma once

#include "fix/draws.hpp"
#include "fix/traits.hpp"
#include "gesso/fixer.hpp"
#include "unity/edit/overlay.hpp"
#include "unity/import/screen.hpp"

#include <set>

namespace gesso::fix {

/// A project as it would be after some edits.
class Stage {
public:
    /// Reads everything anew.
    Stage(unity::Overlay files, const std::string& root, const ParallelFor& parallel_for);
    /// For files that differ from those of `base` in scenes and prefabs alone. It shares what `base` has loaded of
    /// sprites and fonts.
    Stage(unity::Overlay files, const std::shared_ptr<const Stage>& base);

    const unity::Overlay& files() const { return files_; }
    const unity::Project& assets() const { return assets_ != nullptr ? assets_->project_ : project_; }
    Result<std::shared_ptr<const unity::Hierarchy>> hierarchy(const std::string& path) const {
        return project_.hierarchy(path);
    }

private:
    unity::Overlay files_;
    std::shared_ptr<const Stage> assets_;
    unity::Project project_;
};

/// What an Image or RawImage draws, in a rectangle of any size.
struct Look {
    Image image; ///< Its sprite's texture id is 0.
    unity::ScreenTexture texture;
    const unity::Atlas* atlas = nullptr;
    uint32_t batch_texture = 0; ///< As in View::elements.
    Vec2 pivot;
    Color tint;
    bool has_effects = false;
    bool culls = false; ///< Its CanvasRenderer may skip a clear mesh.
};

/// What the rules of `gesso check` make of an object, with everything switched on. A fix starts from this, and then
/// asks for more.
struct Verdict {
    bool has_stray_z = false;
    bool is_invisible = false;
    bool has_unused_best_fit = false;
    bool is_needed_target = false;
};

/// A shown object that draws, takes hits or cuts. Boxes are in pixels.
struct Part {
    enum class Hit : uint8_t { None, Sure, Unsure };

    Affine world;
    Vec2 size;
    Bounds box;
    Bounds mesh;   ///< Empty if nothing is drawn.
    Bounds cut;    ///< For a Mask or RectMask2D: around what it lets through.
    Bounds window; ///< Around what those above it let through.
    Bounds hit_box;
    uint32_t vertices = 0;
    Hit hit = Hit::None;
    bool is_upright = false; ///< Neither turned nor mirrored, and nor is any Mask above it.
};

/// A screen at one size and in one state.
struct View {
    static constexpr uint32_t no_part = UINT32_MAX;

    struct Setting {
        Vec2 size;
        uint64_t panel = 0; ///< The key of the one object that is switched on, if any.
        bool shows_all = false;
        bool is_priced = false; ///< One of those that `gesso check` reports.
    };

    const Part* part_of(uint32_t object) const { return slots[object] != no_part ? &parts[slots[object]] : nullptr; }

    Setting setting;
    std::vector<std::pair<uint32_t, Rect>> rects; ///< Of each shown object, in its parent.
    std::vector<uint32_t> slots;                  ///< By object.
    std::vector<Part> parts;

    // By mesh, in paint order. An id of a texture or material means the same in every view of a project.
    std::vector<batch::Element> elements;
    std::vector<uint64_t> names;
    std::vector<uint32_t> owners;

    DrawCount draws;
    fixer::Cost cost; ///< If it is priced.
};

/// The id that a texture has in View::elements. White has 0.
uint32_t texture_id(const unity::ScreenTexture& texture);

/// A scene or prefab, with all that a proof compares.
class Subject {
public:
    Subject(std::shared_ptr<const Stage> stage, std::shared_ptr<const unity::Hierarchy> hierarchy);

    const unity::Project& project() const { return stage_->assets(); }
    const unity::Hierarchy& hierarchy() const { return *hierarchy_; }
    const unity::Roles& roles() const { return roles_; }
    uint32_t size() const { return static_cast<uint32_t>(traits.size()); }

    /// Adds views of the state as saved, with each panel on, and with everything on, at `screen` and at three other
    /// sizes.
    void look_at_all(Vec2 screen);
    /// Adds a view for each.
    void look_at(std::span<const View::Setting> settings);
    /// Of the costliest priced view.
    fixer::Cost cost() const;

    std::vector<Traits> traits;
    std::vector<std::optional<Look>> looks; ///< By object, once it has been shown.
    std::vector<Verdict> verdicts;          ///< By object.
    std::vector<View> views;
    std::set<unity::Guid> held_assets; ///< Those that scripts and widgets name.

private:
    std::vector<View::Setting> settings(Vec2 screen, uint32_t least_panel_graphics) const;
    void add_view(unity::Screen& screen, const View::Setting& setting, DrawCounter& counter);
    void read_verdicts(unity::Screen& screen);
    void add_parts(unity::Screen& screen, View& view);
    void add_meshes(unity::Screen& screen, View& view) const;

    std::shared_ptr<const Stage> stage_;
    std::shared_ptr<const unity::Hierarchy> hierarchy_;
    unity::Roles roles_;
    unity::Usage usage_;
};

} // namespace gesso::fix
