#pragma once

#include "document/keys.hpp"
#include "gesso/document.hpp"

namespace gesso::document {

inline constexpr Range fraction{0, 1};

struct ImageKeys : Image {
    std::string_view subject;

    template <class Visit>
    void each_key(Visit&& key) {
        static constexpr WordList modes{"simple", "sliced", "tiled", "filled"};
        static constexpr WordList methods{"horizontal", "vertical", "radial90", "radial180", "radial360"};

        key("source", Text{subject}, "The picture's name. Without one, the image is plain white.");
        key("color", ColorValue{color}, "Multiplies the picture.");
        key("mode", Word<ImageMode>{mode, modes}, "How the picture covers the node.");
        key("border", numbers(sprite.border, sides), "In texels: what slicing and tiling keep at its own size.");
        key("texels_per_unit", number(texels_per_unit), "Sets the natural size, and that of borders and tiles.");
        key("preserve_aspect", Flag{preserve_aspect}, "For simple and filled images.");
        key("fill_center", Flag{fill_center}, "For sliced and tiled images.");
        key("fill_method", Word<FillMethod>{fill_method, methods}, "How a filled image fills.");
        key("fill_origin", Whole<uint8_t>{fill_origin, 0, 3}, "Where filling starts, numbered as in Unity.");
        key("fill_clockwise", Flag{fill_clockwise}, "For the radial methods.");
        key("fill_amount", number(fill_amount, fraction), "How much is filled.");
    }
};

struct TextKeys : TextStyle {
    std::string_view subject;
    std::string_view font_name;
    Color color;

    template <class Visit>
    void each_key(Visit&& key) {
        static constexpr WordList aligns{"start", "center", "end", "left", "right"};
        static constexpr WordList verticals{"top", "middle", "bottom"};
        static constexpr WordList directions{"auto", "ltr", "rtl"};

        key("value", Text{subject}, "The text itself.");
        key("font", Text{font_name}, "The font's name. Without one, the default font.");
        key("size", number(size), "Of the em square.");
        key("min_size", number(min_size), "Best fit: the text shrinks as far as this to fit its box.");
        key("color", ColorValue{color}, "Of the letters.");
        key("line_spacing", number(line_spacing), "A multiple of the font's line height.");
        key("wrap", Flag{wrap}, "Breaks lines at the node's width.");
        key("ellipsis", Flag{ellipsis}, "Ends what does not fit with an ellipsis.");
        key("align", Word<TextAlign>{align, aligns}, "start and end follow each paragraph's direction.");
        key("vertical_align", Word<VerticalAlign>{vertical_align, verticals}, "Within the node's padding.");
        key("direction", Word<TextDirection>{direction, directions}, "auto goes by each paragraph's first letter.");
        key("outline_width", number(outline_width), "Adds no geometry.");
        key("outline_color", ColorValue{outline_color}, "Of the outline.");
        key("shadow_offset", pair(shadow_offset, "[x, y]", any_sign), "Adds no geometry.");
        key("shadow_blur", number(shadow_blur), "Softens the shadow.");
        key("shadow_color", ColorValue{shadow_color}, "There is no shadow until this is given.");
    }
};

struct EffectKeys : Effect {
    template <class Visit>
    void each_key(Visit&& key) {
        static constexpr WordList kinds{"shadow", "outline"};

        key("kind", Word<Kind>{kind, kinds}, "A shadow is one copy, and an outline four.");
        key("color", ColorValue{color}, "Of the copies.");
        key("distance", pair(distance, "[x, y]", any_sign), "From the original.");
        key("use_graphic_alpha", Flag{use_graphic_alpha}, "Multiplies the copy's alpha by the original's.");
    }
};

struct ClipKeys : Clip {
    template <class Visit>
    void each_key(Visit&& key) {
        key("padding", numbers(padding, sides, any_sign), "Moves the edges inward.");
        key("softness", numbers(softness, "[x, y]"), "Content fades out over half this distance.");
    }
};

struct MaskKeys : Mask {
    template <class Visit>
    void each_key(Visit&& key) {
        key("show_graphic", Flag{show_graphic}, "Whether the shape itself is drawn.");
    }
};

struct CanvasKeys : SortOrder {
    template <class Visit>
    void each_key(Visit&& key) {
        key("layer", Whole<int32_t>{layer}, "Higher layers are drawn later.");
        key("order", Whole<int32_t>{order}, "Within a layer, higher orders are drawn later.");
    }
};

struct HitKeys : HitArea {
    template <class Visit>
    void each_key(Visit&& key) {
        key("padding", numbers(padding, sides, any_sign), "Negative to reach beyond the rectangle.");
    }
};

/// What a document says of what one node shows.
struct GraphicKeys {
    Box box;
    std::optional<Color> color; ///< Given, it makes a box even if that is all defaults, as a mask may need.
    std::optional<ImageKeys> image;
    std::optional<TextKeys> text;
    std::vector<EffectKeys> effects;
    MaterialId material = 0;
    bool visible = true;
    float opacity = 1;
    Color tint;
    Transform transform;
    std::optional<ClipKeys> clip;
    std::optional<MaskKeys> mask;
    std::optional<CanvasKeys> canvas;
    bool baked = false;
    std::optional<HitKeys> hit;

    /// Turns the names of the sprite and the font into the things.
    MaybeFault resolve(DocumentAssets* assets);
    /// Fails if `assets` has no name for the node's sprite or font.
    bool take_from(const Ui& ui, NodeId node, const DocumentAssets* assets);
    void give_to(Ui& ui, NodeId node) const;

    template <class Visit>
    void each_key(Visit&& key) {
        constexpr std::string_view corners = "[top left, top right, bottom right, bottom left]";

        key("color", OptionalColor{color}, "Fills the node's rectangle.");
        key("bottom_color", OptionalColor{box.bottom_color}, "Makes a gradient from color at the top.");
        key("radius", numbers(box.radius, corners), "Rounds the corners: one number, or four from the top left.");
        key("border", number(box.border), "The width of a border inside the rectangle.");
        key("border_color", ColorValue{box.border_color}, "Of the border.");
        key("image", Part<ImageKeys>{image}, "A picture over the box. Its natural size is the default content.");
        key("text", Part<TextKeys>{text}, "Text over the image. It takes the place of content.");
        key("effects", List<EffectKeys>{effects, max_effects}, "Copies of the node's meshes, drawn behind them.");
        key("material", Whole<MaterialId>{material}, "A shader of the host's, by its number.");
        key("visible", Flag{visible}, "A hidden node keeps its room.");
        key("opacity", number(opacity, fraction), "Of the node and all below it.");
        key("tint", ColorValue{tint}, "Multiplies the node and all below it.");
        key("scale", numbers(transform.scale, "[x, y]", any_sign), "About the pivot. Layout does not see it.");
        key("rotation", number(transform.rotation, any_sign), "In degrees, clockwise about the pivot.");
        key("pivot", pair(transform.pivot, "[x, y]", any_sign), "As fractions of the size, from the top left.");
        key("clip", Part<ClipKeys>{clip}, "Cuts descendants off at the node's rectangle.");
        key("mask", Part<MaskKeys>{mask}, "Cuts descendants off at the node's image or box.");
        key("canvas", Part<CanvasKeys>{canvas}, "Draws the subtree by a sort order, free of the clips above it.");
        key("baked", Flag{baked}, "Draws the subtree to a texture, again only when it changes.");
        key("hit", Part<HitKeys>{hit}, "Makes the rectangle take input.");
    }
};

} // namespace gesso::document
