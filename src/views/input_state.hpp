#pragma once

#include "core/tree.hpp"
#include "gesso/input.hpp"

namespace gesso {

struct Input::State {
    struct Node {
        Handler* handler = nullptr;
        uint32_t generation = 0;
        bool is_focusable = false;
        bool is_inert = false;
    };

    /// A pointer that is down.
    struct Press {
        PointerId pointer = mouse;
        uint32_t button = 0;
        NodeId target; ///< No node once the press can neither click nor start a drag.
        NodeId owner;
        Vec2 origin;
        Vec2 position;
        Vec2 timed_position; ///< At the last advance.
        Vec2 velocity;
        float rested = 0; ///< Seconds since it moved.
        bool is_dragging = false;
    };

    struct Link {
        NodeId from;
        NodeId to;
        Key arrow;
    };

    State(Ui& owner, const InputDef& input_def)
        : ui(owner), def(input_def), nodes(ui.tree().memory()), presses(ui.tree().memory()), links(ui.tree().memory()),
          paths(ui.tree().memory()), hovered(ui.tree().memory()) {}

    Node node(NodeId id) const {
        const bool is_set = id.index < nodes.size() && nodes[id.index].generation == id.generation && ui.contains(id);
        return is_set ? nodes[id.index] : Node{};
    }
    bool is_within(NodeId id, NodeId top) const {
        return ui.contains(id) && ui.contains(top) && ui.tree().is_within(id.index, top.index);
    }

    // input.cpp
    template <class T>
    bool set(NodeId id, T Node::*field, T value);
    bool call(NodeId id, Event event, bool (Handler::*phase)(const Event&) = &Handler::handle);
    struct Taker {
        NodeId node;
        bool has_captured = false;
    };
    Taker dispatch(const Event& event);
    NodeId hit(Vec2 position);
    Press* find_press(PointerId pointer);
    void hover(NodeId target);
    void set_owner(PointerId pointer, NodeId owner);
    void offer_drag(Event event);

    // focus.cpp
    bool is_open(NodeId id) const;
    bool can_focus(NodeId id) const;
    void move_focus(NodeId to, bool is_shown, bool reveals = true);
    template <class Visit>
    void for_each_focusable(NodeId top, NodeId avoid, Visit visit) const;
    Bounds screen_box(NodeId id) const;
    NodeId nearest(NodeId from, Key arrow, NodeId top, NodeId avoid) const;
    NodeId in_order(NodeId from, int sign, NodeId avoid) const;
    NodeId scope_or_root() const { return can_hold_focus(scope) ? scope : ui.root(); }
    bool can_hold_focus(NodeId id) const;

    Ui& ui;
    InputDef def;
    Array<Node> nodes; ///< By node index.
    Array<Press> presses;
    Array<Link> links;
    Array<NodeId> paths;   ///< A stack, since a handler can move the focus and so start another event.
    Array<NodeId> hovered; ///< From the root down.
    std::optional<Vec2> mouse_position;
    uint32_t handlers_running = 0;

    NodeId focus;
    NodeId scope;
    bool shows_focus = false;
    std::optional<Key> stick_key;
    float until_repeat = 0;
};

} // namespace gesso
