#pragma once

#include "batch/batcher.hpp"
#include "batch/box_tree.hpp"
#include "batch/keys.hpp"
#include "canvas/canvas.hpp"
#include "canvas/extent.hpp"
#include "canvas/stage_clock.hpp"
#include "canvas/storage.hpp"

#include <vector>

// The state behind a Canvas. docs/canvas.md walks through a frame. Three things divide the tree:
//
// - A part is one mesh. Its vertices lie in its node's own coordinates, so only a new size or graphic rewrites them.
// - A group is a node with a transform, tint, clip or mask. The parts below it share its rows in the draw list.
// - A layer is a subtree that is culled and batched apart: the whole tree, a baked subtree or a restless one.
namespace gesso::canvas {

/// What the walk reads for every node. The rest is in its Look and its GroupState, which few walks touch.
struct NodeState {
    enum Flag : uint16_t {
        Hidden = 1 << 0,
        Collapsed = 1 << 1, ///< Layout had left it out when it was last seen.
        Draws = 1 << 2,
        TakesInput = 1 << 3,
        Unmaskable = 1 << 4,
        CullsByRect = 1 << 5,
        MeshStale = 1 << 6,

        // What has happened since the last frame.
        Queued = 1 << 7,
        Seen = 1 << 8,          ///< This frame has already decided what to do about it.
        Regrouped = 1 << 9,     ///< Its transform or tint changed.
        Restructured = 1 << 10, ///< What it or its children add to their layer changed, so no patch will do.
        Unpatched = 1 << 11,
        Fidgety = 1 << 12, ///< A change of it did not fit, so it is batched with room to spare.
        Misfit = 1 << 13,  ///< Not even that was enough, or patching it took long.
        Roams = 1 << 14,   ///< It keeps moving in a crowd that has no layers, so it is batched with room to move in.
        Rebaked = 1 << 15, ///< It is listed in `rebaked_`.
    };
    static constexpr uint16_t queue_flags = Queued | Seen | Regrouped | Restructured | Unpatched;

    bool has(unsigned any) const { return (flags & any) != 0; }
    void set(unsigned flag, bool on = true) { flags = static_cast<uint16_t>(on ? flags | flag : flags & ~flag); }

    Rect rect;          ///< As last placed.
    Vec2 offset;        ///< Of its top left corner within `group`.
    uint32_t group = 0; ///< Its own or its nearest ancestor's, as last placed.
    uint32_t own_group = none;
    uint32_t look = none;
    uint32_t first_part = none;
    uint32_t changed_at = 0; ///< A frame number.
    uint16_t flags = 0;
};

struct Look {
    Graphic graphic;
    HitArea hit_area;
    uint32_t hit_slot = 0; ///< In its layer's hit index.
    uint32_t effects = none;
};

struct EffectList {
    std::array<Effect, max_effects> items;
    size_t count = 0;
};

/// Its index is also that of its Element in the draw list.
struct Part {
    enum class Fate : uint8_t { Culled, Covered, Drawn };

    Extent local;
    /// In its layer's coordinates, where it can go without another batching: the box that was batched, or if it is
    /// covered, what covers it.
    Extent room;
    Extent solid; ///< What it hid when it was batched.
    Paint paint;
    NodeIndex node = no_node;
    uint32_t next = none;
    uint32_t first_quad = 0;
    uint32_t quads = 0;
    uint32_t indexed_quads = 0; ///< Those beyond `quads` have no area.
    uint32_t item = 0;          ///< In its layer, while it is drawn.
    float opaque_inset = -1;
    Fate fate = Fate::Culled;
    bool samples = false;
    bool is_clear = false;   ///< Every vertex is, and no border or shadow shows.
    bool is_dropped = false; ///< It is clear, and not even Unity would draw it.
    bool is_opaque = false;  ///< Every vertex is.
    bool has_effect = false;
    bool shapes_mask = false; ///< A Mask on its node takes this part's shape.
    bool is_pinned = false;   ///< Others' fates depend on its box.
};

/// A Space without its tint, but with what it takes to follow Unity's third dimension.
struct Pose {
    Affine affine;
    Vec2 shift;
    Vec2 z_axis;
    std::array<float, 4> height{0, 0, 1, 0}; ///< Above the canvas's plane: coefficients of x, y, z and 1.

    Affine flattened() const { return {affine.x_axis, affine.y_axis, affine.apply(shift)}; }
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// The pose of a node whose rectangle lies at `rect` within `parent`.
Pose pose_within(const Pose& parent, const Rect& rect, const Group& group);

/// What clips and masks a graphic.
struct Surround {
    uint32_t clipper = 0; ///< The group whose two clip rows apply.
    uint8_t masks = 0;
    uint8_t stencils = 0; ///< How many of the masks use the stencil.
    bool is_crisp = true; ///< Nothing but upright hard edges.
    bool is_baked = false;

    uint32_t clip_row() const { return 2 * clipper; }
    uint32_t maskless_clip_row() const { return 2 * clipper + 1; }
    friend bool operator==(const Surround&, const Surround&) = default;
};

enum class MaskKind : uint8_t { None, Rounded, Rectangle, Stencil, TooDeep };

/// Its index is also that of its Space and its RoundedClip in the draw list. Group 0 is the screen.
struct GroupState {
    Group def;
    NodeIndex node = no_node;
    uint32_t layer = none; ///< The one that it heads.

    uint32_t parent = 0;
    Pose pose;
    std::array<float, 4> tint{1, 1, 1, 1}; ///< Its Space's, or if it is baked, that of the quad that shows it.
    Surround outer;                        ///< Around the quad that shows it, if it is baked.
    Surround own;                          ///< Around the node's own graphic.
    Surround inner;                        ///< Around its descendants.
    Extent own_window = everywhere;        ///< Policy::Fewest culls what lies outside these, in pixels.
    Extent inner_window = everywhere;
    MaskKind mask = MaskKind::None;
    bool escapes = false; ///< It has a sort order that counts.
    bool canvas_is_clear = false;
    NodeIndex canvas = no_node;
    float canvas_scale = 1; ///< The root canvas's.
};

/// A draw's stencil and colour state, as one small number.
struct Role {
    enum Kind : uint8_t { Content, Push, HiddenPush, Pop };

    Kind kind = Content;
    uint8_t depth = 0; ///< How many stencil masks lie around it.

    bool is_push() const { return kind == Push || kind == HiddenPush; }
    uint32_t code() const { return 4U * depth + kind; }
    friend bool operator==(Role, Role) = default;
};

/// A part as its layer draws it. A mask's part is there twice.
struct Item {
    uint32_t part = 0;
    Role role;
    uint32_t run = 0;
    uint32_t depth = 0;
};

struct TextureSet {
    uint32_t find(TextureId texture) const {
        return static_cast<uint32_t>(std::find(ids.begin(), ids.begin() + count, texture) - ids.begin());
    }
    /// Fails if that would make more than `limit`.
    bool add(TextureId texture, uint32_t limit) {
        if (find(texture) < count) {
            return true;
        }
        if (count >= limit) {
            return false;
        }
        ids[count++] = texture;
        return true;
    }

    uint32_t count = 0;
    std::array<TextureId, max_draw_textures> ids{};
};

/// Items that one draw can hold. Runs of neighbouring layers may still merge.
struct Run {
    uint32_t first = 0; ///< In Layer::order.
    uint32_t count = 0;
    uint32_t quads = 0;
    MaterialId material = 0;
    Role role;
    batch::Break reason = batch::Break::NoBreaking;
    bool continues = false; ///< The policy counts it with the run before.
    TextureSet textures;
    std::array<uint32_t, max_draw_textures> users{}; ///< How many items sample each.

    // Where the last composition put it.
    uint32_t composition = 0;
    uint32_t first_index = 0;
    uint32_t batch = 0;
    std::array<uint8_t, max_draw_textures> slots{};
};

/// A stretch of a layer's own content in paint order.
struct Segment {
    Range items;
    Range runs;
    Range hits;
    uint32_t child = none; ///< The layer that comes next.
};

/// The texture of a baked layer, and the quad that shows it.
struct Baking {
    uint32_t group = none; ///< Lends the quad a Space.
    uint32_t part = none;
    Run run;
    Bounds bounds; ///< Of the texture on the screen, in whole pixels.
    Vec2 origin;   ///< The layer's, when `bounds` was found.
    Range draws;
    bool is_stale = true;
    bool is_shown = false;
    uint32_t published_at = 0; ///< A count of changed frames.
};

/// Its boxes are in pixels from its origin, so they stay true while it moves as a whole.
struct Layer {
    enum class Kind : uint8_t { Free, Top, Restless, Baked };

    explicit Layer(std::pmr::memory_resource* memory)
        : groups(memory), items(memory), elements(memory), order(memory), runs(memory), segments(memory), hits(memory),
          hit_index(memory), unpatched(memory) {}

    Kind kind = Kind::Free;
    NodeIndex node = no_node;
    uint32_t parent = none;
    bool is_stale = true;   ///< It must be rebuilt.
    bool has_moved = false; ///< Its own node's place, transform or tint changed.
    bool is_touched = false;
    bool is_in_paint_order = false; ///< Batching reordered nothing, so overlaps do not matter.
    bool has_hit_index = false;
    bool has_new_groups = false; ///< A patch appended to `groups`, so they are out of order.
    uint32_t active_at = 0;      ///< The last frame in which being apart saved work.
    NodeId cause;

    Vec2 origin;
    std::array<ClipRegion, 2> outer_clips;
    Extent visible; ///< What the screen and the clips above let through now.
    Extent window;  ///< What it was culled against.
    Extent content; ///< Around all that it would draw with no culling.
    Extent solid;   ///< The largest box that it paints opaque, if that is large enough to hide the screen.

    Array<uint32_t> groups; ///< Parents first.
    Array<Item> items;      ///< In paint order.
    Array<batch::Element> elements;
    Array<uint32_t> order; ///< Items in drawing order.
    Array<Run> runs;
    Array<Segment> segments;
    Array<NodeId> hits;
    batch::BoxTree hit_index;
    uint32_t top_hit = none; ///< Scratch for a hit test.
    Array<NodeIndex> unpatched;

    /// Indices that follow its own and draw nothing, so that it can grow without moving the rest.
    Range padding;
    uint32_t reserved_quads = 0;
    uint32_t composition = 0;
    Baking baking;
};

class Scene final : public TreeObserver {
public:
    explicit Scene(Tree& tree);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

private:
    friend class Canvas;

    static constexpr uint32_t top_layer = 0;
    /// A node that changes twice within this many frames is restless. It rejoins after as many without a change.
    static constexpr uint32_t rest_frames = 60;

    /// A stop of the walk that later steps need.
    struct Visit {
        enum Kind : uint8_t { Graphic, Culled, Hit, Pop, Child };

        NodeIndex node;
        uint32_t section; ///< Which sorted canvas holds it.
        Kind kind;
    };

    /// A mask or a sorted canvas that the walk is inside.
    struct OpenScope {
        NodeIndex node;
        uint32_t depth;
        uint32_t outer_section;
    };

    struct Section {
        SortOrder sort;
        uint32_t index = 0;
    };

    /// What a part adds to the picture where its node is now.
    struct Verdict {
        Extent box;   ///< In the layer's coordinates.
        Extent solid; ///< What it hides.
        Role role;
        bool is_drawn = false;
        bool can_be_covered = false;
    };

    /// A part that survived culling, or a child layer.
    struct Entry {
        Extent box;
        uint32_t index = 0;
        Role role;
        enum State : uint8_t { Coverable, Exposed, Dropped, Child } state = Exposed;
    };

    /// An entry that hides what lies beneath it.
    struct Occluder {
        Extent solid;
        uint32_t entry;
    };

    enum class GroupChange : uint8_t { Nothing, Rows, Shape };

    // canvas.cpp: edits
    void node_inserted(NodeIndex node) override;
    void removing_subtree(NodeIndex top) override;
    void node_moved(NodeIndex node, NodeIndex old_parent) override;
    void rects_changed(std::span<const NodeId> nodes) override;
    void padding_changed(NodeIndex node) override;
    void queue(NodeIndex node, unsigned flags);
    Look& look_of(NodeIndex node);
    const Look& look_or_default(NodeIndex node) const;
    GroupState& group_of(NodeIndex node);
    void set_group(NodeIndex node, const Group& group);
    void release_group(NodeState& state);
    void restart();

    // schedule.cpp: what a frame has to do
    const Frame& frame();
    void update();
    void begin_frame();
    void sort_changes();
    void sort_change(NodeIndex node);
    uint32_t layer_to_update(NodeIndex node) const;
    void mark_stale(Layer& layer, NodeIndex cause);
    void update_layers();
    void update_layer(uint32_t index);
    void publish();
    void enter(Stage stage) { clock_.enter(stage, frame_.stats); }
    void record(NodeId node, Stage stage);

    // restless.cpp: which subtrees are layers
    void settle_layers();
    void split_restless();
    void split(NodeIndex node);
    void keep_in_crowd(NodeIndex node);
    uint32_t count_nodes(NodeIndex top, uint32_t limit) const;
    void rejoin(uint32_t index);
    void rejoin_rested(uint32_t active_before);
    bool layers_cost_too_many_draws();
    void rejoin_smallest();
    void add_layer(NodeIndex node, Layer::Kind kind);
    void remove_layer(uint32_t index);
    uint32_t layer_around(NodeIndex node) const;

    // place.cpp: transforms, tints, clips, and the walks
    void place_screen();
    bool place_node(NodeIndex node, Layer& layer);
    GroupChange place_group(uint32_t index, Layer& layer);
    bool place_layer(const GroupState& group, Layer& layer);
    bool place_clips(uint32_t index);
    MaskKind choose_mask(const GroupState& group);
    bool place_mask(uint32_t index, ClipRegion& clip);
    Extent clip_box(const GroupState& group, const Clip& clip) const;
    bool is_culled(NodeIndex node, Layer& layer);
    bool is_out_of_reach(NodeIndex node, Extent window, Layer& layer);
    void add_visits(NodeIndex node, uint32_t section, Layer& layer);
    void walk(Layer& layer);
    void sort_sections();
    void follow(Layer& layer);
    uint32_t walk_changes(NodeIndex top, Layer& layer);

    // parts.cpp: meshes into the vertex buffer
    bool build_meshes();
    bool build_mesh(NodeIndex node);
    bool store_part(uint32_t index, const Mesh::Part& source, std::span<const Vertex> vertices);
    void release_parts(uint32_t& first);

    // layers.cpp: what a layer draws
    void rebuild(Layer& layer);
    Verdict judge(uint32_t index, Layer& layer);
    void gather(Layer& layer);
    void cull_parts(NodeIndex node);
    void gather_graphic(NodeIndex node, Layer& layer);
    void gather_pop(NodeIndex node);
    void patch(Layer& layer);
    bool patch_visit(const Visit& visit, Layer& layer);
    bool patch_texture(uint32_t index, Layer& layer);

    // covering.cpp: what no pixel depends on
    void drop_covered(Layer& layer);
    bool find_covers(Extent box, uint32_t entry);
    void drop_idle_pops(const Layer& layer);

    // runs.cpp: to the batcher and back
    uint32_t clip_id(uint32_t row);
    bool is_off_plane(const Part& part) const;
    void describe(uint32_t index, Role role, batch::Element& element);
    void list_items(Layer& layer);
    void cut_runs(Layer& layer);

    // compose.cpp: layers into one list of draws
    void update_bakes();
    void update_bake(uint32_t index);
    void publish_bake(uint32_t index);
    void compose();
    Range compose_pass(uint32_t top);
    bool merge(const Run& run);
    void add_run(Run& run, bool may_merge, size_t first_draw, std::span<const Item> items,
                 std::span<const uint32_t> order);
    void write_indices(const Run& run, std::span<const Item> items, std::span<const uint32_t> order);
    void pad(Layer& layer);

    // queries.cpp
    void report(Report& report) const;
    void report_meshes(Report& report) const;
    std::span<const batch::Element> elements();
    batch::Spread spread();
    NodeIndex hit(Vec2 point);
    uint32_t top_hit(Layer& layer, Vec2 point);
    Bounds hit_rect(NodeIndex node) const;
    Bounds hit_box(NodeIndex node, const Layer& layer) const;
    bool takes_point(NodeIndex node, Vec2 point) const;
    bool lets_through(const Surround& surround, Vec2 point) const;
    Pose world_pose(NodeIndex node, const Affine& view) const;
    void rects_from(NodeIndex top, Array<Rect>& rects) const;

    /// Calls `visit(layer, segment)` in paint order, from layer `top` down, and enters a child layer if it says so.
    template <class Visitor>
    void for_each_segment(uint32_t top, Visitor visit) const {
        cursors_.assign(1, {top, 0});
        while (!cursors_.empty()) {
            const auto [index, position] = cursors_.back();
            if (position == layers_[index].segments.size()) {
                cursors_.pop_back();
                continue;
            }
            ++cursors_.back().position;
            const Segment& segment = layers_[index].segments[position];
            if (visit(index, segment) && segment.child != none) {
                cursors_.push_back({segment.child, 0});
            }
        }
    }

    bool is_fewest() const { return settings_.batching.policy == batch::Policy::Fewest; }
    bool is_live() const { return settings_.live && is_fewest(); }
    const Group& group_def(NodeIndex node) const {
        return groups_[nodes_[node].own_group == none ? 0 : nodes_[node].own_group].def;
    }
    std::span<const Effect> effects_of(const Look& look) const {
        if (look.effects == none) {
            return {};
        }
        return std::span(effects_[look.effects].items).first(effects_[look.effects].count);
    }
    uint32_t layer_headed_by(NodeIndex node) const {
        return nodes_[node].own_group == none ? none : groups_[nodes_[node].own_group].layer;
    }
    bool is_shown(NodeIndex node) const {
        return !nodes_[node].has(NodeState::Hidden) && tree_.is_placed(node) && group_def(node).enabled;
    }
    const Surround& surround_of(const NodeState& state) const {
        return state.own_group == state.group ? groups_[state.group].own : groups_[state.group].inner;
    }
    /// The part of the screen outside which Policy::Fewest draws none of a node.
    Extent window_of(const NodeState& state, bool maskable, const Layer& layer) const {
        if (!maskable) [[unlikely]] {
            return layer.kind == Layer::Kind::Restless ? everywhere : layer.window.moved(layer.origin);
        }
        return state.own_group == none ? groups_[state.group].inner_window : groups_[state.group].own_window;
    }
    MaskKind mask_of(const NodeState& state) const {
        return state.own_group == none ? MaskKind::None : groups_[state.own_group].mask;
    }
    bool is_maskable(const NodeState& state) const {
        return !state.has(NodeState::Unmaskable) || mask_of(state) != MaskKind::None;
    }
    /// Unity's test for culling: masks play no part in it.
    bool misses_clip(Extent box, const Surround& surround) const {
        const Extent clip = clips_[surround.maskless_clip_row()].bounds;
        return !clip.has_area() || !clip.overlaps(box);
    }
    bool is_better_backdrop(Extent solid, const Layer& layer) const {
        return solid.size().x >= screen_.size().x && solid.size().y >= screen_.size().y &&
               solid.area() > layer.solid.area();
    }
    /// Null unless a baked layer follows the segment.
    const Baking* baking_after(const Segment& segment) const {
        const bool is_baked = segment.child != none && layers_[segment.child].kind == Layer::Kind::Baked;
        return is_baked ? &layers_[segment.child].baking : nullptr;
    }
    void place_element(uint32_t index, Vec2 offset, uint32_t space, uint32_t clip) {
        if (const Element& old = elements_[index]; old.offset != offset || old.space != space || old.clip != clip) {
            Element& element = *elements_.write(index);
            element.offset = offset;
            element.space = space;
            element.clip = clip;
        }
    }
    Extent on_screen(const NodeState& state, Extent local) const {
        const Space& space = spaces_[state.group];
        return local.moved(state.offset + space.shift).mapped(space.transform);
    }

    Tree& tree_;
    Settings settings_;
    Extent screen_ = everywhere;

    // What the host set, and what follows from it.
    Array<NodeState> nodes_;
    Pool<Look> looks_;
    Pool<EffectList> effects_;
    Pool<GroupState> groups_;
    Pool<Part> parts_;
    QuadAllocator quads_;
    std::pmr::vector<Layer> layers_;
    Array<uint32_t> shown_layers_; ///< Parents first.
    uint32_t sorted_groups_ = 0;
    uint32_t restless_layers_ = 0;
    uint32_t baked_layers_ = 0;

    // What the next frame has to do.
    Array<NodeIndex> queue_;
    bool all_changed_ = true;
    bool needs_composing_ = false;
    uint32_t frame_number_ = 0;
    uint32_t next_rest_ = none; ///< No restless layer can rejoin before this frame.
    bool must_rejoin_ = false;  ///< Layers change only in a frame, because hit tests read the last frame's.
    Array<NodeIndex> rebaked_;

    // What keeps layers from costing too many draws.
    uint32_t draws_allowed_ = 0;
    uint32_t least_nodes_apart_ = 0; ///< A smaller subtree is not split.
    uint32_t crowded_at_ = 0;        ///< The last frame in which a restless subtree was left in its layer, or 0.

    // The draw list.
    Mirrored<Vertex> vertices_;
    Mirrored<uint32_t> indices_;
    Mirrored<Element> elements_;
    Mirrored<Space> spaces_;
    Mirrored<ClipRegion> clips_;
    Mirrored<RoundedClip> rounded_clips_;
    Array<Draw> draws_;
    Array<Bake> bakes_;
    Range screen_draws_;
    uint32_t composition_ = 1;
    uint32_t publication_ = 1;
    uint32_t next_index_ = 0;
    TextureSet bound_; ///< By the last draw so far.
    Frame frame_;
    StageClock clock_;
    Array<Rebuild> rebuilds_;

    // Scratch.
    struct Cursor {
        uint32_t layer;
        uint32_t position;
    };
    Mesh mesh_;
    Array<NodeIndex> restless_nodes_;
    Array<Visit> visits_;
    Array<Visit> sorted_visits_;
    Array<OpenScope> open_scopes_;
    Array<Section> sections_;
    Array<uint32_t> numbers_;
    batch::Numbering material_ids_;
    batch::Numbering clip_ids_;
    Array<Entry> entries_;
    Array<Occluder> occluders_;
    Array<Occluder> covers_; ///< The occluders near some entries.
    batch::BoxTree boxes_;
    bool has_stencils_ = false; ///< Among the visits.
    Array<batch::Element> all_elements_;
    mutable Array<Cursor> cursors_;
    mutable Array<NodeIndex> ancestors_;
    batch::Batcher batcher_;
    batch::Plan plan_;
};

} // namespace gesso::canvas
