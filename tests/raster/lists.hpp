#pragma once

#include "gesso/draw_list.hpp"
#include "raster/picture.hpp"
#include "raster/textures.hpp"
#include "support/random.hpp"

#include <cmath>
#include <map>
#include <ostream>
#include <vector>

// Draw lists made by hand, for testing renderers without a canvas.
namespace gesso {

inline std::ostream& operator<<(std::ostream& out, Color color) {
    return out << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

} // namespace gesso

namespace gesso::test {

inline constexpr Bounds unclipped{{-unbounded, -unbounded}, {unbounded, unbounded}};

struct PictureTextures final : raster::Textures {
    raster::Texels texels(TextureId texture) override {
        const auto found = pictures.find(texture);
        if (found == pictures.end()) {
            return {};
        }
        return {found->second.width, found->second.height, found->second.pixels.data(), texture == repeating};
    }

    std::map<TextureId, raster::Picture> pictures; ///< Not premultiplied.
    TextureId repeating = 0;
};

/// A mesh belongs to the last element and the last draw.
class ListMaker {
public:
    ListMaker() = default;
    /// A copy to edit.
    explicit ListMaker(const DrawList& list) {
        const auto copy = [](auto& to, const auto& from) { to.assign(from.begin(), from.end()); };
        copy(vertices, list.vertices.items);
        copy(indices, list.indices.items);
        copy(elements, list.elements.items);
        copy(spaces, list.spaces.items);
        copy(clips, list.clips.items);
        copy(rounded_clips, list.rounded_clips.items);
        copy(uploads, list.uploads);
        copy(bakes, list.bakes);
        copy(draws, list.draws);
    }

    Draw& draw(Draw settings = {}) {
        settings.first_index = static_cast<uint32_t>(indices.size());
        settings.batch = static_cast<uint32_t>(draws.size());
        return draws.emplace_back(settings);
    }

    /// One draw and one element, in the last space and the last clip.
    ListMaker& start(const Shape& shape = {}, TextureId texture = 0, const Draw& settings = {}) {
        Draw& added = draw(settings);
        added.texture_count = 1;
        added.textures[0] = texture;
        elements.push_back({.space = static_cast<uint32_t>(spaces.size() - 1),
                            .clip = static_cast<uint32_t>(clips.size() - 1),
                            .shape = shape});
        return *this;
    }

    void triangle(Vec2 a, Vec2 b, Vec2 c, Color color = {}) {
        add({{a, {}, color}, {b, {}, color}, {c, {}, color}}, {0, 1, 2});
    }

    void quad(const Bounds& box, Color color = {}, const Bounds& uv = {{0, 0}, {1, 1}}) {
        add({{box.min, uv.min, color},
             {{box.max.x, box.min.y}, {uv.max.x, uv.min.y}, color},
             {box.max, uv.max, color},
             {{box.min.x, box.max.y}, {uv.min.x, uv.max.y}, color}},
            {0, 1, 2, 2, 3, 0});
    }

    /// With every row marked as changed.
    DrawList list() {
        size_t next = 0;
        const auto whole = [&]<class T>(const std::vector<T>& items) {
            ranges_[next] = {0, static_cast<uint32_t>(items.size())};
            return Buffer<T>{items, {&ranges_[next++], 1}};
        };
        return {whole(vertices),      whole(indices), whole(elements), whole(spaces), whole(clips),
                whole(rounded_clips), uploads,        bakes,           draws};
    }

    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<Element> elements;
    std::vector<Space> spaces{Space{}};
    std::vector<ClipRegion> clips{{.bounds = unclipped}};
    std::vector<RoundedClip> rounded_clips;
    std::vector<TextureUpload> uploads;
    std::vector<Bake> bakes;
    std::vector<Draw> draws;

private:
    void add(std::initializer_list<Vertex> corners, std::initializer_list<uint32_t> order) {
        for (const uint32_t corner : order) {
            indices.push_back(static_cast<uint32_t>(vertices.size()) + corner);
        }
        for (const Vertex& corner : corners) {
            vertices.emplace_back(corner).element = static_cast<uint32_t>(elements.size() - 1);
        }
        draws.back().index_count += static_cast<uint32_t>(order.size());
    }

    std::array<Range, 6> ranges_;
};

inline Color random_color(Random& random) {
    return rgb(random.below(1 << 24), random.chance(0.4F) ? 255 : random.below(256));
}

/// Ids from 1 to max_draw_textures, of which 1 repeats.
inline PictureTextures random_textures(Random& random) {
    PictureTextures textures;
    textures.repeating = 1;
    for (TextureId id = 1; id <= max_draw_textures; ++id) {
        raster::Picture& picture = textures.pictures[id] = {random.between(1, 6), random.between(1, 6)};
        for (int texel = 0; texel < picture.width * picture.height; ++texel) {
            picture.pixels.push_back(random_color(random));
        }
    }
    return textures;
}

/// Every shading, slot and kind of clip, on a screen of about 100 by 100. It samples random_textures().
inline ListMaker random_list(Random& random, bool turned, uint32_t textures_a_draw) {
    // Never near a pixel's centre, where the side that an edge falls on would hang on rounding.
    const auto place = [&](int low, int high) {
        return random.between(low, high) + random.pick(std::array{0.F, .25F});
    };
    const auto box = [&](int size) {
        const Vec2 corner{place(-20, 80), place(-20, 80)};
        return Bounds{corner, corner + Vec2{1.F * random.between(8, size), 1.F * random.between(8, size)}};
    };
    const auto corners = [&] { return Corners{place(0, 4), place(0, 4), place(0, 4), place(0, 4)}; };

    ListMaker maker;
    for (uint32_t index = 0; index < 3; ++index) {
        const float angle = turned ? random.real(-1, 1) : 0;
        const float scale = turned ? random.real(0.5F, 2) : 1;
        const Vec2 axis = Vec2{std::cos(angle), std::sin(angle)} * scale;
        maker.spaces.push_back(
            {{axis, {-axis.y, axis.x}, {3, 5}}, {-2, 1}, {1, random.real(0, 1), 0.5F, random.real(0.5F, 1)}});
        maker.rounded_clips.push_back({.from_screen = {axis, {-axis.y, axis.x}, {-place(30, 60), -place(30, 60)}},
                                       .half_size = {40, 30},
                                       .radius = 12,
                                       .scale = 1 / scale,
                                       .next = index == 2 ? 0 : no_rounded_clip});
        const Bounds bounds = box(100);
        maker.clips.push_back({bounds, bounds, {index == 0 ? 6.F : 0, index == 1 ? 9.F : 0}});
        maker.clips.push_back({.bounds = unclipped, .rounded = index});
    }
    for (int draws = 0; draws < 4; ++draws) {
        Draw& draw = maker.draw({.texture_count = textures_a_draw});
        for (uint32_t slot = 0; slot < draw.texture_count; ++slot) {
            // Only two arrangements, since Mesa compiles its shader anew for each.
            draw.textures[slot] = slot + draws % 2;
        }
        for (int elements = 0; elements < 8; ++elements) {
            const Bounds bounds = box(60);
            const Shape shape{.shading = static_cast<Shading>(random.below(5)),
                              .edge_color = random_color(random),
                              .edge_width = random.real(0, 2),
                              .radius = corners(),
                              .half_size = bounds.size() * 0.5F,
                              .shadow_uv_offset = {0.1F, 0.05F},
                              .shadow_color = random.chance(0.5F) ? random_color(random) : transparent,
                              .shadow_blur = random.real(0, 3),
                              .distance_range = 2};
            maker.elements.push_back({{1.F * random.between(-3, 3), 2},
                                      random.below(maker.spaces.size()),
                                      random.chance(0.5F) ? 0 : random.below(maker.clips.size()),
                                      random.below(draw.texture_count),
                                      shape});
            maker.quad(bounds, random_color(random),
                       shape.shading == Shading::Box ? Bounds{shape.half_size * -1, shape.half_size}
                                                     : Bounds{{-0.25F, 0}, {1.5F, 1}});
            if (random.chance(0.3F)) {
                maker.vertices.back().color = random_color(random);
            }
        }
    }
    return maker;
}

} // namespace gesso::test
