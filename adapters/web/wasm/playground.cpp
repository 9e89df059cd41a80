// What the playground shows of a Ui's insides, for site/playground/insight.js.

#include "border.hpp"
#include "canvas/canvas.hpp"
#include "gesso/ui.hpp"
#include "raster/overdraw.hpp"
#include "raster/views.hpp"

using namespace gesso;
using namespace gesso::web;

EXPORT(insight_start) void insight_start(Layout* layout, bool as_ugui) {
    Ui& ui = static_cast<Ui&>(*layout);
    ui.set_profiling(true);
    if (as_ugui) {
        canvas::Settings settings = ui.canvas().settings();
        settings.batching.policy = batch::Policy::Ugui;
        ui.canvas().set_settings(settings);
    }
}

/// The box in pixels of each node whose mesh the frame built.
EXPORT(insight_rebuilt) const Items* insight_rebuilt(const Layout* layout, const Frame* frame) {
    static std::vector<Bounds> boxes;
    const Ui& ui = static_cast<const Ui&>(*layout);
    boxes.clear();
    for (const Rebuild& rebuild : frame->stats.rebuilds) {
        if (rebuild.stage == Stage::Mesh && ui.contains(rebuild.node)) {
            const Affine to_screen = ui.to_screen(rebuild.node);
            const Rect rect = ui.rect(rebuild.node);
            boxes.push_back({to_screen.apply(Vec2{}), to_screen.apply(Vec2{rect.width, rect.height})});
        }
    }
    return answer(boxes);
}

EXPORT(insight_overdraw) double insight_overdraw(const Frame* frame, int width, int height) {
    return raster::count_overdraw(frame->list, width, height).ratio;
}

EXPORT(insight_heat) const Items* insight_heat(const Frame* frame, int width, int height) {
    static std::vector<uint32_t> pixels;
    pixels = raster::overdraw_map(frame->list, width, height);
    for (uint32_t& pixel : pixels) {
        pixel = std::bit_cast<uint32_t>(raster::heat_color(pixel));
    }
    return answer(pixels);
}

/// Red is the lowest byte.
EXPORT(insight_batch_color) uint32_t insight_batch_color(uint32_t batch) {
    return std::bit_cast<uint32_t>(raster::batch_color(batch));
}
