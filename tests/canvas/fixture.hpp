#pragma once

#include "canvas/canvas.hpp"
#include "gesso/builder.hpp"
#include "raster/renderer.hpp"

#include <cmath>
#include <cstring>
#include <vector>

namespace gesso::test {

/// A host's own text engine. Each byte is a cell half as wide as the font is tall, and lines break at any cell.
class BlockText final : public TextEngine {
public:
    static constexpr TextureId texture = 99;

    BlockText() { quads_.reserve(64); }

    TextMetrics measure(std::string_view text, const TextStyle& style, float max_width) override {
        const auto cells = static_cast<float>(text.size());
        const float across = cells_across(style, max_width);
        return {{std::min(cells, across) * style.size / 2, std::max(1.0F, std::ceil(cells / across)) * style.size}};
    }

    Glyphs place(std::string_view text, const TextStyle& style, Vec2 box) override {
        quads_.clear();
        const auto across = static_cast<size_t>(cells_across(style, box.x));
        const Vec2 cell{style.size / 2, style.size};
        for (size_t at = 0; at < text.size(); ++at) {
            const size_t line = at / across;
            const Vec2 corner = cell * Vec2{static_cast<float>(at % across), static_cast<float>(line)};
            const float u = static_cast<float>(text[at] % 4) / 8;
            quads_.push_back({{corner, corner + cell}, {{u, 0}, {u + 0.5F, 1}}, texture});
        }
        return {.quads = quads_};
    }

    std::span<const GlyphUpload> take_uploads() override { return {}; }

private:
    static float cells_across(const TextStyle& style, float width) {
        return std::clamp(std::floor(width / (style.size / 2)), 1.0F, 1e6F);
    }

    std::vector<GlyphQuad> quads_;
};

/// Textures of 4 by 4 texels, each in colours of its own. Odd ones are opaque; even ones have holes.
class Swatches final : public raster::Textures {
public:
    static Sprite sprite(TextureId id) { return {.texture = id, .size = {8, 8}, .border = 2, .opaque = id % 2 == 1}; }

    Swatches() {
        for (uint32_t at = 0; at < colors_.size(); ++at) {
            const bool is_hole = at / 16 % 2 == 0 && at % 4 < 2 && at % 16 < 8;
            colors_[at] = rgb(at * 0x9E3779B1U >> 8, is_hole ? 0 : 255);
        }
    }
    raster::Texels texels(TextureId id) override { return {4, 4, &colors_[size_t{16} * id]}; }

private:
    std::array<Color, 1600> colors_;
};

/// Draws as a GPU renderer would: from its own copies of the buffers, into which it takes only the changed ranges.
class Display {
public:
    explicit Display(Vec2 size) : size_(size) {}

    void receive(const Frame& frame) { renderer_.receive(mirror(frame)); }
    raster::Picture show(const Frame& frame) {
        return *renderer_.render(mirror(frame),
                                 {.width = static_cast<int>(size_.x), .height = static_cast<int>(size_.y)});
    }

private:
    template <class T>
    static void update(std::vector<T>& copy, Buffer<T>& buffer, bool changed) {
        copy.resize(buffer.items.size());
        for (const Range& range : changed ? buffer.changed : std::span<const Range>()) {
            std::ranges::copy(buffer.items.subspan(range.first, range.count), copy.begin() + range.first);
        }
        buffer.items = copy;
    }

    DrawList mirror(const Frame& frame) {
        DrawList list = frame.list;
        update(vertices_, list.vertices, frame.changed);
        update(indices_, list.indices, frame.changed);
        update(elements_, list.elements, frame.changed);
        update(spaces_, list.spaces, frame.changed);
        update(clips_, list.clips, frame.changed);
        update(rounded_clips_, list.rounded_clips, frame.changed);
        if (frame.changed) {
            draws_.assign(list.draws.begin(), list.draws.end());
        }
        list.draws = draws_;
        return list;
    }

    Vec2 size_;
    Swatches swatches_;
    raster::Renderer renderer_{&swatches_};
    std::vector<Vertex> vertices_;
    std::vector<uint32_t> indices_;
    std::vector<Element> elements_;
    std::vector<Space> spaces_;
    std::vector<ClipRegion> clips_;
    std::vector<RoundedClip> rounded_clips_;
    std::vector<Draw> draws_;
};

inline void set_policy(Ui& ui, batch::Policy policy) {
    canvas::Settings settings = ui.canvas().settings();
    settings.batching.policy = policy;
    ui.canvas().set_settings(settings);
}

} // namespace gesso::test
