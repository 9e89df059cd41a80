#pragma once

#include "gesso/frame.hpp"

#include <chrono>

namespace gesso::canvas {

/// While profiling, charges time to the current stage and tells the host's hooks.
class StageClock {
public:
    bool is_on() const { return on_; }
    void set(bool on, Profiler* hooks) {
        on_ = on;
        hooks_ = hooks;
    }

    void enter(Stage stage, FrameStats& stats) {
        if (on_ && current_ != stage) [[unlikely]] {
            leave(stats);
            current_ = stage;
            if (hooks_ != nullptr) {
                hooks_->begin(stage);
            }
            since_ = std::chrono::steady_clock::now();
        }
    }

    void leave(FrameStats& stats) {
        if (!current_) {
            return;
        }
        const Stage stage = *current_;
        current_.reset();
        stats[stage].nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - since_).count();
        if (hooks_ != nullptr) {
            hooks_->end(stage);
        }
    }

private:
    bool on_ = false;
    Profiler* hooks_ = nullptr;
    std::optional<Stage> current_;
    std::chrono::steady_clock::time_point since_;
};

} // namespace gesso::canvas
