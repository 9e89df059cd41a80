#pragma once

#include "ugui/components.hpp"

namespace gesso::ugui {

/// The sizes that images and text would like. The solver asks only where a group or fitter uses the answer.
class ContentSizes {
public:
    virtual float preferred_width(NodeIndex node) = 0;
    virtual float preferred_height(NodeIndex node, float width) = 0;

protected:
    ~ContentSizes() = default;
};

/// Lays out a Tree as uGUI does once it has come to rest.
///
/// Every solve starts from the authored values and never changes them, so its result does not depend on earlier
/// solves. It visits only the nodes that are switched on, and allocates nothing once warm. Add only components that
/// are enabled.
class Solver {
public:
    /// A layout that still moves after this many rounds is reported as never settling.
    static constexpr int max_rounds = 32;

    explicit Solver(std::pmr::memory_resource* memory = std::pmr::new_delete_resource());

    /// Add nodes through the solver only.
    Tree& tree() { return tree_; }
    const Tree& tree() const { return tree_; }
    void reserve(size_t nodes);

    /// Appends a child. Layout reads `scale` only in groups that use their children's scale, and in scroll views.
    NodeIndex add(NodeIndex parent, const Anchoring& anchoring, Vec2 scale = {1, 1});
    /// The root's parent has no size, so the root's is its size_delta.
    void set_anchoring(NodeIndex node, const Anchoring& anchoring) { nodes_[node].anchoring = anchoring; }
    void set_active(NodeIndex node, bool active) { nodes_[node].active = active; }

    void add_element(NodeIndex node, const LayoutElement& element);
    /// Says that ContentSizes knows this node. Images and text have priority 0, input fields 1.
    void set_content(NodeIndex node, int priority = 0);
    void set_group(NodeIndex node, const LayoutGroup& group);
    void set_fitter(NodeIndex node, Fit horizontal, Fit vertical);
    void set_aspect(NodeIndex node, AspectMode mode, float width_over_height);
    void set_slider(NodeIndex node, const Slider& slider);
    void set_scrollbar(NodeIndex node, const Scrollbar& scrollbar);
    void set_scroll_rect(NodeIndex node, const ScrollRect& scroll_rect);

    /// Writes the rectangles of all shown nodes to the tree and tells its observer of those that changed. They are
    /// always finite. `content` may be null if no node has content.
    void solve(ContentSizes* content = nullptr);

    /// The top of a part that the last solve could not settle, or no_node.
    NodeIndex unsettled() const { return unsettled_; }
    /// Whether the last solve found the node and all above it switched on. Scroll views switch their bars.
    bool is_shown(NodeIndex node) const { return box_of(node) != nullptr; }
    /// The values after layout; for a node that is not shown, the authored ones.
    const Anchoring& anchoring(NodeIndex node) const;

    const Anchoring& authored(NodeIndex node) const { return nodes_[node].anchoring; }
    bool is_active(NodeIndex node) const { return nodes_[node].active; }

private:
    static constexpr uint32_t none = UINT32_MAX;

    enum class Role : uint8_t { Unstated, InLayout, Ignored };

    /// What was authored. Components that few nodes have are indices into tables of their own.
    struct Node {
        Anchoring anchoring;
        Vec2 scale{1, 1};
        float aspect_ratio = 1;
        uint32_t group = none;
        uint32_t claims = none;
        uint32_t widgets = none;
        uint32_t driven = none; ///< During a solve, what a widget has made of this node.
        uint32_t box = none;    ///< Stale unless that box names this node.
        Fit fit[2] = {Fit::Unconstrained, Fit::Unconstrained};
        AspectMode aspect = AspectMode::None;
        Role role = Role::Unstated;
        bool active = true;
        bool has_content = false;
        int8_t content_priority = 0;
    };

    /// The strongest opinion so far on one size.
    struct Claim {
        float value = 0;
        int priority = INT32_MIN;

        void offer(float offered, int offered_priority);
    };
    struct Claims {
        Claim min;
        Claim preferred;
        Claim flexible;
    };

    /// What a node asks for along one axis.
    struct Sizes {
        float min;
        float preferred;
        float flexible;
    };

    /// A shown node during one round. The children of a box are consecutive and come after it.
    struct Box {
        Anchoring anchoring;
        Vec2 size;
        // Along the axis being solved.
        Sizes asked;  ///< As its parent's group sees it.
        float scale;  ///< Likewise.
        Sizes total;  ///< What its own group needs.
        float fitted; ///< What its size fitter will make it.

        NodeIndex node;
        uint32_t parent;
        uint32_t first_child;
        uint32_t child_count;
        uint32_t group;
        uint32_t arranged_count; ///< The children that its group places.
        bool arranged;           ///< Placed by its parent's group.
        bool sizes_itself;       ///< Has a fitter of either kind.
    };

    struct Widgets {
        Slider slider;
        Scrollbar scrollbar;
        ScrollRect scroll_rect;
    };

    struct Driven {
        NodeIndex node;
        Anchoring anchoring;
        bool active;
        NodeIndex scroll_view = no_node; ///< Of a bar. Views may share one, and then the first keeps it.
    };

    // solver.cpp: the rounds, anchors and fitters.
    void run_round();
    void open(NodeIndex node, uint32_t parent, bool in_group);
    void open_children(uint32_t index);
    void solve_island(uint32_t top);
    template <int Axis>
    void solve_axis();
    template <int Axis>
    void measure(Box& box);
    template <int Axis>
    Sizes ask(const Box& box, const Node& node);
    template <int Axis>
    void control(Box& box);
    void resolve(Box& box);
    void keep_aspect(Box& box, const Node& node);
    void write_rects();
    Vec2 parent_size(const Box& box) const { return box.parent == none ? Vec2{} : boxes_[box.parent].size; }
    std::span<Box> children(const Box& box) { return {boxes_.data() + box.first_child, box.child_count}; }
    const Box* box_of(NodeIndex node) const {
        const uint32_t index = nodes_[node].box;
        return index < boxes_.size() && boxes_[index].node == node ? &boxes_[index] : nullptr;
    }

    // solver.cpp: the groups.
    template <int Axis>
    Sizes measure_line(const Box& box, const LayoutGroup& group);
    template <int Axis>
    void arrange_line(const Box& box, const LayoutGroup& group);
    void arrange_grid(const Box& box, const LayoutGroup& group, int axis);
    template <int Axis>
    void place(Box& child, float start, float size, float scale);

    // widgets.cpp
    Widgets& widgets_of(NodeIndex node);
    void start_widgets(NodeIndex node);
    void drive_handle(const Scrollbar& bar);
    void settle_scroll_rect(NodeIndex node);
    bool make_room_for_bars(NodeIndex node, const ScrollRect& scroll, const bool overflows[2]);
    bool expands_viewport(NodeIndex node, const ScrollRect& scroll, int axis) const;
    Affine content_to_view(NodeIndex content, NodeIndex view) const;
    Driven current(NodeIndex node) const;
    void drive(const Driven& driven);
    void drive_anchors(NodeIndex node, Direction direction, float from, float to);

    Tree tree_;
    Array<Node> nodes_;
    Array<LayoutGroup> groups_;
    Array<Claims> claims_; ///< Two for each node with a LayoutElement: one an axis.
    Array<Widgets> widgets_;

    Array<Box> boxes_;
    Array<uint32_t> waiting_; ///< Boxes that anchors place, or whose children they do.
    Array<uint32_t> island_;  ///< Its boxes, parents first, without those that their parent's group settles alone.
    Array<Driven> driven_;
    Array<NodeIndex> scroll_rects_; ///< Those shown in this round.
    Array<Vec2> earlier_sizes_;
    Array<NodeId> changed_;
    ContentSizes* content_ = nullptr;
    NodeIndex driven_late_ = no_node; ///< A widget changed this node after the round had placed it.
    NodeIndex unsettled_ = no_node;
};

} // namespace gesso::ugui
