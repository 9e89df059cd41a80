#include "gesso/ui.hpp"

#include "canvas/atlas.hpp"
#include "canvas/labels.hpp"
#include "canvas/stage_clock.hpp"

#include <cmath>

namespace gesso {

using canvas::Graphic;
using canvas::Group;

struct Ui::State {
    State(Ui& owner, const UiDef& def)
        : ui(owner), canvas(owner.tree()), labels(owner, canvas, def.text),
          atlas(def.memory, std::clamp(def.atlas_size, 64U, max_image_side)), engine(def.text), uploads(def.memory) {}

    const Graphic& graphic(NodeId node) const {
        static constexpr Graphic nothing;
        return ui.contains(node) ? canvas.graphic(node.index) : nothing;
    }
    const Group& group(NodeId node) const {
        static constexpr Group plain;
        return ui.contains(node) ? canvas.group(node.index) : plain;
    }
    bool has_text(NodeId node) const { return graphic(node).source != nullptr; }

    template <class T>
    bool set(NodeId node, T Graphic::*field, const std::type_identity_t<T>& value) {
        if (ui.contains(node) && canvas.graphic(node.index).*field != value) {
            Graphic changed = canvas.graphic(node.index);
            changed.*field = value;
            canvas.set_graphic(node.index, changed);
        }
        return ui.contains(node);
    }

    template <class T>
    bool set(NodeId node, T Group::*field, const std::type_identity_t<T>& value) {
        if (ui.contains(node) && canvas.group(node.index).*field != value) {
            Group changed = canvas.group(node.index);
            changed.*field = value;
            canvas.set_group(node.index, changed);
        }
        return ui.contains(node);
    }

    /// Fails from inside a layout callback, where the text must stay as it is.
    bool text_will_change(NodeId node) {
        if (!has_text(node)) {
            return true;
        }
        canvas.mesh_changed(node.index);
        return ui.content_changed(node);
    }

    void take_uploads() {
        uploads.clear();
        atlas.take_uploads(uploads);
        for (const GlyphUpload& rows : engine != nullptr ? engine->take_uploads() : std::span<const GlyphUpload>()) {
            uploads.push_back({rows.texture, TexelFormat::R8, static_cast<uint32_t>(rows.texture_width),
                               static_cast<uint32_t>(rows.texture_height), rows.texels,
                               static_cast<uint32_t>(rows.first_row), static_cast<uint32_t>(rows.row_count)});
        }
    }

    Ui& ui;
    canvas::Canvas canvas;
    canvas::Labels labels;
    canvas::Atlas atlas;
    TextEngine* engine;
    canvas::StageClock clock;
    Array<TextureUpload> uploads;
    Frame frame;
    FrameStats solves;        ///< Since the last frame.
    float pixel_snapping = 0; ///< That which the text was placed for.
};

Ui::Ui(const UiDef& def)
    : Layout(def.memory), state_(std::pmr::polymorphic_allocator<>(def.memory).new_object<State>(*this, def)) {
    canvas().set_settings({.batching = {.textures = def.textures}, .live = true, .clips_as_unity = false});
    set_style(root(), {.width = fill(), .height = fill()});
}

Ui::~Ui() {
    std::pmr::polymorphic_allocator<>(tree().memory()).delete_object(state_);
}

bool Ui::set_screen(Vec2 pixels, float scale) {
    if (!(pixels.x >= 0 && pixels.y >= 0 && scale > 0 && std::isfinite(scale))) {
        return false;
    }
    set_viewport({pixels.x / scale, pixels.y / scale});
    canvas::Settings settings = canvas().settings();
    const Affine view{{scale, 0}, {0, scale}, {}};
    if (settings.view != view || settings.screen != Bounds{{}, pixels}) {
        settings.view = view;
        settings.screen = {{}, pixels};
        canvas().set_settings(settings);
    }
    return true;
}

bool Ui::set_box(NodeId node, const std::optional<Box>& box) {
    return state_->set(node, &Graphic::box, box);
}

std::optional<Box> Ui::box(NodeId node) const {
    return state_->graphic(node).box;
}

bool Ui::set_image(NodeId node, const std::optional<Image>& image) {
    const Vec2 old_size = natural_size(state_->graphic(node).image.value_or(Image{}));
    const Vec2 new_size = natural_size(image.value_or(Image{}));
    if (new_size != old_size && style(node).content == old_size && !set_content(node, new_size)) {
        return false;
    }
    return state_->set(node, &Graphic::image, image);
}

std::optional<Image> Ui::image(NodeId node) const {
    return state_->graphic(node).image;
}

bool Ui::set_text(NodeId node, std::optional<std::string_view> text) {
    if (!contains(node) || text == this->text(node)) {
        return contains(node);
    }
    canvas::Labels* labels = text ? &state_->labels : nullptr;
    if (text.has_value() == state_->has_text(node)
            ? !state_->text_will_change(node)
            : !set_measurer(node, labels) || !state_->set(node, &Graphic::source, labels)) {
        return false;
    }
    state_->labels.edit(node).text = text.value_or(std::string_view());
    return true;
}

std::optional<std::string_view> Ui::text(NodeId node) const {
    return state_->has_text(node) ? std::optional<std::string_view>(state_->labels[node].text) : std::nullopt;
}

bool Ui::set_text_style(NodeId node, const TextStyle& style) {
    if (!contains(node) || style == state_->labels[node].style) {
        return contains(node);
    }
    if (!state_->text_will_change(node)) {
        return false;
    }
    state_->labels.edit(node).style = style;
    return true;
}

TextStyle Ui::text_style(NodeId node) const {
    return contains(node) ? state_->labels[node].style : TextStyle{};
}

bool Ui::set_text_color(NodeId node, Color color) {
    if (contains(node) && color != state_->labels[node].color) {
        state_->labels.edit(node).color = color;
        canvas().mesh_changed(node.index);
    }
    return contains(node);
}

Color Ui::text_color(NodeId node) const {
    return contains(node) ? state_->labels[node].color : Color{};
}

bool Ui::set_effects(NodeId node, std::span<const Effect> effects) {
    if (contains(node)) {
        canvas().set_effects(node.index, effects);
    }
    return contains(node);
}

std::span<const Effect> Ui::effects(NodeId node) const {
    return contains(node) ? canvas().effects(node.index) : std::span<const Effect>();
}

bool Ui::set_material(NodeId node, MaterialId material) {
    return state_->set(node, &Graphic::paint, {.material = material});
}

MaterialId Ui::material(NodeId node) const {
    return state_->graphic(node).paint.material;
}

bool Ui::set_visible(NodeId node, bool visible) {
    if (contains(node)) {
        canvas().set_visible(node.index, visible);
    }
    return contains(node);
}

bool Ui::visible(NodeId node) const {
    return contains(node) && canvas().visible(node.index);
}

bool Ui::set_opacity(NodeId node, float opacity) {
    return state_->set(node, &Group::opacity, opacity > 0 ? std::min(opacity, 1.0F) : 0);
}

float Ui::opacity(NodeId node) const {
    return state_->group(node).opacity;
}

bool Ui::set_tint(NodeId node, Color tint) {
    return state_->set(node, &Group::tint, tint);
}

Color Ui::tint(NodeId node) const {
    return state_->group(node).tint;
}

bool Ui::set_transform(NodeId node, const Transform& transform) {
    return state_->set(node, &Group::transform, transform);
}

Transform Ui::transform(NodeId node) const {
    return state_->group(node).transform;
}

bool Ui::set_clip(NodeId node, const std::optional<Clip>& clip) {
    return state_->set(node, &Group::clip, clip);
}

std::optional<Clip> Ui::clip(NodeId node) const {
    return state_->group(node).clip;
}

bool Ui::set_mask(NodeId node, const std::optional<Mask>& mask) {
    return state_->set(node, &Group::mask, mask);
}

std::optional<Mask> Ui::mask(NodeId node) const {
    return state_->group(node).mask;
}

bool Ui::set_sort_order(NodeId node, const std::optional<SortOrder>& order) {
    return state_->set(node, &Group::sort, order);
}

std::optional<SortOrder> Ui::sort_order(NodeId node) const {
    return state_->group(node).sort;
}

bool Ui::set_baked(NodeId node, bool baked) {
    return state_->set(node, &Group::baked, baked);
}

bool Ui::baked(NodeId node) const {
    return state_->group(node).baked;
}

bool Ui::set_recycling(NodeId node, bool recycles) {
    return state_->set(node, &Group::recycles, recycles);
}

bool Ui::set_hit_area(NodeId node, const std::optional<HitArea>& area) {
    if (contains(node)) {
        canvas().set_hit_area(node.index, area);
    }
    return contains(node);
}

std::optional<HitArea> Ui::hit_area(NodeId node) const {
    return contains(node) ? canvas().hit_area(node.index) : std::nullopt;
}

NodeId Ui::hit(Vec2 point) {
    const NodeIndex node = canvas().hit(point);
    return node == no_node ? NodeId{} : tree().id(node);
}

Affine Ui::to_screen(NodeId node) const {
    return contains(node) ? canvas().settings().view * canvas().world_transform(node.index) : Affine{};
}

Sprite Ui::add_image(uint32_t width, uint32_t height, std::span<const Color> texels) {
    const bool is_valid =
        !texels.empty() && std::max(width, height) <= max_image_side && texels.size() == size_t{width} * height;
    return is_valid ? state_->atlas.add(width, height, texels) : Sprite{};
}

bool Ui::remove_image(const Sprite& sprite) {
    return state_->atlas.remove(sprite);
}

std::span<const NodeId> Ui::solve() {
    state_->clock.enter(Stage::Layout, state_->solves);
    const std::span<const NodeId> changed = Layout::solve();
    state_->solves[Stage::Layout].count += static_cast<uint32_t>(changed.size());
    state_->clock.leave(state_->solves);
    return changed;
}

const Frame& Ui::frame() {
    if (std::exchange(state_->pixel_snapping, pixel_snapping()) != pixel_snapping()) {
        canvas().invalidate();
    }
    solve();
    Frame& frame = state_->frame;
    frame = canvas().frame();
    frame.stats[Stage::Layout] = std::exchange(state_->solves[Stage::Layout], {});
    state_->take_uploads();
    frame.list.uploads = state_->uploads;
    frame.changed |= !state_->uploads.empty();
    return frame;
}

uint32_t Ui::fewest_possible_draws() {
    return canvas().spread().least;
}

void Ui::set_profiling(bool on, Profiler* hooks) {
    state_->clock.set(on, hooks);
    canvas().set_profiling(on, hooks);
}

void Ui::invalidate() {
    canvas().invalidate();
    for (const canvas::Label& label : state_->labels.all()) {
        content_changed(label.node);
    }
}

canvas::Canvas& Ui::canvas() {
    return state_->canvas;
}

const canvas::Canvas& Ui::canvas() const {
    return state_->canvas;
}

} // namespace gesso
