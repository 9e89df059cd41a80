#pragma once

#include "gesso/document.hpp"
#include "gesso/files.hpp"
#include "gesso/fonts.hpp"

namespace gesso {

/// Takes a document's names as paths from `folder`. Pictures go to the Ui's run-time atlas and fonts to `fonts`, each
/// once. "sheet.png#xywh=0,0,32,32" names a part of a picture, in texels from its top left.
///
/// It holds the fonts' bytes, so it must live for as long as their text is measured or drawn.
class DocumentFiles final : public DocumentAssets {
public:
    DocumentFiles(const Files& files, std::string folder, Ui& ui, Fonts& fonts);
    DocumentFiles(const DocumentFiles&) = delete;
    DocumentFiles& operator=(const DocumentFiles&) = delete;
    ~DocumentFiles();

    Result<Sprite> sprite(std::string_view name) override;
    Result<FontId> font(std::string_view name) override;
    std::string_view sprite_name(const Sprite& sprite) const override;
    std::string_view font_name(FontId font) const override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace gesso
