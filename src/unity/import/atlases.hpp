#pragma once

#include "unity/import/textures.hpp"

#include <map>

namespace gesso::unity {

/// A sprite atlas, or the sprites of one packing tag and texture format.
struct Atlas {
    std::string name;
    const Asset* asset = nullptr;    ///< Null for a packing tag.
    bool included_in_build = true;   ///< Itself or through a variant.
    bool has_rival_variant = false;  ///< It and a variant, or two variants, are in the build.
    bool is_tight_or_turned = false; ///< A plain Image of one of its sprites may then show the neighbours.
    float page_side = 2048;
    float padding = 2;
    /// The image files that it draws on, in the order of Project::assets().
    std::vector<const Asset*> textures;
    /// Sorted. Where a texture has sprites here, the atlas holds those alone; otherwise all of the texture's.
    std::vector<Reference> single_sprites;

    bool holds(const Asset& texture, int64_t sprite_id) const;
};

/// Where a sprite ends up in a build, given the project's sprite packer mode.
struct Packing {
    const Atlas* atlas = nullptr; ///< Null if it keeps its own texture.
    const Atlas* rival = nullptr; ///< Another that holds it too; Unity may take either.
    bool mode_is_assumed = false; ///< The project has no settings, so every packer is taken to be on.
};

Packing find_packing(const Project& project, const TextureFile& texture, int64_t sprite_id);

/// The atlas assets that the packer's mode lets Unity build, those in the build first. Packing tags are left out.
std::span<const Atlas> list_atlases(const Project& project);
/// Whether that mode builds atlas assets at all.
bool packer_is_on(const Project& project);

/// Unity decides this in a build and saves it nowhere. Here the largest sprites come first.
struct Pages {
    uint32_t count = 1;
    std::map<Reference, uint32_t> beyond_first;
};

/// Reads the headers of all the atlas's images, once for each project.
const Pages& estimate_pages(const Project& project, const Atlas& atlas);

} // namespace gesso::unity
