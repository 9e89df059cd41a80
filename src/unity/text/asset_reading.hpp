#pragma once

#include "gesso/color.hpp"
#include "unity/files/project.hpp"
#include "unity/text/font.hpp"

// What the readers of fonts, sprite assets and materials share.
namespace gesso::unity {

inline constexpr int64_t main_script_id = 11'400'000;
inline constexpr int64_t main_material_id = 2'100'000;
inline constexpr float max_number = 1e6F;

/// The main object of `Resources/<path>`, as a tag names it; none if there is no such asset.
Reference find_resource(const Project& project, const std::string& path);

/// An object's fields, with the file that keeps them alive.
struct AssetObject {
    std::shared_ptr<const YamlFile> file;
    Value fields;
};
Result<AssetObject> read_object(const Project& project, const Reference& object);
Result<AssetObject> object_in(const std::shared_ptr<const YamlFile>& file, int64_t id);

/// A key for Project::load_once().
std::string key_of(const Reference& object);

/// A saved number, made finite and small enough that sums and products of a few stay so.
float read_number(const Value& value, float fallback = 0);
Color read_color(const Value& value);

/// A reference written in the asset `file`, made good from anywhere.
Reference reference_in(const Guid& file, const Value& value);
std::vector<Reference> references_in(const Guid& file, const Value& list);

Result<std::string> path_of(const Project& project, const Guid& guid);
/// An asset's name in a message.
std::string describe(const Project& project, const Guid& guid);

const SourceFont& stand_in_source(const Project& project, bool bold);
/// Gives `font` a font file to take glyphs from, or the stand-in.
void attach_source(const Project& project, const Guid& file, Font& font);
FontLines lines_of_source(const SourceFont& source);

} // namespace gesso::unity
