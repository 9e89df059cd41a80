// gesso::Ui for package/ui.js. Graphics arrive as documents, so their keys are read by the same code as everywhere.

#include "ui.hpp"

using namespace gesso;
using namespace gesso::web;

namespace {

// package/frame.js reads at these offsets.
static_assert(sizeof(DrawList) == 120 && offsetof(Frame, stats) == 128 && sizeof(FrameStats::StageStats) == 16 &&
              sizeof(Draw) == 92 && offsetof(Draw, texture_count) == 24 && sizeof(TextureUpload) == 28 &&
              sizeof(Bake) == 32);

template <class T>
Result<T> look_up(const std::map<std::string, T, std::less<>>& table, std::string_view name, const char* remedy) {
    const auto found = table.find(name);
    return found != table.end() ? Result<T>(found->second) : Error{.message = remedy};
}

} // namespace

Result<Sprite> NamedAssets::sprite(std::string_view name) {
    return look_up(sprites, name, "addImage() has not been given that name.");
}

Result<FontId> NamedAssets::font(std::string_view name) {
    return look_up(font_ids, name, "addFont() has not been given that name.");
}

EXPORT(ui_create) WebUi* ui_create() {
    return new WebUi;
}

EXPORT(ui_destroy) void ui_destroy(WebUi* web) {
    delete web;
}

EXPORT(ui_layout) Layout* ui_layout(WebUi* web) {
    return &web->ui;
}

EXPORT(ui_input) Input* ui_input(WebUi* web) {
    return &web->views.input();
}

EXPORT(ui_set_screen) bool ui_set_screen(WebUi* web, float width, float height, float scale) {
    return web->ui.set_screen({width, height}, scale);
}

EXPORT(ui_read_draft) const Fault* ui_read_draft(WebUi* web, const char* json, size_t size) {
    Ui& draft = web->draft;
    const Result<NodeId> read = read_document({json, size}, {}, draft, draft.root(), {}, &web->assets);
    for (uint32_t count = draft.child_count(draft.root()); count > 0; --count) {
        draft.remove(draft.child(draft.root(), count - 1));
    }
    return fault_of(read);
}

/// Gives a node the graphics of the draft's root.
EXPORT(ui_apply_draft) void ui_apply_draft(WebUi* web, Node target) {
    Ui& ui = web->ui;
    const Ui& draft = web->draft;
    const NodeId node = from_js(target);
    const NodeId root = draft.root();
    ui.set_box(node, draft.box(root));
    ui.set_image(node, draft.image(root));
    ui.set_text(node, draft.text(root));
    if (draft.text(root)) {
        ui.set_text_style(node, draft.text_style(root));
        ui.set_text_color(node, draft.text_color(root));
    }
    ui.set_effects(node, draft.effects(root));
    ui.set_material(node, draft.material(root));
    ui.set_visible(node, draft.visible(root));
    ui.set_opacity(node, draft.opacity(root));
    ui.set_tint(node, draft.tint(root));
    ui.set_transform(node, draft.transform(root));
    ui.set_clip(node, draft.clip(root));
    ui.set_mask(node, draft.mask(root));
    ui.set_sort_order(node, draft.sort_order(root));
    ui.set_baked(node, draft.baked(root));
    ui.set_hit_area(node, draft.hit_area(root));
}

EXPORT(ui_add_image)
bool ui_add_image(WebUi* web, const char* name, size_t name_size, const Color* texels, size_t size, uint32_t width,
                  uint32_t height) {
    const Sprite sprite = web->ui.add_image(width, height, {texels, size / sizeof(Color)});
    if (sprite.texture != 0) {
        web->assets.sprites[{name, name_size}] = sprite;
    }
    return sprite.texture != 0;
}

EXPORT(ui_add_font)
const Fault* ui_add_font(WebUi* web, const char* name, size_t name_size, const char* bytes, size_t size) {
    NamedAssets& assets = web->assets;
    const Result<FontId> font = assets.fonts.add(assets.font_files.emplace_back(bytes, size));
    if (font) {
        assets.font_ids[{name, name_size}] = *font;
    } else {
        assets.font_files.pop_back();
    }
    return fault_of(font);
}

EXPORT(ui_frame) const Frame* ui_frame(WebUi* web, float seconds) {
    web->views.update(seconds);
    return &web->views.frame();
}

EXPORT(ui_hit) Node ui_hit(WebUi* web, float x, float y) {
    return to_js(web->ui.hit({x, y}));
}
