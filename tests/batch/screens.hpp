#pragma once

#include "batch/plan.hpp"
#include "support/random.hpp"

#include <cmath>
#include <vector>

// Synthetic screens for the batcher's tests and benchmarks.
namespace gesso::test {

using Elements = std::vector<batch::Element>;

inline constexpr Rect full_screen{0, 0, 1920, 1080};

inline batch::Element element(Rect rect, uint32_t texture, uint32_t material = 0, uint32_t flags = 0) {
    return {.bounds = Bounds::of(rect), .material = material, .texture = texture, .flags = flags};
}

/// One of eight textures, and now and then a second material.
inline batch::Element any_element(Rect rect, Random& random) {
    const uint32_t texture = random.below(8);
    return element(rect, texture, random.chance(0.1F) ? 1 : 0);
}

/// A background under rows of cards: each a frame, an icon, a label, and perhaps a badge on the icon.
inline Elements grid_screen(size_t count, Random& random) {
    const auto columns = static_cast<uint32_t>(std::sqrt(static_cast<double>(count) / 2)) + 1;
    const float cell = full_screen.width / static_cast<float>(columns);
    Elements elements{element(full_screen, 0)};
    for (uint32_t card = 0; elements.size() < count; ++card) {
        const uint32_t row = card / columns;
        const auto part = [&](float x, float y, float width, float height) {
            return Rect{(static_cast<float>(card % columns) + x) * cell, (static_cast<float>(row) + y) * cell,
                        width * cell, height * cell};
        };
        elements.push_back(element(part(0.03F, 0.03F, 0.94F, 0.94F), 1));
        elements.push_back(element(part(0.2F, 0.1F, 0.6F, 0.6F), 2 + random.below(4)));
        elements.push_back(element(part(0.1F, 0.75F, random.real(0.3F, 0.8F), 0.15F), 6, 1));
        if (random.chance(0.3F)) {
            elements.push_back(element(part(0.7F, 0.05F, 0.2F, 0.2F), 7));
        }
    }
    elements.resize(count);
    return elements;
}

/// A background under boxes in no order, which cover it about once.
inline Elements scattered_screen(size_t count, Random& random) {
    const float side = std::sqrt(full_screen.width * full_screen.height / static_cast<float>(count));
    Elements elements{element(full_screen, 0)};
    while (elements.size() < count) {
        elements.push_back(any_element({random.real(0, full_screen.width), random.real(0, full_screen.height),
                                        random.real(0.4F, 1.6F) * side, random.real(0.4F, 1.6F) * side},
                                       random));
    }
    return elements;
}

/// Cards dealt at random onto `piles` untidy piles.
inline Elements piled_screen(size_t count, Random& random, uint32_t piles = 5) {
    Elements elements{element(full_screen, 0)};
    while (elements.size() < count) {
        const float x = 100 + 340 * static_cast<float>(random.below(piles));
        elements.push_back(any_element({x + random.real(0, 60), 300 + random.real(0, 60), 240, 360}, random));
    }
    return elements;
}

/// Long thin bars that cross, among backgrounds, specks, and boxes far away or without end.
inline Elements awkward_screen(size_t count, Random& random) {
    Elements elements;
    while (elements.size() < count) {
        const float x = random.real(0, full_screen.width);
        const float y = random.real(0, full_screen.height);
        const Rect common[] = {{0, y, full_screen.width, 0.01F}, {x, 0, 0.01F, full_screen.height}, {x, y, 3, 3}};
        const Rect rare[] = {full_screen,          {x * 1e20F, -y * 1e25F, 1e22F, 1e27F},
                             {x, y, unbounded, 2}, {x, y, std::nanf(""), 9},
                             {x, y, -40, -40},     {x, y, 0, 0}};
        elements.push_back(any_element(random.chance(0.05F) ? random.pick(rare) : random.pick(common), random));
    }
    return elements;
}

} // namespace gesso::test
