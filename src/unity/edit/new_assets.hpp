#pragma once

#include "unity/files/project.hpp"

#include <optional>

// New files, in the form that each version of Unity saves them in.
namespace gesso::unity {

/// Such as {2021, 3}. Zero if the project does not say.
struct Version {
    int year = 0;
    int release = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads a defaulted comparison.
    friend auto operator<=>(const Version&, const Version&) = default;
};
Version read_version(const Project& project);

struct NewFile {
    std::string path;
    std::string bytes;
};

/// The import settings that sprites must share to look in an atlas as they do alone.
struct ImportSettings {
    struct Platform {
        std::string target;
        int format = -1;
        int compression = 1;
        int quality = 50;
        int crunched = 0;

        // NOLINTNEXTLINE(modernize-use-nullptr): it misreads a defaulted comparison.
        friend auto operator<=>(const Platform&, const Platform&) = default;
    };

    int filter_mode = 1;
    bool mipmaps = false;
    bool srgb = true;
    std::vector<Platform> platforms; ///< The default, then those that override it.

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads a defaulted comparison.
    friend auto operator<=>(const ImportSettings&, const ImportSettings&) = default;
};
/// From a meta's `TextureImporter`.
ImportSettings read_import_settings(const Value& importer);

struct NewAtlas {
    static constexpr int page_side = 2048;
    static constexpr int padding = 4;

    std::string path; ///< Its extension chooses the format: `.spriteatlas` or `.spriteatlasv2`.
    Guid guid;
    ImportSettings settings;
    std::vector<Guid> textures;
};
/// The meta and the atlas. It packs neither tightly nor turned, since a plain Image would show the neighbours.
std::vector<NewFile> write_atlas(const NewAtlas& atlas, Version version);

NewFile write_folder_meta(const std::string& folder, const Guid& guid, Version version);

/// A PNG of 8 by 8 white pixels, and the name that Git gives those bytes.
std::string_view white_png();
inline constexpr std::string_view white_png_blob = "99e6e6b0ce6f933662423b5185b6e170284dbf1c";
/// The meta and the image of a white sprite. The meta follows `model`, the meta of one of the project's own sprites;
/// there are none if that one is too unusual.
std::vector<NewFile> write_white_sprite(const std::string& path, const Guid& guid, const YamlFile& model);

/// The same for the same seed, and none that the project has.
Guid make_guid(const Project& project, std::string_view seed);

} // namespace gesso::unity
