#include "unity/text/text_block.hpp"

#include "unity/text/shaped_block.hpp"

#include <fmt/core.h>

namespace gesso::unity {
namespace {

constexpr float max_length = 1e7F;

float finite(float length) {
    return std::isnan(length) ? 0 : std::clamp(length, -max_length, max_length);
}

/// Rounds a measured length as Unity does, margins included.
float preferred(const ShapedBlock& block, float length, float margin_before, float margin_after) {
    if (block.lines.empty()) {
        return 0;
    }
    if (block.component.is_legacy) {
        const float pixel = block.pixel_at(block.component.size);
        return finite(std::round(length / pixel) * pixel);
    }
    return finite(std::trunc((length + std::max(margin_before, 0.0F) + std::max(margin_after, 0.0F)) * 100 + 1) / 100);
}

/// A legacy Text with no font draws nothing and takes no room.
bool has_no_font(const ShapedBlock& block) {
    return block.component.is_legacy && !block.component.font;
}

/// What the margins leave of a rectangle, and that size with no side below 0.
std::pair<Rect, Vec2> area_in(const TextComponent& component, Vec2 size) {
    const Edges& margin = component.margin;
    const Rect area{margin.left, margin.top, finite(size.x) - margin.left - margin.right,
                    finite(size.y) - margin.top - margin.bottom};
    const Vec2 room{std::max(area.width, 0.0F), std::max(area.height, 0.0F)};
    return {area, room};
}

} // namespace

TextBlock::TextBlock(const Project& project, const Value& fields, float scale_factor)
    : block_(std::make_unique<ShapedBlock>()) {
    ShapedBlock& block = *block_;
    TextComponent& component = block.component;
    block.project = &project;
    block.scale_factor = scale_factor > 0 ? std::clamp(scale_factor, 0.001F, 1000.0F) : 1;
    component = read_text_component(fields);
    if (has_no_font(block)) {
        return;
    }
    block.rich = parse_rich_text(component.text, component.style, component.parsing);
    find_letters(block);

    if (component.is_legacy && (component.size == 0 || block.font->has_fixed_size)) {
        component.size = block.font->baked_size > 0 ? block.font->baked_size : block.font->default_size;
    }
    if (block.rich.uses_style_sheet || component.has_sheet_style) {
        block.notes.emplace_back("a style from a TextMeshPro style sheet is not applied");
    }
    if (block.rich.is_cut_short) {
        block.notes.push_back(fmt::format("only the first {} characters of a text are measured", max_characters));
    }
}

TextBlock::TextBlock(TextBlock&&) noexcept = default;
TextBlock& TextBlock::operator=(TextBlock&&) noexcept = default;
TextBlock::~TextBlock() = default;

float TextBlock::preferred_width() const {
    if (has_no_font(*block_)) {
        return 0;
    }
    const TextComponent& component = block_->component;
    const Vec2 extent = typeset(*block_, component.size, unbounded, false);
    return preferred(*block_, extent.x, component.margin.left, component.margin.right);
}

float TextBlock::preferred_height(float width) const {
    if (has_no_font(*block_)) {
        return 0;
    }
    const TextComponent& component = block_->component;
    float room = finite(width) - component.margin.left - component.margin.right;
    if (room == 0 || (component.is_legacy && room < 0)) {
        room = unbounded; // Unity takes a width of nothing for no limit.
    }
    const bool may_shrink = !component.is_legacy && component.wraps;
    const float size = may_shrink ? fitting_size(*block_, {room, unbounded}) : component.size;
    float height = typeset(*block_, size, room, component.wraps).y;
    if (!component.counts_blank_last_lines && !component.counts_end_spaces) {
        height = 0;
        for (const SetLine& line : block_->lines) {
            height = std::max(height, line.width > line.start ? line.bottom : 0);
        }
    }
    return preferred(*block_, height, component.margin.top, component.margin.bottom);
}

float TextBlock::font_size(Vec2 size) const {
    const TextComponent& component = block_->component;
    return has_no_font(*block_) ? component.size : fitting_size(*block_, area_in(component, size).second);
}

std::vector<TextMesh> TextBlock::meshes(Vec2 size, TextDetail detail) const {
    if (has_no_font(*block_)) {
        return std::vector<TextMesh>(1);
    }
    const TextComponent& component = block_->component;
    const auto [area, room] = area_in(component, size);
    const bool wraps = component.wraps && (room.x > 0 || !component.is_legacy);
    typeset(*block_, fitting_size(*block_, room), room.x, wraps);
    cut_overflow(*block_, room);
    if (component.is_legacy && (size.x < 0 || size.y < 0)) {
        block_->lines.clear(); // As for any Graphic but TextMeshPro's.
    }
    return make_meshes(*block_, area, detail);
}

std::span<const std::string> TextBlock::notes() const {
    return block_->notes;
}

} // namespace gesso::unity
