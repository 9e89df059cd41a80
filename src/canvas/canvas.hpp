#pragma once

#include "batch/plan.hpp"
#include "canvas/mesh.hpp"
#include "gesso/frame.hpp"

namespace gesso::canvas {

inline constexpr Bounds everywhere{{-unbounded, -unbounded}, {unbounded, unbounded}};

/// What a node draws: a box, then an image, then whatever `source` adds.
struct Graphic {
    std::optional<Box> box;
    std::optional<Image> image; ///< A RawImage is an Image whose sprite has only a texture and a uv.
    MeshSource* source = nullptr;
    Paint paint;          ///< Of the box and the image. Its texture is ignored.
    bool maskable = true; ///< If not, it escapes every clip and mask above it.

    // For Unity's Graphics.
    Vec2 pivot{0.5F, 0.5F};       ///< The RectTransform's, with y up.
    Color renderer_color;         ///< The CanvasRenderer's. An alpha of 0 drops the node's meshes.
    bool cull_transparent = true; ///< If not, Policy::Ugui keeps a mesh whose every vertex is clear.
    bool cull_by_rect = false;    ///< A clip that misses the rectangle drops the meshes, wherever they reach. Not TMP.
    bool effects_on_first_part = false; ///< The other parts are objects of their own, as TMP's sub-meshes are.

    friend constexpr bool operator==(const Graphic&, const Graphic&) = default;
};

/// The part of a Unity transform that leaves the plane or turns it. It is in Unity's axes, with y up.
struct Tilt {
    std::array<float, 4> rotation{0, 0, 0, 1}; ///< m_LocalRotation: x, y, z, w.
    float z = 0;                               ///< m_LocalPosition.z.
    float scale_z = 1;

    friend constexpr bool operator==(const Tilt&, const Tilt&) = default;
};

/// What a node does to itself and all below it.
struct Group {
    Transform transform; ///< For Unity, leave `rotation` to `tilt`, and mind that this pivot has y down.
    Tilt tilt;
    Color tint;
    float opacity = 1;
    bool ignore_parent_opacity = false;
    std::optional<Clip> clip;
    std::optional<Mask> mask;      ///< Needs a box, an image or a source on the same node.
    bool is_canvas = false;        ///< Policy::Ugui batches it alone. A sort order implies it.
    bool enabled = true;           ///< If not, it is hidden, yet keeps its rectangles: a disabled Canvas.
    std::optional<SortOrder> sort; ///< A root Canvas, or one with overrideSorting.
    bool baked = false;            ///< Drawn to a texture, again only when its content changes.
    bool recycles = false;         ///< See Ui::set_recycling.

    friend constexpr bool operator==(const Group&, const Group&) = default;
};

struct Settings {
    batch::Options batching;
    Affine view; ///< From the space in which the root's rectangle lies to pixels.
    /// In pixels. Policy::Fewest draws nothing that lies outside it.
    Bounds screen = everywhere;
    /// Only this subtree is drawn, where its ancestors put it but free of their clips, masks and opacity.
    NodeIndex top = Tree::root;
    /// Under Policy::Fewest, batch subtrees apart while they keep changing, and patch small changes in place.
    bool live = false;
    /// A Clip is a RectMask2D: it spans two opposite corners, so a mirrored one is empty, and its padding and softness
    /// are in the root canvas's units.
    bool clips_as_unity = true;
};

/// Which draw holds a mesh.
struct MeshReport {
    NodeIndex node = no_node;
    uint32_t part = 0; ///< 0 for the node's own renderer; more for TMP's sub-meshes.
    bool is_pop = false;
    uint32_t batch = 0;
    uint32_t depth = 0;
    uint32_t material = 0; ///< 0 is the default material; the others, stencil copies too, count up by first use.
    uint32_t vertices = 0; ///< As Unity counts them: six a quad after an effect, else four.
    TextureId texture = 0; ///< The one in the batch key.
    Bounds bounds;         ///< In pixels.
};

/// One of the policy's draws.
struct BatchReport {
    batch::Break reason = batch::Break::NoBreaking;
    NodeIndex before = no_node; ///< The last node of the draw before; no_node for the first draw.
    NodeIndex first = no_node;
    uint32_t meshes = 0;
    uint32_t vertices = 0;
};

struct Report {
    explicit Report(std::pmr::memory_resource* memory = std::pmr::new_delete_resource())
        : meshes(memory), batches(memory) {}

    Array<MeshReport> meshes; ///< In paint order. A node that is not here draws nothing.
    Array<BatchReport> batches;
    uint32_t elements = 0; ///< Nodes that draw.
    uint32_t vertices = 0;
};

class Scene;

/// Turns a tree's rectangles into a draw list, and keeps that up to date at the cost of what changes.
///
/// It makes itself the tree's observer, and may be made before or after the nodes are. The tree must outlive it.
/// Setting what is already set changes nothing. Nothing below a hidden node is ever visited.
class Canvas {
public:
    explicit Canvas(Tree& tree);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// Also has everything batched again. Meshes are kept.
    void set_settings(const Settings& settings);
    const Settings& settings() const;

    void set_visible(NodeIndex node, bool visible);
    bool visible(NodeIndex node) const;
    void set_graphic(NodeIndex node, const Graphic& graphic);
    const Graphic& graphic(NodeIndex node) const;
    /// The first max_effects apply in order, each to the result of the last. Unity's m_EffectDistance has y up.
    void set_effects(NodeIndex node, std::span<const Effect> effects);
    std::span<const Effect> effects(NodeIndex node) const;
    void set_group(NodeIndex node, const Group& group);
    const Group& group(NodeIndex node) const;
    void set_hit_area(NodeIndex node, const std::optional<HitArea>& area);
    std::optional<HitArea> hit_area(NodeIndex node) const;
    /// Says that the node's source would now build something else.
    void mesh_changed(NodeIndex node);
    /// Has every mesh built and batched again.
    void invalidate();

    /// Call it after the solver has published its rectangles. `stats.draws` is the policy's count.
    const Frame& frame();
    /// Times the stages and records their causes. `hooks` may be null, and must outlive its use.
    void set_profiling(bool on, Profiler* hooks);

    // About the last frame. No edit may come between it and these.

    void report(Report& report) const;
    /// What the batcher was given, in the order of Report::meshes where nothing is baked. Valid until the next call.
    std::span<const batch::Element> elements();
    /// The range of the count under Policy::Ugui, or its lower bound under Policy::Fewest. Costs a few batchings.
    batch::Spread spread();
    /// The topmost node whose hit area holds a point, given in pixels, or no_node. This one may follow edits.
    NodeIndex hit(Vec2 point);

    // These need no frame.

    /// From the node's top left corner to the space in which the root's rectangle lies. Takes a step an ancestor.
    Affine world_transform(NodeIndex node) const;
    /// Sets `rects[node]` for `top` and each visible node below it: from the top left of `top`, with the scales below
    /// it applied and negative sizes kept. A turned rectangle is given upright, about its centre.
    void rects_from(NodeIndex top, Array<Rect>& rects) const;

private:
    std::pmr::memory_resource* memory_;
    Scene* scene_;
};

} // namespace gesso::canvas
