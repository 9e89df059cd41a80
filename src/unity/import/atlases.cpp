#include "unity/import/atlases.hpp"

#include "unity/files/paths.hpp"
#include "unity/import/fields.hpp"

#include <fmt/core.h>

namespace gesso::unity {

namespace {

/// `m_SpritePackerMode`. Gesso predicts a build, so "for builds only" counts as on.
struct PackerMode {
    bool tags;
    bool v1;
    bool v2;
    bool is_assumed = false;
};

PackerMode read_packer_mode(const Project& project) {
    const FileFields settings(project, project.root() + "/ProjectSettings/EditorSettings.asset");
    const int mode = settings["m_SpritePackerMode"].to_int(-1);
    if (mode < 0) {
        return {true, true, true, true};
    }
    // The editor converts a v1 atlas when v2 is switched on.
    return {mode == 1 || mode == 2, mode >= 3, mode >= 5};
}

void add_packables(const Project& project, const Value& packables, Atlas& atlas) {
    std::vector<const Asset*> in_part;
    for (const Value& packable : packables) {
        const Reference reference = packable.to_reference();
        const Asset* asset = project.find(reference.guid);
        if (asset == nullptr) {
            continue;
        }
        if (is_image(*asset) && reference.file_id == texture_file_id) {
            atlas.textures.push_back(asset);
        } else if (is_image(*asset)) {
            in_part.push_back(asset);
            atlas.single_sprites.push_back(reference);
        } else {
            const std::string folder = asset->path + '/';
            const std::span<const Asset> assets = project.assets();
            for (auto inside = std::ranges::lower_bound(assets, folder, {}, &Asset::path);
                 inside != assets.end() && inside->path.starts_with(folder); ++inside) {
                if (is_image(*inside)) {
                    atlas.textures.push_back(&*inside);
                }
            }
        }
    }
    std::ranges::sort(atlas.textures);
    std::erase_if(atlas.single_sprites, [&](const Reference& sprite) {
        return std::ranges::binary_search(atlas.textures, project.find(sprite.guid));
    });
    std::ranges::sort(atlas.single_sprites, {}, &Reference::guid);
    atlas.textures.insert(atlas.textures.end(), in_part.begin(), in_part.end());
    std::ranges::sort(atlas.textures);
    atlas.textures.erase(std::unique(atlas.textures.begin(), atlas.textures.end()), atlas.textures.end());
}

void read_settings(const Value& settings, Atlas& atlas) {
    atlas.included_in_build = settings["bindAsDefault"].to_bool(true);
    const Value packing = either(settings, "packingSettings", "packingParameters");
    atlas.padding = number(packing["padding"], 4);
    atlas.is_tight_or_turned = packing["enableTightPacking"].to_bool() || packing["enableRotation"].to_bool();
    atlas.page_side = number(settings["textureSettings"]["maxTextureSize"], 2048);
    for (const Value& platform : settings["platformSettings"]) {
        if (platform["m_BuildTarget"].text() == "DefaultTexturePlatform") {
            atlas.page_side = number(platform["m_MaxTextureSize"], atlas.page_side);
        }
    }
}

struct AtlasAssets {
    PackerMode mode;
    std::vector<Atlas> atlases; ///< Those in the build first.
};

AtlasAssets read_atlas_assets(const Project& project) {
    AtlasAssets found{read_packer_mode(project)};
    std::vector<Guid> masters_of_included_variants;
    for (const Asset& asset : project.assets()) {
        const bool is_v2 = found.mode.v2 && asset.path.ends_with(".spriteatlasv2");
        if (!is_v2 && !(found.mode.v1 && asset.path.ends_with(".spriteatlas"))) {
            continue;
        }
        const FileFields file(project, asset.path);
        Atlas atlas{.name = std::string(file_name(asset.path)), .asset = &asset};
        const Value data = file[is_v2 ? "m_ImporterData" : "m_EditorData"];
        read_settings(data, atlas);
        if (is_v2) {
            const FileFields meta(project, asset.path + ".meta");
            if (meta["SpriteAtlasImporter"]["packingSettings"]) {
                read_settings(meta["SpriteAtlasImporter"], atlas);
            }
        }
        if (!file["m_IsVariant"].to_bool()) {
            add_packables(project, data["packables"], atlas);
            found.atlases.push_back(std::move(atlas));
        } else if (atlas.included_in_build) {
            masters_of_included_variants.push_back(file["m_MasterAtlas"].to_reference().guid);
        }
    }
    // A variant holds its master's sprites at another scale, so it batches as the master does.
    for (Atlas& atlas : found.atlases) {
        const auto builds =
            std::ranges::count(masters_of_included_variants, atlas.asset->guid) + (atlas.included_in_build ? 1 : 0);
        atlas.included_in_build = builds > 0;
        atlas.has_rival_variant = builds > 1;
    }
    std::ranges::stable_sort(found.atlases, std::greater(), &Atlas::included_in_build);
    return found;
}

const AtlasAssets& load_atlas_assets(const Project& project) {
    return project.load_once<AtlasAssets>("", [&] { return read_atlas_assets(project); });
}

/// The legacy packer keeps formats apart, and leaves out what lies in a Resources folder. Empty if not packed.
std::string tag_group(const Project& project, const TextureFile& texture) {
    std::string_view tag = texture.packing_tag;
    for (const std::string_view policy : {"[TIGHT]", "[RECT]"}) {
        tag.remove_prefix(tag.starts_with(policy) ? policy.size() : 0);
    }
    if (tag.empty() || fmt::format("/{}", project.relative(texture.asset->path)).find("/Resources/") != tag.npos) {
        return {};
    }
    return fmt::format("{}\n{}\n{}", tag, texture.has_alpha, texture.compression);
}

using TagAtlases = std::map<std::string, Atlas>;

TagAtlases read_tag_atlases(const Project& project) {
    TagAtlases atlases;
    for (const Asset& asset : project.assets()) {
        if (!is_image(asset)) {
            continue;
        }
        const TextureFile& texture = load_texture(project, asset);
        if (const std::string group = tag_group(project, texture); !group.empty()) {
            Atlas& atlas = atlases[group];
            atlas.name = fmt::format("packing tag {}{}", texture.packing_tag, texture.has_alpha ? "" : " (opaque)");
            atlas.textures.push_back(&asset);
        }
    }
    return atlases;
}

Pages fill_pages(const Project& project, const Atlas& atlas) {
    struct Piece {
        Reference sprite;
        Vec2 size;
    };
    const float side = std::max(32.0F, atlas.page_side);
    std::vector<Piece> pieces;
    for (const Asset* asset : atlas.textures) {
        const TextureFile& texture = load_texture(project, *asset);
        for (const SpriteCut& sprite : texture.sprites) {
            if (atlas.holds(*asset, sprite.file_id)) {
                const Vec2 size = sprite.rect.size() * texture.import_scale() + Vec2{atlas.padding, atlas.padding};
                pieces.push_back({{sprite.file_id, asset->guid}, {std::min(size.x, side), std::min(size.y, side)}});
            }
        }
    }
    std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return -piece.size.x * piece.size.y; });

    // A page is full by area, or when two pieces would both cover its centre. No real packing is tighter.
    Pages pages;
    float area = 0;
    bool centre_is_taken = false;
    for (const Piece& piece : pieces) {
        const bool covers_centre = std::min(piece.size.x, piece.size.y) > side / 2;
        if (area + piece.size.x * piece.size.y > side * side || (covers_centre && centre_is_taken)) {
            ++pages.count;
            area = 0;
            centre_is_taken = false;
        }
        area += piece.size.x * piece.size.y;
        centre_is_taken |= covers_centre;
        if (pages.count > 1) {
            pages.beyond_first[piece.sprite] = pages.count - 1;
        }
    }
    return pages;
}

} // namespace

bool Atlas::holds(const Asset& texture, int64_t sprite_id) const {
    const auto first_listed = std::ranges::lower_bound(single_sprites, texture.guid, {}, &Reference::guid);
    const auto end = std::ranges::upper_bound(single_sprites, texture.guid, {}, &Reference::guid);
    return std::ranges::binary_search(textures, &texture) &&
           (first_listed == end || std::find(first_listed, end, Reference{sprite_id, texture.guid}) != end);
}

Packing find_packing(const Project& project, const TextureFile& texture, int64_t sprite_id) {
    const auto& found = load_atlas_assets(project);
    Packing packing{.mode_is_assumed = found.mode.is_assumed};
    for (const Atlas& atlas : found.atlases) {
        if (!atlas.holds(*texture.asset, sprite_id)) {
            continue;
        }
        if (packing.atlas != nullptr) {
            packing.rival = atlas.included_in_build ? &atlas : nullptr;
            break;
        }
        packing.atlas = &atlas;
    }
    if (packing.atlas == nullptr && found.mode.tags && !texture.packing_tag.empty()) {
        const auto& tagged = project.load_once<TagAtlases>("", [&] { return read_tag_atlases(project); });
        if (const auto group = tagged.find(tag_group(project, texture)); group != tagged.end()) {
            packing.atlas = group->second.holds(*texture.asset, sprite_id) ? &group->second : nullptr;
        }
    }
    return packing;
}

std::span<const Atlas> list_atlases(const Project& project) {
    return load_atlas_assets(project).atlases;
}

bool packer_is_on(const Project& project) {
    return load_atlas_assets(project).mode.v1;
}

const Pages& estimate_pages(const Project& project, const Atlas& atlas) {
    // A texture belongs to one packing tag only, so the first one names it.
    return project.load_once<Pages>((atlas.asset != nullptr ? atlas.asset : atlas.textures.front())->path,
                                    [&] { return fill_pages(project, atlas); });
}

} // namespace gesso::unity
