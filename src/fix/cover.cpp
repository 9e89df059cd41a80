#include "fix/cover.hpp"

#include "unity/import/fields.hpp"
#include "unity/import/textures.hpp"

#include <cmath>

namespace gesso::fix {
namespace {

using Kind = unity::ScreenTexture::Kind;
using unity::Script;

/// Built-in sprites are not among these, for Gesso has only likenesses of them.
bool has_known_texels(const unity::ScreenTexture& texture) {
    return texture.kind == Kind::File && texture.file->pixels == unity::TextureFile::Pixels::Readable &&
           texture.file->import_scale() == 1;
}

/// Whether every texel that sampling within `uv` can touch passes the test.
template <class Test>
bool all_texels(const unity::Project& project, const unity::ScreenTexture& texture, const Bounds& uv,
                const Test& test) {
    const unity::TexturePixels pixels = unity::pixels_of(project, texture);
    const Vec2 size{static_cast<float>(pixels.width), static_cast<float>(pixels.height)};
    if (size != texture.file->size) {
        return false;
    }
    const auto texel = [&](float at, int axis) { return static_cast<size_t>(std::clamp(at, 0.0F, size[axis] - 1)); };
    const size_t left = texel(uv.min.x * size.x - 0.5F, 0);
    const size_t count = texel(uv.max.x * size.x + 0.5F, 0) + 1 - left;
    for (size_t y = texel(uv.min.y * size.y - 0.5F, 1); y <= texel(uv.max.y * size.y + 0.5F, 1); ++y) {
        if (!std::ranges::all_of(
                std::span(reinterpret_cast<const Color*>(pixels.texels) + y * pixels.width + left, count), test)) {
            return false;
        }
    }
    return true;
}

struct Quad {
    Bounds box;
    Bounds uv;
};

/// In pixels, for an upright Simple or Sliced Image.
std::vector<Quad> quads_of(const Look& look, const Part& part) {
    canvas::Mesh mesh(std::pmr::new_delete_resource());
    canvas::add_image(look.image, part.size, look.pivot, {}, mesh);
    std::vector<Quad> quads;
    for (size_t corner = 0; corner < mesh.vertices.size(); corner += 4) {
        const Vertex& first = mesh.vertices[corner + 1];
        const Vertex& last = mesh.vertices[corner + 3];
        quads.push_back({part.world.apply(Bounds{first.position, last.position}), {first.uv, last.uv}});
    }
    return quads;
}

Bounds uv_within(const Quad& quad, const Bounds& box) {
    const Vec2 size = quad.box.size();
    const Vec2 rate = quad.uv.size() * Vec2{1 / size.x, 1 / size.y};
    return Affine{{rate.x, 0}, {0, rate.y}, quad.uv.min - quad.box.min * rate}.apply(box);
}

bool is_maskable(const Traits& traits) {
    return traits.graphic->fields["m_Maskable"].to_bool(true);
}

bool meet(const Bounds& a, const Bounds& b) {
    return a.has_area() && b.has_area() && a.overlaps(b);
}

} // namespace

bool contains(const Bounds& outer, const Bounds& inner) {
    return !inner.has_area() || outer.united(inner) == outer;
}

bool is_flat(const Subject& subject, uint32_t object) {
    constexpr float longest_side = 16;
    const std::optional<Look>& look = subject.looks[object];
    if (!look || !subject.traits[object].is_plain_image || look->texture.kind == Kind::White) {
        return look && subject.traits[object].is_plain_image;
    }
    const Image& image = look->image;
    const bool is_one_quad = image.mode == ImageMode::Simple
                                 ? !image.preserve_aspect
                                 : image.mode == ImageMode::Sliced && image.sprite.border == Edges();
    return is_one_quad && has_known_texels(look->texture) && image.sprite.trim == Edges() &&
           std::max(look->texture.file->size.x, look->texture.file->size.y) <= longest_side &&
           all_texels(subject.project(), look->texture, {{0, 0}, {1, 1}}, [](Color texel) { return texel == Color(); });
}

bool is_invisible(const Subject& subject, uint32_t object) {
    const std::optional<Look>& look = subject.looks[object];
    return look && look->image.color.a == 0 && !look->has_effects && !subject.traits[object].has_own_shading;
}

bool is_hidden_mask(const Subject& subject, uint32_t object) {
    const unity::Component* mask = subject.roles().find(object, Script::Mask);
    return mask != nullptr && !mask->fields["m_ShowMaskGraphic"].to_bool(true);
}

bool Cover::moves_apart(uint32_t object, uint32_t from) const {
    const uint32_t mover = subject_.traits[object].mover;
    return mover != no_object && !lies_in(subject_.hierarchy(), mover, from);
}

Bounds Cover::reach(uint32_t object, Bounds at_rest, uint32_t from) const {
    const unity::Hierarchy& hierarchy = subject_.hierarchy();
    const bool is_cut = is_maskable(subject_.traits[object]) && !subject_.traits[object].has_own_shading;
    const uint32_t sorter = subject_.traits[object].sorter;
    Bounds reach = at_rest;
    for (uint32_t at = object; at != no_object && moves_apart(at, from); at = hierarchy.objects[at].parent) {
        at = subject_.traits[at].mover;
        const Part& mover = *view_.part_of(at);
        if (subject_.traits[at].motion == Traits::Motion::InTrack && mover.is_upright) {
            // A handle or a fill goes no further than the length of its parent, either way along its axis.
            const auto track = std::ranges::lower_bound(view_.rects, hierarchy.objects[at].parent, {},
                                                        &std::pair<uint32_t, Rect>::first);
            const Vec2 scale{mover.world.x_axis.x, mover.world.y_axis.y};
            const Vec2 length = Vec2{std::abs(track->second.width), std::abs(track->second.height)} * scale;
            reach = {reach.min - length, reach.max + length};
        } else {
            reach = canvas::everywhere;
        }
        if (is_cut && subject_.traits[at].sorter == sorter) {
            reach = reach.intersected(mover.window);
        }
    }
    return reach;
}

Bounds Cover::paint_reach(uint32_t object, uint32_t from) const {
    // The whole rectangle counts, since another text, sprite or fill may use it.
    const Part& part = *view_.part_of(object);
    Bounds mesh = part.mesh;
    if (subject_.traits[object].is_text && mesh.has_area()) {
        // Glyphs have soft edges beyond their boxes, and those boxes are partly estimates.
        const float fringe = 2 + 0.1F * std::min(mesh.size().x, mesh.size().y);
        mesh = {mesh.min - Vec2{fringe, fringe}, mesh.max + Vec2{fringe, fringe}};
    }
    return reach(object, part.box.united(mesh), from);
}

Bounds Cover::hit_reach(uint32_t object, uint32_t from) const {
    const Part& part = *view_.part_of(object);
    // A disabled Graphic may come to be enabled.
    const unity::Component& graphic = *subject_.traits[object].graphic;
    const bool may_be_hit = part.hit != Part::Hit::None || graphic.fields["m_RaycastTarget"].to_bool(true);
    return may_be_hit ? reach(object, part.hit != Part::Hit::None ? part.hit_box : part.box, from) : Bounds();
}

bool Cover::is_all(Alpha alpha, uint32_t object, const Bounds& box) const {
    const Traits& traits = subject_.traits[object];
    const std::optional<Look>& look = subject_.looks[object];
    const Part& part = *view_.part_of(object);
    if (!look || !traits.is_plain_image || traits.swaps_sprite || traits.may_be_animated || look->has_effects ||
        !part.is_upright || (alpha != Alpha::Clear && !contains(part.mesh, box))) {
        return false;
    }
    if (is_flat(subject_, object)) {
        return alpha != Alpha::Clear;
    }
    const Image& image = look->image;
    if (!has_known_texels(look->texture) || image.mode == ImageMode::Tiled || image.mode == ImageMode::Filled ||
        image.sprite.repeats || (alpha != Alpha::Clear && !image.fill_center)) {
        return false;
    }
    const auto fits = [&](Color texel) {
        return alpha == Alpha::Clear ? texel.a == 0 : texel.a >= (alpha == Alpha::Opaque ? 255 : 128);
    };
    return std::ranges::all_of(quads_of(*look, part), [&](const Quad& quad) {
        const Bounds shared = quad.box.intersected(box);
        return !shared.has_area() || all_texels(subject_.project(), look->texture, uv_within(quad, shared), fits);
    });
}

std::vector<uint32_t> Cover::graphics_in(uint32_t top) const {
    std::vector<uint32_t> found;
    for (uint32_t object = top; object < subject_.hierarchy().objects[top].subtree_end; ++object) {
        if (subject_.traits[object].graphic != nullptr && view_.part_of(object) != nullptr) {
            found.push_back(object);
        }
    }
    return found;
}

Cover::Swap Cover::swap(uint32_t first, uint32_t second) const {
    const std::vector<Traits>& traits = subject_.traits;
    if (traits[first].holds_missing || traits[second].holds_missing) {
        return {false, false};
    }
    struct Reach {
        uint32_t object;
        Bounds paint;
        Bounds hit;
    };
    const auto reaches_in = [&](uint32_t top, uint32_t from, Bounds& around) {
        std::vector<Reach> reaches;
        for (const uint32_t object : graphics_in(top)) {
            reaches.push_back({object, paint_reach(object, from), hit_reach(object, from)});
            around = around.united(reaches.back().paint).united(reaches.back().hit);
        }
        return reaches;
    };
    const auto is_clear_over = [&](const Reach& a, const Reach& b) {
        return !traits[a.object].is_scripted && traits[a.object].mover == traits[b.object].mover &&
               is_all(Alpha::Clear, a.object, b.paint);
    };
    Bounds around[2];
    const std::vector<Reach> firsts = reaches_in(first, second, around[0]);
    const std::vector<Reach> seconds = reaches_in(second, first, around[1]);
    Swap swap;
    for (const Reach& a : meet(around[0], around[1]) ? std::span(firsts) : std::span<const Reach>()) {
        for (const Reach& b : seconds) {
            if (meet(a.paint, b.paint) && !is_clear_over(a, b) && !is_clear_over(b, a)) {
                return {.keeps_pixels = false};
            }
            if (traits[a.object].handler != traits[b.object].handler && meet(a.hit, b.hit)) {
                swap.keeps_clicks = false;
            }
        }
    }
    return swap;
}

bool Cover::cuts_nothing(uint32_t object) const {
    const std::vector<Traits>& traits = subject_.traits;
    const Part& cutter = *view_.part_of(object);
    const unity::Value fields = traits[object].cutter->fields;
    const bool is_mask = subject_.roles().of(*traits[object].cutter) == Script::Mask;
    if (!cutter.is_upright || traits[object].holds_missing || traits[object].may_be_animated ||
        unity::pair(fields["m_Softness"]) != Vec2()) {
        return false;
    }
    for (uint32_t below = object + 1; below < subject_.hierarchy().objects[object].subtree_end; ++below) {
        const Traits& own = traits[below];
        if (own.motion != Traits::Motion::Still || own.may_grow || own.may_be_animated || own.has_own_shading) {
            return false;
        }
        if (own.graphic == nullptr || view_.part_of(below) == nullptr) {
            continue;
        }
        const Bounds paint = paint_reach(below, object);
        if (!contains(cutter.cut, paint) || !contains(cutter.cut, hit_reach(below, object)) ||
            (is_mask && paint.has_area() && !is_all(Alpha::Visible, object, paint))) {
            return false;
        }
    }
    return !is_mask || (subject_.looks[object] && subject_.looks[object]->image.color.a >= 2);
}

bool Cover::masks_as_rectangle(uint32_t object) const {
    const unity::Hierarchy& hierarchy = subject_.hierarchy();
    const std::vector<Traits>& traits = subject_.traits;
    const Part& part = *view_.part_of(object);
    if (!is_all(Alpha::Visible, object, part.box) || subject_.looks[object]->image.color.a < 2 ||
        traits[object].holds_missing || traits[object].may_turn || traits[object].sorter == object) {
        return false;
    }
    // Only the nearest RectMask2D's softness counts, so a new one would take away that of one above.
    for (uint32_t above = object; above != no_object; above = hierarchy.objects[above].parent) {
        const unity::Component* clip = subject_.roles().find(above, Script::RectMask2D);
        if (clip != nullptr && (above == object || unity::pair(clip->fields["m_Softness"]) != Vec2())) {
            return false;
        }
    }
    // A shader need not clip to a rectangle, and a soft RectMask2D below would fade at this one's edges too.
    for (uint32_t below = object + 1; below < hierarchy.objects[object].subtree_end; ++below) {
        const unity::Component* cutter = traits[below].cutter;
        if (traits[below].has_own_shading ||
            (cutter != nullptr && unity::pair(cutter->fields["m_Softness"]) != Vec2())) {
            return false;
        }
    }
    return true;
}

bool Cover::hides_centre(uint32_t object) const {
    const std::vector<Traits>& traits = subject_.traits;
    const Part& part = *view_.part_of(object);
    if (!part.mesh.has_area()) {
        return true;
    }
    if (!part.is_upright || traits[object].swaps_sprite || traits[object].cutter != nullptr ||
        subject_.looks[object]->has_effects) {
        return false;
    }
    Look hollow = *subject_.looks[object];
    hollow.image.fill_center = false;
    const std::vector<Quad> frame = quads_of(hollow, part);
    Bounds centre;
    for (const Quad& quad : quads_of(*subject_.looks[object], part)) {
        centre = std::ranges::count(frame, quad.box, &Quad::box) == 0 ? quad.box : centre;
    }
    const auto covers = [&](uint32_t child) {
        const Traits& own = traits[child];
        const std::optional<Look>& look = subject_.looks[child];
        return subject_.hierarchy().objects[child].active && view_.part_of(child) != nullptr && look && !own.may_fade &&
               look->image.color.a == 255 && look->tint.a == 255 && !own.is_scripted && own.mover != child &&
               own.canvas != child && !is_hidden_mask(subject_, child) && is_all(Alpha::Opaque, child, centre);
    };
    return !centre.has_area() || is_all(Alpha::Clear, object, centre) ||
           (std::ranges::any_of(children_of(subject_.hierarchy(), object), covers) &&
            part.window == canvas::everywhere);
}

bool Cover::is_backed(uint32_t object, const std::function<bool(uint32_t)>& stays) const {
    const unity::Hierarchy& hierarchy = subject_.hierarchy();
    const std::vector<Traits>& traits = subject_.traits;
    const Traits& own = traits[object];
    const auto is_target = [&](uint32_t other) {
        return view_.part_of(other) != nullptr && view_.part_of(other)->hit != Part::Hit::None && stays(other);
    };
    for (uint32_t above = hierarchy.objects[object].parent;
         above != no_object && traits[above].handler == own.handler && traits[above].filter == own.filter;
         above = hierarchy.objects[above].parent) {
        const Part* back = view_.part_of(above);
        const Bounds area = hit_reach(object, above);
        if (!is_target(above) || back->hit != Part::Hit::Sure || !back->is_upright || traits[above].may_be_animated ||
            traits[above].has_own_shading || !is_maskable(own) || !contains(back->hit_box, area)) {
            continue;
        }
        // What is painted between the two would get the hits first.
        for (uint32_t between = above + 1; between < object; ++between) {
            const bool is_beside = !lies_in(hierarchy, between, object);
            if ((is_beside && traits[between].holds_missing) ||
                (traits[between].handler != own.handler && is_target(between) &&
                 meet(hit_reach(between, object), hit_reach(object, between)))) {
                return false;
            }
        }
        return true;
    }
    return false;
}

} // namespace gesso::fix
