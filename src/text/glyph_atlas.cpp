#include "text/glyph_atlas.hpp"

#include <cmath>

namespace gesso::text {
namespace {

constexpr float curve_tolerance_texels = 0.04F;
constexpr int shelf_height_step = 8;

} // namespace

GlyphAtlas::GlyphAtlas(std::pmr::memory_resource* memory, uint32_t first_texture, int page_size)
    : memory_(memory), first_texture_(first_texture), page_size_(std::clamp(page_size, 256, 8192)), pages_(memory),
      shelves_(memory), uploads_(memory), outline_(memory), field_(memory) {}

GlyphQuad GlyphAtlas::add(const assets::FontFace& face, uint32_t glyph) {
    outline_.clear();
    face.append_outline(glyph, texels_per_em, curve_tolerance_texels, outline_);
    Bounds ink;
    for (const assets::Segment& segment : outline_) {
        ink = ink.united({segment.to, segment.to});
    }
    const Vec2 margin{spread_texels, spread_texels};
    const Vec2 cell = ink.size() + margin * 2;
    if (!ink.has_area() || std::max(cell.x, cell.y) > static_cast<float>(page_size_)) {
        return {};
    }

    const int width = static_cast<int>(std::ceil(cell.x));
    const int height = static_cast<int>(std::ceil(cell.y));
    Shelf& shelf = shelf_for(width, height);
    Page& page = pages_[shelf.page];
    const int left = shelf.used_width;
    shelf.used_width += width;
    page.first_changed_row = std::min(page.first_changed_row, shelf.top);
    page.end_changed_row = std::max(page.end_changed_row, shelf.top + height);

    for (assets::Segment& segment : outline_) {
        segment = {segment.from - ink.min + margin, segment.to - ink.min + margin};
    }
    const auto stride = static_cast<size_t>(page_size_);
    field_.draw(outline_, spread_texels, {&page.texels[shelf.top * stride + left], width, height, stride});

    const Vec2 corner = Vec2{static_cast<float>(left), static_cast<float>(shelf.top)} + margin;
    const float uv_per_texel = 1 / static_cast<float>(page_size_);
    return {{ink.min * (1 / texels_per_em), ink.max * (1 / texels_per_em)},
            {corner * uv_per_texel, (corner + ink.size()) * uv_per_texel},
            first_texture_ + shelf.page};
}

GlyphAtlas::Shelf& GlyphAtlas::shelf_for(int width, int height) {
    height = std::min((height + shelf_height_step - 1) / shelf_height_step * shelf_height_step, page_size_);
    for (Shelf& shelf : shelves_) {
        if (shelf.height == height && shelf.used_width + width <= page_size_) {
            return shelf;
        }
    }
    if (pages_.empty() || pages_.back().used_rows + height > page_size_) {
        pages_.push_back({.texels = Array<uint8_t>(memory_), .end_changed_row = page_size_});
        pages_.back().texels.assign(static_cast<size_t>(page_size_) * page_size_, 0);
    }
    const int top = pages_.back().used_rows;
    pages_.back().used_rows += height;
    return shelves_.push_back({static_cast<uint32_t>(pages_.size() - 1), top, height});
}

const uint8_t* GlyphAtlas::texels(uint32_t texture) const {
    const uint32_t page = texture - first_texture_;
    return page < pages_.size() ? pages_[page].texels.data() : nullptr;
}

std::span<const GlyphUpload> GlyphAtlas::take_uploads() {
    uploads_.clear();
    for (uint32_t index = 0; index < pages_.size(); ++index) {
        Page& page = pages_[index];
        if (page.first_changed_row < page.end_changed_row) {
            uploads_.push_back({first_texture_ + index, page_size_, page_size_, page.texels.data(),
                                page.first_changed_row, page.end_changed_row - page.first_changed_row});
            page.first_changed_row = page_size_;
            page.end_changed_row = 0;
        }
    }
    return uploads_;
}

} // namespace gesso::text
