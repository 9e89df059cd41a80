#include "audit/rules/survey.hpp"

#include "audit/rules/inspection.hpp"
#include "unity/files/paths.hpp"
#include "unity/import/fields.hpp"
#include "unity/import/roots.hpp"

namespace gesso::audit {
namespace {

/// Unity gives a sprite this long on a side a page to itself, so packing it joins nothing.
constexpr float max_packed_side = 1024;

float pixels_per_texel(Inspection& inspection, uint32_t object, const unity::Picture& picture) {
    const Image& image = *inspection.screen.canvas().graphic(node_of(object)).image;
    const Affine map = inspection.screen.to_pixels(object);
    const Vec2 scale{std::hypot(map.x_axis.x, map.x_axis.y), std::hypot(map.y_axis.x, map.y_axis.y)};
    if (image.mode == ImageMode::Tiled || (image.mode == ImageMode::Sliced && image.sprite.border != Edges{})) {
        return std::max(scale.x, scale.y) / image.texels_per_unit;
    }
    const Vec2 pixels = inspection.screen.solver().tree().rect(node_of(object)).size() * scale;
    const Vec2 texels =
        picture.sprite != nullptr ? picture.sprite->rect.size() : picture.texture->size * image.sprite.uv.size();
    const float across = std::abs(pixels.x / texels.x);
    const float down = std::abs(pixels.y / texels.y);
    return image.preserve_aspect ? std::min(across, down) : std::max(across, down);
}

} // namespace

MeshSource source_of(Inspection& inspection, size_t mesh) {
    const uint32_t object = inspection.object_of(mesh);
    const canvas::Graphic& graphic = inspection.screen.canvas().graphic(node_of(object));
    const unity::Picture picture = unity::picture_of(inspection.screen, object);
    MeshSource source{inspection.screen.texture(inspection.meshes[mesh].texture), picture.texture};
    if (graphic.image && graphic.paint.material_instance == 0 && inspection.roles.find(object, Script::Image) &&
        !(graphic.image->mode == ImageMode::Tiled && graphic.image->sprite.repeats)) {
        const Vec2 size =
            picture.sprite != nullptr ? picture.sprite->rect.size() * picture.texture->import_scale() : Vec2{};
        source.can_be_packed =
            std::max(size.x, size.y) <= max_packed_side && source.texture.kind != unity::ScreenTexture::Kind::Unseen;
    }
    return source;
}

void ScreenRecord::Showing::add(const Showing& other) {
    pixels_per_texel = std::max(pixels_per_texel, other.pixels_per_texel);
    least_pixels_per_texel = std::min(least_pixels_per_texel, other.least_pixels_per_texel);
    may_be_larger |= other.may_be_larger;
    is_in_world |= other.is_in_world;
    sprites.insert(other.sprites.begin(), other.sprites.end());
}

void ScreenRecord::add_state(Inspection& inspection) {
    known_sources.resize(inspection.objects.size());
    if (inspection.draws.count > draws.count) {
        draws = inspection.draws;
        elements = inspection.elements;
        sources.clear();
        for (size_t mesh = 0; mesh < elements.size(); ++mesh) {
            std::optional<MeshSource>& known = known_sources[inspection.object_of(mesh)];
            // The meshes of one text differ in their textures.
            sources.emplace_back(known ? *known : known.emplace(source_of(inspection, mesh))).texture =
                inspection.screen.texture(inspection.meshes[mesh].texture);
        }
    }
    for (const uint32_t object : inspection.fresh) {
        const unity::Picture picture = unity::picture_of(inspection.screen, object);
        if (picture.texture != nullptr) {
            const float scale = unity::finite_or(pixels_per_texel(inspection, object, picture));
            const bool is_in_world = inspection.screen.roots().above(object)->kind == unity::Root::Kind::World;
            images[picture.texture->asset].add({scale, scale, scale <= 0 || is_in_world, is_in_world});
        }
    }
}

void ScreenRecord::finish(const Inspection& inspection) {
    const unity::Hierarchy& hierarchy = inspection.screen.hierarchy();
    known_sources = decltype(known_sources)();
    path = hierarchy.path;
    is_scene = hierarchy.is_scene;
    object_count = hierarchy.objects.size();
    root_site = {path, 1, "screen"};
    if (const std::span<const unity::Root> roots = inspection.screen.roots().all(); !roots.empty()) {
        const Value name = hierarchy.objects[roots.front().object].fields["m_Name"];
        root_site.line = name && name.file()->path() == path ? name.line() : 1;
        root_path = unity::path_of(hierarchy, roots.front().object);
    }
    const auto note = [&](const unity::Reference& reference, bool is_measured) {
        const unity::Asset* asset = inspection.roles.project().find(reference.guid);
        if (asset != nullptr && unity::is_image(*asset)) {
            images[asset].may_be_larger |= !is_measured;
            images[asset].sprites.insert(reference.file_id);
        }
    };
    for (const unity::Component& component : hierarchy.components) {
        const Script role = inspection.roles.of(component);
        if (role == Script::Image || role == Script::RawImage) {
            note(component.fields[role == Script::Image ? "m_Sprite" : "m_Texture"].to_reference(),
                 inspection.was_ever_shown(component.object) && component.enabled());
        }
    }
    for (const unity::Reference& held : inspection.usage.held_assets()) {
        note(held, false);
    }
}

Survey::Survey(const unity::Project& surveyed, std::vector<const ScreenRecord*> records, Notes& notes)
    : project(surveyed), screens(std::move(records)), notes_(notes) {
    for (const ScreenRecord* screen : screens) {
        for (const auto& [asset, showing] : screen->images) {
            ImageUse& use = images[asset];
            use.texture = &unity::load_texture(project, *asset);
            use.showing.add(showing);
            use.screens.push_back(screen);
        }
    }
}

const unity::Atlas* Survey::atlas_of(const ImageUse& image) const {
    const auto sprite =
        std::ranges::find_if(image.showing.sprites, [&](int64_t id) { return image.texture->find(id); });
    return sprite != image.showing.sprites.end() ? unity::find_packing(project, *image.texture, *sprite).atlas
                                                 : nullptr;
}

std::vector<const ScreenRecord*> Survey::screens_using(const unity::Atlas& atlas) const {
    std::vector<const ScreenRecord*> found;
    for (const unity::Asset* asset : atlas.textures) {
        if (const auto use = images.find(asset); use != images.end()) {
            found.insert(found.end(), use->second.screens.begin(), use->second.screens.end());
        }
    }
    std::ranges::sort(found, {}, &ScreenRecord::path);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Site Survey::site_of(const unity::Atlas& atlas, std::string_view aspect) const {
    const std::string path = atlas.asset != nullptr ? atlas.asset->path : atlas.textures.front()->path + ".meta";
    const unity::FileFields file(project, path);
    for (const Value& line : {file["m_EditorData"]["packables"], file["m_ImporterData"]["packables"],
                              file["TextureImporter"]["spritePackingTag"]}) {
        if (line) {
            return Site::of(line, aspect);
        }
    }
    return {path, 1, std::string(aspect)};
}

int Survey::draws_saved(const ScreenRecord& screen, const std::function<bool(const MeshSource&)>& moves) {
    Elements edited = screen.elements;
    for (size_t index = 0; index < edited.size(); ++index) {
        edited[index].texture = moves(screen.sources[index]) ? DrawCounter::new_texture : edited[index].texture;
    }
    return screen.draws.saved_by(counter_.count(edited));
}

void Survey::report(Site site, std::string path, std::span<const ScreenRecord* const> touched, const Price& price,
                    std::string message) {
    Notes::Fault& fault =
        notes_.faults.emplace_back(Notes::Fault{rule_, std::move(site), std::move(path), std::move(message), price});
    for (const ScreenRecord* screen : touched) {
        fault.screens.push_back(screen->path);
    }
}

std::string name_of(const unity::Asset& asset) {
    return std::string(unity::file_name(asset.path));
}

} // namespace gesso::audit
