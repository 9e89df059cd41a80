#pragma once

#include "bag.hpp"
#include "hud.hpp"

namespace inventory {

/// The whole screen. Sizes and points are in pixels.
class Game {
public:
    Game();

    void resize(Vec2 pixels);
    void point_at(Vec2 point) { pointer_ = point; }
    void click();
    void scroll(float notches) { bag_.scroll(notches * -64); }
    void toggle_bag() { bag_.toggle(); }
    void cast(size_t spell) { hud_.cast(spell); }

    /// Moves time on, and returns what to draw.
    const Frame& step(float seconds);

    const Ui& ui() const { return ui_; }

private:
    /// Sums since the statistics were last shown.
    struct Tally {
        float seconds = 0;
        uint32_t frames = 0;
        std::array<FrameStats::StageStats, stage_count> stages{};
    };

    void add_statistics();
    void show_statistics();

    Fonts fonts_;
    Ui ui_{{.text = &fonts_}};
    Art art_{ui_, fonts_};
    Node root_ = build(ui_).layout(Arrangement::Row).padding(18).gap(16);
    Node left_ = root_.column().size(216, fill()).gap(6);
    Node middle_ = root_.column().size(fill(), fill()).gap(12).align(Align::Center);
    Node right_ = root_.column().size(176, fill()).gap(10).align(Align::Center);
    Bag bag_{ui_, art_, middle_};
    Hud hud_{art_, left_, middle_, right_};

    Vec2 pointer_{-1, -1};
    NodeId hovered_;
    Tally tally_;
    FrameStats last_;
    NodeId draws_, nodes_;
    std::array<NodeId, stage_count> stage_labels_;
};

} // namespace inventory
