#pragma once

#include "gesso/ui.hpp"

namespace gesso {

class Input;

/// The curves are cubic. Back overshoots a little and returns.
enum class Ease : uint8_t { Linear, In, Out, InOut, Back };

/// How far along a transition is, after this share of its time.
float eased(Ease ease, float time);

struct Timing {
    float seconds = 0.2F; ///< With 0 and no delay the value is set at once.
    Ease ease = Ease::Out;
    float delay = 0;
};
inline constexpr Timing at_once{0};

/// How a node looks before it has entered or after it has left, compared with how it rests.
struct Absence {
    float opacity = 0;
    float scale = 1;
    Vec2 offset;
};

/// Eases nodes from how they look to how they should. It moves and scales finished rectangles, so that no frame of a
/// transition measures or distributes anything, and only a change of colour rebuilds a mesh.
///
/// A new transition of the same property sets out from where the old one has got to. Stale ids are harmless.
class Transitions {
public:
    /// `ui` must outlive this object.
    /// Nodes that leave are made inert in `input`, if there is one.
    explicit Transitions(Ui& ui, Input* input = nullptr);
    Transitions(const Transitions&) = delete;
    Transitions& operator=(const Transitions&) = delete;
    ~Transitions();

    /// The colour of the node's box if it has one, else of its image, else of its text.
    bool set_color(NodeId node, Color color, const Timing& timing = {});
    bool set_tint(NodeId node, Color tint, const Timing& timing = {});
    bool set_opacity(NodeId node, float opacity, const Timing& timing = {});
    bool set_offset(NodeId node, Vec2 offset, const Timing& timing = {});
    bool set_scale(NodeId node, Vec2 scale, const Timing& timing = {});

    /// From now on the node eases to each new rectangle that layout gives it. Its content is laid out once, at the new
    /// size, and stretched on the way. std::nullopt ends that.
    bool follow_layout(NodeId node, const std::optional<Timing>& timing = Timing{});

    /// Eases a node that has just been added from `from` to how it is.
    bool enter(NodeId node, const Absence& from = {}, const Timing& timing = {});
    /// Takes the node out of the flow at once, eases it to `to` where it stands, and then removes it.
    bool leave(NodeId node, const Absence& to = {}, const Timing& timing = {});
    bool is_leaving(NodeId node) const;

    bool is_running(NodeId node) const;
    /// Whether any transition is, so that the host should go on drawing frames.
    bool is_running() const;

    /// Once a frame, before the host's edits.
    void advance(float seconds);
    /// Once a frame, after the host's edits and Layout::solve: starts the nodes whose rectangles changed.
    void catch_up();

private:
    struct State;

    State* state_;
};

} // namespace gesso
