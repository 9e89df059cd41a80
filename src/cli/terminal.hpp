#pragma once

#include "gesso/checker.hpp"

#include <chrono>
#include <cstdio>
#include <mutex>

namespace gesso::cli {

/// Colour and the true width on a terminal, unless NO_COLOR forbids the colour; plain text anywhere else.
checker::TextStyle style_for(FILE* stream);

/// A line on standard error that counts files. It shows only on a terminal, and only once a run has proved long.
class ProgressLine {
public:
    explicit ProgressLine(const char* verb = "Checked", const char* things = "files");
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    /// Wipes the line.
    ~ProgressLine();

    /// May be called from any thread.
    void update(size_t done, size_t total);

private:
    using Clock = std::chrono::steady_clock;

    const char* verb_;
    const char* things_;
    const bool is_wanted_;
    std::mutex mutex_;
    Clock::time_point next_update_;
    bool is_shown_ = false;
};

} // namespace gesso::cli
