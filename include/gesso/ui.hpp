#pragma once

#include "gesso/frame.hpp"
#include "gesso/layout.hpp"
#include "gesso/text.hpp"

namespace gesso {

namespace canvas {
class Canvas;
}

struct UiDef {
    /// Must outlive the Ui, as must `text`.
    std::pmr::memory_resource* memory = std::pmr::new_delete_resource();
    TextEngine* text = nullptr; ///< Such as a gesso::Fonts. Without one, text takes no room and draws nothing.
    uint32_t textures = 8;      ///< How many a draw may bind, from 1 to max_draw_textures.
    uint32_t atlas_size = 1024; ///< The side in texels of the pages that add_image fills, from 64 to max_image_side.
};

inline constexpr uint32_t max_image_side = 8192;

/// A Layout that draws. Edit it at any time, then ask for a frame(), which redoes only what the edits touch.
///
/// A node shows its box, then its image, then its text, then its children. As in Layout, a stale id is harmless and
/// setting what is already set costs nothing. docs/canvas.md says what each kind of edit costs.
class Ui : public Layout {
public:
    /// Starts with a root that fills the screen.
    explicit Ui(const UiDef& def = {});
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    /// Sets the viewport to `pixels / scale`. Nothing outside the screen is drawn. It is unbounded at first. Fails
    /// for a negative size, or a scale that is not a finite number above 0.
    bool set_screen(Vec2 pixels, float scale = 1);

    // What a node shows. std::nullopt removes it.

    bool set_box(NodeId node, const std::optional<Box>& box);
    std::optional<Box> box(NodeId node) const;
    /// Also makes the image's natural size the node's Style::content, unless the host has set that to something else.
    bool set_image(NodeId node, const std::optional<Image>& image);
    std::optional<Image> image(NodeId node) const;
    /// Copies the UTF-8 text. It lies inside the node's padding, and takes the place of the node's measurer.
    bool set_text(NodeId node, std::optional<std::string_view> text);
    /// Valid until the node's text changes or the node is removed.
    std::optional<std::string_view> text(NodeId node) const;
    bool set_text_style(NodeId node, const TextStyle& style);
    TextStyle text_style(NodeId node) const;
    bool set_text_color(NodeId node, Color color);
    Color text_color(NodeId node) const;
    /// The first max_effects apply in order, to all that the node itself shows.
    bool set_effects(NodeId node, std::span<const Effect> effects);
    /// Valid until the next edit of any effects.
    std::span<const Effect> effects(NodeId node) const;
    bool set_material(NodeId node, MaterialId material);
    MaterialId material(NodeId node) const;

    // What a node does to itself and all below it. None of these, nor Layout::set_offset, rebuilds a mesh.

    /// A hidden node keeps its room, and is neither drawn nor hit.
    bool set_visible(NodeId node, bool visible);
    bool visible(NodeId node) const;
    /// From 0 to 1. It multiplies each graphic's alpha; in a baked subtree it fades the picture as a whole.
    bool set_opacity(NodeId node, float opacity);
    float opacity(NodeId node) const;
    bool set_tint(NodeId node, Color tint);
    Color tint(NodeId node) const;
    bool set_transform(NodeId node, const Transform& transform);
    Transform transform(NodeId node) const;
    bool set_clip(NodeId node, const std::optional<Clip>& clip);
    std::optional<Clip> clip(NodeId node) const;
    bool set_mask(NodeId node, const std::optional<Mask>& mask);
    std::optional<Mask> mask(NodeId node) const;
    bool set_sort_order(NodeId node, const std::optional<SortOrder>& order);
    std::optional<SortOrder> sort_order(NodeId node) const;
    /// A baked subtree is drawn to a texture, again only when its content changes, and shown as one quad. Nothing in
    /// it escapes by a sort order. The root is never baked.
    bool set_baked(NodeId node, bool baked);
    bool baked(NodeId node) const;
    /// Says that the node's children are the cells of a virtual list. While it scrolls they are batched together and
    /// none is culled, so that moving one from end to end and rebinding it needs no batching. The picture is the same.
    bool set_recycling(NodeId node, bool recycles);

    // Input

    bool set_hit_area(NodeId node, const std::optional<HitArea>& area);
    std::optional<HitArea> hit_area(NodeId node) const;
    /// The topmost node whose hit area held this point of the screen in the last frame, or no node. The point is in
    /// pixels. Clips and masks cut hit areas off; opacity does not.
    NodeId hit(Vec2 point);
    /// From the node's top left corner to pixels, as of the last solve. Takes a step for each ancestor.
    Affine to_screen(NodeId node) const;

    // The run-time atlas

    /// Copies `width * height` texels, in rows from the top, to a texture that Gesso fills. Small images share a page,
    /// and so a draw. The sprite has no texture if a side is not from 1 to max_image_side or the count is wrong.
    Sprite add_image(uint32_t width, uint32_t height, std::span<const Color> texels);
    /// Says that nothing shows the sprite any more. A page is reused once all of its images are removed.
    bool remove_image(const Sprite& sprite);

    // Frames

    /// Layout::solve, counted in the next frame's statistics.
    std::span<const NodeId> solve(); // NOLINT(bugprone-derived-method-shadowing-base-method): the result is the same
    /// Solves the layout and brings the draw list up to date.
    const Frame& frame();
    /// No order of the last frame's meshes needs fewer draws than this. Costs a few batchings of the whole screen.
    uint32_t fewest_possible_draws();
    /// Has FrameStats time the stages and name the cause of each rebuild. `hooks` must outlive its use.
    void set_profiling(bool on, Profiler* hooks = nullptr);
    /// Has all text measured and every mesh built again, as is needed after a change to the TextEngine's fonts.
    void invalidate();

    /// For Gesso's own tools. Canvas is not a public type.
    canvas::Canvas& canvas();
    const canvas::Canvas& canvas() const;

private:
    struct State;

    State* state_;
};

/// In layout units.
constexpr Vec2 natural_size(const Image& image) {
    return image.texels_per_unit > 0 ? image.sprite.size * (1 / image.texels_per_unit) : Vec2{};
}

} // namespace gesso
