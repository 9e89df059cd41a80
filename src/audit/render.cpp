#include "audit/listing.hpp"
#include "audit/open_file.hpp"
#include "raster/renderer.hpp"

namespace gesso::checker {
namespace {

static_assert(longest_screen_side == raster::max_picture_side);

raster::View raster_view(View view) {
    switch (view) {
    case View::Batches:
        return raster::View::Batches;
    case View::Overdraw:
        return raster::View::Overdraw;
    case View::Outline:
        return raster::View::Outline;
    default:
        return raster::View::Color;
    }
}

std::vector<Bounds> boxes_of(audit::Screen& screen) {
    std::vector<Bounds> boxes;
    std::vector<uint32_t> levels(screen.objects.size());
    for (uint32_t object = 0; object < screen.objects.size(); ++object) {
        const uint32_t parent = screen.objects[object].parent;
        levels[object] = parent != audit::no_object ? levels[parent] + 1 : 0;
        if (screen.is_shown(object) && levels[object] < audit::max_boxed_levels) {
            boxes.push_back(screen.pixel_box(object));
        }
    }
    return boxes;
}

} // namespace

Result<RenderResult> render(const Host& host, const std::string& file, const Options& options, const Look& look) {
    const Result<std::unique_ptr<audit::OpenFile>> opened = audit::open_file(host, file, options);
    if (!opened) {
        return opened.error();
    }
    audit::States& states = *(*opened)->states;
    audit::Screen& screen = states.screen();
    RenderResult result{options.screen, {(*opened)->name, states.policy(), states.price()}};
    const std::vector<Bounds> boxes = look.view == View::Outline ? boxes_of(screen) : std::vector<Bounds>();

    // Overdraw and outlines show the very meshes that were counted, in which a glyph is a plain quad.
    raster::Renderer renderer(&screen, host.parallel_for);
    DrawList list = states.list();
    std::vector<Draw> draws;
    if (look.view == View::Color) {
        renderer.receive(list);
        list = screen.draw_for_picture(states.batching());
    } else if (look.view == View::Batches) {
        renderer.receive(list);
        list = audit::picture_with_counted_batches(screen, draws);
    }
    const Result<raster::Picture> picture =
        renderer.render(list, {static_cast<int>(options.screen.x), static_cast<int>(options.screen.y),
                               raster_view(look.view), look.background, boxes});
    Result<std::string> png = picture ? raster::encode_png(*picture) : picture.error();
    if (!png) {
        return Error{file, 0, png.error().message};
    }
    result.png = std::move(*png);
    result.summary.unknown = states.unknown();
    return result;
}

} // namespace gesso::checker
