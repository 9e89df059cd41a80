#include "unity/text/shaped_block.hpp"

namespace gesso::unity {
namespace {

using text::LineEnd;

/// Text that was measured for a box fits it, in spite of rounding.
constexpr float fit_slack = 0.001F;
/// TextMeshPro squeezes a justified line that is this much too long.
constexpr float justified_overfill = 1.05F;
constexpr float auto_size_step = 0.05F;

float legacy_pixels_per_em(const ShapedBlock& block, float size) {
    return std::floor(size / block.pixel_at(size) + fit_slack);
}

void size_legacy_letter(const ShapedBlock& block, Letter& letter) {
    const float pixel = block.pixel_at(letter.size);
    const float pixels_per_em = letter.size > 0 ? legacy_pixels_per_em(block, letter.size) : 0;
    const auto whole = [&](float ems) { return std::round(ems * pixels_per_em) * pixel; };
    const float advance = letter.glyph->advance + (letter.fakes_bold ? quirk_legacy_bold_widening_ems : 0);
    letter.em = pixels_per_em * pixel;
    letter.extent = block.font->rounds_advances ? whole(advance) : advance * letter.em;
    letter.advance = letter.extent;
    letter.ascent = whole(letter.lines->ascent);
    letter.descent = whole(letter.lines->descent);
}

void size_tmp_letter(const TextComponent& component, const LetterStyle& style, float base_size, Letter& letter) {
    const FontLines& lines = *letter.lines;
    const bool is_raised = style.level == LetterLevel::Superscript;
    const bool is_level = style.level == LetterLevel::Normal;
    const float level_size = letter.size * (is_level ? 1 : is_raised ? lines.superscript_size : lines.subscript_size);
    const float rise = style.rise.resolve(letter.size, 0) +
                       (is_level ? 0 : (is_raised ? lines.superscript_offset : lines.subscript_offset) * level_size);
    letter.em = level_size * letter.glyph_scale;
    letter.extent = letter.glyph->advance * letter.em;
    letter.shift = letter.kerning_shift * letter.em - Vec2{0, rise + lines.baseline * level_size};

    const float height = letter.glyph->scale;
    letter.ascent = std::max(lines.ascent * level_size * height + rise, lines.ascent * letter.size * height);
    letter.descent = std::max(lines.descent * level_size * height - rise, lines.descent * letter.size * height);

    // Spacings follow the component's size, not a tag's.
    const float spacing_ems = letter.font->spacing + component.letter_spacing +
                              (letter.fakes_bold ? letter.font->bold_spacing : 0) +
                              (letter.is_space ? component.word_spacing : 0);
    float width = letter.extent * style.stretch + letter.kerning * letter.em;
    if (const float cell = style.cell_width.resolve(letter.size, 0); cell != 0) {
        const Bounds& ink = letter.glyph->ink;
        letter.shift.x += (cell - (ink.has_area() ? ink.min.x + ink.max.x : 0) * letter.em) / 2;
        letter.extent += letter.shift.x;
        width = cell;
    }
    letter.advance = width + spacing_ems * base_size + style.spacing.resolve(letter.size, 0);
}

/// `whole_width` is what shares are of.
void size_letter(const ShapedBlock& block, float base_size, float whole_width, Letter& letter) {
    const LetterStyle& style = block.rich.styles[letter.style];
    const Inset* inset = block.inset_of(letter);
    const TagLength& size = inset != nullptr && inset->kind == Inset::Kind::Quad ? inset->length : style.size;
    letter.size = block.font->baked_size > 0 ? base_size : std::max(size.resolve(base_size, base_size), 0.0F);
    letter.step = Letter::Step::By;
    if (block.component.is_legacy) {
        size_legacy_letter(block, letter);
    } else {
        size_tmp_letter(block.component, style, base_size, letter);
    }

    if (inset != nullptr && (inset->kind == Inset::Kind::Space || inset->kind == Inset::Kind::Position)) {
        letter.step = inset->kind == Inset::Kind::Space ? Letter::Step::By : Letter::Step::To;
        letter.advance = inset->length.resolve(letter.size, whole_width);
    } else if (const float stop = letter.lines->tab_width * letter.em; letter.code == '\t' && stop > fit_slack) {
        letter.step = Letter::Step::ToMultiple;
        letter.advance = stop;
    } else if (letter.code == '\r' && !block.component.is_legacy) {
        letter.step = Letter::Step::To;
        letter.advance = style.indent.resolve(letter.size, whole_width);
    }
}

void size_letters(ShapedBlock& block, float size, float whole_width) {
    // Only insets depend on the width.
    if (size == block.sized_for && block.rich.insets.empty()) {
        return;
    }
    block.sized_for = size;
    for (std::vector<Letter>* letters : {&block.letters, &block.ellipsis}) {
        for (Letter& letter : *letters) {
            size_letter(block, size, whole_width, letter);
        }
    }
}

struct Reach {
    float ascent = 0;
    float descent = 0;
};

/// Spaces count only at the start of a line. A legacy line is never lower than the component's size makes it.
Reach reach_of(const ShapedBlock& block, const SetLine& line, const Reach& least) {
    Reach reach = least;
    for (uint32_t index = line.begin; index < line.end; ++index) {
        const Letter& letter = block.letters[index];
        if (index == line.begin || !letter.is_space) {
            reach = {std::max(reach.ascent, letter.ascent), std::max(reach.descent, letter.descent)};
        }
    }
    return reach;
}

/// From the baseline of `above` to that of `below`. `between` is the descent of one and the ascent of the other.
float line_pitch(const ShapedBlock& block, float size, const SetLine& above, float between) {
    const TextComponent& component = block.component;
    const FontLines& lines = block.font->lines;
    const Letter& last = block.letters[above.end - 1];
    if (component.is_legacy) {
        Letter plain{.glyph = last.glyph, .lines = &lines, .size = size};
        size_legacy_letter(block, plain);
        return (between - plain.ascent - plain.descent + lines.line_height * plain.em) * component.line_multiple;
    }
    const bool ends_paragraph = last.code == '\n' || last.code == 0x2029;
    const float spacing = (component.line_spacing + (ends_paragraph ? component.paragraph_spacing : 0)) * size;
    if (const std::optional<TagLength>& height = block.rich.styles[last.style].line_height) {
        return height->resolve(last.size, lines.line_height * last.size) + spacing;
    }
    return between + (lines.line_height - lines.ascent - lines.descent) * size + spacing;
}

SetLine fill_line(const ShapedBlock& block, uint32_t begin, float width, bool wraps) {
    SetLine line;
    line.room = width;
    float limit = unbounded;
    if (begin < block.letters.size()) {
        const Letter& first = block.letters[begin];
        const LetterStyle& style = block.rich.styles[first.style];
        const auto resolve = [&](const TagLength& length) {
            return length.resolve(first.size, width < unbounded ? width : 0);
        };
        const bool starts_paragraph = !block.lines.empty() && block.lines.back().ending == LineEnd::Forced;
        const bool is_indent_tag = block.inset_of(first) != nullptr && (first.flags & text::Hangs) != 0;
        line.start =
            resolve(style.indent) + (starts_paragraph && !is_indent_tag ? resolve(style.first_line_indent) : 0);
        line.left_margin = std::max(resolve(style.left_margin), 0.0F);
        line.right_margin = std::max(resolve(style.right_margin), 0.0F);
        line.room = std::min(width - line.left_margin - line.right_margin,
                             style.line_width ? resolve(*style.line_width) : unbounded);
        if (wraps) {
            limit = (line.room + fit_slack) * (style.align >= LineAlign::Justified ? justified_overfill : 1);
        }
    }
    static_cast<text::Line&>(line) = text::fill_line<Letter>(block.letters, begin, limit, line.start);

    // Legacy text lets spaces hang only where it wraps.
    if (block.component.is_legacy && line.ending <= LineEnd::Forced) {
        line.width = 0;
        for (uint32_t index = line.begin; index < line.end; ++index) {
            line.width = block.letters[index].pen_after(line.width);
        }
    }
    return line;
}

} // namespace

Vec2 typeset(ShapedBlock& block, float size, float width, bool wraps) {
    size_letters(block, size, width < unbounded ? width : 0);
    const bool is_legacy = block.component.is_legacy;
    Reach least{-unbounded, -unbounded};
    if (is_legacy) {
        const Glyph none;
        Letter plain{.glyph = &none, .lines = &block.font->lines, .size = size};
        size_legacy_letter(block, plain);
        least = {plain.ascent, plain.descent};
    }

    block.lines.clear();
    Vec2 extent;
    float descent_above = 0;
    // Only legacy text has a line where there is no character: when it is empty, and after a last line break.
    for (uint32_t begin = 0; begin < block.letters.size() ||
                             (is_legacy && (block.lines.empty() || block.lines.back().ending == LineEnd::Forced));
         begin = block.lines.back().end) {
        SetLine line = fill_line(block, begin, width, wraps);
        const Reach reach = reach_of(block, line, least);
        line.baseline = block.lines.empty() ? reach.ascent
                                            : block.lines.back().baseline + line_pitch(block, size, block.lines.back(),
                                                                                       descent_above + reach.ascent);
        line.bottom = line.baseline + reach.descent;
        descent_above = reach.descent;
        extent = {std::max(extent.x, line.width + line.left_margin + line.right_margin),
                  std::max(extent.y, line.bottom)};
        block.lines.push_back(line);
    }
    return extent;
}

float fitting_size(ShapedBlock& block, Vec2 box) {
    const TextComponent& component = block.component;
    if (!component.fits_size || block.font->baked_size > 0) {
        return component.size;
    }
    const float step = component.is_legacy ? 1 / block.scale_factor : auto_size_step;
    return text::largest_fitting_size(component.min_size, component.max_size, step, [&](float size) {
        const Vec2 extent = typeset(block, size, box.x, component.wraps);
        // TextMeshPro would sooner shrink than break a word. Legacy text breaks it.
        const bool breaks_word =
            !component.is_legacy && std::any_of(block.lines.begin(), block.lines.end(),
                                                [](const SetLine& line) { return line.ending == LineEnd::InsideWord; });
        return extent.y <= box.y + fit_slack && !breaks_word && (component.wraps || extent.x <= box.x + fit_slack);
    });
}

void cut_overflow(ShapedBlock& block, Vec2 box) {
    const TextComponent& component = block.component;
    if (component.overflow == Overflow::Visible) {
        return;
    }
    std::vector<SetLine>& lines = block.lines;
    const float slack = component.is_legacy ? 0.5F / block.scale_factor : fit_slack;
    size_t kept = 0;
    bool is_too_wide = false;
    while (kept < lines.size() && !is_too_wide &&
           (lines[kept].bottom <= box.y + slack || (kept == 0 && component.overflow == Overflow::Page))) {
        is_too_wide = component.truncates_sideways && !component.wraps && lines[kept].width > lines[kept].room + slack;
        ++kept;
    }
    const bool hides_more = kept < lines.size();
    lines.resize(kept);
    if (kept > 0 && (is_too_wide || (hides_more && !block.ellipsis.empty()))) {
        SetLine& last = lines.back();
        const float room = block.ellipsis.empty() ? 0 : block.ellipsis[0].extent;
        static_cast<text::Line&>(last) =
            text::shorten_line<Letter>(block.letters, last, last.room + slack, room, last.start);
        last.has_ellipsis = !block.ellipsis.empty() && last.end > last.begin;
        last.width += room;
        last.ending = LineEnd::EndOfText;
    }
}

} // namespace gesso::unity
