#pragma once

#include <gesso/layout.hpp>

#include <cmath>
#include <numbers>

/// A weapon wheel: children evenly round a circle, clockwise from the top.
class Radial final : public gesso::CustomLayout {
public:
    explicit Radial(float radius) : radius_(radius) {}

    gesso::Vec2 arrange(gesso::NodeId /*container*/, gesso::Vec2 room, gesso::CustomChildren& children) override {
        constexpr gesso::Vec2 any_room{gesso::unbounded, gesso::unbounded};
        gesso::Vec2 largest;
        for (size_t child = 0; child < children.count(); ++child) {
            const gesso::Vec2 size = children.size(child, any_room);
            largest = {std::max(largest.x, size.x), std::max(largest.y, size.y)};
        }
        const gesso::Vec2 used = largest + gesso::Vec2{2 * radius_, 2 * radius_};
        const gesso::Vec2 centre{(room.x == gesso::unbounded ? used.x : room.x) / 2,
                                 (room.y == gesso::unbounded ? used.y : room.y) / 2};
        for (size_t child = 0; child < children.count(); ++child) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(child) / children.count();
            const gesso::Vec2 spoke = gesso::Vec2{std::sin(angle), -std::cos(angle)} * radius_;
            children.place(child, centre + spoke - children.size(child, any_room) * 0.5F);
        }
        return used;
    }

private:
    float radius_;
};
