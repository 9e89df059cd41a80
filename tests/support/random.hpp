#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace gesso::test {

/// Seeded numbers that are the same with every standard library, which the standard distributions are not.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    /// From 0 up to, but not including, `limit`.
    uint32_t below(size_t limit) { return static_cast<uint32_t>(engine_() % limit); }
    /// Both ends included.
    int between(int low, int high) { return low + static_cast<int>(below(static_cast<size_t>(high - low) + 1)); }
    float real(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24); }
    bool chance(float probability) { return real(0, 1) < probability; }

    template <class Range>
    auto pick(const Range& range) {
        return *std::next(std::begin(range), below(std::size(range)));
    }

private:
    std::mt19937 engine_;
};

} // namespace gesso::test
