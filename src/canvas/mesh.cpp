#include "canvas/mesh.hpp"

#include "canvas/math.hpp"

namespace gesso::canvas {

namespace {

/// A stretch along one axis, and the stretch of texture shown on it.
struct Strip {
    float from;
    float to;
    float uv_from;
    float uv_to;

    /// The stretch between two fractions of this one.
    Strip between(float start, float end) const {
        return {from + (to - from) * start, from + (to - from) * end, uv_from + (uv_to - uv_from) * start,
                uv_from + (uv_to - uv_from) * end};
    }
};

/// An image along one axis. It runs rightwards or upwards from the pivot, as in Unity, because which slivers of a
/// squeezed border survive rounding depends on that.
struct Axis {
    Axis(const Image& image, int axis, float node_size, float node_pivot)
        : size(node_size), pivot(node_pivot), start(-node_pivot * node_size), texels(image.sprite.size[axis]) {
        const Sprite& sprite = image.sprite;
        if (axis == 0) {
            border = {sprite.border.left, sprite.border.right};
            trim = {sprite.trim.left, sprite.trim.right};
            outer = {sprite.uv.min.x, sprite.uv.max.x};
        } else {
            border = {sprite.border.bottom, sprite.border.top};
            trim = {sprite.trim.bottom, sprite.trim.top};
            outer = {1 - sprite.uv.max.y, 1 - sprite.uv.min.y};
        }
        const float texel = (outer[1] - outer[0]) / std::max(texels - trim[0] - trim[1], 1e-6F);
        inner = {outer[0] + std::max(border[0] - trim[0], 0.0F) * texel,
                 outer[1] - std::max(border[1] - trim[1], 0.0F) * texel};
    }

    /// The whole sprite over `length` of the rectangle, less its trimmed margins.
    Strip whole(float length) const {
        const float from = start + (size - length) * pivot;
        const float rounded = std::max(std::round(texels), 1.0F);
        return {from + length * (trim[0] / rounded), from + length * ((rounded - trim[1]) / rounded), outer[0],
                outer[1]};
    }

    /// Where the middle starts and ends, from the rectangle's edge. Borders that do not fit shrink in proportion.
    std::array<float, 2> middle(float texels_per_unit) const {
        float before = border[0] / texels_per_unit;
        float after = border[1] / texels_per_unit;
        if (size < before + after) {
            const float squeeze = size / (before + after);
            before *= squeeze;
            after *= squeeze;
        }
        return {before, size - after};
    }

    float size;
    float pivot;
    float start;
    float texels;
    std::array<float, 2> border{};
    std::array<float, 2> trim{};
    std::array<float, 2> outer{};
    std::array<float, 2> inner{};
};

/// The tiles of an image along one axis.
struct Tiles {
    Tiles(const Axis& along, float texels_per_unit) : axis(along), middle(along.middle(texels_per_unit)) {
        size = (axis.texels - axis.border[0] - axis.border[1]) / texels_per_unit;
        if (size <= 0) {
            size = room();
        }
        const float needed = std::ceil(room() / size);
        count = needed > 0 ? static_cast<uint32_t>(std::min(needed, 1e9F)) : 0;
    }

    float room() const { return middle[1] - middle[0]; }

    void enlarge() {
        if (count > 1) {
            count -= (count + 15) / 16;
            size = room() / static_cast<float>(count);
        }
    }

    Strip tile(uint32_t index) const {
        const float from = middle[0] + static_cast<float>(index) * size;
        const float to = middle[0] + static_cast<float>(index + 1) * size;
        Strip strip{axis.start + from, axis.start + std::min(to, middle[1]), axis.inner[0], axis.inner[1]};
        if (to > middle[1]) {
            strip.uv_to = axis.inner[0] + (axis.inner[1] - axis.inner[0]) * (middle[1] - from) / (to - from);
        }
        return strip;
    }

    std::array<Strip, 2> borders() const {
        return {{{axis.start, axis.start + middle[0], axis.outer[0], axis.inner[0]},
                 {axis.start + middle[1], axis.start + axis.size, axis.inner[1], axis.outer[1]}}};
    }

    /// One strip over which the sampler does the repeating.
    Strip repeated() const {
        const float times = room() / size;
        return {axis.start + middle[0], axis.start + middle[1], axis.inner[0] * times, axis.inner[1] * times};
    }

    const Axis& axis;
    std::array<float, 2> middle;
    float size;
    uint32_t count;
};

class ImageMesher {
public:
    ImageMesher(const Image& image, Vec2 size, Vec2 pivot, Mesh& mesh)
        : image_(image), mesh_(mesh), x_(image, 0, size.x, pivot.x), y_(image, 1, size.y, pivot.y) {}

    void build() {
        switch (image_.mode) {
        case ImageMode::Simple:
            return add(whole(image_.preserve_aspect));
        case ImageMode::Sliced:
            return has_border() ? add_slices() : add(whole(false));
        case ImageMode::Tiled:
            return add_tiles();
        case ImageMode::Filled:
            return add_filled();
        }
    }

private:
    /// Less of a fill than this draws nothing.
    static constexpr float least_fill = 0.001F;

    struct Patch {
        Strip x;
        Strip y;
    };

    bool has_border() const { return image_.sprite.border != Edges{}; }

    void add(const Patch& patch) {
        const float top = y_.start + y_.size;
        mesh_.add_quad(Bounds{{patch.x.from - x_.start, top - patch.y.to}, {patch.x.to - x_.start, top - patch.y.from}},
                       Bounds{{patch.x.uv_from, 1 - patch.y.uv_to}, {patch.x.uv_to, 1 - patch.y.uv_from}},
                       image_.color);
    }

    Patch whole(bool preserve_aspect) const {
        Vec2 size{x_.size, y_.size};
        if (preserve_aspect) {
            const float aspect = x_.texels / y_.texels;
            size = aspect > size.x / size.y ? Vec2{size.x, size.x / aspect} : Vec2{size.y * aspect, size.y};
        }
        return {x_.whole(size.x), y_.whole(size.y)};
    }

    std::array<Strip, 3> slices(const Axis& axis) const {
        const auto [low, high] = axis.middle(image_.texels_per_unit);
        const float first = axis.trim[0] / image_.texels_per_unit;
        const float last = axis.size - axis.trim[1] / image_.texels_per_unit;
        return {{{axis.start + first, axis.start + low, axis.outer[0], axis.inner[0]},
                 {axis.start + low, axis.start + high, axis.inner[0], axis.inner[1]},
                 {axis.start + high, axis.start + last, axis.inner[1], axis.outer[1]}}};
    }

    void add_slices() {
        const auto columns = slices(x_);
        const auto rows = slices(y_);
        for (size_t column = 0; column < 3; ++column) {
            for (size_t row = 0; row < 3; ++row) {
                const bool wanted = image_.fill_center || column != 1 || row != 1;
                if (wanted && columns[column].from < columns[column].to && rows[row].from < rows[row].to) {
                    add({columns[column], rows[row]});
                }
            }
        }
    }

    void add_tiles() {
        Tiles across(x_, image_.texels_per_unit);
        Tiles up(y_, image_.texels_per_unit);
        if (image_.sprite.repeats && !has_border()) {
            if (image_.fill_center) {
                add({across.repeated(), up.repeated()});
            }
            return;
        }

        const auto quads = [&] {
            const uint64_t center = image_.fill_center ? uint64_t{across.count} * up.count : 0;
            return center + (has_border() ? 2 * (uint64_t{across.count} + up.count) + 4 : 0);
        };
        while (quads() > max_quads) {
            across.enlarge();
            up.enlarge();
        }

        for (uint32_t row = 0; image_.fill_center && across.count != 0 && row < up.count; ++row) {
            for (uint32_t column = 0; column < across.count; ++column) {
                add({across.tile(column), up.tile(row)});
            }
        }
        if (has_border()) {
            add_tiled_border(across, up);
        }
    }

    void add_tiled_border(const Tiles& across, const Tiles& up) {
        const auto add_sides = [&](const Strip& row) {
            for (const Strip& side : across.borders()) {
                add({side, row});
            }
        };
        for (uint32_t row = 0; row < up.count; ++row) {
            add_sides(up.tile(row));
        }
        for (uint32_t column = 0; column < across.count; ++column) {
            for (const Strip& edge : up.borders()) {
                add({across.tile(column), edge});
            }
        }
        for (const Strip& edge : up.borders()) {
            add_sides(edge);
        }
    }

    void add_filled() {
        const float amount = image_.fill_amount;
        if (!(amount >= least_fill)) {
            return;
        }
        Patch patch = whole(image_.preserve_aspect);
        if (amount >= 1) {
            return add(patch);
        }
        if (image_.fill_method == FillMethod::Horizontal || image_.fill_method == FillMethod::Vertical) {
            Strip& strip = image_.fill_method == FillMethod::Horizontal ? patch.x : patch.y;
            strip = image_.fill_origin == 1 ? strip.between(1 - amount, 1) : strip.between(0, amount);
            return add(patch);
        }

        // A radial fill is one, two or four quarter turns. Each sweeps a piece about one of that piece's corners.
        const uint32_t origin = image_.fill_origin % 4;
        const auto turns_done = [&](uint32_t turns, uint32_t clockwise_place) {
            const uint32_t place = image_.fill_clockwise ? clockwise_place : turns - 1 - clockwise_place;
            return amount * static_cast<float>(turns) - static_cast<float>(place);
        };
        if (image_.fill_method == FillMethod::Radial90) {
            add_sweep(patch, origin, amount);
        } else if (image_.fill_method == FillMethod::Radial180) {
            for (uint32_t half = 0; half < 2; ++half) {
                const uint32_t hub = (origin + half + 3) % 4;
                add_sweep(piece(patch, hub, origin % 2 == 0, origin % 2 == 1), hub, turns_done(2, half));
            }
        } else {
            for (uint32_t quarter = 0; quarter < 4; ++quarter) {
                const uint32_t hub = (quarter + 2) % 4;
                add_sweep(piece(patch, hub, true, true), hub, turns_done(4, (quarter + origin) % 4));
            }
        }
    }

    /// The half or quarter whose corner number `hub` lies on the cuts.
    static Patch piece(const Patch& patch, uint32_t hub, bool cut_x, bool cut_y) {
        const auto half = [](const Strip& strip, bool cut, bool hub_is_high) {
            return !cut ? strip : hub_is_high ? strip.between(0, 0.5F) : strip.between(0.5F, 1);
        };
        return {half(patch.x, cut_x, hub >= 2), half(patch.y, cut_y, hub == 1 || hub == 2)};
    }

    /// Adds what a ray from corner `hub` has swept after `done` of a quarter turn.
    void add_sweep(const Patch& patch, uint32_t hub, float done) {
        if (done < least_fill) {
            return;
        }
        add(patch);
        // Unity counts a sweep that is all but done as done, where it ends on an upright edge.
        const bool ends_upright = image_.fill_clockwise == (hub % 2 == 1);
        if (done >= 1 || (ends_upright && done > 0.999F)) {
            return;
        }
        Vertex* corners = mesh_.vertices.end() - 4;
        const Vertex& first = corners[(hub + (image_.fill_clockwise ? 1 : 3)) % 4];
        Vertex& far = corners[(hub + 2) % 4];
        Vertex& last = corners[(hub + (image_.fill_clockwise ? 3 : 1)) % 4];
        const auto towards_far = [&](const Vertex& from, float share) {
            return Vertex{from.position + (far.position - from.position) * share, from.uv + (far.uv - from.uv) * share,
                          from.color};
        };
        const Vec2 ray = direction(done * 90);
        if (ray.y < ray.x) {
            last = far = towards_far(first, ray.y / ray.x);
        } else {
            last = towards_far(last, ray.x / ray.y);
        }
    }

    const Image& image_;
    Mesh& mesh_;
    Axis x_;
    Axis y_;
};

/// Whether the mesh is a rectangle without holes.
bool fills_its_bounds(const Image& image) {
    switch (image.mode) {
    case ImageMode::Simple:
        return true;
    case ImageMode::Filled:
        return image.fill_amount >= 1 || image.fill_method <= FillMethod::Vertical;
    default:
        return image.fill_center;
    }
}

Color mixed(Color from, Color to, float share) {
    const auto channel = [&](uint8_t a, uint8_t b) {
        return static_cast<uint8_t>(std::clamp(std::round(a + (b - a) * share), 0.0F, 255.0F));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

Color color_of_copy(const Effect& effect, Color original) {
    Color color = effect.color;
    if (effect.use_graphic_alpha) {
        color.a = static_cast<uint8_t>(color.a * original.a / 255);
    }
    return color;
}

} // namespace

Corners fitted_radius(const Box& box, Vec2 size) {
    const float most = std::min(size.x, size.y) / 2;
    const auto fit = [&](float radius) { return radius > 0 ? std::min(radius, most) : 0; };
    return {fit(box.radius.top_left), fit(box.radius.top_right), fit(box.radius.bottom_right),
            fit(box.radius.bottom_left)};
}

void add_box(const Box& box, Vec2 size, const Paint& paint, Mesh& mesh) {
    if (size.x == 0 || size.y == 0) {
        return;
    }
    Mesh::Part& part = mesh.begin_part();
    part.paint = paint;
    part.paint.texture = 0;
    part.opaque_inset = 0;

    const Corners radius = fitted_radius(box, size);
    const float border = box.border > 0 ? std::min(box.border, size.x + size.y) : 0;
    float fringe = 0;
    if (radius != Corners{} || border > 0) {
        fringe = box_fringe;
        part.shape = {.shading = Shading::Box,
                      .edge_color = box.border_color,
                      .edge_width = border,
                      .radius = radius,
                      .half_size = size * 0.5F};
        // A corner's arc comes no further in than 1 - sqrt(1/2) of its radius.
        const float roundest = std::max({radius.top_left, radius.top_right, radius.bottom_right, radius.bottom_left});
        part.opaque_inset = fringe + 0.3F * roundest + (box.border_color.a == 255 ? 0 : border);
    }
    const Extent quad = Extent::of_size(size).grown({fringe, fringe});
    mesh.add_quad(quad, quad.from(size * 0.5F), box.color);
    if (box.bottom_color) {
        Vertex* corners = mesh.vertices.end() - 4;
        const float beyond = fringe / std::max(size.y, 1.0F);
        corners[1].color = corners[2].color = mixed(box.color, *box.bottom_color, -beyond);
        corners[0].color = corners[3].color = mixed(box.color, *box.bottom_color, 1 + beyond);
    }
}

void add_image(const Image& image, Vec2 size, Vec2 pivot, const Paint& paint, Mesh& mesh) {
    const Sprite& sprite = image.sprite;
    Mesh::Part& part = mesh.begin_part();
    part.shape.shading = sprite.texture == 0 ? Shading::Solid : Shading::Image;
    part.paint = paint;
    part.paint.texture = sprite.texture;

    const bool is_trimmed = sprite.trim != Edges{};
    const bool is_plain = sprite.size.x <= 0 || sprite.size.y <= 0 ||
                          (image.mode == ImageMode::Simple && !image.preserve_aspect && !is_trimmed);
    if ((sprite.texture == 0 || sprite.opaque) && (is_plain || (!is_trimmed && fills_its_bounds(image)))) {
        part.opaque_inset = 0;
    }
    if (is_plain) {
        mesh.add_quad(Extent::of_size(size), sprite.uv, image.color);
        return;
    }
    const size_t first = mesh.vertices.size();
    ImageMesher(image, size, pivot, mesh).build();
    const auto is_sound = [](const Vertex& vertex) { return is_finite(vertex.position + vertex.uv); };
    if (!std::all_of(mesh.vertices.data() + first, mesh.vertices.end(), is_sound)) {
        mesh.vertices.resize_for_overwrite(first);
    }
}

void apply_effect(const Effect& effect, bool as_tmp, Mesh& mesh) {
    const Vec2 far = effect.distance;
    if (!is_finite(far)) {
        return;
    }
    const std::array<Vec2, 4> offsets{far, {far.x, -far.y}, {-far.x, far.y}, {-far.x, -far.y}};
    const uint32_t copies = effect.kind == Effect::Kind::Outline ? 4 : 1;

    for (size_t index = 0; index < mesh.parts.size() && (index == 0 || !as_tmp); ++index) {
        const uint32_t quads = mesh.quad_count(index);
        if (quads == 0 || uint64_t{quads} * (copies + 1) > max_quads) {
            continue;
        }
        const size_t count = 4 * size_t{quads};
        const size_t first = 4 * size_t{mesh.parts[index].first_quad};
        const size_t from_here_on = mesh.vertices.size() - first;
        mesh.vertices.extend(count * copies);
        Vertex* copy = mesh.vertices.data() + first;
        Vertex* original = copy + count * copies;
        std::copy_backward(copy, copy + from_here_on, mesh.vertices.end());

        for (const Vec2 offset : std::span(offsets).first(copies)) {
            for (const Vertex& vertex : std::span(original, count)) {
                *copy++ = {vertex.position + offset, vertex.uv, color_of_copy(effect, vertex.color)};
            }
        }
        mesh.parts[index].opaque_inset = -1;
        mesh.parts[index].has_effect = true;
        for (size_t later = index + 1; later < mesh.parts.size(); ++later) {
            mesh.parts[later].first_quad += quads * copies;
        }
        // A border's or an outline's colour belongs to the part, so the copies need a part of their own.
        if (!as_tmp && has_own_colors(mesh.parts[index].shape)) {
            mesh.parts.extend(1);
            std::copy_backward(&mesh.parts[index], mesh.parts.end() - 1, mesh.parts.end());
            Shape& shape = mesh.parts[index].shape;
            shape.edge_color = color_of_copy(effect, shape.edge_color);
            shape.shadow_color = transparent;
            mesh.parts[++index].first_quad += quads * copies;
        }
    }
}

} // namespace gesso::canvas
