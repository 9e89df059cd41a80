#pragma once

#include "batch/screens.hpp"

#include <numeric>
#include <tuple>

namespace gesso::test {

/// Unity's published algorithm with no index at all. It sorts by the ids themselves.
struct PlainBatches {
    std::vector<uint32_t> depths;
    std::vector<uint32_t> order;
    std::vector<uint32_t> draw_of;
    uint32_t draws = 0;

    explicit PlainBatches(const Elements& elements) : depths(elements.size()), order(depths), draw_of(depths) {
        using batch::Element;
        const auto key = [&](size_t i) {
            return std::tie(elements[i].material, elements[i].texture, elements[i].clip);
        };
        std::vector<size_t> canvases(elements.size()); // Each is named by its first element.
        for (size_t over = 1; over < elements.size(); ++over) {
            canvases[over] = (elements[over].flags & Element::StartsCanvas) != 0 ? over : canvases[over - 1];
            for (size_t under = canvases[over]; under < over; ++under) {
                if (((elements[under].flags | elements[over].flags) & Element::OffPlane) != 0) {
                    depths[over] = std::max(depths[over], depths[under] + 1);
                } else if (elements[under].bounds.overlaps(elements[over].bounds)) {
                    depths[over] = std::max(depths[over], depths[under] + (key(under) == key(over) ? 0 : 1));
                }
            }
        }

        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](uint32_t i) {
            return std::tuple(canvases[i], depths[i], elements[i].material, elements[i].texture, i);
        });
        for (size_t at = 0; at < order.size(); ++at) {
            if (at == 0 || key(order[at]) != key(order[at - 1]) || canvases[order[at]] != canvases[order[at - 1]]) {
                ++draws;
            }
            draw_of[order[at]] = draws - 1;
        }
    }
};

} // namespace gesso::test
