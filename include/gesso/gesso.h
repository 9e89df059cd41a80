#ifndef GESSO_H
#define GESSO_H

// Gesso's C API, in C99. docs/c-api.md is its manual. Each struct here has a C++ twin of the same name and fields,
// whose header says what the values mean.
//
// A null pointer, a stale node, a number out of range or a NaN never crashes: the call returns an error and changes
// nothing, or takes the nearest valid value. Only what C cannot check is left to the host: a pointer that is not null
// must lead to as many items as its count says, and a destroyed handle must not be used.
//
// Use a handle from one thread at a time. Handles share nothing. A uint8_t used as a switch is on when it is not 0.

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

// ---- Versions, errors and memory

/// Changes whenever a struct or function here does. Pass it to the functions that create a handle.
#define GESSO_ABI 1

typedef int32_t gesso_result;
enum {
    GESSO_OK = 0,
    GESSO_ERROR_ARGUMENT = 1,  ///< A null pointer, an index or kind out of range, or a style that is all zeroes.
    GESSO_ERROR_VERSION = 2,   ///< The library was built with another GESSO_ABI.
    GESSO_ERROR_NODE = 3,      ///< The node was removed, never existed, or is not the kind of view needed.
    GESSO_ERROR_HIERARCHY = 4, ///< The root cannot be removed, nor a node moved below itself.
    GESSO_ERROR_TRACKS = 5,    ///< gesso_track_list_error says why.
    GESSO_ERROR_BUSY = 6,      ///< A callback may not edit, solve or destroy its own context.
    GESSO_ERROR_NOT_UI = 7,    ///< The context came from gesso_create_layout, so it does not draw.
    GESSO_ERROR_MEMORY = 8,    ///< The allocator had no room for a new handle.
};

/// The GESSO_ABI of the library.
uint32_t gesso_abi(void);
/// Such as "0.1.0".
const char* gesso_version(void);
/// A sentence for any number.
const char* gesso_result_text(gesso_result result);

/// Give both functions, or neither for the C++ heap. Once a handle exists, a null from `allocate` aborts the program.
typedef struct gesso_allocator {
    void* (*allocate)(void* user, size_t size, size_t alignment);
    void (*release)(void* user, void* memory, size_t size, size_t alignment);
    void* user;
} gesso_allocator;

// ---- Geometry. The origin is the top left and y runs down.

typedef struct gesso_vec2 {
    float x;
    float y;
} gesso_vec2;

typedef struct gesso_rect {
    float x;
    float y;
    float width;
    float height;
} gesso_rect;

typedef struct gesso_bounds {
    gesso_vec2 min;
    gesso_vec2 max;
} gesso_bounds;

typedef struct gesso_edges {
    float top;
    float right;
    float bottom;
    float left;
} gesso_edges;

// ---- Layout

/// All zeroes means no node. `index` is small and reused, so it suits indexing the host's own tables.
typedef struct gesso_node {
    uint32_t index;
    uint32_t generation;
} gesso_node;

#define GESSO_AT_END 0xFFFFFFFFu

enum { GESSO_UNIT_HUG, GESSO_UNIT_PIXELS, GESSO_UNIT_FILL, GESSO_UNIT_PERCENTAGE, GESSO_UNIT_ASPECT };
enum { GESSO_LAYOUT_COLUMN, GESSO_LAYOUT_ROW, GESSO_LAYOUT_GRID, GESSO_LAYOUT_ABSOLUTE, GESSO_LAYOUT_CUSTOM };
enum {
    GESSO_JUSTIFY_START,
    GESSO_JUSTIFY_CENTER,
    GESSO_JUSTIFY_END,
    GESSO_JUSTIFY_BETWEEN,
    GESSO_JUSTIFY_AROUND,
    GESSO_JUSTIFY_EVENLY,
};
enum { GESSO_ALIGN_AUTO, GESSO_ALIGN_START, GESSO_ALIGN_CENTER, GESSO_ALIGN_END, GESSO_ALIGN_BASELINE };
enum { GESSO_PLACEMENT_FLOW, GESSO_PLACEMENT_ABSOLUTE, GESSO_PLACEMENT_COLLAPSED };
enum { GESSO_DIRECTION_INHERIT, GESSO_DIRECTION_LEFT_TO_RIGHT, GESSO_DIRECTION_RIGHT_TO_LEFT };
enum { GESSO_FLOW_ROW, GESSO_FLOW_COLUMN, GESSO_FLOW_ROW_DENSE, GESSO_FLOW_COLUMN_DENSE };

typedef struct gesso_size {
    uint8_t unit; ///< GESSO_UNIT_*
    float value;  ///< Pixels, a weight, a percentage from 0 to 100, or width divided by height.
} gesso_size;

/// Start from gesso_default_style: several defaults are not zero, so a style whose spans are both 0 is refused.
typedef struct gesso_style {
    gesso_size width;
    gesso_size height;
    gesso_vec2 content;
    uint8_t layout; ///< GESSO_LAYOUT_*
    uint8_t wrap;
    uint8_t reverse;
    uint8_t justify;    ///< GESSO_JUSTIFY_*
    uint8_t align;      ///< GESSO_ALIGN_*
    uint8_t align_self; ///< GESSO_ALIGN_*
    uint8_t placement;  ///< GESSO_PLACEMENT_*
    uint8_t direction;  ///< GESSO_DIRECTION_*
    gesso_edges padding;
    gesso_edges margin;
    gesso_vec2 gap;
    float min_width;
    float min_height;
    float max_width; ///< Infinity for no limit.
    float max_height;
    uint16_t column; ///< From 1. 0 takes the next free cell.
    uint16_t row;
    uint16_t column_span;
    uint16_t row_span;
    uint8_t flow; ///< GESSO_FLOW_*
    float top;    ///< NaN where it is not given, as for the other three.
    float right;
    float bottom;
    float left;
    gesso_vec2 offset;
} gesso_style;

gesso_style gesso_default_style(void);

/// A tree of nodes: one that only lays out, or one that also draws.
typedef struct gesso_context gesso_context;

typedef struct gesso_measurement {
    gesso_vec2 size;
    float baseline; ///< Of the first line, from the top. It arrives as NaN, which means the bottom.
} gesso_measurement;

/// All zeroes is valid. Callbacks run inside the calls that solve, and may read the context but not edit it.
typedef struct gesso_layout_def {
    gesso_allocator allocator;
    /// Sizes a node of GESSO_EDIT_MEASURED. `max_width` is the room inside its padding, or infinity to ask for the
    /// natural size. Answers are kept until GESSO_EDIT_CONTENT_CHANGED.
    void (*measure)(void* user, gesso_node node, float max_width, gesso_measurement* measurement);
    /// Arranges the children of a node of GESSO_EDIT_CUSTOM with gesso_size_child and gesso_place_child. `room` holds
    /// the space inside the padding, infinite on an axis that is being measured. Overwrite it with the space used.
    void (*arrange)(void* user, gesso_node container, uint32_t child_count, gesso_vec2* room);
    void* user;
} gesso_layout_def;

/// Makes a context whose root hugs. `def` may be null. A program that makes no other kind links no drawing code.
gesso_result gesso_create_layout(uint32_t abi, const gesso_layout_def* def, gesso_context** context);
/// Null is fine.
gesso_result gesso_destroy(gesso_context* context);

/// The same in every context: index 0, generation 1.
gesso_node gesso_root(void);

/// Each kind of edit, and the fields that it reads besides `node`.
enum {
    GESSO_EDIT_ADD,             ///< A new child number `position` of `parent`, with style number `value`. No `node`.
    GESSO_EDIT_REMOVE,          ///< With all below it.
    GESSO_EDIT_MOVE,            ///< To be child number `position` of `parent`.
    GESSO_EDIT_STYLE,           ///< Style number `value`.
    GESSO_EDIT_WIDTH,           ///< `x`, in the GESSO_UNIT_* `value`.
    GESSO_EDIT_HEIGHT,          ///< `x`, in the GESSO_UNIT_* `value`.
    GESSO_EDIT_CONTENT,         ///< `x` and `y`.
    GESSO_EDIT_OFFSET,          ///< `x` and `y`.
    GESSO_EDIT_COLUMNS,         ///< The track list at byte `value` of the text.
    GESSO_EDIT_ROWS,            ///< The track list at byte `value` of the text.
    GESSO_EDIT_NAME,            ///< The name at byte `value` of the text.
    GESSO_EDIT_MEASURED,        ///< Whether, by `value`, the `measure` callback takes the place of `content`.
    GESSO_EDIT_CUSTOM,          ///< Whether, by `value`, the `arrange` callback places the children.
    GESSO_EDIT_CONTENT_CHANGED, ///< A callback would now answer differently.
    GESSO_EDIT_VIEWPORT,        ///< `x` and `y`: what the root's Fill and Percentage refer to. No `node`.
    GESSO_EDIT_PIXEL_SNAPPING,  ///< `x` pixels a unit, or 0 for none. No `node`.
};

/// In `node` and `parent`, generation 0 with index N means the node of this call's Nth GESSO_EDIT_ADD, from 1. So one
/// call can build a whole tree.
typedef struct gesso_edit {
    uint32_t kind; ///< GESSO_EDIT_*
    gesso_node node;
    gesso_node parent;
    uint32_t position; ///< One past the last child, such as GESSO_AT_END, appends.
    uint32_t value;
    float x;
    float y;
} gesso_edit;

typedef struct gesso_edits {
    const gesso_edit* edits;
    const gesso_style* styles; ///< Edits may share one.
    const char* text;          ///< UTF-8 strings, each ended by a zero byte.
    uint32_t edit_count;
    uint32_t style_count;
    uint32_t text_size;
} gesso_edits;

/// The arrays are valid until the context's next gesso_apply, gesso_update or gesso_frame.
typedef struct gesso_changes {
    const gesso_node* added; ///< For each GESSO_EDIT_ADD in order: its node, or no node if it failed.
    const gesso_node* nodes; ///< Those whose rectangles changed within their parents, parents first, each once.
    const gesso_rect* rects; ///< For each of `nodes`: from the parent's top left corner, or zeroes if collapsed.
    uint32_t added_count;
    uint32_t count; ///< Of `nodes` and of `rects`.
    uint32_t failed_count;
    uint32_t first_failed; ///< The number of the edit whose error was returned.
} gesso_changes;

/// Makes the edits in order. One that fails is skipped, and the first such error is returned. `changes` may be null.
gesso_result gesso_apply(gesso_context* context, const gesso_edits* edits, gesso_changes* changes);
/// gesso_apply and then a solve, even after a failed edit: all that a frame needs. `edits` may be null too.
gesso_result gesso_update(gesso_context* context, const gesso_edits* edits, gesso_changes* changes);

// The commonest edits, one to a call.

/// Appends a child. A null style is the default one, and `node` may be null.
gesso_result gesso_add(gesso_context* context, gesso_node parent, const gesso_style* style, gesso_node* node);
gesso_result gesso_remove(gesso_context* context, gesso_node node);
gesso_result gesso_set_style(gesso_context* context, gesso_node node, const gesso_style* style);
/// As in "120 25% auto 2fr minmax(80, 1fr) repeat(3, 1fr)". A null list stays as it is.
gesso_result gesso_set_tracks(gesso_context* context, gesso_node node, const char* columns, const char* rows);
/// Says what is wrong with a track list. Empty if it is valid.
const char* gesso_track_list_error(const char* tracks);

// Queries. Those that return their answer give zeroes for a null context or a stale node.

uint32_t gesso_contains(const gesso_context* context, gesso_node node);
uint32_t gesso_node_count(const gesso_context* context);
uint32_t gesso_child_count(const gesso_context* context, gesso_node node);
gesso_node gesso_child(const gesso_context* context, gesso_node node, uint32_t position);
gesso_node gesso_parent(const gesso_context* context, gesso_node node);
/// The first node with this name.
gesso_node gesso_find(const gesso_context* context, const char* name);
gesso_result gesso_get_style(const gesso_context* context, gesso_node node, gesso_style* style);
/// As of the last solve, from each parent's top left corner. A stale node gets zeroes, and the rest are still written.
gesso_result gesso_get_rects(const gesso_context* context, const gesso_node* nodes, gesso_rect* rects, uint32_t count);
/// The same from the root's top left corner. Takes a step for each ancestor.
gesso_result gesso_get_absolute_rects(const gesso_context* context, const gesso_node* nodes, gesso_rect* rects,
                                      uint32_t count);

typedef struct gesso_layout_counts {
    uint32_t measured;
    uint32_t distributed;
    uint32_t measurer_calls;
} gesso_layout_counts;

/// What the last solve did.
gesso_layout_counts gesso_get_layout_counts(const gesso_context* context);

// Only inside the `arrange` callback. `child` counts those that are neither absolute nor collapsed.

gesso_node gesso_arranged_child(const gesso_context* context, uint32_t child);
/// Sizes a child by its own units as if `room` were its cell, and overwrites `room` with its size and margins.
gesso_result gesso_size_child(gesso_context* context, uint32_t child, gesso_vec2* room);
/// Puts the top left of the child's margins here, measured from inside the container's padding.
gesso_result gesso_place_child(gesso_context* context, uint32_t child, float x, float y);

// ---- Unity's batcher, on a list that the host gathers

enum {
    GESSO_BATCH_STARTS_CANVAS = 1, ///< The first element after a switch into or out of a nested canvas.
    GESSO_BATCH_OFF_PLANE = 2,     ///< Has a z offset or a tilt.
    GESSO_BATCH_FONT_TEXTURE = 4,
    GESSO_BATCH_MASK_PUSH = 8, ///< A Mask's graphic, before its children.
    GESSO_BATCH_MASK_POP = 16, ///< The same graphic again, with its pop material, after them.
};

/// One mesh with one material. Ids are any numbers that are equal for equal things, such as instance ids.
typedef struct gesso_batch_element {
    gesso_bounds bounds; ///< Of the mesh, in one space for all.
    uint32_t material;   ///< 0 is the default UI material.
    uint32_t texture;    ///< 0 is the white texture.
    uint32_t clip;       ///< 0 is unclipped. Clips of equal rectangle and softness have equal ids.
    uint32_t flags;      ///< GESSO_BATCH_*
} gesso_batch_element;

/// Why a batch could not continue the one before it. The values are those of Unity's UI Profiler.
enum {
    GESSO_BREAK_NONE = 0,
    GESSO_BREAK_NOT_COPLANAR = 1,
    GESSO_BREAK_CANVAS_INJECTION_INDEX = 2,
    GESSO_BREAK_DIFFERENT_MATERIAL = 4,
    GESSO_BREAK_DIFFERENT_RECT_CLIPPING = 8,
    GESSO_BREAK_DIFFERENT_TEXTURE = 16,
    GESSO_BREAK_DIFFERENT_CLIP_RECT = 64,
};

typedef struct gesso_batch_placement {
    uint32_t batch;    ///< From 0.
    uint32_t depth;    ///< Unity's batching depth, from 0 at each switch of canvas.
    uint32_t material; ///< 0 is the default material; the others count up by first use.
    uint32_t reason;   ///< GESSO_BREAK_*, on the first element that a batch draws. GESSO_BREAK_NONE on the others.
    uint32_t order;    ///< Its place in the order of drawing, from 0.
} gesso_batch_placement;

/// Predicts Unity's batches for `count` elements in hierarchy order, leaving out what draws nothing, and writes a
/// placement for each. `allocator` and `batch_count` may be null.
gesso_result gesso_batch_ugui(const gesso_allocator* allocator, const gesso_batch_element* elements,
                              gesso_batch_placement* placements, uint32_t count, uint32_t* batch_count);
/// The Profiler's words, such as "Different Texture".
const char* gesso_break_text(uint32_t reason);

// ---- Graphics

typedef struct gesso_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} gesso_color;

typedef struct gesso_corners {
    float top_left;
    float top_right;
    float bottom_right;
    float bottom_left;
} gesso_corners;

/// All zeroes is valid, and shows nothing.
typedef struct gesso_box {
    gesso_color color;
    gesso_color bottom_color;
    uint8_t gradient; ///< From `color` at the top to `bottom_color`.
    gesso_corners radius;
    float border;
    gesso_color border_color;
} gesso_box;

typedef struct gesso_sprite {
    uint32_t texture; ///< The host's own ids run from 1 to below 0x40000000. 0 is plain white.
    gesso_vec2 size;
    gesso_bounds uv;
    gesso_edges border;
    gesso_edges trim;
    uint8_t repeats;
    uint8_t opaque;
} gesso_sprite;

enum { GESSO_IMAGE_SIMPLE, GESSO_IMAGE_SLICED, GESSO_IMAGE_TILED, GESSO_IMAGE_FILLED };
enum { GESSO_FILL_HORIZONTAL, GESSO_FILL_VERTICAL, GESSO_FILL_RADIAL_90, GESSO_FILL_RADIAL_180, GESSO_FILL_RADIAL_360 };

typedef struct gesso_image {
    gesso_sprite sprite;
    gesso_color color;
    float texels_per_unit;
    uint8_t mode; ///< GESSO_IMAGE_*
    uint8_t preserve_aspect;
    uint8_t fill_center;
    uint8_t fill_method; ///< GESSO_FILL_*
    uint8_t fill_origin;
    uint8_t fill_clockwise;
    float fill_amount;
} gesso_image;

gesso_image gesso_default_image(void);

enum { GESSO_EFFECT_SHADOW, GESSO_EFFECT_OUTLINE };

typedef struct gesso_effect {
    uint8_t kind; ///< GESSO_EFFECT_*
    gesso_color color;
    gesso_vec2 distance;
    uint8_t use_graphic_alpha;
} gesso_effect;

typedef struct gesso_transform {
    gesso_vec2 scale;
    float rotation;   ///< In degrees, clockwise.
    gesso_vec2 pivot; ///< As a fraction of the node's size.
} gesso_transform;

typedef struct gesso_clip {
    gesso_edges padding;
    gesso_vec2 softness;
} gesso_clip;

typedef struct gesso_mask {
    uint8_t show_graphic;
} gesso_mask;

typedef struct gesso_sort_order {
    int32_t layer;
    int32_t order;
} gesso_sort_order;

typedef struct gesso_hit_area {
    gesso_edges padding;
} gesso_hit_area;

// ---- Text, which the host shapes

enum {
    GESSO_TEXT_ALIGN_START,
    GESSO_TEXT_ALIGN_CENTER,
    GESSO_TEXT_ALIGN_END,
    GESSO_TEXT_ALIGN_LEFT,
    GESSO_TEXT_ALIGN_RIGHT,
};
enum { GESSO_VERTICAL_ALIGN_TOP, GESSO_VERTICAL_ALIGN_MIDDLE, GESSO_VERTICAL_ALIGN_BOTTOM };
enum { GESSO_TEXT_DIRECTION_AUTO, GESSO_TEXT_DIRECTION_LEFT_TO_RIGHT, GESSO_TEXT_DIRECTION_RIGHT_TO_LEFT };

typedef struct gesso_text_style {
    uint32_t font;
    float size;
    float min_size;
    float line_spacing;
    uint8_t wrap;
    uint8_t ellipsis;
    uint8_t align;          ///< GESSO_TEXT_ALIGN_*
    uint8_t vertical_align; ///< GESSO_VERTICAL_ALIGN_*
    uint8_t direction;      ///< GESSO_TEXT_DIRECTION_*
    float outline_width;
    gesso_color outline_color;
    gesso_vec2 shadow_offset;
    float shadow_blur;
    gesso_color shadow_color;
} gesso_text_style;

gesso_text_style gesso_default_text_style(void);

/// UTF-8. It need not end in a zero byte.
typedef struct gesso_text {
    const char* bytes;
    uint32_t size;
} gesso_text;

typedef struct gesso_glyph_quad {
    gesso_bounds box; ///< From the top left of the text's box.
    gesso_bounds uv;
    uint32_t texture; ///< One of the host's. Its red channel is read.
} gesso_glyph_quad;

typedef struct gesso_glyph_shading {
    float distance_range; ///< 0 when texels are plain coverage.
    float outline_width;
    float shadow_blur;
    gesso_vec2 shadow_uv_offset;
} gesso_glyph_shading;

typedef struct gesso_glyphs {
    const gesso_glyph_quad* quads; ///< Copied as soon as the callback returns.
    uint32_t count;
    gesso_glyph_shading shading;
} gesso_glyphs;

// ---- The draw list. gesso/draw_list.hpp defines the picture.

typedef struct gesso_affine {
    gesso_vec2 x_axis;
    gesso_vec2 y_axis;
    gesso_vec2 origin;
} gesso_affine;

typedef struct gesso_vertex {
    gesso_vec2 position;
    gesso_vec2 uv;
    gesso_color color;
    uint32_t element;
} gesso_vertex;

enum {
    GESSO_SHADING_SOLID,
    GESSO_SHADING_IMAGE,
    GESSO_SHADING_COVERAGE,
    GESSO_SHADING_GLYPH,
    GESSO_SHADING_BOX,
    GESSO_SHADING_BAKED,
};

typedef struct gesso_shape {
    uint32_t shading; ///< GESSO_SHADING_*
    gesso_color edge_color;
    float edge_width;
    gesso_corners radius;
    gesso_vec2 half_size;
    gesso_vec2 shadow_uv_offset;
    gesso_color shadow_color;
    float shadow_blur;
    float distance_range;
    uint32_t unused;
} gesso_shape;

typedef struct gesso_element {
    gesso_vec2 offset;
    uint32_t space;
    uint32_t clip;
    uint32_t slot;
    gesso_shape shape;
} gesso_element;

typedef struct gesso_space {
    gesso_affine transform;
    gesso_vec2 shift;
    float tint[4];
} gesso_space;

typedef struct gesso_clip_region {
    gesso_bounds bounds;
    gesso_bounds soft_bounds;
    gesso_vec2 fade;
    uint32_t rounded; ///< 0xFFFFFFFF for none.
    uint32_t unused;
} gesso_clip_region;

typedef struct gesso_rounded_clip {
    gesso_affine from_screen;
    gesso_vec2 half_size;
    gesso_corners radius;
    float scale;
    uint32_t next; ///< 0xFFFFFFFF for none.
    uint32_t unused[2];
} gesso_rounded_clip;

typedef struct gesso_stencil {
    uint8_t reference;
    uint8_t read_mask;
    uint8_t write_mask;
} gesso_stencil;

typedef struct gesso_draw {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t material;
    uint32_t batch;
    gesso_stencil stencil;
    uint8_t write_color;
    uint8_t discard_clear;
    uint32_t texture_count;
    uint32_t textures[16];
} gesso_draw;

typedef struct gesso_bake {
    uint32_t texture;
    uint32_t width;
    uint32_t height;
    gesso_vec2 origin;
    const gesso_draw* draws;
    uint32_t draw_count;
    uint8_t stale;
} gesso_bake;

enum { GESSO_TEXEL_R8, GESSO_TEXEL_RGBA8 };

typedef struct gesso_texture_upload {
    uint32_t texture;
    uint8_t format; ///< GESSO_TEXEL_*
    uint32_t width;
    uint32_t height;
    const uint8_t* texels;
    uint32_t first_row;
    uint32_t row_count;
} gesso_texture_upload;

typedef struct gesso_range {
    uint32_t first;
    uint32_t count;
} gesso_range;

/// An array that a renderer mirrors. One that sees every frame need copy only the `changed` ranges.
typedef struct gesso_buffer {
    const void* items;
    const gesso_range* changed;
    uint32_t count;
    uint32_t changed_count;
} gesso_buffer;

/// The arrays are valid until the context's next frame.
typedef struct gesso_draw_list {
    gesso_buffer vertices;      ///< Of gesso_vertex.
    gesso_buffer indices;       ///< Of uint32_t.
    gesso_buffer elements;      ///< Of gesso_element.
    gesso_buffer spaces;        ///< Of gesso_space.
    gesso_buffer clips;         ///< Of gesso_clip_region.
    gesso_buffer rounded_clips; ///< Of gesso_rounded_clip.
    const gesso_texture_upload* uploads;
    const gesso_bake* bakes;
    const gesso_draw* draws;
    uint32_t upload_count;
    uint32_t bake_count;
    uint32_t draw_count;
    uint8_t changed;       ///< If not, the list is the last frame's.
    uint8_t covers_screen; ///< One opaque graphic hides the whole screen.
} gesso_draw_list;

// ---- A context that draws

/// All zeroes is valid.
typedef struct gesso_ui_def {
    gesso_layout_def layout;
    uint32_t textures;   ///< How many a draw may bind, up to 16. 0 means 8.
    uint32_t atlas_size; ///< The side of the pages that gesso_add_image fills. 0 means 1024.
    /// These get `layout.user`. Without them, text takes no room and draws nothing.
    void (*measure_text)(void* user, const gesso_text* text, const gesso_text_style* style, float max_width,
                         gesso_measurement* measurement);
    void (*place_text)(void* user, const gesso_text* text, const gesso_text_style* style, float width, float height,
                       gesso_glyphs* glyphs);
} gesso_ui_def;

/// Makes a context whose root fills the screen. All of the layout functions work on it. `def` may be null.
gesso_result gesso_create_ui(uint32_t abi, const gesso_ui_def* def, gesso_context** context);
/// In pixels, at `scale` pixels a unit. Also sets the viewport.
gesso_result gesso_set_screen(gesso_context* context, float width, float height, float scale);

// Each of these gives `count` nodes a value each. Null in place of the values removes the thing, or restores its
// default. A node that fails is skipped, and the first such error is returned.

gesso_result gesso_set_boxes(gesso_context* context, const gesso_node* nodes, const gesso_box* boxes, uint32_t count);
gesso_result gesso_set_images(gesso_context* context, const gesso_node* nodes, const gesso_image* images,
                              uint32_t count);
gesso_result gesso_set_texts(gesso_context* context, const gesso_node* nodes, const gesso_text* texts, uint32_t count);
gesso_result gesso_set_text_styles(gesso_context* context, const gesso_node* nodes, const gesso_text_style* styles,
                                   uint32_t count);
gesso_result gesso_set_text_colors(gesso_context* context, const gesso_node* nodes, const gesso_color* colors,
                                   uint32_t count);
gesso_result gesso_set_materials(gesso_context* context, const gesso_node* nodes, const uint32_t* materials,
                                 uint32_t count);
gesso_result gesso_set_visible(gesso_context* context, const gesso_node* nodes, const uint8_t* visible, uint32_t count);
gesso_result gesso_set_opacities(gesso_context* context, const gesso_node* nodes, const float* opacities,
                                 uint32_t count);
gesso_result gesso_set_tints(gesso_context* context, const gesso_node* nodes, const gesso_color* tints, uint32_t count);
gesso_result gesso_set_transforms(gesso_context* context, const gesso_node* nodes, const gesso_transform* transforms,
                                  uint32_t count);
gesso_result gesso_set_clips(gesso_context* context, const gesso_node* nodes, const gesso_clip* clips, uint32_t count);
gesso_result gesso_set_masks(gesso_context* context, const gesso_node* nodes, const gesso_mask* masks, uint32_t count);
gesso_result gesso_set_sort_orders(gesso_context* context, const gesso_node* nodes, const gesso_sort_order* orders,
                                   uint32_t count);
gesso_result gesso_set_baked(gesso_context* context, const gesso_node* nodes, const uint8_t* baked, uint32_t count);
gesso_result gesso_set_hit_areas(gesso_context* context, const gesso_node* nodes, const gesso_hit_area* areas,
                                 uint32_t count);

/// Gives one node up to 8 effects.
gesso_result gesso_set_effects(gesso_context* context, gesso_node node, const gesso_effect* effects, uint32_t count);

/// Copies texels, in rows from the top, to a texture that Gesso fills. Each side is from 1 to 8192.
gesso_result gesso_add_image(gesso_context* context, uint32_t width, uint32_t height, const gesso_color* texels,
                             gesso_sprite* sprite);
gesso_result gesso_remove_image(gesso_context* context, const gesso_sprite* sprite);
/// Has all text measured and every mesh built again, as is needed after the host's fonts change.
gesso_result gesso_invalidate(gesso_context* context);

/// Solves the layout and brings the draw list up to date.
gesso_result gesso_frame(gesso_context* context, gesso_draw_list* list);
/// The topmost node whose hit area held this pixel in the last frame, or no node.
gesso_node gesso_hit(gesso_context* context, float x, float y);
/// From the node's top left corner to pixels.
gesso_result gesso_to_screen(gesso_context* context, gesso_node node, gesso_affine* transform);

// ---- Scrolling and virtual lists, for a host that moves its own content and keeps its own cells

enum { GESSO_PACE_INSTANT, GESSO_PACE_SMOOTH };
enum { GESSO_SCROLL_ALIGN_START, GESSO_SCROLL_ALIGN_CENTER, GESSO_SCROLL_ALIGN_END, GESSO_SCROLL_ALIGN_NEAREST };
enum { GESSO_MOTION_STILL, GESSO_MOTION_HELD, GESSO_MOTION_COASTING, GESSO_MOTION_GLIDING };

/// What can be done to anything that scrolls, and what its `value` means.
enum {
    GESSO_SCROLL_JUMP,    ///< To this offset.
    GESSO_SCROLL_GLIDE,   ///< To this offset.
    GESSO_SCROLL_WHEEL,   ///< By this distance.
    GESSO_SCROLL_GRAB,    ///< No value.
    GESSO_SCROLL_DRAG,    ///< The offset by this distance.
    GESSO_SCROLL_RELEASE, ///< At this speed of the offset, in units a second.
    GESSO_SCROLL_ADVANCE, ///< By this many seconds.
};

typedef struct gesso_scroll_feel {
    uint8_t inertia;
    uint8_t elastic;
    uint8_t paging;
    uint8_t wheel; ///< GESSO_PACE_*
    float friction;
    float stiffness;
} gesso_scroll_feel;

gesso_scroll_feel gesso_default_scroll_feel(void);

typedef struct gesso_scroll_state {
    double offset; ///< The point of the content that lies at the start of the viewport.
    double target; ///< Where a glide will end, or else the offset.
    double velocity;
    double low; ///< It can rest between these two.
    double high;
    uint32_t motion; ///< GESSO_MOTION_*
} gesso_scroll_state;

/// The motion of content along one axis.
typedef struct gesso_scroller gesso_scroller;

/// All zeroes is valid, as it is for every def below: a `feel` whose friction and stiffness are 0 is the default one.
typedef struct gesso_scroller_def {
    gesso_allocator allocator;
    gesso_scroll_feel feel;
} gesso_scroller_def;

gesso_result gesso_create_scroller(uint32_t abi, const gesso_scroller_def* def, gesso_scroller** scroller);
void gesso_destroy_scroller(gesso_scroller* scroller);
/// `shift` is how far what is in view has moved within the content; the offset and any motion go with it.
gesso_result gesso_scroller_set_range(gesso_scroller* scroller, double low, double high, float viewport, double shift);
/// `action` is a GESSO_SCROLL_*. `state`, which may be null, gets the state afterwards.
gesso_result gesso_scroller_act(gesso_scroller* scroller, uint32_t action, double value, gesso_scroll_state* state);

#define GESSO_NO_ROW 0xFFFFFFFFu

/// The arithmetic of a list or grid: which rows are in view and where. Every edit leaves what is in view where it is.
typedef struct gesso_window gesso_window;

typedef struct gesso_window_def {
    gesso_allocator allocator;
    float row_size; ///< 0 means 32. For variable rows it is the estimate.
    float gap;
    float overscan;
    uint8_t variable;
    uint8_t loop;
    uint8_t stick_to_end;
    uint8_t pack_at_end;
    uint8_t snaps;
    uint8_t snap; ///< GESSO_SCROLL_ALIGN_*
    gesso_scroll_feel feel;
} gesso_window_def;

typedef struct gesso_shown_row {
    uint32_t row;
    uint32_t lane;
    double start; ///< Within the content. Less the offset, it is the position in the viewport.
    float size;
} gesso_shown_row;

typedef struct gesso_window_state {
    gesso_scroll_state scroll;
    double content_size;
    gesso_shown_row sticky;      ///< The header that has left its place to stay in view, or GESSO_NO_ROW.
    const gesso_shown_row* rows; ///< Those in view, in order. Valid until the next gesso_window_rows.
    uint32_t shown_count;
    uint32_t row_count;
    uint8_t changed; ///< If not, `rows` is as it was in the last answer.
} gesso_window_state;

/// What an edit of rows does with `first` and `count`.
enum {
    GESSO_ROWS_INSERT,
    GESSO_ROWS_REMOVE,
    GESSO_ROWS_MOVE, ///< Row `first` becomes row number `count`.
};

gesso_result gesso_create_window(uint32_t abi, const gesso_window_def* def, gesso_window** window);
void gesso_destroy_window(gesso_window* window);
/// The padding scrolls with the rows.
gesso_result gesso_window_set_viewport(gesso_window* window, float size, float padding_start, float padding_end);
/// Puts rows side by side, from 1 to 1024 of them.
gesso_result gesso_window_set_lanes(gesso_window* window, uint32_t lanes);
gesso_result gesso_window_set_row_size(gesso_window* window, float size);
/// Copies the numbers, which must ascend, of the rows that stick. Give them anew before an edit that changes them.
gesso_result gesso_window_set_headers(gesso_window* window, const uint32_t* rows, uint32_t count);
/// `kind` is a GESSO_ROWS_*.
gesso_result gesso_window_edit(gesso_window* window, uint32_t kind, uint32_t first, uint32_t count);
/// For variable rows: sizes `first` and the rows after it; in a grid, a line of rows for each size.
gesso_result gesso_window_resize(gesso_window* window, uint32_t first, const float* sizes, uint32_t count);
/// Starts over with `count` rows. If `row` is one of them it is put at `position` in the viewport.
gesso_result gesso_window_reset(gesso_window* window, uint32_t count, uint32_t row, double position);
gesso_result gesso_window_act(gesso_window* window, uint32_t action, double value, gesso_scroll_state* state);
/// GESSO_NO_ROW means the end of the list.
gesso_result gesso_window_scroll_to_row(gesso_window* window, uint32_t row, uint32_t align, uint32_t pace);
/// Bind the rows, measure them and resize them, and ask again until nothing has changed. Then present.
gesso_result gesso_window_rows(gesso_window* window, gesso_window_state* state);
/// Says that the user has seen the rows, so those that are measured later must give way to them.
gesso_result gesso_window_present(gesso_window* window);
/// Where any row lies within the content.
gesso_result gesso_window_get_row(const gesso_window* window, uint32_t row, gesso_shown_row* place);
/// The first row that ends after this point of the content, else the last, or GESSO_NO_ROW.
uint32_t gesso_window_row_at(const gesso_window* window, double position);

// ---- Views, in a context that draws. A view is named by its node, and goes when that is removed.

enum { GESSO_EASE_LINEAR, GESSO_EASE_IN, GESSO_EASE_OUT, GESSO_EASE_IN_OUT, GESSO_EASE_BACK };

/// All zeroes is at once.
typedef struct gesso_timing {
    float seconds;
    uint8_t ease; ///< GESSO_EASE_*
    float delay;
} gesso_timing;

typedef struct gesso_theme {
    gesso_color surface;
    gesso_color popup;
    gesso_color accent;
    gesso_color handle;
    gesso_color text;
    gesso_color focus;
    gesso_color scrollbar;
    gesso_text_style text_style;
    float radius;
    float control_height;
    float scrollbar_width;
    gesso_color hovered;
    gesso_color pressed;
    gesso_color disabled;
    gesso_timing timing;
} gesso_theme;

gesso_theme gesso_default_theme(void);
/// For the views that are added from now on.
gesso_result gesso_set_theme(gesso_context* context, const gesso_theme* theme);

enum {
    GESSO_KEY_LEFT,
    GESSO_KEY_RIGHT,
    GESSO_KEY_UP,
    GESSO_KEY_DOWN,
    GESSO_KEY_NEXT,
    GESSO_KEY_PREVIOUS,
    GESSO_KEY_SUBMIT,
    GESSO_KEY_CANCEL,
    GESSO_KEY_PAGE_UP,
    GESSO_KEY_PAGE_DOWN,
    GESSO_KEY_HOME,
    GESSO_KEY_END,
};

/// Each kind of input, and the fields that it reads.
enum {
    GESSO_INPUT_MOVE,   ///< `pointer` and `position`.
    GESSO_INPUT_DOWN,   ///< `pointer`, `position`, and a button in `code`: 0 is the main one.
    GESSO_INPUT_UP,     ///< The same.
    GESSO_INPUT_CANCEL, ///< `pointer`.
    GESSO_INPUT_WHEEL,  ///< `position`, and in `amount` pixels towards the end of the content.
    GESSO_INPUT_KEY,    ///< A GESSO_KEY_* in `code`.
    GESSO_INPUT_STICK,  ///< In `amount`, the tilt from -1 to 1.
};

typedef struct gesso_input {
    uint32_t kind;    ///< GESSO_INPUT_*
    uint32_t pointer; ///< 0 is the mouse. Any other number is a finger.
    uint32_t code;
    gesso_vec2 position; ///< In pixels.
    gesso_vec2 amount;
} gesso_input;

/// `used`, which may be null, gets for each input whether the UI used it, so that the game should not.
gesso_result gesso_send_input(gesso_context* context, const gesso_input* inputs, uint8_t* used, uint32_t count);
/// No node clears it.
gesso_result gesso_set_focus(gesso_context* context, gesso_node node);
gesso_node gesso_focus(gesso_context* context);

enum { GESSO_SIGNAL_CLICKED, GESSO_SIGNAL_CHANGED, GESSO_SIGNAL_NEAR_START, GESSO_SIGNAL_NEAR_END };

typedef struct gesso_signal {
    uint8_t kind; ///< GESSO_SIGNAL_*
    gesso_node node;
    double value;
} gesso_signal;

/// Once a frame, after the input and before gesso_frame: moves time on, and gives what the user did. The signals are
/// valid until the next call. `signals` and `count` may be null.
gesso_result gesso_advance(gesso_context* context, float seconds, const gesso_signal** signals, uint32_t* count);

/// Each kind of transition, and the fields that it reads besides `node` and `timing`.
enum {
    GESSO_TRANSITION_COLOR,         ///< `color`.
    GESSO_TRANSITION_TINT,          ///< `color`.
    GESSO_TRANSITION_OPACITY,       ///< `opacity`.
    GESSO_TRANSITION_OFFSET,        ///< `offset`.
    GESSO_TRANSITION_SCALE,         ///< `scale`.
    GESSO_TRANSITION_FOLLOW_LAYOUT, ///< Eases to each new rectangle from now on. A timing of 0 seconds ends that.
    GESSO_TRANSITION_ENTER,         ///< From `opacity`, `scale.x` and `offset`.
    GESSO_TRANSITION_LEAVE,         ///< To the same, and then the node is removed.
};

typedef struct gesso_transition {
    uint32_t kind; ///< GESSO_TRANSITION_*
    gesso_node node;
    gesso_timing timing;
    gesso_color color;
    float opacity;
    gesso_vec2 offset;
    gesso_vec2 scale;
} gesso_transition;

gesso_result gesso_start_transitions(gesso_context* context, const gesso_transition* transitions, uint32_t count);

enum { GESSO_SCROLLBARS_WHEN_NEEDED, GESSO_SCROLLBARS_WHILE_MOVING, GESSO_SCROLLBARS_NEVER };
enum { GESSO_AXIS_HORIZONTAL, GESSO_AXIS_VERTICAL };

typedef struct gesso_scroll_def {
    const gesso_style* style; ///< Null fills the parent.
    uint8_t horizontal;
    uint8_t vertical;   ///< A view that asks for neither axis gets this one. A list that asks for both gets it too.
    uint8_t scrollbars; ///< GESSO_SCROLLBARS_*
    uint8_t snaps;
    uint8_t snap; ///< GESSO_SCROLL_ALIGN_*
    gesso_scroll_feel feel;
} gesso_scroll_def;

/// The nodes that scroll go under `content`.
gesso_result gesso_add_scroll_view(gesso_context* context, gesso_node parent, const gesso_scroll_def* def,
                                   gesso_node* view, gesso_node* content);
/// Acts on a scroll view or a list. `axis` is a GESSO_AXIS_*, which a list ignores.
gesso_result gesso_view_act(gesso_context* context, gesso_node view, uint32_t axis, uint32_t action, double value,
                            gesso_scroll_state* state);
gesso_result gesso_scroll_into_view(gesso_context* context, gesso_node view, gesso_node target, uint32_t align,
                                    uint32_t pace);

enum { GESSO_SIZING_FIXED, GESSO_SIZING_GIVEN, GESSO_SIZING_MEASURED };

typedef struct gesso_list_def {
    gesso_scroll_def scroll;
    /// `create` builds what a cell holds and `bind` makes it show a row. Both run inside gesso_frame, and may edit
    /// nodes and graphics and add views. `bind` is required.
    void (*create)(void* user, gesso_node cell, uint32_t kind);
    void (*bind)(void* user, gesso_node cell, uint32_t row);
    uint32_t (*kind_of)(void* user, uint32_t row);   ///< Rows share cells only with rows of their kind.
    float (*size_of)(void* user, uint32_t row);      ///< Required for GESSO_SIZING_GIVEN.
    uint32_t (*header_of)(void* user, uint32_t row); ///< The last sticky header not after `row`, or GESSO_NO_ROW.
    void* user;
    uint32_t count;
    float row_size; ///< 0 means 32.
    float rows_in_view;
    float overscan;
    uint32_t columns;       ///< Makes a grid of this many.
    float min_column_width; ///< Without `columns`, makes a grid of as many as fit.
    float cell_aspect;
    gesso_timing shift; ///< How cells go to their new places after an edit.
    uint8_t sizing;     ///< GESSO_SIZING_*
    uint8_t loop;
    uint8_t stick_to_end;
    uint8_t pack_at_end;
} gesso_list_def;

/// A list or grid of any length that has nodes only for the rows in view.
gesso_result gesso_add_list(gesso_context* context, gesso_node parent, const gesso_list_def* def, gesso_node* list);
/// `kind` is a GESSO_ROWS_*. Change the data, then tell the list before the next frame.
gesso_result gesso_list_edit(gesso_context* context, gesso_node list, uint32_t kind, uint32_t first, uint32_t count);
/// Has those of these rows that have cells bound again.
gesso_result gesso_list_refresh(gesso_context* context, gesso_node list, uint32_t first, uint32_t count);
/// After any change at all: the list now has `count` rows.
gesso_result gesso_list_reload(gesso_context* context, gesso_node list, uint32_t count);
/// GESSO_NO_ROW means the end of the list.
gesso_result gesso_list_scroll_to_row(gesso_context* context, gesso_node list, uint32_t row, uint32_t align,
                                      uint32_t pace);
/// The row that is shown by the cell around `node`, or GESSO_NO_ROW.
uint32_t gesso_list_row_of(gesso_context* context, gesso_node list, gesso_node node);

enum { GESSO_WIDGET_BUTTON, GESSO_WIDGET_TOGGLE, GESSO_WIDGET_SLIDER, GESSO_WIDGET_PROGRESS, GESSO_WIDGET_DROPDOWN };

typedef struct gesso_widget_def {
    const gesso_text* texts; ///< A button's or toggle's label, or a dropdown's options.
    uint32_t text_count;
    uint32_t kind; ///< GESSO_WIDGET_*
    double value;  ///< As for gesso_set_value.
    float min;     ///< The rest is for a slider. If `min` and `max` are both 0, it runs from 0 to 1.
    float max;
    float step;
    uint8_t vertical;
} gesso_widget_def;

gesso_result gesso_add_widget(gesso_context* context, gesso_node parent, const gesso_widget_def* def,
                              gesso_node* widget);
/// A toggle's 0 or 1, a slider's number, progress from 0 to 1, or a dropdown's option. Setting raises no signal.
gesso_result gesso_set_value(gesso_context* context, gesso_node widget, double value);
gesso_result gesso_get_value(gesso_context* context, gesso_node widget, double* value);
gesso_result gesso_set_enabled(gesso_context* context, gesso_node widget, uint8_t enabled);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
