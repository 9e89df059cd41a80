#include "unity/import/sprites.hpp"

#include "unity/import/atlases.hpp"
#include "unity/import/built_in_sprites.hpp"
#include "unity/import/fields.hpp"
#include "unity/text/font_assets.hpp"

#include <fmt/core.h>

namespace gesso::unity {

namespace {

using Kind = ScreenTexture::Kind;

/// `rect` is from the bottom left of a texture whose size may be unknown.
Sprite cut_sprite(const Rect& rect, const Edges& border, const Edges& trim, Vec2 texture) {
    Sprite sprite{.size = rect.size(), .border = border, .trim = trim};
    if (texture.x > 0 && texture.y > 0) {
        sprite.uv = {{(rect.x + trim.left) / texture.x, 1 - (rect.y + rect.height - trim.top) / texture.y},
                     {(rect.x + rect.width - trim.right) / texture.x, 1 - (rect.y + trim.bottom) / texture.y}};
    }
    return sprite;
}

SpriteAsset read_whole_texture(const Project& project, const Reference& reference) {
    if (const BuiltInSprite* built_in = find_built_in_sprite(reference)) {
        const float side = built_in->side;
        return {.sprite = cut_sprite({0, 0, side, side}, built_in->border, built_in->trim, {side, side}),
                .pixels_per_unit = BuiltInSprite::pixels_per_unit,
                .texture = {.kind = Kind::BuiltIn, .asset = reference}};
    }
    SpriteAsset read;
    const Asset* asset = project.find(reference.guid);
    const auto note = [&](std::string_view problem) {
        read.notes.push_back({Unknown::Kind::MissingAsset,
                              fmt::format("sprite or texture {} {}", name_of(project, reference), problem)});
    };
    // The sprites of one image share its texture, whether or not it is here.
    const bool is_of_image = reference.guid && reference.guid != built_in_guid && (!asset || is_image(*asset));
    read.texture = {.kind = Kind::Unseen,
                    .asset = is_of_image ? Reference{texture_file_id, reference.guid} : reference};
    if (asset == nullptr) {
        note("is missing; it is counted as a texture of its own");
    } else if (is_image(*asset)) {
        const TextureFile& file = load_texture(project, *asset);
        read.texture.kind = Kind::File;
        read.texture.file = &file;
        read.sprite = {.repeats = file.repeats, .opaque = !file.has_alpha};
        if (file.pixels == TextureFile::Pixels::Unreadable) {
            note(asset->kind == FileKind::Missing ? "is missing; only its meta is used"
                                                  : "cannot be decoded; only its meta is used");
        }
    }
    return read;
}

void pack(const Project& project, const Reference& reference, SpriteAsset& read) {
    const auto [atlas, rival, mode_is_assumed] = find_packing(project, *read.texture.file, reference.file_id);
    if (atlas == nullptr) {
        return;
    }
    const Pages& pages = estimate_pages(project, *atlas);
    const auto page = pages.beyond_first.find(reference);
    read.page = {.kind = Kind::AtlasPage, .page = page != pages.beyond_first.end() ? page->second : 0, .atlas = atlas};
    read.sprite.repeats = false;

    const auto note = [&read, name = atlas->name](const std::string& rest) {
        read.notes.push_back({Unknown::Kind::Atlas, name + rest});
    };
    if (mode_is_assumed) {
        read.notes.push_back({Unknown::Kind::Atlas, "no EditorSettings.asset says whether the sprite packer is on; "
                                                    "it is taken to be"});
    }
    if (pages.count > 1) {
        note(fmt::format(" needs about {} pages; which sprites share one is an estimate", pages.count));
    }
    if (rival != nullptr) {
        note(fmt::format(" and {} hold the same sprite, and Unity may take either; the first is counted", rival->name));
    }
    if (atlas->has_rival_variant) {
        note(" is in the build at more than one scale, and Unity may take any");
    }
    if (!atlas->included_in_build) {
        note(" is not included in the build; it is counted as if a script had loaded it");
    }
}

/// A sprite that is an asset of its own, as sprite packing tools make them.
std::optional<SpriteAsset> read_sprite_object(const Project& project, const Reference& reference) {
    const Result<AssetObject> object = read_object(project, reference);
    const Reference texture = object ? object->fields["m_RD"]["texture"].to_reference() : Reference{};
    if (!texture) {
        return std::nullopt;
    }
    SpriteAsset read = load_whole_texture(project, {texture.file_id, texture.guid ? texture.guid : reference.guid});
    const TextureFile* file = read.texture.file;
    read.sprite = cut_sprite(rectangle(object->fields["m_Rect"]), sides(object->fields["m_Border"]), {},
                             file != nullptr ? file->size * file->import_scale() : Vec2{});
    read.pixels_per_unit = std::max(0.001F, number(object->fields["m_PixelsToUnits"], 100));
    return read;
}

SpriteAsset read_sprite(const Project& project, const Reference& reference) {
    SpriteAsset read = read_whole_texture(project, reference);
    const TextureFile* file = read.texture.file;
    const SpriteCut* cut = file != nullptr ? file->find(reference.file_id) : nullptr;
    if (cut != nullptr) {
        const Sprite whole = read.sprite;
        const Edges trim = is_trimmed(*file, *cut) ? trimmed_margins(project, *file, *cut) : Edges{};
        read.sprite = cut_sprite(cut->rect, cut->border, trim, file->size);
        read.sprite.opaque = whole.opaque;
        read.sprite.repeats = whole.repeats && read.sprite.uv == whole.uv;
        read.pixels_per_unit = file->pixels_per_unit;
        pack(project, reference, read);
    } else if (read.texture.kind != Kind::BuiltIn && read.notes.empty()) {
        if (auto object = file == nullptr ? read_sprite_object(project, reference) : std::nullopt) {
            return std::move(*object);
        }
        read.notes.push_back(
            {Unknown::Kind::MissingAsset, fmt::format("sprite {} is missing from {}; the whole texture stands in",
                                                      reference.file_id, name_of(project, reference))});
    }
    return read;
}

struct WholeTexture {
    SpriteAsset asset;
};

} // namespace

const SpriteAsset& load_sprite(const Project& project, const Reference& sprite) {
    return project.load_once<SpriteAsset>(key_of(sprite), [&] { return read_sprite(project, sprite); });
}

const SpriteAsset& load_whole_texture(const Project& project, const Reference& texture) {
    const auto read = [&] { return WholeTexture{read_whole_texture(project, texture)}; };
    return project.load_once<WholeTexture>(key_of(texture), read).asset;
}

} // namespace gesso::unity
