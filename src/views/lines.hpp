#pragma once

#include "gesso/list_window.hpp"
#include "views/size_tree.hpp"

#include <algorithm>
#include <cmath>

namespace gesso::views {

/// Rounds a length to a multiple of 2^-16. Sums of those are exact in a double as far as 2^37, in any order.
inline float exact_length(float length, float least) {
    constexpr double steps = 65536;
    return length > least ? static_cast<float>(std::floor(std::min(length, max_row_size) * steps + 0.5) / steps)
                          : least;
}

/// Where the lines of a list lie. A line is one row, or in a grid the rows that stand side by side. In a list that
/// loops, line numbers run on past both ends, lap after lap.
class Lines {
public:
    explicit Lines(const WindowDef& def)
        : sizes_(def.memory), usual_(exact_length(def.row_size, min_row_size)), gap_(exact_length(def.gap, 0)),
          is_variable_(def.variable), loops_(def.loop) {}

    uint32_t count() const { return count_; }
    float usual_size() const { return usual_; }
    double gap() const { return gap_; }
    bool is_variable() const { return is_variable_; }
    bool loops() const { return loops_; }
    /// From the start of the first line to the end of the last.
    double length() const { return count_ == 0 ? 0 : start_in_lap(count_) - gap_; }

    // These need at least one line.

    int64_t lap(int64_t line) const { return !loops_ ? 0 : line >= 0 ? line / count_ : (line + 1) / count_ - 1; }
    uint32_t within_lap(int64_t line) const { return static_cast<uint32_t>(line - lap(line) * count_); }
    int64_t nearest(int64_t line) const { return loops_ ? line : std::clamp<int64_t>(line, 0, count_ - 1); }
    /// Of this line, and of as many after it as are at hand.
    std::span<const float> sizes_from(int64_t line) const {
        return is_variable_ ? sizes_.sizes_from(within_lap(line)) : std::span(&usual_, 1);
    }
    float size(int64_t line) const { return sizes_from(line)[0]; }
    double start(int64_t line) const {
        return start_in_lap(within_lap(line)) + (loops_ ? static_cast<double>(lap(line)) * start_in_lap(count_) : 0);
    }

    /// The first line that ends after `position`, or else the last.
    int64_t first_after(double position) const {
        position += gap_;
        const double laps = loops_ ? std::floor(position / start_in_lap(count_)) : 0;
        position -= loops_ ? laps * start_in_lap(count_) : 0;
        const double line = is_variable_ ? sizes_.find(position, gap_) : std::floor(position / (usual_ + gap_));
        return static_cast<int64_t>(laps * count_ + std::clamp(line, 0.0, count_ - 1.0));
    }

    void set_usual_size(float size) { usual_ = exact_length(size, min_row_size); }
    /// The sizes must be exact lengths.
    void set_sizes(uint32_t first, std::span<const float> sizes) { sizes_.set(first, sizes); }
    void splice(uint32_t first, uint32_t removed, uint32_t added) {
        count_ += added - removed;
        if (is_variable_ && removed + added != 0) {
            sizes_.splice(first, removed, added, usual_);
        }
    }

private:
    double start_in_lap(uint32_t line) const {
        return (is_variable_ ? sizes_.sum_before(line) : static_cast<double>(usual_) * line) + gap_ * line;
    }

    SizeTree sizes_;
    uint32_t count_ = 0;
    float usual_;
    double gap_;
    bool is_variable_;
    bool loops_;
};

} // namespace gesso::views
