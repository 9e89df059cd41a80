#pragma once

#include "bag.hpp"
#include "chat.hpp"
#include "hud.hpp"
#include "ranks.hpp"

namespace inventory {

/// The whole screen. Sizes and points are in pixels.
class Game final : Handler {
public:
    Game();

    void resize(Vec2 pixels);
    Input& input() { return views_.input(); }
    void toggle_bag() { bag_.toggle(); }
    void cast(size_t spell) { hud_.cast(spell); }

    /// Moves time on, and returns what to draw.
    const Frame& step(float seconds);

    const Ui& ui() const { return ui_; }
    const Bag& bag() const { return bag_; }

private:
    /// Sums since the statistics were last shown.
    struct Tally {
        float seconds = 0;
        uint32_t frames = 0;
        std::array<FrameStats::StageStats, stage_count> stages{};
    };

    bool handle(const Event& event) override;
    void highlight(NodeId node);
    void add_statistics();
    void show_statistics();

    Fonts fonts_;
    Ui ui_{{.text = &fonts_}};
    Views views_{ui_, {.theme = theme}};
    Art art_{ui_, fonts_};
    Node root_ = build(ui_).layout(Arrangement::Row).padding(18).gap(16);
    Node left_ = root_.column().size(216, fill()).gap(6);
    Node middle_ = root_.column().size(fill(), fill()).gap(12).align(Align::Center);
    Node right_ = root_.column().size(176, fill()).gap(10).align(Align::Center);
    Bag bag_{views_, art_, middle_};
    Hud hud_{art_, left_, middle_, right_};
    Chat chat_{views_, art_, left_};
    Ranks ranks_{views_, art_, right_};

    NodeId highlighted_;
    Tally tally_;
    FrameStats last_;
    NodeId draws_, nodes_;
    std::array<NodeId, stage_count> stage_labels_;
};

} // namespace inventory
