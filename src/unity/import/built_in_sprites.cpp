#include "unity/import/built_in_sprites.hpp"

#include <cmath>

namespace gesso::unity {

namespace {

using Figure = BuiltInSprite::Figure;

constexpr BuiltInSprite sprites[] = {
    {10901, "Checkmark", 64, 0, {21, 18, 20, 19}, Figure::Tick, 50, 50},
    {10905, "UISprite", 32, 10, 0, Figure::RoundedBox, 255, 150},
    {10907, "Background", 32, 10, 0, Figure::RoundedBox, 225, 170},
    {10911, "InputFieldBackground", 32, 10, 0, Figure::RoundedBox, 255, 120},
    {10913, "Knob", 64, 0, 12, Figure::Disc, 255, 170},
    {10915, "DropdownArrow", 64, 0, {25, 20, 23, 20}, Figure::Chevron, 50, 50},
    {10917, "UIMask", 32, 10, 2, Figure::RoundedBox, 255, 255},
};

float length(Vec2 vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}

float distance_to_stroke(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const Vec2 offset = point - from;
    const float share = (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
    return length(offset - along * std::clamp(share, 0.0F, 1.0F));
}

/// How far inside the figure a point lies, given from the centre of a box that reaches `half` each way.
float depth_in(Figure figure, Vec2 point, Vec2 half) {
    if (figure == Figure::RoundedBox || figure == Figure::Disc) {
        const float radius = figure == Figure::Disc ? half.x : 7;
        const Vec2 out{std::abs(point.x) - half.x + radius, std::abs(point.y) - half.y + radius};
        return radius - length({std::max(out.x, 0.0F), std::max(out.y, 0.0F)});
    }
    constexpr float half_stroke = 3;
    const Vec2 reach = half - Vec2{half_stroke, half_stroke};
    const bool is_tick = figure == Figure::Tick;
    const Vec2 tip{is_tick ? -reach.x / 3 : 0, reach.y};
    return half_stroke - std::min(distance_to_stroke(point, {-reach.x, is_tick ? 0 : -reach.y}, tip),
                                  distance_to_stroke(point, tip, {reach.x, -reach.y}));
}

} // namespace

const BuiltInSprite* find_built_in_sprite(const Reference& sprite) {
    const auto* found = std::ranges::find(sprites, sprite.file_id, &BuiltInSprite::file_id);
    return sprite.guid == built_in_guid && found != std::end(sprites) ? found : nullptr;
}

assets::Image draw_likeness(const BuiltInSprite& sprite) {
    const auto side = static_cast<int>(sprite.side);
    const Edges& trim = sprite.trim;
    const Vec2 half = Vec2{sprite.side - trim.left - trim.right, sprite.side - trim.top - trim.bottom} * 0.5F;
    const Vec2 centre = Vec2{trim.left, trim.top} + half;
    assets::Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Vec2 point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            const float depth = depth_in(sprite.figure, point - centre, half);
            const uint8_t grey = depth < 2 ? sprite.edge_grey : sprite.fill_grey;
            image.pixels.push_back({grey, grey, grey, static_cast<uint8_t>(std::clamp(depth + 0.5F, 0.F, 1.F) * 255)});
        }
    }
    return image;
}

} // namespace gesso::unity
