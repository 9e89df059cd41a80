#pragma once

#include "gesso/draw_list.hpp"
#include "gesso/files.hpp"
#include "raster/picture.hpp"
#include "raster/textures.hpp"

#include <unordered_map>

namespace gesso::raster {

inline constexpr int max_picture_side = 16384;

enum class View : uint8_t {
    Color,
    Batches,  ///< Each element in the colour of its batch, clear parts faintly.
    Overdraw, ///< The fragments at each pixel: black for none, then blue, green, yellow, red, and white from 12.
    Outline,  ///< The box of each element, in the colour of its batch, over the dimmed picture.
};

struct RenderOptions {
    int width = 0; ///< The picture shows the screen's pixels from (0, 0).
    int height = 0;
    View view = View::Color;
    Color background = transparent;
    std::span<const Bounds> boxes; ///< For View::Outline: more to outline, in pixels, such as the nodes' rectangles.
};

/// Draws what gesso/draw_list.hpp defines, to the same bytes whatever the processor and the number of threads. Custom
/// materials are drawn as the built-in one.
///
/// It keeps the textures that Gesso fills, so it must see every frame of its canvas, through render() or receive().
class Renderer {
public:
    /// `textures` must outlive the renderer. Without it, all of the host's textures are missing.
    explicit Renderer(Textures* textures = nullptr, ParallelFor parallel_for = serial_for)
        : textures_(textures), parallel_for_(std::move(parallel_for)) {}

    /// Takes the uploads and bakes of a frame that is not to be drawn.
    void receive(const DrawList& list);
    /// Fails only for a side that is not from 1 to max_picture_side.
    Result<Picture> render(const DrawList& list, const RenderOptions& options);
    /// Only these draws, within `window` and on a clear ground. It takes no uploads or bakes.
    Picture render_part(const DrawList& list, std::span<const Draw> draws, const PixelBox& window);

private:
    struct Pass;
    struct Uploaded {
        int width = 0;
        int height = 0;
        std::vector<Color> colors; ///< One of these two is empty.
        std::vector<uint8_t> reds;
    };

    Picture paint(const DrawList& list, const Pass& pass);
    Texels texels(TextureId texture) const;

    Textures* textures_;
    ParallelFor parallel_for_;
    std::unordered_map<TextureId, Uploaded> uploaded_;
    std::unordered_map<TextureId, Picture> baked_;
};

} // namespace gesso::raster
