#include "audit/screen.hpp"
#include "gesso/document_files.hpp"
#include "gesso/scaler.hpp"
#include "unity/files/paths.hpp"

#include <fmt/core.h>

namespace gesso::audit {
namespace {

/// Stands in for a picture or a font that cannot be read, and says so, as is done for Unity's files.
class LenientAssets final : public DocumentAssets {
public:
    std::map<std::string, std::string, std::less<>> failures; ///< Why, by name.

    LenientAssets(const Files& files, const std::string& path, Ui& ui, Fonts& fonts)
        : files_(files, std::string(unity::parent_path(files.absolute(path))), ui, fonts) {}

    Result<Sprite> sprite(std::string_view name) override { return or_default(name, files_.sprite(name)); }
    Result<FontId> font(std::string_view name) override { return or_default(name, files_.font(name)); }
    std::string_view sprite_name(const Sprite& sprite) const override { return files_.sprite_name(sprite); }
    std::string_view font_name(FontId font) const override { return files_.font_name(font); }

private:
    template <class T>
    T or_default(std::string_view name, const Result<T>& found) {
        if (!found) {
            failures.emplace(name, found.error().message);
        }
        return found ? *found : T{};
    }

    DocumentFiles files_;
};

class DocumentScreen final : public Screen {
public:
    DocumentScreen(const Files& files, const std::string& path) : assets_(files, path, ui_, fonts_) {}

    std::optional<Error> read(std::string_view json, const std::string& path) {
        if (const Result<NodeId> root = read_document(json, path, ui_, ui_.root(), {}, &assets_); !root) {
            return root.error();
        }
        scaler_ = document_scaler(json);
        list_objects();
        return std::nullopt;
    }

    /// A node without a name goes by its place among its siblings.
    std::string name(uint32_t object) const override {
        const std::string_view given = ui_.name(nodes_[object]);
        return !given.empty() ? std::string(given)
                              : fmt::format("#{}", ui_.tree().position_in_parent(nodes_[object].index) + 1);
    }

    void open(Vec2 size, uint32_t root) override {
        top_ = root != no_object ? root : 0;
        ui_.set_screen(size, scaler_.scale_for(size));
        set_switches(0, {});
    }
    checker::Policy default_policy() const override { return checker::Policy::Fewest; }

    bool has_graphic(uint32_t object) const override {
        const canvas::Graphic& graphic = ui_.canvas().graphic(nodes_[object].index);
        return graphic.box || graphic.image || graphic.source != nullptr;
    }
    Switches switches(uint32_t object) const override {
        return {ui_.style(nodes_[object]).placement == Placement::Collapsed, !ui_.visible(nodes_[object])};
    }
    void set_switches(uint32_t object, Switches wanted) override {
        if (wanted.inactive != switches(object).inactive) {
            Style style = ui_.style(nodes_[object]);
            style.placement = wanted.inactive ? Placement::Collapsed : Placement::Flow;
            ui_.set_style(nodes_[object], style);
        }
        ui_.set_visible(nodes_[object], !wanted.faded);
    }

    const DrawList& draw(const batch::Options& options) override {
        canvas::Settings settings = ui_.canvas().settings();
        settings.batching = options;
        settings.top = nodes_[top_].index;
        settings.live = false;
        ui_.canvas().set_settings(settings);
        const Frame& frame = ui_.frame();
        ui_.canvas().rects_from(nodes_[top_].index, rects_);
        shown_.assign(objects.size(), false);
        for (uint32_t object = top_; object < objects[top_].subtree_end;) {
            shown_[object] = !switches(object).hide();
            object = shown_[object] ? object + 1 : objects[object].subtree_end;
        }
        return frame.list;
    }
    const canvas::Report& report() override {
        ui_.canvas().report(report_);
        return report_;
    }
    batch::Spread spread() override { return ui_.canvas().spread(); }

    uint32_t object_of(NodeIndex node) const override { return object_by_node_[node]; }
    bool is_shown(uint32_t object) const override { return shown_[object]; }
    Rect rect(uint32_t object) const override { return rects_[nodes_[object].index]; }
    Bounds pixel_box(uint32_t object) override { return box_on_screen(ui_.canvas(), ui_.tree(), nodes_[object].index); }
    std::optional<checker::Node::Anchored> anchored(uint32_t /*object*/) const override { return std::nullopt; }
    std::string material_name(const canvas::MeshReport& mesh) const override {
        const MaterialId material = ui_.canvas().graphic(mesh.node).paint.material;
        return material != 0 ? fmt::format("material {}", material) : "built-in material";
    }
    std::string texture_name(const canvas::MeshReport& mesh) const override {
        if (mesh.texture < first_library_texture) {
            return "white";
        }
        if (mesh.texture >= canvas::first_bake_texture) {
            return "baked layer";
        }
        return mesh.texture >= canvas::first_atlas_texture
                   ? fmt::format("image page {}", mesh.texture - canvas::first_atlas_texture)
                   : fmt::format("glyph page {}", mesh.texture - first_library_texture);
    }
    raster::Texels texels(TextureId /*texture*/) override { return {}; }
    std::vector<checker::Unknown> unknown() const override {
        std::vector<checker::Unknown> all;
        all.reserve(assets_.failures.size());
        for (const auto& [name, cause] : assets_.failures) {
            all.push_back({fmt::format("{} has a stand-in: {}", name, cause)});
        }
        return all;
    }

private:
    void list_objects() {
        const Tree& tree = ui_.tree();
        object_by_node_.resize(tree.index_limit());
        for (NodeIndex node = Tree::root; node != no_node; node = tree.next(node, Tree::root)) {
            const auto object = static_cast<uint32_t>(objects.size());
            object_by_node_[node] = object;
            nodes_.push_back(tree.id(node));
            objects.push_back({node != Tree::root ? object_by_node_[tree.parent(node)] : no_object, object + 1});
        }
        for (size_t object = objects.size() - 1; object > 0; --object) {
            uint32_t& end = objects[objects[object].parent].subtree_end;
            end = std::max(end, objects[object].subtree_end);
        }
    }

    Fonts fonts_;
    Ui ui_{{.text = &fonts_}};
    LenientAssets assets_;
    Scaler scaler_;
    std::vector<NodeId> nodes_; ///< By object.
    std::vector<uint32_t> object_by_node_;
    uint32_t top_ = 0;
    Array<Rect> rects_{std::pmr::new_delete_resource()}; ///< By node.
    std::vector<bool> shown_;
    canvas::Report report_;
};

} // namespace

Result<std::unique_ptr<Screen>> load_document_screen(const Files& files, const std::string& path) {
    const Result<std::string> json = files.read(path, max_document_bytes + 1);
    if (!json) {
        return json.error();
    }
    auto screen = std::make_unique<DocumentScreen>(files, path);
    if (std::optional<Error> error = screen->read(*json, path)) {
        return *error;
    }
    return std::unique_ptr<Screen>(std::move(screen));
}

} // namespace gesso::audit
