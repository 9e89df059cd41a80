#pragma once

#include "core/array.hpp"
#include "layout/item.hpp"

#include <cstddef>

namespace gesso::layout {

/// Makes any number safe to compute with. NaN gives `fallback`.
inline float bounded(float value, float low, float high = max_length, float fallback = 0) {
    // Adding zero turns -0 into 0, so that equal values have equal bits.
    return is_set(value) ? std::min(std::max(value, low), high) + 0.0F : fallback;
}

template <class Enum>
Enum valid_or_first(Enum value, Enum last) {
    return value <= last ? value : Enum{};
}

/// The fields of Style from `layout` to `flow`, byte for byte: the part that many nodes have in common.
struct Spec {
    Arrangement layout;
    bool wrap;
    bool reverse;
    Justify justify;
    Align align;
    Align align_self;
    Placement placement;
    Direction direction;
    Edges padding;
    Edges margin;
    Gap gap;
    Vec2 min;
    Vec2 max;
    std::array<uint16_t, 2> cell;
    std::array<uint16_t, 2> span;
    GridFlow flow;
    std::array<uint8_t, 7> zeroes; ///< In place of padding, since specs are hashed and compared as bytes.

    static constexpr size_t style_bytes = offsetof(Style, flow) + 1 - offsetof(Style, layout);

    static Spec of(const Style& style) {
        Spec spec{};
        std::memcpy(static_cast<void*>(&spec), reinterpret_cast<const char*>(&style) + offsetof(Style, layout),
                    style_bytes);
        return spec;
    }
    void copy_to(Style& style) const {
        std::memcpy(reinterpret_cast<char*>(&style) + offsetof(Style, layout), this, style_bytes);
    }
};
static_assert(sizeof(Spec) == 80 && offsetof(Spec, zeroes) == Spec::style_bytes);

/// A Spec, and what the loops need of it worked out once. Lanes 0 and 1 are x and y.
struct Rules {
    Float4 low; ///< The minimum size, never under the padding.
    Float4 high;
    Float4 margin_start;
    Float4 margin_sum;
    Float4 padding_start;
    Float4 padding_sum;
    Spec spec;
    uint32_t users; ///< In a free entry, 0.
    uint32_t next_free;
    uint32_t child_wants;  ///< The axes on which this arrangement reads its children's content even if it does not hug.
    uint16_t limited_axes; ///< As WantsWidth and WantsHeight.
    bool is_ordinary;      ///< It says nothing of direction, placement, baselines or absolute children.

    int main_axis() const { return spec.layout == Arrangement::Row ? x_axis : y_axis; }
    float gap(int axis) const { return axis == x_axis ? spec.gap.x : spec.gap.y; }
    Float4 clamp(Float4 size) const { return min(max(size, low), high); }
    float clamp(float size, int axis) const { return std::min(std::max(size, low[axis]), high[axis]); }
};

/// Nodes with equal specs share one Rules, which keeps a node small and the rules in cache. Sharing goes through a
/// small cache rather than an exact index: a miss costs only a second copy.
class RulesPool {
public:
    static constexpr uint32_t defaults = 0;

    explicit RulesPool(std::pmr::memory_resource* memory);

    const Rules& operator[](uint32_t index) const { return rules_[index]; }
    const Rules* data() const { return rules_.data(); }

    uint32_t acquire(const Style& style) {
        // Read in place: copying it to a Spec first would cost as much as the whole look-up.
        const char* bytes = reinterpret_cast<const char*>(&style) + offsetof(Style, layout);
        // Siblings mostly share their rules, and trying the last ones does not wait for a hash.
        if (!matches(rules_[last_], bytes)) {
            last_ = look_up(style);
            return last_;
        }
        ++rules_[last_].users;
        return last_;
    }
    void release(uint32_t index) {
        if (--rules_[index].users == 0) {
            rules_[index].next_free = std::exchange(first_free_, index);
        }
    }

private:
    /// The five loads that cover a spec's bytes. The last overlaps the one before, to leave padding out.
    static constexpr std::array<size_t, 5> parts{0, 16, 32, 48, Spec::style_bytes - 16};

    static bool matches(const Rules& rules, const char* spec) {
        const auto* own = reinterpret_cast<const char*>(&rules.spec);
        const auto same = [&](size_t part) {
            return std::bit_cast<Mask4>(load4(own + parts[part])) == std::bit_cast<Mask4>(load4(spec + parts[part]));
        };
        return lane_bits(same(0) & same(1) & same(2) & same(3) & same(4)) == 0xF && rules.users != 0;
    }
    uint32_t look_up(const Style& style);
    uint32_t acquire_unseen(Spec spec);

    Array<Rules> rules_;
    uint32_t first_free_ = defaults; ///< The defaults are never freed, so their index ends the list.
    uint32_t last_ = defaults;
    std::array<uint32_t, 256> recent_{};
};

/// How far along its free space a child sits, from 0 to 1.
constexpr float align_factor(Align parent, Align self) {
    const Align align = self == Align::Auto ? parent : self;
    return align == Align::Center ? 0.5F : align == Align::End ? 1.0F : 0.0F;
}

struct Spacing {
    float lead = 0;
    float between = 0;
};

/// Where `free` space goes among `count` children. As in CSS, the three that spread never push children out at the
/// start.
inline Spacing justify_spacing(Justify justify, float free, size_t count) {
    const auto parts = static_cast<float>(count);
    const float spare = std::max(free, 0.0F);
    switch (justify) {
    case Justify::Start:
        break;
    case Justify::Center:
        return {free / 2};
    case Justify::End:
        return {free};
    case Justify::Between:
        return {0, count > 1 ? spare / (parts - 1) : 0};
    case Justify::Around:
        return {spare / parts / 2, spare / parts};
    case Justify::Evenly:
        return {spare / (parts + 1), spare / (parts + 1)};
    }
    return {};
}

/// The size that a child's units give before anything follows or is shared, with its Fill weights in lanes 2 and 3.
/// Percentage is of `whole`; Fill takes `room` less its margins.
inline Float4 base_size(const Item& item, const Rules& rules, Float4 whole, Float4 room) {
    const UnitTerms& terms = unit_terms(item.state);
    const Float4 both = load4(&item.value);
    return rules.clamp(join(both, both) * (terms.fixed + terms.percentage * whole) +
                       terms.fill * (room - rules.margin_sum));
}

/// A child's contribution, where the sizes that follow have been found only on the axes in `known`. One that has not
/// been found counts as its minimum.
inline float contribution(const Item& item, const Rules& rules, int axis, uint32_t known) {
    const bool open = (item.state & follows(axis) & ~known) != 0;
    return open ? rules.low[axis] + rules.margin_sum[axis] : item.contribution[axis];
}

} // namespace gesso::layout
