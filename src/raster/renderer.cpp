#include "raster/renderer.hpp"

#include "raster/band.hpp"
#include "raster/overdraw.hpp"
#include "raster/views.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace gesso::raster {
namespace {

constexpr int band_height = 32;

Color premultiplied(Color color) {
    const auto channel = [&](int value) { return static_cast<uint8_t>((value * color.a + 127) / 255); };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

/// Opaque, since what is missing may hide anything, and pale, so that a tint still shows.
const Color& stand_in(TextureId texture) {
    static constexpr std::array colors{rgb(0xB4BECD), rgb(0xCDB9AA), rgb(0xAAC8B4), rgb(0xC8AFC8),
                                       rgb(0xC8C8A0), rgb(0xA0C3CD), rgb(0xD2AAAF)};
    return colors[texture % colors.size()];
}

bool samples(const Draw& draw, Shading shading) {
    return (draw.write_color || draw.discard_clear) && shading != Shading::Solid && shading != Shading::Box;
}

/// The patches of some draws, sorted into the bands that they touch.
struct Strokes {
    struct Stroke {
        Patch patch;
        uint32_t brush = 0;
    };
    struct Bin {
        std::vector<uint32_t> strokes;
        bool uses_stencil = false;
    };

    Strokes(const DrawList& list, std::span<const Draw> draws, const PixelBox& window, bool by_batch)
        : bins((window.bottom - window.top + band_height - 1) / band_height) {
        PatchReader reader(list, window);
        for (const Draw& draw : draws) {
            const std::optional<Color> hue = by_batch ? std::optional(batch_color(draw.batch)) : std::nullopt;
            for (reader.start(draw); reader.next();) {
                const Element& element = list.elements.items[reader.element()];
                for (const Patch& patch : reader.patches()) {
                    const int last = (patch.box.bottom - 1 - window.top) / band_height;
                    for (int band = (patch.box.top - window.top) / band_height; band <= last; ++band) {
                        bins[band].strokes.push_back(static_cast<uint32_t>(strokes.size()));
                        bins[band].uses_stencil |= (draw.stencil.read_mask | draw.stencil.write_mask) != 0;
                    }
                    strokes.push_back({patch, static_cast<uint32_t>(brushes.size())});
                }
                const bool sampled = samples(draw, element.shape.shading);
                brushes.push_back({&draw, &element, sampled ? &textures[draw.textures[element.slot]] : nullptr, hue});
            }
        }
    }

    std::vector<Stroke> strokes;
    std::vector<Brush> brushes;
    std::vector<Bin> bins;
    std::unordered_map<TextureId, Texels> textures; ///< Those that the brushes need, for the caller to fill in.
};

} // namespace

struct Renderer::Pass {
    std::span<const Draw> draws;
    PixelBox window;
    Color background = transparent;
    bool by_batch = false;
};

void Renderer::receive(const DrawList& list) {
    for (const TextureUpload& upload : list.uploads) {
        Uploaded& texture = uploaded_[upload.texture];
        texture.width = static_cast<int>(upload.width);
        texture.height = static_cast<int>(upload.height);
        const size_t size = size_t{upload.width} * upload.height;
        const bool is_red = upload.format == TexelFormat::R8;
        texture.reds.resize(is_red ? size : 0);
        texture.colors.resize(is_red ? 0 : size);
        const size_t row_bytes = upload.width * (is_red ? 1 : sizeof(Color));
        uint8_t* bytes = is_red ? texture.reds.data() : reinterpret_cast<uint8_t*>(texture.colors.data());
        std::copy_n(upload.texels + upload.first_row * row_bytes, upload.row_count * row_bytes,
                    bytes + upload.first_row * row_bytes);
    }
    std::unordered_map<TextureId, Picture> earlier = std::exchange(baked_, {});
    for (const Bake& bake : list.bakes) {
        const auto kept = earlier.find(bake.texture);
        if (!bake.stale && kept != earlier.end()) {
            baked_.insert(earlier.extract(kept));
            continue;
        }
        constexpr int far = 1 << 24;
        const int left = first_pixel_from(bake.origin.x, -far, far);
        const int top = first_pixel_from(bake.origin.y, -far, far);
        const PixelBox window{left, top, left + static_cast<int>(bake.width), top + static_cast<int>(bake.height)};
        Picture picture = paint(list, {bake.draws, window});
        baked_[bake.texture] = std::move(picture);
    }
}

Result<Picture> Renderer::render(const DrawList& list, const RenderOptions& options) {
    const PixelBox screen{0, 0, options.width, options.height};
    if (screen.empty() || std::max(options.width, options.height) > max_picture_side) {
        return Error{.message = "each side of a picture must be from 1 to " + std::to_string(max_picture_side) +
                                " pixels; choose another screen size"};
    }
    receive(list);
    if (options.view == View::Overdraw) {
        const std::vector<uint32_t> counts = overdraw_map(list, options.width, options.height);
        Picture picture{options.width, options.height, std::vector<Color>(counts.size())};
        std::transform(counts.begin(), counts.end(), picture.pixels.begin(), heat_color);
        return picture;
    }
    Picture picture = paint(list, {list.draws, screen, options.background, options.view == View::Batches});
    if (options.view == View::Outline) {
        draw_outlines(picture, list, options.boxes);
    }
    return picture;
}

Picture Renderer::render_part(const DrawList& list, std::span<const Draw> draws, const PixelBox& window) {
    return paint(list, {draws, window});
}

Texels Renderer::texels(TextureId texture) const {
    static constexpr Color white;
    if (texture == 0) {
        return {1, 1, &white};
    }
    Texels found;
    if (texture < first_library_texture && textures_ != nullptr) {
        found = textures_->texels(texture);
    }
    if (const auto entry = uploaded_.find(texture); entry != uploaded_.end()) {
        const Uploaded& own = entry->second;
        found = {own.width, own.height, own.reds.empty() ? own.colors.data() : nullptr, false, own.reds.data()};
    }
    if (const auto entry = baked_.find(texture); entry != baked_.end()) {
        found = {entry->second.width, entry->second.height, entry->second.pixels.data()};
    }
    const bool exists = (found.colors != nullptr || found.reds != nullptr) && found.width > 0 && found.height > 0;
    return exists ? found : Texels{1, 1, &stand_in(texture)};
}

Picture Renderer::paint(const DrawList& list, const Pass& pass) {
    const PixelBox& window = pass.window;
    Strokes work(list, pass.draws, window, pass.by_batch);

    std::vector<std::pair<const TextureId, Texels>*> wanted;
    wanted.reserve(work.textures.size());
    for (auto& entry : work.textures) {
        wanted.push_back(&entry);
    }
    parallel_for_(wanted.size(), [&](size_t index) { wanted[index]->second = texels(wanted[index]->first); });

    const Color background = premultiplied(pass.background);
    Picture picture{window.right - window.left, window.bottom - window.top,
                    std::vector<Color>(window.area(), background)};
    parallel_for_(work.bins.size(), [&](size_t index) {
        const Strokes::Bin& bin = work.bins[index];
        if (bin.strokes.empty()) {
            return;
        }
        const int first_row = static_cast<int>(index) * band_height;
        const int rows = std::min(band_height, picture.height - first_row);
        Band band{.box = {window.left, window.top + first_row, window.right, window.top + first_row + rows}};
        std::vector<uint32_t> colors(band.stride() * rows, std::bit_cast<uint32_t>(background));
        std::vector<uint32_t> stencil(bin.uses_stencil ? colors.size() : 0);
        band.colors = colors.data();
        band.stencil = stencil.data();
        for (const uint32_t stroke : bin.strokes) {
            paint_patch(list, work.brushes[work.strokes[stroke].brush], work.strokes[stroke].patch, band);
        }
        for (int row = 0; row < rows; ++row) {
            std::memcpy(static_cast<void*>(&picture.at(0, first_row + row)), &colors[row * band.stride()],
                        picture.width * sizeof(Color));
        }
    });
    return picture;
}

} // namespace gesso::raster
