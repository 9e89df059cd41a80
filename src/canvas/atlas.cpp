#include "canvas/atlas.hpp"

namespace gesso::canvas {

Atlas::Page::Page(std::pmr::memory_resource* memory, uint32_t across, uint32_t down)
    : width(across), height(down), texels(memory), shelves(memory), images(memory), end_changed_row(down) {
    texels.assign(size_t{across} * down, transparent);
}

Atlas::Shelf* Atlas::Page::shelf_for(uint32_t across, uint32_t down) {
    Shelf* lowest = nullptr;
    for (Shelf& shelf : shelves) {
        const bool fits = shelf.height >= down && shelf.used_width + across <= width;
        lowest = fits && (lowest == nullptr || shelf.height < lowest->height) ? &shelf : lowest;
    }
    const uint32_t top = shelves.empty() ? 0 : shelves.back().top + shelves.back().height;
    const bool is_snug = lowest != nullptr && lowest->height <= down + down / 2;
    return is_snug || top + down > height || across > width ? lowest : &shelves.push_back({top, down});
}

Sprite Atlas::add(uint32_t width, uint32_t height, std::span<const Color> texels) {
    // A large image gets a page to itself. A small one has its edges repeated around it, so that filtering does not
    // reach its neighbours.
    const bool is_small = std::max(width, height) <= page_size_ / 2;
    const uint32_t rim = is_small ? 1 : 0;
    const uint32_t across = width + 2 * rim;
    const uint32_t down = height + 2 * rim;
    const uint32_t page_width = is_small ? page_size_ : width;
    const uint32_t page_height = is_small ? page_size_ : height;

    size_t index = 0;
    Shelf* shelf = nullptr;
    for (; shelf == nullptr; index += shelf == nullptr ? 1 : 0) {
        if (index == pages_.size()) {
            pages_.emplace_back(pages_.get_allocator().resource(), page_width, page_height);
        }
        if (pages_[index].width == page_width && pages_[index].height == page_height) {
            shelf = pages_[index].shelf_for(across, down);
        }
    }
    Page& page = pages_[index];
    const uint32_t left = std::exchange(shelf->used_width, shelf->used_width + across);

    for (uint32_t row = 0; row < down; ++row) {
        const auto source = texels.subspan(size_t{std::clamp(row, rim, height + rim - 1) - rim} * width, width);
        Color* target = &page.texels[size_t{shelf->top + row} * page.width + left];
        std::ranges::copy(source, target + rim);
        target[0] = source.front();
        target[across - 1] = source.back();
    }
    page.first_changed_row = std::min(page.first_changed_row, shelf->top);
    page.end_changed_row = std::max(page.end_changed_row, shelf->top + down);
    has_changed_ = true;

    const auto uv = [&](uint32_t x, uint32_t y) {
        return Vec2{static_cast<float>(left + rim + x) / static_cast<float>(page.width),
                    static_cast<float>(shelf->top + rim + y) / static_cast<float>(page.height)};
    };
    return {.texture = first_atlas_texture + static_cast<TextureId>(index),
            .size = {static_cast<float>(width), static_cast<float>(height)},
            .uv = page.images.push_back({uv(0, 0), uv(width, height)}),
            .opaque = std::ranges::all_of(texels, [](Color texel) { return texel.a == 255; })};
}

bool Atlas::remove(const Sprite& sprite) {
    if (sprite.texture - first_atlas_texture >= pages_.size()) {
        return false;
    }
    Page& page = pages_[sprite.texture - first_atlas_texture];
    Bounds* image = std::ranges::find(page.images, sprite.uv);
    if (image == page.images.end()) {
        return false;
    }
    *image = page.images.back();
    page.images.pop_back();
    if (page.images.empty()) {
        page.shelves.clear();
    }
    return true;
}

void Atlas::take_uploads(Array<TextureUpload>& uploads) {
    if (!std::exchange(has_changed_, false)) {
        return;
    }
    for (uint32_t index = 0; index < pages_.size(); ++index) {
        Page& page = pages_[index];
        const uint32_t first = std::exchange(page.first_changed_row, page.height);
        if (const uint32_t end = std::exchange(page.end_changed_row, 0); first < end) {
            uploads.push_back({first_atlas_texture + index, TexelFormat::Rgba8, page.width, page.height,
                               reinterpret_cast<const uint8_t*>(page.texels.data()), first, end - first});
        }
    }
}

} // namespace gesso::canvas
