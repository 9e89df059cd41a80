#pragma once

#include "gesso/ui.hpp"

namespace gesso {

/// What a key or a gamepad button means. The host maps its own: Tab to Next, a gamepad's A to Submit, and so on.
enum class Key : uint8_t { Left, Right, Up, Down, Next, Previous, Submit, Cancel, PageUp, PageDown, Home, End };

/// Pointer 0 is the mouse, which hovers. Any other number is a finger, which exists only while it is down.
using PointerId = uint32_t;
inline constexpr PointerId mouse = 0;

struct Event {
    enum class Kind : uint8_t {
        Enter, ///< The pointer came over the node or one below it. Enter and Leave go to that node alone.
        Leave,
        Down, ///< The node that takes it owns the pointer, and gets its Move and Up wherever they happen.
        Move,
        Up,
        Click,     ///< Down and Up with no drag between. It goes to the deepest node that holds both.
        Cancel,    ///< The owner has lost the pointer, and no Up or DragEnd will come. It goes to the owner alone.
        DragStart, ///< The node that takes it becomes the owner, and gets Drag and DragEnd in place of Move and Up.
        Drag,
        DragEnd,
        Wheel,
        Key,   ///< Goes to the focus. If no node takes it, it moves the focus.
        Focus, ///< It comes again when Input::shows_focus changes.
        Blur,
    };

    Kind kind = Kind::Move;
    NodeId target; ///< Where the event is headed.
    NodeId node;   ///< Whose handler is being called: the target or an ancestor.
    PointerId pointer = mouse;
    uint32_t button = 0; ///< 0 is the main button, and the only one that drags or works a widget.
    Vec2 position;       ///< In pixels.
    /// In pixels: since the last Move or Drag, or for DragStart since the Down. For Wheel, how far to scroll.
    Vec2 delta;
    Vec2 velocity; ///< For DragEnd, in pixels a second.
    Key key = Key::Submit;
    /// A DragStart that no node took is offered once more, for a view that can only stretch its edge.
    bool is_second_offer = false;
    bool reveals = false; ///< For Focus: scroll views should bring the target into view. Not so after a press.
};

/// An event is first offered to capture() of each node from the root down to its target, then to handle() of each on
/// the way back up. Returning true takes the event, which ends its journey. A handler may edit anything.
class Handler {
public:
    virtual bool capture(const Event& /*event*/) { return false; }
    virtual bool handle(const Event& event) = 0;

protected:
    ~Handler() = default;
};

struct InputDef {
    float drag_threshold = 8;     ///< In layout units.
    float repeat_delay = 0.4F;    ///< Seconds for which a stick is held before it repeats,
    float repeat_interval = 0.1F; ///< and between repeats.
};

/// Turns a host's pointers, keys and sticks into events for the nodes of a Ui, and keeps the focus.
///
/// Pointers find nodes by their hit areas, as of the last frame. Stale ids are harmless. Input that is fed from inside
/// a handler, or whose position is not finite, is ignored.
class Input {
public:
    /// `ui` must outlive this object.
    explicit Input(Ui& ui, const InputDef& def = {});
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    /// A node has one handler, which must outlive its use. Null removes it.
    bool set_handler(NodeId node, Handler* handler);
    Handler* handler(NodeId node) const;
    bool set_focusable(NodeId node, bool focusable);
    bool is_focusable(NodeId node) const;
    /// Nothing in an inert subtree gets events or the focus: pointers that hit it go to its parent.
    bool set_inert(NodeId node, bool inert);
    bool is_inert(NodeId node) const;

    // From the host. Each says whether the UI used the input, so that the game should not.

    bool pointer_move(Vec2 position, PointerId pointer = mouse);
    /// A pointer has one button down at a time; others are ignored until it is up.
    bool pointer_down(Vec2 position, PointerId pointer = mouse, uint32_t button = 0);
    bool pointer_up(Vec2 position, PointerId pointer = mouse, uint32_t button = 0);
    /// The system has taken the touch, or the mouse has left the window.
    void pointer_cancel(PointerId pointer = mouse);
    /// `distance` is in pixels, positive towards the end of the content.
    bool wheel(Vec2 position, Vec2 distance);
    bool key(Key key);
    /// From -1 to 1, with y down. Past half way it presses the arrow keys, and repeats.
    void set_stick(Vec2 tilt);
    /// Once a frame: times flings and repeats, and finds what has moved under the mouse.
    void advance(float seconds);

    // Pointers

    /// Gives a pointer that is down to `node` for good: it starts no drag and makes no click.
    bool capture_pointer(PointerId pointer, NodeId node);
    NodeId pointer_owner(PointerId pointer) const;
    /// Cancels the presses that began within `top`, as is right when it comes to show something else. A drag that a
    /// node outside it has taken goes on.
    void cancel_within(NodeId top);
    /// Pixels of the screen, as a point measured from the node's top left corner.
    Vec2 to_local(NodeId node, Vec2 position) const;

    // Focus

    /// No node, once the one that had it is removed, hidden or inert.
    NodeId focus() const;
    /// Fails for a node that cannot have it. No node clears it.
    bool set_focus(NodeId node, bool reveal = true);
    /// Whether keys have been used since the last press, so that the focus should be drawn.
    bool shows_focus() const;
    /// Keeps the keys from moving the focus out of a subtree, such as a dialog. No node lifts the limit.
    void set_focus_scope(NodeId top);
    NodeId focus_scope() const;
    /// Makes an arrow key lead from one node to another, wherever they lie. No node for `to` undoes it.
    bool set_neighbour(NodeId from, Key arrow, NodeId to);
    /// Where `key` would move the focus from a node, leaving out all within `avoid`. Arrows go to the nearest node on
    /// that side of the screen. Next and Previous follow the tree, and wrap.
    NodeId neighbour(NodeId from, Key key, NodeId avoid = {}) const;
    /// The first node within `top` that can have the focus, or no node.
    NodeId first_focusable(NodeId top) const;

    /// Whether `node` is `top` or lies below it.
    bool is_within(NodeId node, NodeId top) const;

    struct State;

private:
    State* state_;
};

} // namespace gesso
