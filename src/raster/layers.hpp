#pragma once

#include "raster/renderer.hpp"

// A frame taken apart into one picture a batch, for a viewer that has no renderer of its own.
namespace gesso::raster {

/// A frame with part of its screen brought to the origin and scaled. The original must outlive it.
class Framed {
public:
    /// `corner` goes to (0, 0).
    Framed(const DrawList& original, Vec2 corner, float scale);
    Framed(const Framed&) = delete;
    Framed& operator=(const Framed&) = delete;

    /// Without uploads and bakes, which a renderer must have received from the original.
    const DrawList& list() const { return list_; }

private:
    std::vector<Space> spaces_;
    std::vector<ClipRegion> clips_;
    std::vector<RoundedClip> rounded_clips_;
    DrawList list_;
};

/// Around what the draws reach of `window`.
PixelBox box_of(const DrawList& list, std::span<const Draw> draws, const PixelBox& window);

/// Pictures of one size, cut into square tiles, of which clear ones are dropped and equal ones kept once.
class TileSheet {
public:
    static constexpr int side = 32;
    static constexpr int columns = 32; ///< Of the sheet.

    TileSheet(int width, int height) : window_{0, 0, width, height} {}

    /// Returns pairs: a tile's place in the picture, then its place in the sheet, each counted along the rows.
    /// `left` and `top` are where the part lies, and are multiples of `side`.
    std::vector<uint32_t> add(const Picture& part, int left = 0, int top = 0);
    /// Adds each Draw::batch alone on a clear ground; laid over one another in order, they give the frame. The draws
    /// must be sorted by batch, and those from `count - 1` on share the last layer.
    std::vector<std::vector<uint32_t>> add_layers(Renderer& renderer, const DrawList& list, uint32_t count);
    /// Adds the picture of View::Overdraw.
    std::vector<uint32_t> add_heat(const DrawList& list);
    Picture picture() const;

private:
    PixelBox window_;
    std::unordered_map<std::string, uint32_t> places_; ///< By a tile's bytes.
};

} // namespace gesso::raster
