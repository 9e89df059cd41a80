// Lays out a weapon wheel beside a wall of cards, and prints the rectangles.
#include "masonry.hpp"
#include "radial.hpp"

#include <gesso/builder.hpp>

#include <cstdio>
#include <string>

int main() {
    using namespace gesso;
    Radial radial(100);
    Masonry<3> masonry(120, 8);

    Layout layout;
    const auto screen = build(layout).name("Screen").layout(Arrangement::Row).size(800, 400).padding(16).gap(16);
    const auto wheel = screen.custom(radial).name("Wheel");
    for (const char* weapon : {"Sword", "Bow", "Staff", "Shield"}) {
        wheel.box(weapon).size(64, 64);
    }
    const auto wall = screen.custom(masonry).name("Wall").width(fill());
    for (const float ratio : {1.0F, 2.0F, 0.75F, 1.5F, 1.0F}) {
        wall.box("Card").size(fill(), aspect(ratio));
    }
    layout.solve();

    for (NodeId node = layout.root(); node; node = layout.next(node)) {
        const Rect rect = layout.absolute_rect(node);
        std::printf("%-8s %6.1f %6.1f %6.1f %6.1f\n", std::string(layout.name(node)).c_str(), rect.x, rect.y,
                    rect.width, rect.height);
    }
}
