#pragma once

#include "border.hpp"
#include "gesso/document.hpp"
#include "gesso/fonts.hpp"
#include "gesso/views.hpp"

#include <list>

namespace gesso::web {

/// The pictures and fonts that JavaScript has named.
struct NamedAssets final : DocumentAssets {
    Result<Sprite> sprite(std::string_view name) override;
    Result<FontId> font(std::string_view name) override;
    std::string_view sprite_name(const Sprite& /*sprite*/) const override { return {}; } // No document is written.
    std::string_view font_name(FontId /*font*/) const override { return {}; }

    std::map<std::string, Sprite, std::less<>> sprites;
    std::map<std::string, FontId, std::less<>> font_ids;
    std::list<std::string> font_files;
    Fonts fonts;
};

/// What package/ui.js holds.
struct WebUi {
    NamedAssets assets;
    Ui ui{{.text = &assets.fonts}};
    Views views{ui};
    Ui draft; ///< Documents are read into it, so that a wrong one changes nothing.
};

} // namespace gesso::web
