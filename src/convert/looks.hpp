#pragma once

#include "convert/draft.hpp"
#include "gesso/document.hpp"

namespace gesso::convert {

/// Gives nodes the graphics of a screen's objects, and names their pictures and fonts for write_document().
class Looks final : public DocumentAssets {
public:
    /// Every object must have been shown. `folder` is absolute.
    Looks(unity::Screen& screen, std::string folder, Losses& losses)
        : screen_(screen), folder_(std::move(folder)), losses_(losses) {}

    /// What the object's graphic hugs to; NaN for text, which a document sets in its own way.
    Vec2 content_of(uint32_t object) const;
    /// Call it after the node has its style.
    void give(const Draft& draft, Ui& ui, NodeId node);

    Result<Sprite> sprite(std::string_view /*name*/) override { return Sprite(); }
    Result<FontId> font(std::string_view /*name*/) override { return FontId(); }
    std::string_view sprite_name(const Sprite& sprite) const override { return names_[sprite.texture - 1]; }
    std::string_view font_name(FontId font) const override { return names_[font - 1]; }

private:
    /// The id for a file of the project, or for the `part` of one.
    uint32_t id_of(const std::string& path, const std::string& part = {});
    void give_image(uint32_t object, Ui& ui, NodeId node);
    void give_text(const Draft& draft, const unity::Component& component, Ui& ui, NodeId node);
    void give_group(uint32_t object, Ui& ui, NodeId node);

    unity::Screen& screen_;
    std::string folder_;
    Losses& losses_;
    std::vector<std::string> names_;
    std::map<std::string, uint32_t> ids_;
};

} // namespace gesso::convert
