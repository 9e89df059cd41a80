#include <cstdio>
#include <gesso/layout.hpp>

int main() {
    gesso::Layout ui;
    ui.set_style(ui.root(), {.width = 400, .height = 400, .padding = {40, 8, 8, 8}});
    const gesso::NodeId body = ui.add(ui.root(), {.width = gesso::fill(), .height = gesso::fill()});
    ui.solve();
    const gesso::Rect rect = ui.rect(body);
    std::printf("%g %g %g %g\n", rect.x, rect.y, rect.width, rect.height);
}
