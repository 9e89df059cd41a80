#pragma once

#include <gesso/layout.hpp>

#include <array>

/// Equal columns. Each child goes under the shortest so far, and one that fills is as wide as its column.
template <size_t Columns>
class Masonry final : public gesso::CustomLayout {
public:
    /// A container that hugs its width gets columns of `natural_width`.
    Masonry(float natural_width, float gap) : natural_width_(natural_width), gap_(gap) {}

    gesso::Vec2 arrange(gesso::NodeId /*container*/, gesso::Vec2 room, gesso::CustomChildren& children) override {
        const float gaps = gap_ * (Columns - 1);
        const float width = room.x == gesso::unbounded ? natural_width_ : std::max(room.x - gaps, 0.0F) / Columns;
        std::array<float, Columns> tops{};
        for (size_t child = 0; child < children.count(); ++child) {
            const auto shortest = std::min_element(tops.begin(), tops.end());
            children.place(child, {static_cast<float>(shortest - tops.begin()) * (width + gap_), *shortest});
            *shortest += children.size(child, {width, gesso::unbounded}).y + gap_;
        }
        return {width * Columns + gaps, std::max(*std::max_element(tops.begin(), tops.end()) - gap_, 0.0F)};
    }

private:
    float natural_width_;
    float gap_;
};
