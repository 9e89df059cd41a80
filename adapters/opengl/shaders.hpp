#pragma once

// The steps of gesso/draw_list.hpp in GLSL. programs.cpp puts the version and the macros in front. A
// material shares the fragment shader's scope, so the names that are not meant for it start with `g_`.
namespace gesso::opengl {

/// VARYING is `out` in the vertex shader and `in` in the fragment shader.
inline constexpr const char* common_source = R"(
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

// The screen point at the target's first pixel, and the target's size. The height is negative if its rows run upward.
uniform vec4 g_window;

VARYING vec2 uv;
VARYING vec4 vertex_color;
flat VARYING uvec4 g_choices; // shading, slot, first rounded clip
flat VARYING vec4 g_edge_color;
flat VARYING vec4 g_shadow_color;
flat VARYING vec4 g_radius;
flat VARYING vec4 g_extents; // half_size, shadow_uv_offset
flat VARYING vec4 g_lengths; // edge_width, the shadow's steepness, distance_range, scale
flat VARYING vec4 g_tint;
flat VARYING vec4 g_clip_bounds;
flat VARYING vec4 g_soft_bounds;
flat VARYING vec2 g_fade;

uvec4 g_fetch(usampler2D table, uint item, uint texels, uint part) {
    return texelFetch(table, ivec2(item % ITEMS_PER_LINE * texels + part, item / ITEMS_PER_LINE), 0);
}

vec4 g_premultiply(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}
)";

inline constexpr const char* vertex_source = R"(
uniform usampler2D g_elements;
uniform usampler2D g_spaces;
uniform usampler2D g_clips;

layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_color;
layout(location = 3) in uint in_element;

vec4 unpack_color(uint bytes) {
    return g_premultiply(vec4((uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0);
}

// Not every card passes an infinity from one stage to the next.
vec4 finite(uvec4 bits) {
    return clamp(uintBitsToFloat(bits), -1e30, 1e30);
}

void main() {
    uvec4 place = g_fetch(g_elements, in_element, 5u, 0u);
    uvec4 look = g_fetch(g_elements, in_element, 5u, 1u);
    uvec4 shadow = g_fetch(g_elements, in_element, 5u, 4u);
    vec4 axes = uintBitsToFloat(g_fetch(g_spaces, place.z, 3u, 0u));
    vec4 origin_and_shift = uintBitsToFloat(g_fetch(g_spaces, place.z, 3u, 1u));
    uvec4 softness = g_fetch(g_clips, place.w, 3u, 2u);
    float scale = sqrt(abs(axes.x * axes.w - axes.y * axes.z));

    uv = in_uv;
    vertex_color = in_color;
    g_choices = uvec4(look.y, look.x, softness.z, 0u);
    g_edge_color = unpack_color(look.z);
    g_shadow_color = unpack_color(shadow.x);
    g_radius = uintBitsToFloat(g_fetch(g_elements, in_element, 5u, 2u));
    g_extents = uintBitsToFloat(g_fetch(g_elements, in_element, 5u, 3u));
    g_lengths = vec4(uintBitsToFloat(look.w), 1.0 / max(uintBitsToFloat(shadow.y), 1.0 / scale),
                   uintBitsToFloat(shadow.z), scale);
    g_tint = g_premultiply(uintBitsToFloat(g_fetch(g_spaces, place.z, 3u, 2u)));
    g_clip_bounds = finite(g_fetch(g_clips, place.w, 3u, 0u));
    g_soft_bounds = finite(g_fetch(g_clips, place.w, 3u, 1u));
    g_fade = uintBitsToFloat(softness.xy);

    vec2 local = in_position + (uintBitsToFloat(place.xy) + origin_and_shift.zw);
    vec2 point = roundEven((axes.xy * local.x + axes.zw * local.y + origin_and_shift.xy) * 256.0) / 256.0;
    // OpenGL may give a row of pixel centres on an edge to either side. The top-left rule gives it to the lower.
    if (fract(point.y) == 0.5) {
        point.y -= 1.0 / 256.0;
    }
    gl_Position = vec4((point - g_window.xy) / g_window.zw * 2.0 - 1.0, 0.0, 1.0);
}
)";

/// Needs `texel` and `material` to be defined after it.
inline constexpr const char* fragment_source = R"(
const uint g_solid = 0u, g_image = 1u, g_coverage = 2u, g_glyph = 3u, g_box = 4u, g_baked = 5u;
const uint g_no_rounded_clip = 0xFFFFFFFFu;

uniform usampler2D g_rounded_clips;
uniform bool g_discard_clear;

out vec4 g_result;

vec4 texel(vec2 at);
vec4 material(vec4 color);

vec2 screen_point() {
    return g_window.xy + gl_FragCoord.xy * sign(g_window.zw);
}

float g_ramp(float inside, float steepness) {
    return clamp(inside * steepness + 0.5, 0.0, 1.0);
}

float g_inside_rounded_box(vec2 point, vec2 half_size, vec4 corners) {
    vec2 pair = point.y < 0.0 ? corners.xy : corners.wz;
    float r = point.x < 0.0 ? pair.x : pair.y;
    vec2 q = abs(point) - half_size + r;
    return r - length(max(q, 0.0)) - min(max(q.x, q.y), 0.0);
}

vec4 g_edged(float inside_fill, float inside_edge) {
    float fill = g_ramp(inside_fill, g_lengths.w);
    return g_premultiply(vertex_color) * fill + g_edge_color * (g_ramp(inside_edge, g_lengths.w) - fill);
}

vec4 g_shade() {
    uint shading = g_choices.x;
    if (shading == g_solid) {
        return g_premultiply(vertex_color);
    }
    if (shading == g_box) {
        float inside = g_inside_rounded_box(uv, g_extents.xy, g_radius);
        return g_edged(inside - g_lengths.x, inside);
    }
    vec4 sampled = texel(uv);
    if (shading == g_image) {
        return g_premultiply(vertex_color * sampled);
    }
    if (shading != g_glyph) {
        return g_premultiply(vertex_color) * (shading == g_coverage ? sampled.rrrr : sampled);
    }
    float inside = (sampled.r - 0.5) * g_lengths.z;
    vec4 color = g_edged(inside, inside + g_lengths.x);
    if (g_shadow_color.a > 0.0) {
        float shifted = (texel(uv - g_extents.zw).r - 0.5) * g_lengths.z;
        color += g_shadow_color * (g_ramp(shifted + g_lengths.x, g_lengths.y) * (1.0 - color.a));
    }
    return color;
}

float g_clip_coverage(vec2 point) {
    vec2 inside = min(point - g_soft_bounds.xy, g_soft_bounds.zw - point);
    vec2 faded = mix(vec2(1.0), clamp(inside / max(g_fade, 1e-6), 0.0, 1.0), greaterThan(g_fade, vec2(0.0)));
    float product = faded.x * faded.y;
    uint next = g_choices.z;
    for (int depth = 0; next != g_no_rounded_clip && depth < MAX_MASK_DEPTH; ++depth) {
        vec4 axes = uintBitsToFloat(g_fetch(g_rounded_clips, next, 4u, 0u));
        vec4 origin_and_half_size = uintBitsToFloat(g_fetch(g_rounded_clips, next, 4u, 1u));
        vec4 corners = uintBitsToFloat(g_fetch(g_rounded_clips, next, 4u, 2u));
        uvec4 scale_and_next = g_fetch(g_rounded_clips, next, 4u, 3u);
        vec2 local = axes.xy * point.x + axes.zw * point.y + origin_and_half_size.xy;
        float depth_inside = g_inside_rounded_box(local, origin_and_half_size.zw, corners);
        product *= g_ramp(depth_inside, uintBitsToFloat(scale_and_next.x));
        next = scale_and_next.y;
    }
    return product;
}

void main() {
    vec2 point = screen_point();
    vec4 color = material(g_shade());
    if (any(lessThan(point, g_clip_bounds.xy)) || any(greaterThanEqual(point, g_clip_bounds.zw)) ||
        (g_discard_clear && color.a < 0.001)) {
        discard;
    }
    g_result = color * g_tint * g_clip_coverage(point);
}
)";

inline constexpr const char* built_in_material_source = "vec4 material(vec4 color) { return color; }";

} // namespace gesso::opengl
