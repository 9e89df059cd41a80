#include "unity/edit/new_assets.hpp"

#include "unity/edit/splice.hpp"
#include "unity/files/paths.hpp"

#include <fmt/core.h>

#include <charconv>

namespace gesso::unity {
namespace {

constexpr std::string_view yaml_opening = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
constexpr std::string_view meta_ending = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";
constexpr std::string_view default_platform = "DefaultTexturePlatform";
/// Unity gives this id to the object of every `.spriteatlas`.
constexpr int64_t atlas_file_id = 4343727234628468602;
constexpr Version nested_prefabs{2018, 3};

std::string meta_opening(const Guid& guid) {
    return fmt::format("fileFormatVersion: 2\nguid: {}\n", guid.text());
}

std::string when(bool is_wanted, std::string_view lines) {
    return std::string(is_wanted ? lines : "");
}

std::string indented(std::string_view lines, size_t spaces) {
    std::string result;
    for (size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
        end = lines.find('\n', begin) + 1;
        result.append(spaces, ' ').append(lines.substr(begin, end - begin));
    }
    return result;
}

std::string object_opening(int class_id, int64_t id, std::string_view type, std::string_view name, Version version) {
    return fmt::format(
        "{}--- !u!{} &{}\n{}:\n  m_ObjectHideFlags: 0\n{}  m_Name: {}\n", yaml_opening, class_id, id, type,
        version < nested_prefabs ? "  m_PrefabParentObject: {fileID: 0}\n  m_PrefabInternal: {fileID: 0}\n"
                                 : "  m_CorrespondingSourceObject: {fileID: 0}\n"
                                   "  m_PrefabInstance: {fileID: 0}\n  m_PrefabAsset: {fileID: 0}\n",
        name);
}

/// An asset names a platform's fields `m_BuildTarget` and so on, and a meta `buildTarget`.
std::string platform_text(const ImportSettings::Platform& platform, Version version, bool is_meta) {
    const int form = version >= Version{6000, 0} ? 4 : version >= Version{2019, 2} ? 3 : 2;
    std::string text = fmt::format("- serializedVersion: {}\n", form);
    const auto add = [&](std::string key, const auto& value) {
        key[0] = static_cast<char>(is_meta ? key[0] | 32 : key[0]);
        text += fmt::format("  {}{}: {}\n", is_meta ? "" : "m_", key, value);
    };
    add("BuildTarget", platform.target);
    add("MaxTextureSize", NewAtlas::page_side);
    add("ResizeAlgorithm", 0);
    add("TextureFormat", platform.format);
    add("TextureCompression", platform.compression);
    add("CompressionQuality", platform.quality);
    add("CrunchedCompression", platform.crunched);
    add("AllowsAlphaSplitting", 0);
    add("Overridden", platform.target != default_platform ? 1 : 0);
    if (form >= 4) {
        add("IgnorePlatformSupport", 0);
    }
    add("AndroidETC2FallbackOverride", 0);
    if (form >= 3) {
        add("ForceMaximumCompressionQuality_BC6H_BC7", 0);
    }
    return text;
}

std::string settings_text(const ImportSettings& settings, Version version, bool is_meta) {
    std::string text =
        fmt::format("textureSettings:\n  serializedVersion: 2\n  anisoLevel: 1\n  compressionQuality: 50\n"
                    "  maxTextureSize: {}\n  textureCompression: 0\n  filterMode: {}\n"
                    "  generateMipMaps: {:d}\n  readable: 0\n  crunchedCompression: 0\n  sRGB: {:d}\n"
                    "platformSettings:\n",
                    NewAtlas::page_side, settings.filter_mode, settings.mipmaps, settings.srgb);
    for (const ImportSettings::Platform& platform : settings.platforms) {
        text += platform_text(platform, version, is_meta);
    }
    return text +
           fmt::format("{}:\n  serializedVersion: 2\n  padding: {}\n  blockOffset: 1\n  allowAlphaSplitting: 0\n"
                       "  enableRotation: 0\n  enableTightPacking: 0\n",
                       version < nested_prefabs ? "packingParameters" : "packingSettings", NewAtlas::padding) +
           when(version >= Version{2021, 1}, "  enableAlphaDilation: 0\n") +
           when(version >= Version{2020, 2}, "secondaryTextureSettings: {}\n") + "variantMultiplier: 1\n";
}

std::string packables_text(const NewAtlas& atlas) {
    std::string text = "    packables:\n";
    for (const Guid& texture : atlas.textures) {
        text += fmt::format("    - {}\n", reference_text({2800000, texture}));
    }
    return text;
}

std::vector<NewFile> write_v1(const NewAtlas& atlas, Version version) {
    const std::string_view file = file_name(atlas.path);
    const std::string_view name = file.substr(0, file.rfind('.'));
    const bool knows_v2 = version >= Version{2020, 1};
    return {
        {atlas.path + ".meta", meta_opening(atlas.guid) + fmt::format("NativeFormatImporter:\n  externalObjects: {{}}\n"
                                                                      "  mainObjectFileID: {}\n{}",
                                                                      atlas_file_id, meta_ending)},
        {atlas.path, object_opening(687078895, atlas_file_id, "SpriteAtlas", name, version) + "  m_EditorData:\n" +
                         when(version >= nested_prefabs, "    serializedVersion: 2\n") +
                         indented(settings_text(atlas.settings, version, false), 4) + packables_text(atlas) +
                         when(version >= nested_prefabs && !knows_v2, "    totalSpriteSurfaceArea: 0\n") +
                         "    bindAsDefault: 1\n" + when(knows_v2, "    isAtlasV2: 0\n    cachedData: {fileID: 0}\n") +
                         "  m_MasterAtlas: {fileID: 0}\n  m_PackedSprites: []\n  m_PackedSpriteNamesToIndex: []\n" +
                         when(version >= Version{2021, 2}, "  m_RenderDataMap: {}\n") +
                         fmt::format("  m_Tag: {}\n  m_IsVariant: 0\n", name)}};
}

std::vector<NewFile> write_v2(const NewAtlas& atlas, Version version) {
    return {{atlas.path + ".meta", meta_opening(atlas.guid) + "SpriteAtlasImporter:\n  externalObjects: {}\n" +
                                       indented(settings_text(atlas.settings, version, true), 2) +
                                       "  bindAsDefault: 1\n" + std::string(meta_ending)},
            {atlas.path, object_opening(612988286, 1, "SpriteAtlasAsset", "", version) +
                             "  serializedVersion: 2\n  m_MasterAtlas: {fileID: 0}\n  m_ImporterData:\n" +
                             packables_text(atlas) + "  m_IsVariant: 0\n" +
                             when(version >= Version{2023, 1}, "  m_ScriptablePacker: {fileID: 0}\n")}};
}

bool is_plain_sprite(const Value& meta) {
    const Value importer = meta["TextureImporter"];
    const auto is_empty = [](const Value& value) {
        return value.is_scalar() ? value.text().empty() : value.size() == 0;
    };
    const auto are_empty = [&](const Value& map, std::initializer_list<std::string_view> keys) {
        return std::ranges::all_of(keys, [&](std::string_view key) { return is_empty(map[key]); });
    };
    return importer["spriteMode"].to_int() == 1 && importer["spriteMeshType"] && is_empty(meta["labels"]) &&
           are_empty(importer, {"internalIDToNameTable", "fileIDToRecycleName", "externalObjects", "userData",
                                "assetBundleName"}) &&
           are_empty(importer["spriteSheet"],
                     {"sprites", "outline", "physicsShape", "bones", "vertices", "secondaryTextures"});
}

} // namespace

Version read_version(const Project& project) {
    const Result<std::string> text = project.files().read(project.root() + "/ProjectSettings/ProjectVersion.txt");
    const size_t digits = text ? text->find_first_of("0123456789") : std::string::npos;
    Version version;
    if (digits != std::string::npos) {
        const char* end = text->data() + text->size();
        const char* dot = std::from_chars(text->data() + digits, end, version.year).ptr;
        std::from_chars(dot + (dot != end ? 1 : 0), end, version.release);
    }
    return version;
}

ImportSettings read_import_settings(const Value& importer) {
    const int filter = importer["textureSettings"]["filterMode"].to_int(-1);
    ImportSettings settings{.filter_mode = filter < 0 ? 1 : filter,
                            .mipmaps = importer["mipmaps"]["enableMipMap"].to_bool(),
                            .srgb = importer["mipmaps"]["sRGBTexture"].to_bool(true),
                            .platforms = {{std::string(default_platform)}}};
    for (const Value& saved : importer["platformSettings"]) {
        const ImportSettings::Platform platform{
            saved["buildTarget"].to_string(), saved["textureFormat"].to_int(-1), saved["textureCompression"].to_int(1),
            saved["compressionQuality"].to_int(50), saved["crunchedCompression"].to_int()};
        if (platform.target == default_platform) {
            settings.platforms.front() = platform;
        } else if (saved["overridden"].to_bool()) {
            settings.platforms.push_back(platform);
        }
    }
    std::sort(settings.platforms.begin() + 1, settings.platforms.end());
    return settings;
}

std::vector<NewFile> write_atlas(const NewAtlas& atlas, Version version) {
    return atlas.path.ends_with("v2") ? write_v2(atlas, version) : write_v1(atlas, version);
}

NewFile write_folder_meta(const std::string& folder, const Guid& guid, Version version) {
    return {folder + ".meta", meta_opening(guid) + "folderAsset: yes\nDefaultImporter:\n" +
                                  when(version >= Version{2017, 2}, "  externalObjects: {}\n") +
                                  std::string(meta_ending)};
}

std::string_view white_png() {
    static constexpr char bytes[] =
        "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x08\x00\x00\x00\x08\x08\x06"
        "\x00\x00\x00\xC4\x0F\xBE\x8B\x00\x00\x00\x0F\x49\x44\x41\x54\x78\xDA\x63\xF8\x4F\x00\x30\x8C\x0C\x05\x00"
        "\x84\xB5\xFF\x01\xCD\x39\x65\xC7\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82";
    return {bytes, sizeof bytes - 1};
}

std::vector<NewFile> write_white_sprite(const std::string& path, const Guid& guid, const YamlFile& model) {
    const Result<Value> meta = model.fields();
    if (!meta || !is_plain_sprite(*meta)) {
        return {};
    }
    const Value importer = (*meta)["TextureImporter"];
    std::vector<Splice> splices;
    const auto set = [&](const Value& value, std::string_view text) {
        if (value) {
            splices.push_back(set_value(value, text));
        }
    };
    set((*meta)["guid"], guid.text());
    set(importer["isReadable"], "0");
    set(importer["spriteMeshType"], "0");
    set(importer["spritePixelsToUnits"], "100");
    set(importer["spriteBorder"], "{x: 0, y: 0, z: 0, w: 0}");
    set(importer["spritePackingTag"], "");
    // Unity warns of a compressed sprite in an atlas.
    for (const Value& platform : importer["platformSettings"]) {
        set(platform["textureFormat"], "-1");
        set(platform["textureCompression"], "0");
        set(platform["crunchedCompression"], "0");
        set(platform["overridden"], "0");
    }
    return {{path + ".meta", apply_splices(model.bytes(), std::move(splices))}, {path, std::string(white_png())}};
}

Guid make_guid(const Project& project, std::string_view seed) {
    Guid guid{0xCBF29CE484222325U, 0x84222325CBF29CE4U};
    do {
        for (const char byte : seed) {
            guid.high = (guid.high ^ static_cast<uint8_t>(byte) ^ guid.low >> 29) * 0x9E3779B97F4A7C15U;
            guid.low = (guid.low ^ guid.high >> 31) * 0xBF58476D1CE4E5B9U;
        }
    } while (project.find(guid) != nullptr);
    return guid;
}

} // namespace gesso::unity
