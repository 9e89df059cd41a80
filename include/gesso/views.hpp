#pragma once

#include "gesso/input.hpp"
#include "gesso/transitions.hpp"

#include <vector>

namespace gesso {

/// How views look when they are made. Their nodes are ordinary ones, and can be restyled afterwards.
struct Theme {
    Color surface = rgb(0x394157); ///< Buttons, tracks and boxes.
    Color popup = rgb(0x2A3042);
    Color accent = rgb(0x4C8DFF);
    Color handle = rgb(0xF2F4F8);
    Color text = rgb(0xF2F4F8);
    Color focus = rgb(0xFFD166);
    Color scrollbar = rgb(0xFFFFFF, 90);
    TextStyle text_style{.size = 16, .wrap = false};
    float radius = 6;
    float control_height = 32;
    float scrollbar_width = 6;

    // A control is tinted by its state.
    Color hovered = rgb(0xE0E0E0);
    Color pressed = rgb(0xB8B8B8);
    Color disabled = rgb(0xFFFFFF, 100);
    Timing timing{0.12F};
};

/// Something that the user did, or that a view needs.
struct Signal {
    enum class Kind : uint8_t {
        Clicked,   ///< A Button.
        Changed,   ///< A Toggle, Slider, Dropdown or Carousel. Setting a value from code raises nothing.
        NearStart, ///< A list's first rows are near the view, so now is the time to load earlier ones.
        NearEnd,
    };

    Kind kind = Kind::Clicked;
    NodeId node;      ///< The view's.
    double value = 0; ///< The new value, option or page; for a list, its number of rows.
};

struct ViewsDef {
    Theme theme;
    InputDef input;
};

class View;

/// Runs the views, input and transitions of one Ui. A frame goes:
///
///     views.input().pointer_move(position);                     // and any other input
///     for (const Signal& signal : views.update(seconds)) { }    // react, and edit
///     draw(views.frame());
class Views {
public:
    /// `ui` must outlive this object, and this object its views.
    explicit Views(Ui& ui, const ViewsDef& def = {});
    Views(const Views&) = delete;
    Views& operator=(const Views&) = delete;

    Ui& ui() const { return ui_; }
    Input& input() { return input_; }
    Transitions& transitions() { return transitions_; }
    Theme& theme() { return theme_; }
    /// The Ui's.
    std::pmr::memory_resource* memory() const { return running_.get_allocator().resource(); }

    /// Moves time on, and returns the signals raised since the last update. They are valid until the next one.
    std::span<const Signal> update(float seconds);
    /// Solves the layout and lets the views follow it, until every list has its cells. frame() does this too.
    void arrange();
    /// Takes the place of Ui::frame.
    const Frame& frame();

    void raise(const Signal& signal) { raised_.push_back(signal); }

private:
    friend class View;

    template <class Visit>
    void for_each_running(Visit visit);

    Ui& ui_;
    Theme theme_;
    Input input_;
    Transitions transitions_;
    std::pmr::vector<View*> running_; ///< Null where a view has gone.
    std::pmr::vector<Signal> raised_;
    std::pmr::vector<Signal> delivered_;
    bool is_arranging_ = false;
};

/// A node with behaviour. A view adds its node when it is made and removes it when it is destroyed, unless the node is
/// leaving by a transition. If the node goes first, the view is harmless.
class View : public Handler {
public:
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    // No virtual function is defined in the library, which has no RTTI, so that a host with RTTI can derive from this.
    virtual ~View() { detach(); }

    NodeId node() const { return node_; }
    operator NodeId() const { return node_; }

    bool handle(const Event& /*event*/) override { return false; }

protected:
    View(Views& views, NodeId parent, const Style& style);

    Views& views() const { return views_; }
    Ui& ui() const { return views_.ui(); }
    Input& input() const { return views_.input(); }

    /// Has the next three called in every frame.
    void run_every_frame();
    virtual void advance(float /*seconds*/) {}
    /// Called after each solve. Returning true asks for another, up to max_arrange_passes in a frame.
    virtual bool arrange() { return false; }
    /// Called once the layout is final.
    virtual void present() {}

private:
    friend class Views;

    void detach();

    Views& views_;
    NodeId node_;
    size_t running_at_ = SIZE_MAX;
};

inline constexpr int max_arrange_passes = 256;

} // namespace gesso
