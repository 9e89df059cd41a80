#include "audit/exhibit.hpp"

#include "audit/listing.hpp"
#include "raster/layers.hpp"

#include <cmath>

namespace gesso::audit {
namespace {

using checker::Exhibit;

constexpr size_t max_panels = 3;
constexpr size_t max_layers = 1000;
constexpr float longest_side = 1120;
constexpr float margin = 12;

/// The part of the screen to show: what is drawn on, or, if nothing is, all of it.
Bounds view_of(const DrawList& list, Vec2 screen) {
    const raster::PixelBox box = raster::box_of(list, list.draws, {0, 0, int(screen.x), int(screen.y)});
    const Bounds around{{float(box.left) - margin, float(box.top) - margin},
                        {float(box.right) + margin, float(box.bottom) + margin}};
    return box.empty() ? Bounds{{}, screen} : around.intersected({{}, screen});
}

Exhibit exhibit_state(States& states, raster::Renderer& renderer, Vec2 screen_size) {
    Screen& screen = states.screen();
    Exhibit exhibit{.cost = states.price()};
    const Bounds view = view_of(states.list(), screen_size);
    const float scale = std::min(1.0F, longest_side / std::max(view.size().x, view.size().y));
    exhibit.width = std::max(1, static_cast<int>(std::lround(view.size().x * scale)));
    exhibit.height = std::max(1, static_cast<int>(std::lround(view.size().y * scale)));

    Listing listing = list_state(screen);
    exhibit.nodes = std::move(listing.nodes);
    exhibit.batches = std::move(listing.batches);
    for (size_t node = 0; node < exhibit.nodes.size(); ++node) {
        const bool has_box = exhibit.nodes[node].level < max_boxed_levels;
        const Bounds box = has_box ? screen.pixel_box(listing.objects[node]) : Bounds{view.min, view.min};
        const Vec2 corner = (box.min - view.min) * scale;
        exhibit.boxes.push_back({corner.x, corner.y, box.size().x * scale, box.size().y * scale});
    }

    raster::TileSheet sheet(exhibit.width, exhibit.height);
    exhibit.heat = sheet.add_heat(raster::Framed(states.list(), view.min, scale).list());

    std::vector<Draw> draws;
    const DrawList picture = picture_with_counted_batches(screen, draws);
    renderer.receive(picture);
    std::ranges::stable_sort(draws, {}, &Draw::batch);
    exhibit.layers = sheet.add_layers(renderer, raster::Framed(picture, view.min, scale).list(),
                                      static_cast<uint32_t>(std::min(exhibit.batches.size(), max_layers)));
    if (Result<std::string> png = raster::encode_png(sheet.picture(), raster::Packing::Small)) {
        exhibit.sheet = std::move(*png);
    }
    return exhibit;
}

} // namespace

std::vector<Exhibit> exhibit_states(States& states, raster::Renderer& renderer, const checker::ScreenSummary& summary) {
    std::vector<Exhibit> exhibits;
    exhibits.push_back(exhibit_state(states, renderer, summary.screen));
    for (const checker::Panel& panel : std::span(summary.panels).first(std::min(summary.panels.size(), max_panels))) {
        if (const Result<std::vector<uint32_t>> found = states.screen().find(panel.path); found && !found->empty()) {
            states.while_active(found->front(), [&] {
                exhibits.emplace_back(exhibit_state(states, renderer, summary.screen)).panel = panel.path;
            });
        }
    }
    return exhibits;
}

} // namespace gesso::audit
