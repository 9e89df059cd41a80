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

/// What a context asks of its views. They start with the first call that needs them, and only then are linked.
class ViewsHook {
public:
    virtual const Frame& frame() = 0;
    virtual void destroy() = 0;

protected:
    ~ViewsHook() = default;
};

class UiContext final : public gesso_context {
public:
    explicit UiContext(const gesso_ui_def& def);
    void destroy() override;

    HostText text;
    Ui ui;
    Array<gesso_bake> bakes;
    ViewsHook* views = nullptr;
};

inline std::optional<std::string_view> to_text(const gesso_text& text) {
    return is_array(text.bytes, text.size) ? std::optional(std::string_view(text.bytes, text.size)) : std::nullopt;
}

inline std::optional<TextStyle> to_text_style(gesso_text_style style) {
    with_bools(style.wrap, style.ellipsis);
    const bool is_valid = style.align <= GESSO_TEXT_ALIGN_RIGHT &&
                          style.vertical_align <= GESSO_VERTICAL_ALIGN_BOTTOM &&
                          style.direction <= GESSO_TEXT_DIRECTION_RIGHT_TO_LEFT;
    return is_valid ? std::optional(twin<TextStyle>(style)) : std::nullopt;
}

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

/// The same for what a list's callbacks may not do.
template <class Call>
gesso_result with_idle_ui(gesso_context* context, bool arguments_are_valid, Call call) {
    const gesso_result refusal = check_idle(context);
    return refusal != GESSO_OK ? refusal : with_ui(context, arguments_are_valid, call);
}

} // namespace gesso::capi
