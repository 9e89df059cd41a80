#include "gesso/fonts.hpp"

#include "core/simd.hpp"
#include "text/glyph_atlas.hpp"
#include "text/lines.hpp"
#include "text/shaper.hpp"

namespace gesso {
namespace {

using text::GlyphAtlas;
using text::Line;
using text::LineEnd;
using text::ShapedGlyph;
using text::ShapedText;

constexpr float max_length = 1e6F;
constexpr float best_fit_step = 0.25F;
/// Lets text fit the box that it was measured for, in spite of rounding on the way.
constexpr float fit_slack = 1.0001F;

/// NaN and negative lengths become 0.
float usable(float length, float limit = max_length) {
    return length > 0 ? std::min(length, limit) : 0;
}

/// A style at one size, with what follows from its font.
struct Setting {
    float size = 0;
    float line_height = 0;
    float baseline = 0; ///< From the top of a line.

    Setting(const assets::FaceMetrics& face, const TextStyle& style, float em_size)
        : size(em_size), line_height(face.line_height * usable(style.line_spacing) * em_size),
          baseline((line_height + (face.ascent - face.descent) * em_size) / 2) {}

    float ems(float length) const { return size > 0 ? length * fit_slack / size : unbounded; }
};

/// The share of a line's spare room that goes to its left.
float share_before(TextAlign align, bool is_rtl) {
    switch (align) {
    case TextAlign::Start:
        return is_rtl ? 1 : 0;
    case TextAlign::End:
        return is_rtl ? 0 : 1;
    case TextAlign::Center:
        return 0.5F;
    case TextAlign::Right:
        return 1;
    default:
        return 0;
    }
}

/// Rule L2 of Unicode's bidirectional algorithm.
void put_in_visual_order(std::span<ShapedGlyph> line) {
    uint32_t highest = 0;
    for (const ShapedGlyph& glyph : line) {
        highest = std::max<uint32_t>(highest, glyph.level);
    }
    for (uint32_t level = highest; level > 0; --level) {
        const auto is_within = [&](const ShapedGlyph& glyph) { return glyph.level >= level; };
        for (auto to = line.begin(); to != line.end();) {
            const auto from = std::find_if(to, line.end(), is_within);
            to = std::find_if_not(from, line.end(), is_within);
            std::reverse(from, to);
        }
    }
}

} // namespace

struct Fonts::State {
    text::Shaper shaper;
    GlyphAtlas atlas;
    float pixel; ///< In layout units.

    static constexpr uint32_t not_drawn = 0;
    static constexpr uint32_t blank = 1;
    Array<uint32_t> drawing_of_glyph; ///< An index into `drawings`, or one of the two above.
    Array<GlyphQuad> drawings;

    // Of the text in hand.
    Array<Line> lines;
    Array<ShapedGlyph> visual;
    Array<GlyphQuad> quads;

    /// What turns a drawing into a quad.
    struct Brush {
        float size = 0;
        Float4 box_margin{};
        Float4 uv_margin{};
        Float4 lowest = splat(unbounded); ///< Of each lane of the boxes so far.
        Float4 highest = splat(-unbounded);
    };

    explicit State(const FontsDef& def)
        : shaper(def.memory, def.cache_bytes), atlas(def.memory, def.first_texture, def.page_size),
          pixel(1 / std::max(usable(def.pixels_per_unit), 1 / max_length)), drawing_of_glyph(def.memory),
          drawings(def.memory), lines(def.memory), visual(def.memory), quads(def.memory) {
        drawings.resize(blank + 1);
    }

    float nearest_pixel(float length) const { return std::floor(length / pixel + 0.5F) * pixel; }
    float whole_pixels(float length) const { return std::ceil(length / (pixel * fit_slack_within)) * pixel; }
    /// A length this little over a whole pixel still fits it.
    static constexpr float fit_slack_within = 1.00001F;

    /// Fills `lines` and returns the widest. Lengths are in ems.
    float break_lines(std::string_view characters, ShapedText& shaped, float limit) {
        lines.clear();
        if (shaped.is_simple && shaped.width <= limit) {
            return lines.push_back({0, shaped.count, shaped.width}).width;
        }
        if (limit < unbounded) {
            shaper.find_breaks(characters, shaped);
        }
        float widest = 0;
        for (uint32_t begin = 0; lines.empty() || lines.back().ending != LineEnd::EndOfText; begin = lines.back().end) {
            widest =
                std::max(widest, lines.push_back(text::fill_line<ShapedGlyph>(shaped.glyphs(), begin, limit)).width);
        }
        return widest;
    }

    float best_fit(std::string_view characters, ShapedText& shaped, const assets::FaceMetrics& face,
                   const TextStyle& style, Vec2 box) {
        return text::largest_fitting_size(style.min_size, usable(style.size), best_fit_step, [&](float size) {
            const Setting setting(face, style, size);
            const float limit = setting.ems(box.x);
            return break_lines(characters, shaped, style.wrap ? limit : unbounded) <= limit &&
                   static_cast<float>(lines.size()) * setting.line_height <= box.y * fit_slack &&
                   std::none_of(lines.begin(), lines.end(),
                                [](const Line& line) { return line.ending == LineEnd::InsideWord; });
        });
    }

    /// Shares the reach of the field among the edge's smoothing, the outline, the shadow's offset and its blur.
    GlyphShading prepare(const TextStyle& style, Brush& brush) const {
        const float reach = GlyphAtlas::spread_ems * brush.size;
        const float uv_per_unit = atlas.uv_per_em() / brush.size;
        GlyphShading shading{.distance_range = 2 * reach};
        float room = reach - std::min(pixel / 2, reach);
        shading.outline_width = usable(style.outline_width, room);
        room -= shading.outline_width;

        Vec2 offset;
        if (style.shadow_color.a != 0) {
            offset = {usable(style.shadow_offset.x, room) - usable(-style.shadow_offset.x, room),
                      usable(style.shadow_offset.y, room) - usable(-style.shadow_offset.y, room)};
            shading.shadow_blur = usable(style.shadow_blur, room - std::max(std::abs(offset.x), std::abs(offset.y)));
            shading.shadow_uv_offset = offset * uv_per_unit;
        }
        const float around = std::min(pixel / 2, reach) + shading.outline_width + shading.shadow_blur;
        brush.box_margin = Float4{std::min(offset.x, 0.0F) - around, std::min(offset.y, 0.0F) - around,
                                  std::max(offset.x, 0.0F) + around, std::max(offset.y, 0.0F) + around};
        brush.uv_margin = brush.box_margin * splat(uv_per_unit);
        return shading;
    }

    uint32_t draw(uint32_t glyph) {
        const text::ShapingFont& font = shaper.font_of_glyph(glyph);
        const GlyphQuad drawing = atlas.add(font.face(), glyph - font.first_glyph());
        if (!drawing.box.has_area()) {
            return drawing_of_glyph[glyph] = blank;
        }
        drawings.push_back(drawing);
        return drawing_of_glyph[glyph] = static_cast<uint32_t>(drawings.size() - 1);
    }

    /// `glyphs` run from left to right, starting at `origin` on the baseline.
    void append_quads(std::span<const ShapedGlyph> glyphs, Vec2 origin, Brush& shared_brush) {
        Brush brush = shared_brush; // A copy can stay in registers.
        const Float4 start = Float4{origin.x, origin.y, origin.x, origin.y} + brush.box_margin;
        GlyphQuad* out = quads.extend(glyphs.size());
        float pen = 0;
        for (const ShapedGlyph& glyph : glyphs) {
            Float4 place{pen, 0, pen, 0};
            pen += glyph.advance;
            if ((glyph.flags & (text::Hangs | text::EndsLine)) != 0) {
                continue;
            }
            uint32_t index = drawing_of_glyph[glyph.glyph];
            if (index <= blank) [[unlikely]] {
                index = index == blank ? blank : draw(glyph.glyph);
                if (index == blank) {
                    continue;
                }
            }
            if ((glyph.offset_x | glyph.offset_y) != 0) [[unlikely]] {
                const Vec2 offset{glyph.offset_x / ShapedGlyph::offsets_per_em,
                                  glyph.offset_y / ShapedGlyph::offsets_per_em};
                place = place + Float4{offset.x, offset.y, offset.x, offset.y};
            }
            const GlyphQuad& drawing = drawings[index];
            const Float4 box = (load4(&drawing.box) + place) * splat(brush.size) + start;
            store4(&out->box, box);
            store4(&out->uv, load4(&drawing.uv) + brush.uv_margin);
            out->texture = drawing.texture;
            ++out;
            brush.lowest = min(brush.lowest, box);
            brush.highest = max(brush.highest, box);
        }
        quads.resize_for_overwrite(static_cast<size_t>(out - quads.data()));
        shared_brush = brush;
    }

    /// The line's glyphs from left to right, with `ellipsis` at the end from which its paragraph is read last.
    std::span<const ShapedGlyph> arrange(std::span<const ShapedGlyph> glyphs, const ShapedGlyph* ellipsis,
                                         bool is_rtl) {
        while (!glyphs.empty() && (glyphs.back().flags & (text::Hangs | text::EndsLine)) != 0) {
            glyphs = glyphs.first(glyphs.size() - 1);
        }
        visual.clear();
        std::copy(glyphs.begin(), glyphs.end(), visual.extend(glyphs.size()));
        if (ellipsis != nullptr) {
            visual.push_back(*ellipsis).level = is_rtl ? 1 : 0;
        }
        put_in_visual_order(visual);
        return visual;
    }
};

Fonts::Fonts(const FontsDef& def) : state_(std::make_unique<State>(def)) {
    [[maybe_unused]] const Result<FontId> built_in = add(assets::stand_in_font());
    assert(built_in);
}

Fonts::~Fonts() = default;

Result<FontId> Fonts::add(std::string_view bytes, int index) {
    Result<FontId> font = state_->shaper.add_font(bytes, index);
    state_->drawing_of_glyph.resize(state_->shaper.glyph_count(), State::not_drawn);
    return font;
}

bool Fonts::add_fallback(FontId font, FontId fallback) {
    return state_->shaper.add_fallback(font, fallback);
}

TextMetrics Fonts::measure(std::string_view text, const TextStyle& style, float max_width) {
    State& state = *state_;
    text = text.substr(0, max_text_bytes);
    max_width = usable(max_width, unbounded);
    const FontId font = state.shaper.known(style.font);
    const Setting setting(state.shaper.font(font).face().metrics(), style, usable(style.size));
    ShapedText& shaped = state.shaper.shape(text, font, style.direction);

    const float width = state.break_lines(text, shaped, style.wrap ? setting.ems(max_width) : unbounded) * setting.size;
    const bool is_confined = style.ellipsis || (style.wrap && width <= max_width * fit_slack);
    return {{std::min(state.whole_pixels(width), is_confined ? max_width : unbounded),
             state.whole_pixels(static_cast<float>(state.lines.size()) * setting.line_height)},
            state.nearest_pixel(setting.baseline)};
}

Glyphs Fonts::place(std::string_view text, const TextStyle& style, Vec2 box) {
    State& state = *state_;
    text = text.substr(0, max_text_bytes);
    const Vec2 limits{usable(box.x, unbounded), usable(box.y, unbounded)};
    const FontId font = state.shaper.known(style.font);
    const assets::FaceMetrics& face = state.shaper.font(font).face().metrics();

    // Copied first, because shaping one text may drop another from the cache.
    ShapedGlyph ellipsis;
    if (style.ellipsis) {
        for (const ShapedGlyph& glyph : state.shaper.shape("\xE2\x80\xA6", font, TextDirection::Auto).glyphs()) {
            ellipsis = glyph;
        }
    }
    ShapedText& shaped = state.shaper.shape(text, font, style.direction);
    const std::span<const ShapedGlyph> glyphs = shaped.glyphs();
    const Setting setting(face, style,
                          style.min_size > 0 ? state.best_fit(text, shaped, face, style, limits) : usable(style.size));
    if (setting.size < 1 / max_length || glyphs.empty()) {
        return {};
    }
    const float limit = setting.ems(limits.x);
    const float widest = state.break_lines(text, shaped, style.wrap ? limit : unbounded);
    size_t shown = state.lines.size();
    if (style.ellipsis && static_cast<float>(shown) * setting.line_height > limits.y * fit_slack) {
        shown = std::max<size_t>(static_cast<size_t>(limits.y * fit_slack / setting.line_height), 1);
    }

    // Without a limit there is no spare room to share out.
    const float width = limits.x < unbounded ? limits.x : widest * setting.size;
    const float spare_height = limits.y < unbounded ? limits.y - static_cast<float>(shown) * setting.line_height : 0;
    const float top = spare_height * 0.5F * static_cast<float>(style.vertical_align);
    State::Brush brush{.size = setting.size};
    const GlyphShading shading = state.prepare(style, brush);

    state.quads.clear();
    for (size_t index = 0; index < shown; ++index) {
        Line line = state.lines[index];
        const bool is_rtl = line.begin < line.end && glyphs[line.begin].in_rtl_paragraph != 0;
        const bool hides_more = index + 1 == shown && shown < state.lines.size() && line.end < glyphs.size();
        const bool is_cut = style.ellipsis && (line.width > limit || hides_more);
        if (is_cut) {
            line = text::shorten_line(glyphs, line, limit, ellipsis.advance);
            line.width += ellipsis.advance;
        }
        std::span<const ShapedGlyph> row = glyphs.subspan(line.begin, line.end - line.begin);
        if (is_cut || !shaped.is_simple) {
            row = state.arrange(row, is_cut ? &ellipsis : nullptr, is_rtl);
        }
        state.append_quads(
            row,
            {(width - line.width * setting.size) * share_before(style.align, is_rtl),
             state.nearest_pixel(top + static_cast<float>(index) * setting.line_height + setting.baseline)},
            brush);
    }
    return {state.quads, {{brush.lowest[0], brush.lowest[1]}, {brush.highest[2], brush.highest[3]}}, shading};
}

std::span<const GlyphUpload> Fonts::take_uploads() {
    return state_->atlas.take_uploads();
}

} // namespace gesso
