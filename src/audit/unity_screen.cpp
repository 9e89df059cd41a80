#include "audit/screen.hpp"
#include "unity/import/screen.hpp"

namespace gesso::audit {
namespace {

static_assert(no_object == unity::no_object);

class UnityScreen final : public Screen {
public:
    UnityScreen(const unity::Project& project, std::shared_ptr<const unity::Hierarchy> hierarchy)
        : project_(project), hierarchy_(std::move(hierarchy)) {
        objects.reserve(hierarchy_->objects.size());
        for (const unity::GameObject& object : hierarchy_->objects) {
            objects.push_back({object.parent, object.subtree_end});
        }
    }

    std::string name(uint32_t object) const override { return hierarchy_->objects[object].name(); }
    bool holds_ui() const override { return !objects.empty() || !hierarchy_->missing_prefabs.empty(); }

    void open(Vec2 size, uint32_t root) override {
        screen_ = std::make_unique<unity::Screen>(project_, hierarchy_, unity::ScreenOptions{size, root});
    }
    checker::Policy default_policy() const override { return checker::Policy::Ugui; }
    unity::Screen* as_unity() override { return screen_.get(); }

    bool has_graphic(uint32_t object) const override { return screen_->has_graphic(object); }
    Switches switches(uint32_t object) const override {
        return {!screen_->is_active(object), screen_->is_faded(object)};
    }
    void set_switches(uint32_t object, Switches switches) override {
        screen_->set_active(object, !switches.inactive);
        screen_->set_faded(object, switches.faded);
    }

    const DrawList& draw(const batch::Options& options) override { return screen_->frame(options).list; }
    const DrawList& draw_for_picture(const batch::Options& options) override {
        return screen_->frame(options, unity::Detail::Picture).list;
    }
    const canvas::Report& report() override { return screen_->report(); }
    batch::Spread spread() override { return screen_->spread(); }

    uint32_t object_of(NodeIndex node) const override { return unity::object_of(node); }
    bool is_shown(uint32_t object) const override { return screen_->is_shown(object); }
    Rect rect(uint32_t object) const override { return screen_->rect(object); }
    Bounds pixel_box(uint32_t object) override {
        return box_on_screen(screen_->canvas(), screen_->solver().tree(), unity::node_of(object));
    }
    std::optional<checker::Node::Anchored> anchored(uint32_t object) const override {
        const ugui::Anchoring& anchoring = screen_->anchoring(object);
        return {{anchoring.position, anchoring.size_delta}};
    }
    std::string material_name(const canvas::MeshReport& mesh) const override { return screen_->material_name(mesh); }
    std::string texture_name(const canvas::MeshReport& mesh) const override {
        return unity::name_of(project_, screen_->texture(mesh.texture));
    }

    raster::Texels texels(TextureId texture) override {
        const unity::TexturePixels pixels = unity::pixels_of(project_, screen_->texture(texture));
        const bool is_red = pixels.format == TexelFormat::R8;
        return {static_cast<int>(pixels.width), static_cast<int>(pixels.height),
                is_red ? nullptr : reinterpret_cast<const Color*>(pixels.texels), pixels.repeats,
                is_red ? pixels.texels : nullptr};
    }

    std::vector<checker::Unknown> unknown() const override {
        std::vector<checker::Unknown> all;
        for (const unity::Unknown& unknown : screen_->unknown()) {
            all.push_back({unknown.message, path(unknown.object), unknown.count});
        }
        return all;
    }

private:
    const unity::Project& project_;
    std::shared_ptr<const unity::Hierarchy> hierarchy_;
    std::unique_ptr<unity::Screen> screen_;
};

} // namespace

Result<std::unique_ptr<Screen>> load_unity_screen(const unity::Project& project, const std::string& path) {
    auto hierarchy = project.hierarchy(path);
    if (!hierarchy) {
        return hierarchy.error();
    }
    return std::unique_ptr<Screen>(std::make_unique<UnityScreen>(project, std::move(*hierarchy)));
}

} // namespace gesso::audit
