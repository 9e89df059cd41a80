#include "unity/text/glyph_pictures.hpp"
#include "unity/text/shaped_block.hpp"

namespace gesso::unity {
namespace {

/// A mesh holds at most 65,535 vertices.
constexpr size_t max_quads_in_mesh = 16'383;
/// A glyph whose pixels are not known is pictured as a faint block.
constexpr int unknown_glyph_fading = 3;

Bounds moved(const Bounds& box, Vec2 by) {
    return {box.min + by, box.max + by};
}

Bounds grown(const Bounds& box, Vec2 by) {
    return {box.min - by, box.max + by};
}

/// The size of a texel of a TextMeshPro atlas.
float texel_of(const Letter& letter) {
    return letter.em * letter.glyph->scale / letter.font->texels_per_em;
}

/// How far the font's weight moves a glyph's edge, as a share of the material's gradient.
float weight_of(const Letter& letter, const TextMaterial& look) {
    return (letter.fakes_bold ? letter.font->bold_weight : letter.font->weight) / 4 * look.scale_ratio;
}

Color multiplied(Color a, Color b) {
    const auto part = [](int x, int y) { return static_cast<uint8_t>((x * y + 127) / 255); };
    return {part(a.r, b.r), part(a.g, b.g), part(a.b, b.b), part(a.a, b.a)};
}

/// A Shape has one band outside the glyph's edge. It serves the outline, else a dilated underlay, else the weight.
void apply_material(const Letter& letter, const TextMaterial& look, Vec2 uv_per_unit, TextQuad& quad, Shape& shape) {
    const float gradient = look.gradient_scale * texel_of(letter);
    const Color fading{.a = quad.color.a};
    quad.color = multiplied(quad.color, look.face_color);
    float band = weight_of(letter, look) + look.dilation;
    if (look.outline_width > 0) {
        band = std::max(band + look.outline_width, 0.0F);
        shape.edge_color = multiplied(look.outline_color, fading);
    } else if (look.underlay_dilation > std::abs(band)) {
        band += look.underlay_dilation;
    } else if (band != 0) {
        shape.edge_color = quad.color;
    }
    shape.edge_width = band * gradient;
    if (look.underlay_color.a != 0) {
        shape.shadow_color = multiplied(look.underlay_color, fading);
        shape.shadow_uv_offset = look.underlay_offset * uv_per_unit * gradient;
        shape.shadow_blur = 2 * look.underlay_softness * gradient;
    }
}

/// A letter with the place of its pen on the baseline.
struct PlacedLetter {
    const Letter* letter = nullptr;
    Vec2 pen;
};

class MeshMaker {
public:
    MeshMaker(const ShapedBlock& block, TextDetail detail)
        : block_(block), component_(block.component), detail_(detail) {}

    std::vector<TextMesh> run(const Rect& area) {
        placed_.reserve(block_.letters.size() + 1);
        for (const SetLine& line : block_.lines) {
            place_line(line);
        }
        const Vec2 origin{area.x, area.y + top_in(area.height)};
        for (const Surface& surface : block_.surfaces) {
            mesh_of_surface_.push_back(meshes_.size());
            meshes_.push_back({surface.material, surface.texture, surface.holds_sprites});
        }
        meshes_[0].quads.reserve(placed_.size());
        for (const PlacedLetter& placed : placed_) {
            if (placed.letter->glyph->ink.has_area() && placed.letter->em > 0) {
                add_glyph(*placed.letter, placed.pen + origin);
            }
            add_decorations(*placed.letter, placed.pen + origin);
        }
        // Each sub-mesh is put in front of its siblings as it is made.
        meshes_.erase(
            std::remove_if(meshes_.begin() + 1, meshes_.end(), [](const TextMesh& mesh) { return mesh.quads.empty(); }),
            meshes_.end());
        std::reverse(meshes_.begin() + 1, meshes_.end());
        return std::move(meshes_);
    }

private:
    const LetterStyle& style_of(const Letter& letter) const { return block_.rich.styles[letter.style]; }

    Bounds ink_of(const Letter& letter, Vec2 pen) const {
        const Vec2 scale{letter.em * style_of(letter).stretch, letter.em};
        return moved({letter.glyph->ink.min * scale, letter.glyph->ink.max * scale}, pen + letter.shift);
    }

    Bounds ink_of(std::span<const PlacedLetter> letters) const {
        Bounds ink;
        for (const PlacedLetter& placed : letters) {
            if (placed.letter->glyph->ink.has_area()) {
                ink = ink.united(ink_of(*placed.letter, placed.pen));
            }
        }
        return ink.has_area() ? ink : Bounds{{}, {}};
    }

    void place_line(const SetLine& line) {
        uint32_t end = line.end;
        while (end > line.begin && (block_.letters[end - 1].flags & (text::Hangs | text::EndsLine)) != 0) {
            --end;
        }
        if (end == line.begin) {
            return;
        }
        const size_t first = placed_.size();
        float pen = line.start;
        const auto place = [&](const Letter& letter) {
            placed_.push_back(
                {&letter, {component_.right_to_left ? line.width - pen - letter.extent : pen, line.baseline}});
            pen = letter.pen_after(pen);
        };
        std::for_each(block_.letters.begin() + line.begin, block_.letters.begin() + end, place);
        if (line.has_ellipsis) {
            place(block_.ellipsis[0]);
        }
        align(line, std::span(placed_).subspan(first));
    }

    void align(const SetLine& line, std::span<PlacedLetter> letters) const {
        const LineAlign align = style_of(*letters.back().letter).align;
        const float share = align == LineAlign::Center ? 0.5F : align == LineAlign::Right ? 1 : 0;
        const Bounds used = component_.aligns_ink_sideways ? ink_of(letters) : Bounds{{0, 0}, {line.width, 0}};
        const float spare = line.room - used.size().x;
        float shift = line.left_margin + spare * share - used.min.x;

        float after_letter = 0;
        float after_space = 0;
        const bool is_wrapped = line.ending > text::LineEnd::Forced;
        if (!component_.right_to_left && (align == LineAlign::Flush || (align == LineAlign::Justified && is_wrapped))) {
            const auto spaces = static_cast<float>(
                std::ranges::count_if(letters, [](const auto& placed) { return placed.letter->is_space; }));
            const float to_letters = spaces > 0 ? spare * component_.letters_share_of_justifying : spare;
            after_letter = to_letters / std::max(static_cast<float>(letters.size()) - spaces - 1, 1.0F);
            after_space = (spare - to_letters) / std::max(spaces, 1.0F);
        }
        for (PlacedLetter& placed : letters) {
            placed.pen.x += shift;
            shift += placed.letter->is_space ? after_space : after_letter;
        }
    }

    /// Where the top of the first line goes.
    float top_in(float height) const {
        if (block_.lines.empty()) {
            return 0;
        }
        const Bounds used =
            component_.aligns_ink_upright ? ink_of(placed_) : Bounds{{0, 0}, {0, block_.lines.back().bottom}};
        const float first_baseline = block_.lines[0].baseline;
        switch (component_.block_align) {
        case BlockAlign::Top:
            return -used.min.y;
        case BlockAlign::Bottom:
            return height - used.max.y;
        case BlockAlign::Baseline:
            return (height - component_.margin.top + component_.margin.bottom) / 2 - first_baseline;
        case BlockAlign::Capline:
            return (height + block_.font->lines.cap_height * block_.sized_for) / 2 - first_baseline;
        default:
            return (height - used.min.y - used.max.y) / 2;
        }
    }

    Color color_of(const Letter& letter) const {
        Color color = component_.ignores_color_tags ? component_.style.color : style_of(letter).color;
        if (!component_.is_legacy) {
            color.a = std::min(color.a, component_.style.color.a);
            const Inset* inset = block_.inset_of(letter);
            if (letter.font->pages_are_images && !component_.tints_sprites && (inset == nullptr || !inset->tinted)) {
                return {.a = color.a};
            }
        }
        return color;
    }

    void add_glyph(const Letter& letter, Vec2 pen) {
        const Bounds ink = ink_of(letter, pen);
        const TextMaterial* look = block_.surfaces[letter.surface].look;
        TextQuad quad{.box = ink, .color = color_of(letter)};
        if (component_.is_legacy) {
            // The glyph's bitmap is whole pixels, counted from its pen.
            const float pixel = block_.pixel_at(letter.size);
            const float padding = block_.font->padding_pixels;
            for (const int axis : {0, 1}) {
                quad.box.min[axis] =
                    pen[axis] + (std::floor((ink.min[axis] - pen[axis]) / pixel + 0.01F) - padding) * pixel;
                quad.box.max[axis] =
                    pen[axis] + (std::ceil((ink.max[axis] - pen[axis]) / pixel - 0.01F) + padding) * pixel;
            }
        } else if (look != nullptr) {
            const float reach = (component_.has_extra_padding ? 1 : look->reach) + weight_of(letter, *look);
            const float padding = look->gradient_scale > 0
                                      ? std::min(reach * look->gradient_scale + 1.25F, look->gradient_scale)
                                      : (component_.has_extra_padding ? 5.0F : 1.0F);
            quad.box = grown(ink, Vec2{padding, padding} * texel_of(letter));
        }
        TextLook pictured;
        if (letter.font->pages_are_images) {
            pictured.shape.shading = Shading::Image;
            quad.uv = letter.glyph->uv;
        } else if (detail_ == TextDetail::Pictures) {
            pictured = add_picture(letter, ink, look, quad);
        }
        if (letter.fakes_italic) {
            const float upright_y = pen.y - (component_.is_legacy ? 0 : letter.lines->cap_height * letter.em / 2);
            quad.slant = letter.font->slant * quad.box.size().y / 2;
            quad.box = moved(quad.box, {letter.font->slant * (upright_y - (quad.box.min.y + quad.box.max.y) / 2), 0});
        }
        add_quad(letter.surface, quad, pictured);
    }

    TextLook add_picture(const Letter& letter, const Bounds& ink, const TextMaterial* look, TextQuad& quad) const {
        const GlyphPicture picture =
            find_glyph_picture(*block_.project, *letter.font, *letter.glyph, style_of(letter).bold,
                               look != nullptr ? look->gradient_scale : 0);
        if (picture.texture == nullptr || !ink.has_area()) {
            quad.color.a /= unknown_glyph_fading;
            return {};
        }
        quad.box = quad.box.intersected(grown(ink, Vec2{letter.em, letter.em} * picture.clear_ems));
        const Vec2 uv_per_unit{picture.uv.size().x / ink.size().x, picture.uv.size().y / ink.size().y};
        quad.uv = {picture.uv.min + (quad.box.min - ink.min) * uv_per_unit,
                   picture.uv.max + (quad.box.max - ink.max) * uv_per_unit};
        Shape shape;
        shape.distance_range = 2 * picture.spread_ems * letter.em;
        shape.shading = picture.spread_ems > 0 ? Shading::Glyph : Shading::Coverage;
        if (look != nullptr) {
            apply_material(letter, *look, picture.uv_per_em * (1 / letter.em), quad, shape);
        } else if (letter.fakes_bold) {
            shape.edge_width = letter.em * quirk_legacy_bold_widening_ems / 2;
            shape.edge_color = quad.color;
        }
        return {picture.texture, shape};
    }

    void add_decorations(const Letter& letter, Vec2 pen) {
        const LetterStyle& style = style_of(letter);
        const FontLines& lines = block_.font->lines;
        const auto add_band = [&](float top, float height, Color color) {
            add_quad(0, {.box = Bounds::of({pen.x, top, letter.pen_after(pen.x) - pen.x, height}), .color = color});
        };
        const float thickness = lines.underline_thickness * letter.size;
        if (style.underline) {
            add_band(pen.y - lines.underline_offset * letter.size, thickness, color_of(letter));
        }
        if (style.strikethrough) {
            add_band(pen.y - lines.strikethrough_offset * letter.size - thickness, thickness, color_of(letter));
        }
        if (style.highlight.a != 0) {
            add_band(pen.y - letter.ascent, letter.ascent + letter.descent, style.highlight);
        }
    }

    void add_quad(uint32_t surface, const TextQuad& quad, const TextLook& look = {}) {
        if (!quad.box.has_area()) {
            return;
        }
        size_t& index = mesh_of_surface_[surface];
        if (meshes_[index].quads.size() == max_quads_in_mesh && !component_.is_legacy) {
            meshes_.push_back({meshes_[index].material, meshes_[index].texture, meshes_[index].holds_sprites});
            index = meshes_.size() - 1;
        }
        TextMesh& mesh = meshes_[index];
        mesh.quads.push_back(quad);
        if (detail_ == TextDetail::Pictures) {
            if (mesh.looks.empty() || mesh.looks.back() != look) {
                mesh.looks.push_back(look);
            }
            mesh.quads.back().look = static_cast<uint32_t>(mesh.looks.size() - 1);
        }
        mesh.bounds = mesh.bounds.united(grown(quad.box, {std::abs(quad.slant), 0}));
    }

    const ShapedBlock& block_;
    const TextComponent& component_;
    TextDetail detail_;
    std::vector<PlacedLetter> placed_;
    std::vector<TextMesh> meshes_;
    std::vector<size_t> mesh_of_surface_;
};

} // namespace

std::vector<TextMesh> make_meshes(const ShapedBlock& block, const Rect& area, TextDetail detail) {
    return MeshMaker(block, detail).run(area);
}

} // namespace gesso::unity
