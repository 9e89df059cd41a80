#include "unity/usage/opacity.hpp"

#include "assets/image.hpp"

namespace gesso::unity {
namespace {

struct Tally {
    size_t all = 0;
    size_t clear = 0;
    size_t opaque = 0;
};

/// `rect` is from the image's bottom left.
Tally tally(const assets::Image& image, const Rect& rect) {
    const auto within = [](float value, int limit) {
        return static_cast<size_t>(std::clamp(value, 0.0F, static_cast<float>(limit)));
    };
    const size_t left = within(rect.x, image.width);
    const size_t width = std::max(left, within(rect.x + rect.width, image.width)) - left;
    Tally found;
    for (size_t y = within(rect.y, image.height); y < within(rect.y + rect.height, image.height); ++y) {
        for (const Color pixel : std::span(image.pixels).subspan((image.height - 1 - y) * image.width + left, width)) {
            found.clear += pixel.a == 0 ? 1 : 0;
            found.opaque += pixel.a == 255 ? 1 : 0;
        }
        found.all += width;
    }
    return found;
}

Opacity judge(const assets::Image& image, const SpriteCut& sprite) {
    const auto& [id, rect, border] = sprite;
    const Tally whole = tally(image, rect);
    if (whole.all == 0) {
        return {};
    }
    const Tally centre =
        border == Edges{}
            ? Tally{}
            : tally(image, {rect.x + border.left, rect.y + border.bottom, rect.width - border.left - border.right,
                            rect.height - border.top - border.bottom});
    return {whole.opaque == whole.all, centre.all != 0 && centre.clear == centre.all,
            static_cast<float>(static_cast<double>(whole.clear) / static_cast<double>(whole.all))};
}

/// Of each sprite, and then of the whole image.
std::vector<Opacity> judge_all(const Files& files, const TextureFile& texture) {
    std::vector<Opacity> found(texture.sprites.size() + 1);
    const Result<std::string> bytes = files.read(texture.asset->path);
    if (const Result<assets::Image> image = bytes ? assets::decode_image(*bytes) : bytes.error()) {
        std::ranges::transform(texture.sprites, found.begin(),
                               [&](const SpriteCut& sprite) { return judge(*image, sprite); });
        found.back() = judge(*image, {.rect = {0, 0, texture.size.x, texture.size.y}});
    }
    return found;
}

} // namespace

Opacity opacity_of(const Project& project, const TextureFile& texture, const SpriteCut* sprite) {
    if (texture.pixels != TextureFile::Pixels::Readable || !texture.has_alpha ||
        texture.size.x * texture.size.y > max_judged_pixels) {
        return {.is_opaque = texture.pixels == TextureFile::Pixels::Readable && !texture.has_alpha};
    }
    const auto& all = project.load_once<std::vector<Opacity>>(texture.asset->path,
                                                              [&] { return judge_all(project.files(), texture); });
    return sprite != nullptr ? all[sprite - texture.sprites.data()] : all.back();
}

} // namespace gesso::unity
