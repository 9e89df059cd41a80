#pragma once

#include "ugui/solver.hpp"
#include "unity/import/palette.hpp"
#include "unity/import/roots.hpp"
#include "unity/import/widget_looks.hpp"
#include "unity/text/text_block.hpp"

#include <utility>

namespace gesso::unity {

struct SpriteAsset;

/// Reads a hierarchy's Images, RawImages and texts as they are needed, for the solver and for the canvas.
class Graphics final : public ugui::ContentSizes, public canvas::MeshSource {
public:
    Graphics(const Roles& roles, const Roots& roots, UnknownList& unknown);

    /// Gives the canvas the object's Graphic and effects, if it has any. It must lie under a root.
    void add_to_canvas(uint32_t object, Vec2 pivot, canvas::Canvas& canvas);
    /// Says whether it changed, which makes the meshes of all texts stale.
    bool set_detail(TextDetail detail) { return std::exchange(detail_, detail) != detail; }

    const ScreenTexture& texture(TextureId id) const { return palette_.textures[id]; }
    /// Of one of the meshes of an object that was added.
    std::string material_name(uint32_t object, uint32_t part) const;

    float preferred_width(NodeIndex node) override { return preferred(object_of(node), 0, 0); }
    float preferred_height(NodeIndex node, float width) override { return preferred(object_of(node), 1, width); }
    void build(NodeIndex node, Vec2 size, canvas::Mesh& mesh) override;

private:
    struct Text {
        TextBlock block;
        canvas::Paint paint;             ///< Of a legacy Text.
        std::vector<uint32_t> materials; ///< Of each part last built.
    };

    float preferred(uint32_t object, int axis, float width);
    float preferred_for_input(const Component& input, int axis, float width);
    float preferred_for_text(const Component& text, int axis, float width);
    float texels_per_unit(const SpriteAsset& sprite, uint32_t object) const;
    const WidgetLook& look_of(uint32_t object) const;
    Reference sprite_of(const Component& image) const;
    void note_unknown_size(const SpriteAsset& sprite, uint32_t object);

    canvas::Paint read_paint(const Component& graphic);
    Sprite use(const SpriteAsset& asset, uint32_t object, canvas::Paint& paint);
    Image read_image(const Component& component, canvas::Paint& paint);
    Text& text_of(const Component& component);

    const Roles& roles_;
    const Roots& roots_;
    UnknownList& unknown_;
    Palette palette_;
    std::unordered_map<uint32_t, WidgetLook> looks_;
    std::unordered_map<uint32_t, Text> texts_;
    TextDetail detail_ = TextDetail::Boxes;
};

} // namespace gesso::unity
