#pragma once

#include "gesso/list_view.hpp"

#include <string>

// Each widget is built from the public interface alone, in the colours of the Theme. Its parts are ordinary nodes.
namespace gesso {

/// A view that can be hovered, pressed, focused and disabled, and shows it. Derive from it for a widget of your own.
class Control : public View {
public:
    void set_enabled(bool enabled);
    bool is_enabled() const { return is_enabled_; }
    bool is_hovered() const { return is_hovered_; }
    bool is_pressed() const { return presses_ > 0; }
    /// Drawn around the control while it has the focus and keys are in use.
    NodeId focus_ring() const { return ring_; }

    bool handle(const Event& event) override { return react(event); }

protected:
    Control(Views& views, NodeId parent, const Style& style);

    /// Called for a click of the main button and for Key::Submit.
    virtual void activate() {}
    /// What handle() does unless it is overridden.
    bool react(const Event& event);
    /// Has the state tint this node in place of the whole control.
    void tint_only(NodeId part) { tinted_ = part; }
    /// Adds text in the theme's style.
    NodeId add_label(NodeId parent, std::string_view text) const;
    void raise(Signal::Kind kind, double value = 0) const { views().raise({kind, node(), value}); }

private:
    void show_state();

    NodeId ring_;
    NodeId tinted_;
    Color tint_;
    bool is_hovered_ = false;
    int presses_ = 0;
    bool is_enabled_ = true;
};

/// Raises Clicked. It is a centred row, so an icon can go beside the label.
class Button final : public Control {
public:
    Button(Views& views, NodeId parent, std::string_view text);

    NodeId label() const { return label_; }

private:
    void activate() override { raise(Signal::Kind::Clicked); }

    NodeId label_;
};

/// A switch with a label. Raises Changed with 0 or 1.
class Toggle final : public Control {
public:
    Toggle(Views& views, NodeId parent, std::string_view text, bool on = false);

    bool is_on() const { return is_on_; }
    void set_on(bool on, const Timing& timing = at_once);

    NodeId track() const { return track_; }
    /// Lies over the track, and fades in when the switch is on.
    NodeId fill() const { return fill_; }
    NodeId knob() const { return knob_; }
    NodeId label() const { return label_; }

private:
    void activate() override;

    NodeId track_;
    NodeId fill_;
    NodeId knob_;
    NodeId label_;
    bool is_on_ = false;
};

struct SliderDef {
    float min = 0;
    float max = 1;
    float value = 0;
    float step = 0; ///< Values are `min` plus a multiple of this, or `max`. With 0 an arrow key moves a twentieth.
    Axis axis = Axis::Horizontal; ///< A vertical slider has `max` at the top.
};

/// Raises Changed with the value. It leaves a drag across its axis to the view around it.
class Slider final : public Control {
public:
    Slider(Views& views, NodeId parent, const SliderDef& def = {});

    float value() const { return def_.value; }
    void set_value(float value);

    NodeId track() const { return track_; }
    NodeId fill() const { return fill_; }
    NodeId knob() const { return knob_; }

    bool handle(const Event& event) override;

private:
    void change(float value);
    void point_at(Vec2 position);
    bool press_key(Key key);

    SliderDef def_;
    NodeId track_;
    NodeId fill_;
    NodeId knob_;
};

class ProgressBar final : public View {
public:
    ProgressBar(Views& views, NodeId parent, float value = 0);

    /// From 0 to 1.
    float value() const { return value_; }
    void set_value(float value, const Timing& timing = at_once);

    /// As large as the bar, which masks it: it slides in from the left.
    NodeId fill() const { return fill_; }

private:
    void present() override;

    NodeId fill_;
    float value_ = 0;
    float width_ = 0;
    Timing timing_ = at_once;
    float shown_ = -1; ///< The value that the fill is at or going to.
};

struct DropdownDef {
    std::span<const std::string_view> options; ///< They are copied.
    uint32_t selected = 0;
    uint32_t rows_in_view = 8;
    int32_t sort_order = 1000; ///< Of the open list, which escapes the clips around the control.
};

/// Raises Changed with the option's number. The open list is a ListView, so there may be any number of options.
class Dropdown final : public Control, ListSource {
public:
    Dropdown(Views& views, NodeId parent, const DropdownDef& def = {});

    void set_options(std::span<const std::string_view> options, uint32_t selected = 0);
    /// no_row if none is.
    uint32_t selected() const { return selected_; }
    void select(uint32_t option);
    bool is_open() const { return is_open_; }
    /// It opens upward where there is more room above and too little below.
    void open();
    void close();

    NodeId face() const { return face_; }
    NodeId label() const { return label_; }
    NodeId arrow() const { return arrow_; }
    const ListView& list() const { return list_; }

    bool handle(const Event& event) override;

private:
    void activate() override { open(); }
    void create(NodeId cell, uint32_t kind) override;
    void bind(NodeId cell, uint32_t row) override;
    void highlight(uint32_t option);
    void choose(uint32_t option);
    bool press_key(Key key);

    std::pmr::vector<std::pmr::string> options_;
    NodeId face_;
    NodeId label_;
    NodeId arrow_;
    NodeId popup_; ///< Takes every press that misses the list.
    ListView list_;
    uint32_t rows_in_view_;
    uint32_t selected_ = no_row;
    uint32_t highlighted_ = no_row;
    bool is_open_ = false;
};

struct CarouselDef {
    Style style{.width = fill(), .height = fill()};
    Axis axis = Axis::Horizontal;
    uint32_t count = 0;
    bool loop = true;
    float interval = 0; ///< If above 0, it turns a page after resting this many seconds.
};

/// Shows the source's rows a page at a time. Raises Changed with the page when a drag, a key or its timer turns it.
class Carousel final : public ListView {
public:
    static constexpr uint32_t max_dots = 16; ///< With more pages than this it shows none.

    Carousel(Views& views, NodeId parent, ListSource& source, const CarouselDef& def = {});

    /// The page that is in view or being turned to, or no_row if there are none.
    uint32_t page() const;
    bool show_page(uint32_t page, Pace pace = Pace::Smooth);
    /// Holds a child for each page.
    NodeId dots() const { return dots_; }

    bool handle(const Event& event) override;

private:
    void advance(float seconds) override;
    void present() override;

    NodeId dots_;
    Axis axis_;
    float interval_;
    float rested_ = 0;
    uint32_t announced_;
    uint32_t lit_dot_ = no_row;
};

} // namespace gesso
