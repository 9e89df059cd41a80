// The pixel steps of gesso/draw_list.hpp, a vector of pixels at a time. Highway compiles this file once for each
// instruction set. A pixel's value depends on its own place alone, and no multiply-add is fused, so every vector width
// and every clip gives it the same bytes.
#include "raster/band.hpp"

#include <cmath>

// These add build time and no speed.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/band.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Band::padding> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

/// NaN gives `low`, which Min and Max do not promise.
HWY_INLINE Floats held(Floats value, float low, float high) {
    return hn::IfThenElse(value > all(low), hn::Min(value, all(high)), all(low));
}

/// From 0 to 1.
struct Colors {
    Floats r, g, b, a;
};

HWY_INLINE Colors operator*(const Colors& x, const Colors& y) {
    return {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a};
}
HWY_INLINE Colors operator*(const Colors& x, Floats scale) {
    return {x.r * scale, x.g * scale, x.b * scale, x.a * scale};
}
HWY_INLINE Colors operator+(const Colors& x, const Colors& y) {
    return {x.r + y.r, x.g + y.g, x.b + y.b, x.a + y.a};
}
HWY_INLINE Colors premultiplied(const Colors& x) {
    return {x.r * x.a, x.g * x.a, x.b * x.a, x.a};
}
HWY_INLINE Colors all(Color color) {
    return {all(color.r / 255.0F), all(color.g / 255.0F), all(color.b / 255.0F), all(color.a / 255.0F)};
}

/// From 0 to 255.
template <int Channel>
HWY_INLINE Floats channel_of(Ints packed) {
    return hn::ConvertTo(floats, hn::ShiftRight<8 * Channel>(packed) & hn::Set(ints, 255));
}
HWY_INLINE Colors unpacked(Ints packed) {
    return Colors{channel_of<0>(packed), channel_of<1>(packed), channel_of<2>(packed), channel_of<3>(packed)} *
           all(1 / 255.0F);
}
HWY_INLINE Ints byte_of(Floats value) {
    return hn::NearestInt(held(value, 0, 1) * all(255));
}
HWY_INLINE Ints packed(const Colors& x) {
    return byte_of(x.r) | hn::ShiftLeft<8>(byte_of(x.g)) | hn::ShiftLeft<16>(byte_of(x.b)) |
           hn::ShiftLeft<24>(byte_of(x.a));
}

/// The two texels on each side of a point, on one axis.
struct Neighbours {
    Ints before, after;
    Floats weight;
};

HWY_INLINE Neighbours neighbours(Floats coordinate, int size, bool repeats) {
    if (repeats) {
        coordinate = coordinate - hn::Floor(coordinate);
    }
    // Half a texel is added where it should be taken off, so that truncating rounds down.
    const Floats place = held(coordinate, 0, 1) * all(static_cast<float>(size)) + all(0.5F);
    const Ints after = hn::ConvertTo(ints, place);
    const Ints first = hn::Zero(ints);
    const Ints last = hn::Set(ints, size - 1);
    return {hn::IfThenElse(after == first, repeats ? last : first, after - hn::Set(ints, 1)),
            hn::IfThenElse(after > last, repeats ? first : last, after), place - hn::ConvertTo(floats, after)};
}

HWY_INLINE Ints gather(const Texels& texels, Ints places) {
    if (texels.colors != nullptr) {
        return hn::GatherIndex(ints, reinterpret_cast<const int32_t*>(texels.colors), places);
    }
    HWY_ALIGN int32_t lanes[Band::padding];
    hn::Store(places, ints, lanes);
    for (size_t lane = 0; lane < hn::Lanes(ints); ++lane) {
        lanes[lane] = texels.reds[lanes[lane]];
    }
    // A graphics card reads a missing alpha as 1.
    return hn::Load(ints, lanes) | hn::ShiftLeft<24>(hn::Set(ints, 255));
}

class Sample {
public:
    HWY_INLINE Sample(const Texels& texels, Floats u, Floats v) {
        const Neighbours x = neighbours(u, texels.width, texels.repeats);
        const Neighbours y = neighbours(v, texels.height, texels.repeats);
        const Ints upper = y.before * hn::Set(ints, texels.width);
        const Ints lower = y.after * hn::Set(ints, texels.width);
        top_left_ = gather(texels, upper + x.before);
        top_right_ = gather(texels, upper + x.after);
        bottom_left_ = gather(texels, lower + x.before);
        bottom_right_ = gather(texels, lower + x.after);
        across_ = x.weight;
        down_ = y.weight;
    }

    template <int Channel>
    HWY_INLINE Floats channel() const {
        const Floats top = mix(channel_of<Channel>(top_left_), channel_of<Channel>(top_right_), across_);
        const Floats bottom = mix(channel_of<Channel>(bottom_left_), channel_of<Channel>(bottom_right_), across_);
        return mix(top, bottom, down_) * all(1 / 255.0F);
    }

    HWY_INLINE Colors colors() const {
        // Most of a UI's sprites are flat.
        const Ints differing = (top_left_ ^ top_right_) | (top_left_ ^ bottom_left_) | (top_left_ ^ bottom_right_);
        if (hn::AllTrue(ints, differing == hn::Zero(ints))) {
            return unpacked(top_left_);
        }
        return {channel<0>(), channel<1>(), channel<2>(), channel<3>()};
    }

private:
    static HWY_INLINE Floats mix(Floats from, Floats to, Floats weight) { return from + (to - from) * weight; }

    Ints top_left_, top_right_, bottom_left_, bottom_right_;
    Floats across_, down_;
};

HWY_INLINE Floats inside_rounded_box(Floats x, Floats y, Vec2 half_size, const Corners& radius) {
    const Floats zero = all(0);
    const Floats r = hn::IfThenElse(y < zero, hn::IfThenElse(x < zero, all(radius.top_left), all(radius.top_right)),
                                    hn::IfThenElse(x < zero, all(radius.bottom_left), all(radius.bottom_right)));
    const Floats qx = hn::Abs(x) - all(half_size.x) + r;
    const Floats qy = hn::Abs(y) - all(half_size.y) + r;
    const Floats out_x = hn::Max(qx, zero);
    const Floats out_y = hn::Max(qy, zero);
    return r - hn::Sqrt(out_x * out_x + out_y * out_y) - hn::Min(hn::Max(qx, qy), zero);
}

HWY_INLINE Floats ramp(Floats inside, float steepness) {
    return held(inside * all(steepness) + all(0.5F), 0, 1);
}

HWY_INLINE Floats fade(Floats place, const ClipRegion& clip, int axis) {
    if (clip.fade[axis] > 0) {
        const Floats inside = hn::Min(place - all(clip.soft_bounds.min[axis]), all(clip.soft_bounds.max[axis]) - place);
        return held(inside / all(clip.fade[axis]), 0, 1);
    }
    return all(1);
}

Floats clip_coverage(const DrawList& list, const ClipRegion& clip, Floats x, Floats y) {
    Floats coverage = fade(x, clip, 0) * fade(y, clip, 1);
    uint32_t next = clip.rounded;
    for (uint32_t depth = 0; next != no_rounded_clip && depth < max_mask_depth; ++depth) {
        const RoundedClip& rounded = list.rounded_clips.items[next];
        const Affine& map = rounded.from_screen;
        const Floats local_x = all(map.x_axis.x) * x + all(map.y_axis.x) * y + all(map.origin.x);
        const Floats local_y = all(map.x_axis.y) * x + all(map.y_axis.y) * y + all(map.origin.y);
        coverage =
            coverage * ramp(inside_rounded_box(local_x, local_y, rounded.half_size, rounded.radius), rounded.scale);
        next = rounded.next;
    }
    return coverage;
}

/// A vertex attribute over the screen, measured from a point near the patch.
struct Plane {
    float start = 0;
    float across = 0;
    float down = 0;

    HWY_INLINE Floats at(Floats x, float y) const { return all(start + down * y) + all(across) * x; }
};

struct Gradients {
    Gradients(const Patch& patch, std::span<const Vertex> vertices) {
        const Point a = patch.corners[0];
        const Point ab{patch.corners[1].x - a.x, patch.corners[1].y - a.y};
        const Point ac{patch.corners[2].x - a.x, patch.corners[2].y - a.y};
        const double per_area = 1 / (ab.x * ac.y - ac.x * ab.y);
        // Floats lose the pixels if a huge patch is measured from its far corner.
        constexpr double near = 4096;
        origin = {static_cast<float>(std::clamp(a.x, -near, near)), static_cast<float>(std::clamp(a.y, -near, near))};
        const auto plane = [&](double first, double second, double third) {
            const double across = ((second - first) * ac.y - (third - first) * ab.y) * per_area;
            const double down = ((third - first) * ab.x - (second - first) * ac.x) * per_area;
            return Plane{static_cast<float>(first + across * (origin.x - a.x) + down * (origin.y - a.y)),
                         static_cast<float>(across), static_cast<float>(down)};
        };
        const Vertex& first = vertices[patch.vertices[0]];
        const Vertex& second = vertices[patch.vertices[1]];
        const Vertex& third = vertices[patch.vertices[2]];
        u = plane(first.uv.x, second.uv.x, third.uv.x);
        v = plane(first.uv.y, second.uv.y, third.uv.y);
        one_color = first.color == second.color && first.color == third.color;
        size_t index = 0;
        for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            color[index++] =
                plane(first.color.*channel / 255.0, second.color.*channel / 255.0, third.color.*channel / 255.0);
        }
    }

    HWY_INLINE Colors color_at(Floats x, float y) const {
        if (one_color) {
            return {all(color[0].start), all(color[1].start), all(color[2].start), all(color[3].start)};
        }
        return {color[0].at(x, y), color[1].at(x, y), color[2].at(x, y), color[3].at(x, y)};
    }

    Vec2 origin;
    Plane u, v;
    std::array<Plane, 4> color;
    bool one_color = false;
};

/// Step 2: the premultiplied colour of a shape.
class Shader {
public:
    Shader(const Shape& shape, const Texels* texels, const Affine& transform)
        : shape_(shape), texels_(texels != nullptr ? *texels : Texels{}),
          scale_(
              std::sqrt(std::abs(transform.x_axis.x * transform.y_axis.y - transform.x_axis.y * transform.y_axis.x))),
          shadow_steepness_(1 / std::max(shape.shadow_blur, 1 / scale_)), edge_(premultiplied(all(shape.edge_color))),
          shadow_(premultiplied(all(shape.shadow_color))) {}

    template <Shading Kind>
    HWY_INLINE Colors shade(const Colors& color, Floats u, Floats v) const {
        if constexpr (Kind == Shading::Image) {
            return premultiplied(color * Sample(texels_, u, v).colors());
        } else if constexpr (Kind == Shading::Baked) {
            return premultiplied(color) * Sample(texels_, u, v).colors();
        } else if constexpr (Kind == Shading::Coverage) {
            return premultiplied(color) * Sample(texels_, u, v).channel<0>();
        } else if constexpr (Kind == Shading::Box) {
            const Floats inside = inside_rounded_box(u, v, shape_.half_size, shape_.radius);
            return edged(color, inside - all(shape_.edge_width), inside);
        } else if constexpr (Kind == Shading::Glyph) {
            const Floats inside = inside_glyph(u, v);
            const Colors glyph = edged(color, inside, inside + all(shape_.edge_width));
            if (shape_.shadow_color.a == 0) {
                return glyph;
            }
            const Floats shifted = inside_glyph(u - all(shape_.shadow_uv_offset.x), v - all(shape_.shadow_uv_offset.y));
            return glyph + shadow_ * (ramp(shifted + all(shape_.edge_width), shadow_steepness_) * (all(1) - glyph.a));
        } else {
            return premultiplied(color);
        }
    }

private:
    HWY_INLINE Floats inside_glyph(Floats u, Floats v) const {
        return (Sample(texels_, u, v).channel<0>() - all(0.5F)) * all(shape_.distance_range);
    }

    HWY_INLINE Colors edged(const Colors& color, Floats inside_fill, Floats inside_edge) const {
        const Floats fill = ramp(inside_fill, scale_);
        return premultiplied(color) * fill + edge_ * (ramp(inside_edge, scale_) - fill);
    }

    Shape shape_;
    Texels texels_;
    float scale_;
    float shadow_steepness_;
    Colors edge_;
    Colors shadow_;
};

/// Keeps enough of the shape and its lightness to be recognised, and shows clear parts faintly.
Colors recolored(const Colors& color, Color hue) {
    const Floats alpha = all(0.12F) + color.a * all(0.88F);
    const Floats lightness = (color.r + color.g + color.b) * all(1 / 3.0F);
    Colors result = all(hue) * (alpha * all(0.6F) + lightness * all(0.4F));
    result.a = alpha;
    return result;
}

template <Shading Kind>
void paint_rows(const DrawList& list, const Brush& brush, const Patch& patch, const Band& band) {
    const Space& space = list.spaces.items[brush.element->space];
    const ClipRegion& clip = list.clips.items[brush.element->clip];
    const Gradients gradients(patch, list.vertices.items);
    const Shader shader(brush.element->shape, brush.texels, space.transform);
    const Colors tint = premultiplied({all(space.tint[0]), all(space.tint[1]), all(space.tint[2]), all(space.tint[3])});
    const Stencil stencil = brush.draw->stencil;
    const bool uses_stencil = (stencil.read_mask | stencil.write_mask) != 0;
    const bool discard_clear = brush.draw->discard_clear;
    const bool write_color = brush.draw->write_color;
    const bool soft_clip = clip.fade.x > 0 || clip.fade.y > 0 || clip.rounded != no_rounded_clip;
    const std::optional<Color> hue = brush.hue;
    const int lanes = static_cast<int>(hn::Lanes(floats));
    const Floats centres = hn::Iota(floats, 0.5F);

    const PixelBox box = patch.box.intersected(band.box);
    for (int row = box.top; row < box.bottom; ++row) {
        const Span span = patch.span(row);
        const float y = static_cast<float>(row) + 0.5F;
        const float local_y = y - gradients.origin.y;
        size_t at = (row - band.box.top) * band.stride() + (span.left - band.box.left);
        for (int column = span.left; column < span.right; column += lanes, at += lanes) {
            auto kept = hn::FirstN(ints, std::min(span.right - column, lanes));
            Ints marks = hn::Zero(ints);
            if (uses_stencil) {
                marks = hn::LoadU(ints, reinterpret_cast<int32_t*>(band.stencil + at));
                const Ints wrong = (marks ^ hn::Set(ints, stencil.reference)) & hn::Set(ints, stencil.read_mask);
                kept = hn::And(kept, wrong == hn::Zero(ints));
                if (hn::AllFalse(ints, kept)) {
                    continue;
                }
            }

            const Floats x = all(static_cast<float>(column)) + centres;
            const Floats local_x = x - all(gradients.origin.x);
            Colors color = shader.shade<Kind>(gradients.color_at(local_x, local_y), gradients.u.at(local_x, local_y),
                                              gradients.v.at(local_x, local_y));
            if (discard_clear) {
                kept = hn::And(kept, hn::RebindMask(ints, color.a >= all(0.001F)));
            }
            if (stencil.write_mask != 0) {
                const Ints changes = (marks ^ hn::Set(ints, stencil.reference)) & hn::Set(ints, stencil.write_mask);
                hn::StoreU(marks ^ hn::IfThenElseZero(kept, changes), ints,
                           reinterpret_cast<int32_t*>(band.stencil + at));
            }
            if (!write_color) {
                continue;
            }

            color = color * tint;
            if (hue) {
                color = recolored(color, *hue);
            }
            if (soft_clip) {
                color = color * clip_coverage(list, clip, x, all(y));
            }
            auto* target = reinterpret_cast<int32_t*>(band.colors + at);
            const Ints under = hn::LoadU(ints, target);
            if (!hn::AllTrue(floats, color.a == all(1))) {
                if (hn::AllTrue(floats, color.a == all(0))) {
                    continue;
                }
                color = color + unpacked(under) * (all(1) - color.a);
            }
            hn::StoreU(hn::IfThenElse(kept, packed(color), under), ints, target);
        }
    }
}

} // namespace

void paint_vectors(const DrawList& list, const Brush& brush, const Patch& patch, const Band& band) {
    switch (brush.draw->write_color || brush.draw->discard_clear ? brush.element->shape.shading : Shading::Solid) {
    case Shading::Solid:
        return paint_rows<Shading::Solid>(list, brush, patch, band);
    case Shading::Image:
        return paint_rows<Shading::Image>(list, brush, patch, band);
    case Shading::Coverage:
        return paint_rows<Shading::Coverage>(list, brush, patch, band);
    case Shading::Glyph:
        return paint_rows<Shading::Glyph>(list, brush, patch, band);
    case Shading::Box:
        return paint_rows<Shading::Box>(list, brush, patch, band);
    case Shading::Baked:
        return paint_rows<Shading::Baked>(list, brush, patch, band);
    }
}

} // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::raster {

HWY_EXPORT(paint_vectors);

void paint_patch(const DrawList& list, const Brush& brush, const Patch& patch, const Band& band) {
    HWY_DYNAMIC_DISPATCH(paint_vectors)(list, brush, patch, band);
}

} // namespace gesso::raster
#endif
