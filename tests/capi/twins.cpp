// The C API copies these structs and enums bit for bit, so a change to one side alone must fail to compile.
#include "batch/plan.hpp"
#include "gesso/gesso.h"
#include "gesso/list_view.hpp"

#include <cstddef>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define SAME(field) (offsetof(C, field) == offsetof(Cpp, field) && sizeof(C::field) == sizeof(Cpp::field))
#define TWINS(c_type, cpp_type, fields)                                                                                \
    static_assert([]<class C = c_type, class Cpp = cpp_type>() { return sizeof(C) == sizeof(Cpp) && (fields); }())
#define EQUAL(c_value, cpp_value) static_assert((c_value) == static_cast<int>(cpp_value))
// NOLINTEND(bugprone-macro-parentheses)

namespace gesso {

TWINS(gesso_size, Size, SAME(unit) && SAME(value));
TWINS(gesso_style, Style,
      SAME(width) && SAME(height) && SAME(content) && SAME(layout) && SAME(wrap) && SAME(reverse) && SAME(justify) &&
          SAME(align) && SAME(align_self) && SAME(placement) && SAME(direction) && SAME(padding) && SAME(margin) &&
          SAME(gap) && SAME(min_width) && SAME(min_height) && SAME(max_width) && SAME(max_height) && SAME(column) &&
          SAME(row) && SAME(column_span) && SAME(row_span) && SAME(flow) && SAME(top) && SAME(right) && SAME(bottom) &&
          SAME(left) && SAME(offset));
TWINS(gesso_edges, Edges, SAME(top) && SAME(right) && SAME(bottom) && SAME(left));
TWINS(gesso_measurement, Measurement, SAME(size) && SAME(baseline));
TWINS(gesso_layout_counts, LayoutCounts, SAME(measured) && SAME(distributed) && SAME(measurer_calls));
TWINS(gesso_batch_element, batch::Element,
      SAME(bounds) && SAME(material) && SAME(texture) && SAME(clip) && SAME(flags));
TWINS(gesso_corners, Corners, SAME(top_left) && SAME(top_right) && SAME(bottom_right) && SAME(bottom_left));
TWINS(gesso_sprite, Sprite,
      SAME(texture) && SAME(size) && SAME(uv) && SAME(border) && SAME(trim) && SAME(repeats) && SAME(opaque));
TWINS(gesso_image, Image,
      SAME(sprite) && SAME(color) && SAME(texels_per_unit) && SAME(mode) && SAME(preserve_aspect) &&
          SAME(fill_center) && SAME(fill_method) && SAME(fill_origin) && SAME(fill_clockwise) && SAME(fill_amount));
TWINS(gesso_effect, Effect, SAME(kind) && SAME(color) && SAME(distance) && SAME(use_graphic_alpha));
TWINS(gesso_transform, Transform, SAME(scale) && SAME(rotation) && SAME(pivot));
TWINS(gesso_clip, Clip, SAME(padding) && SAME(softness));
TWINS(gesso_sort_order, SortOrder, SAME(layer) && SAME(order));
TWINS(gesso_text_style, TextStyle,
      SAME(font) && SAME(size) && SAME(min_size) && SAME(line_spacing) && SAME(wrap) && SAME(ellipsis) && SAME(align) &&
          SAME(vertical_align) && SAME(direction) && SAME(outline_width) && SAME(outline_color) &&
          SAME(shadow_offset) && SAME(shadow_blur) && SAME(shadow_color));
TWINS(gesso_glyph_quad, GlyphQuad, SAME(box) && SAME(uv) && SAME(texture));
TWINS(gesso_glyph_shading, GlyphShading,
      SAME(distance_range) && SAME(outline_width) && SAME(shadow_blur) && SAME(shadow_uv_offset));
TWINS(gesso_affine, Affine, SAME(x_axis) && SAME(y_axis) && SAME(origin));
TWINS(gesso_vertex, Vertex, SAME(position) && SAME(uv) && SAME(color) && SAME(element));
TWINS(gesso_shape, Shape,
      SAME(shading) && SAME(edge_color) && SAME(edge_width) && SAME(radius) && SAME(half_size) &&
          SAME(shadow_uv_offset) && SAME(shadow_color) && SAME(shadow_blur) && SAME(distance_range) && SAME(unused));
TWINS(gesso_element, Element, SAME(offset) && SAME(space) && SAME(clip) && SAME(slot) && SAME(shape));
TWINS(gesso_space, Space, SAME(transform) && SAME(shift) && SAME(tint));
TWINS(gesso_clip_region, ClipRegion, SAME(bounds) && SAME(soft_bounds) && SAME(fade) && SAME(rounded) && SAME(unused));
TWINS(gesso_rounded_clip, RoundedClip,
      SAME(from_screen) && SAME(half_size) && SAME(radius) && SAME(scale) && SAME(next) && SAME(unused));
TWINS(gesso_stencil, Stencil, SAME(reference) && SAME(read_mask) && SAME(write_mask));
TWINS(gesso_draw, Draw,
      SAME(first_index) && SAME(index_count) && SAME(material) && SAME(batch) && SAME(stencil) && SAME(write_color) &&
          SAME(discard_clear) && SAME(texture_count) && SAME(textures));
TWINS(gesso_texture_upload, TextureUpload,
      SAME(texture) && SAME(format) && SAME(width) && SAME(height) && SAME(texels) && SAME(first_row) &&
          SAME(row_count));
TWINS(gesso_range, Range, SAME(first) && SAME(count));
TWINS(gesso_scroll_feel, ScrollFeel,
      SAME(inertia) && SAME(elastic) && SAME(paging) && SAME(wheel) && SAME(friction) && SAME(stiffness));
TWINS(gesso_shown_row, ShownRow, SAME(row) && SAME(lane) && SAME(start) && SAME(size));
TWINS(gesso_timing, Timing, SAME(seconds) && SAME(ease) && SAME(delay));
TWINS(gesso_theme, Theme,
      SAME(surface) && SAME(popup) && SAME(accent) && SAME(handle) && SAME(text) && SAME(focus) && SAME(scrollbar) &&
          SAME(text_style) && SAME(radius) && SAME(control_height) && SAME(scrollbar_width) && SAME(hovered) &&
          SAME(pressed) && SAME(disabled) && SAME(timing));
TWINS(gesso_signal, Signal, SAME(kind) && SAME(node) && SAME(value));

// The last of each enum: a value that is put in before it would move it.
EQUAL(GESSO_UNIT_ASPECT, Unit::Aspect);
EQUAL(GESSO_LAYOUT_CUSTOM, Arrangement::Custom);
EQUAL(GESSO_JUSTIFY_EVENLY, Justify::Evenly);
EQUAL(GESSO_ALIGN_BASELINE, Align::Baseline);
EQUAL(GESSO_PLACEMENT_COLLAPSED, Placement::Collapsed);
EQUAL(GESSO_DIRECTION_RIGHT_TO_LEFT, Direction::RightToLeft);
EQUAL(GESSO_FLOW_COLUMN_DENSE, GridFlow::ColumnDense);
EQUAL(GESSO_BATCH_MASK_POP, batch::Element::MaskPop);
EQUAL(GESSO_BREAK_DIFFERENT_CLIP_RECT, batch::Break::DifferentClipRect);
EQUAL(GESSO_IMAGE_FILLED, ImageMode::Filled);
EQUAL(GESSO_FILL_RADIAL_360, FillMethod::Radial360);
EQUAL(GESSO_EFFECT_OUTLINE, Effect::Kind::Outline);
EQUAL(GESSO_TEXT_ALIGN_RIGHT, TextAlign::Right);
EQUAL(GESSO_VERTICAL_ALIGN_BOTTOM, VerticalAlign::Bottom);
EQUAL(GESSO_TEXT_DIRECTION_RIGHT_TO_LEFT, TextDirection::RightToLeft);
EQUAL(GESSO_SHADING_BAKED, Shading::Baked);
EQUAL(GESSO_TEXEL_RGBA8, TexelFormat::Rgba8);
EQUAL(GESSO_PACE_SMOOTH, Pace::Smooth);
EQUAL(GESSO_SCROLL_ALIGN_NEAREST, ScrollAlign::Nearest);
EQUAL(GESSO_MOTION_GLIDING, Scroller::Motion::Gliding);
EQUAL(GESSO_EASE_BACK, Ease::Back);
EQUAL(GESSO_KEY_END, Key::End);
EQUAL(GESSO_SIGNAL_NEAR_END, Signal::Kind::NearEnd);
EQUAL(GESSO_SCROLLBARS_NEVER, Scrollbars::Never);
EQUAL(GESSO_AXIS_VERTICAL, Axis::Vertical);
EQUAL(GESSO_SIZING_MEASURED, Sizing::Measured);

} // namespace gesso
