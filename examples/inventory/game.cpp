#include "game.hpp"

#include <fmt/core.h>

namespace inventory {

Game::Game() {
    add_statistics();
    // Widgets and scrollbars look after themselves. All else that can be hit is the game's to handle.
    for (NodeId node = ui_.root(); node; node = ui_.next(node)) {
        if (ui_.hit_area(node) && input().handler(node) == nullptr && input().handler(ui_.parent(node)) == nullptr) {
            input().set_focusable(node, true);
        }
    }
    input().set_handler(ui_.root(), this);
    ui_.set_profiling(true);
}

void Game::resize(Vec2 pixels) {
    // The screen is designed for at least this many units. What is left over goes to the grid.
    constexpr Vec2 least{1180, 720};
    const float scale = std::max(0.25F, std::min(pixels.x / least.x, pixels.y / least.y));
    ui_.set_screen(pixels, scale);
    ui_.set_pixel_snapping(scale);

    // The backdrop keeps its shape, and loses what does not fit.
    Sprite backdrop = art_.valley;
    const float zoom = std::max({pixels.x / backdrop.size.x, pixels.y / backdrop.size.y, 0.01F});
    for (const int axis : {0, 1}) {
        const float cut = art_.valley.uv.size()[axis] * (1 - pixels[axis] / (backdrop.size[axis] * zoom)) / 2;
        backdrop.uv.min[axis] += cut;
        backdrop.uv.max[axis] -= cut;
    }
    root_.image(backdrop);
}

bool Game::handle(const Event& event) {
    const bool is_ours = input().is_focusable(event.target) && input().handler(event.target) == nullptr;
    if (event.kind == Event::Kind::Move || (event.kind == Event::Kind::Focus && event.reveals)) {
        highlight(is_ours ? event.target : NodeId{});
    } else if (is_ours &&
               (event.kind == Event::Kind::Click || (event.kind == Event::Kind::Key && event.key == Key::Submit))) {
        bag_.click(event.target);
        hud_.click(event.target);
        return true;
    }
    return false;
}

void Game::highlight(NodeId node) {
    if (node != highlighted_) {
        views_.transitions().set_scale(highlighted_, {1, 1});
        views_.transitions().set_scale(node, {1.08F, 1.08F});
        highlighted_ = node;
    }
}

const Frame& Game::step(float seconds) {
    for (const Signal& signal : views_.update(seconds)) {
        bag_.receive(signal);
        chat_.receive(signal);
        ranks_.receive(signal);
    }
    chat_.update(seconds);
    ranks_.update(seconds);
    hud_.update(seconds);
    if (tally_.seconds >= 0.5F) {
        show_statistics();
    }

    const Frame& frame = views_.frame();
    last_ = frame.stats;
    tally_.seconds += seconds;
    ++tally_.frames;
    for (size_t stage = 0; stage < stage_count; ++stage) {
        tally_.stages[stage].count += frame.stats.stages[stage].count;
        tally_.stages[stage].nanoseconds += frame.stats.stages[stage].nanoseconds;
    }
    return frame;
}

void Game::add_statistics() {
    const Node box = panel(left_.column()).width(fill()).padding(12).gap(3);
    art_.heading(box, "Gesso, each frame", 15);
    draws_ = art_.entry(box, "Draw calls", "", gold).name("Draws");
    nodes_ = art_.entry(box, "Nodes", "");
    art_.divider(box);
    size_t stage = 0;
    for (const char* name : {"Laid out", "Placed", "Meshed", "Judged", "Batched"}) {
        stage_labels_[stage++] = art_.entry(box, name, "");
    }
}

void Game::show_statistics() {
    ui_.set_text(draws_, std::to_string(last_.draws));
    ui_.set_text(nodes_, std::to_string(ui_.node_count()));
    const double frames = tally_.frames;
    for (size_t stage = 0; stage < stage_count; ++stage) {
        const FrameStats::StageStats& sum = tally_.stages[stage];
        ui_.set_text(stage_labels_[stage], fmt::format("{:.0f} in {:.1f} µs", sum.count / frames,
                                                       static_cast<double>(sum.nanoseconds) / 1000 / frames));
    }
    tally_ = {};
}

} // namespace inventory
