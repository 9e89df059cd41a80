#pragma once

#include "capi/context.hpp"
#include "gesso/ui.hpp"

namespace gesso::capi {

/// The host's text callbacks. Its glyph textures are its own, so there is nothing to upload.
class HostText final : public TextEngine {
public:
    HostText(const gesso_ui_def& host, std::pmr::memory_resource* memory) : host_(host), quads_(memory) {}

    TextMetrics measure(std::string_view text, const TextStyle& style, float max_width) override;
    Glyphs place(std::string_view text, const TextStyle& style, Vec2 box) override;
    std::span<const GlyphUpload> take_uploads() override { return {}; }

private:
    gesso_ui_def host_;
    Array<GlyphQuad> quads_;
};

class UiContext final : public gesso_context {
public:
    explicit UiContext(const gesso_ui_def& def);
    void destroy() override { capi::destroy(this); }

    HostText text;
    Ui ui;
    Array<gesso_bake> bakes;
};

/// Runs `call(UiContext&)` if the context draws and no callback of its own is running.
template <class Call>
gesso_result with_ui(gesso_context* context, bool arguments_are_valid, Call call) {
    if (const gesso_result refusal = arguments_are_valid ? check_editable(context) : GESSO_ERROR_ARGUMENT) {
        return refusal;
    }
    if (context->as_ui == nullptr) {
        return GESSO_ERROR_NOT_UI;
    }
    const Scoped busy(context->busy, true);
    return call(*context->as_ui);
}

} // namespace gesso::capi
