#pragma once

#include "gesso/files.hpp"

#include <string_view>

namespace gesso::unity {

/// Without its last part; the top of the file system is its own parent.
std::string_view parent_path(std::string_view path);
std::string_view file_name(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);
/// Ignores case, as Unity does. `extension` is in lower case, with its dot.
bool has_extension(std::string_view path, std::string_view extension);

/// The file that tells a Unity package's folder from any other, an npm package's too.
constexpr std::string_view package_mark = "package.json.meta";

struct Listing {
    std::string folder;
    std::vector<FolderEntry> entries; ///< Sorted by name.

    FileKind kind_of(std::string_view name) const;
};

/// Lists the folders under `tops`, level by level, entering those that `enters(parent, name)` accepts. Folders that
/// Unity hides are passed over, but for the samples of a package that is the only top. No folder is listed twice,
/// however links lead to it.
std::vector<Listing> list_folders(const Files& files, const std::vector<std::string>& tops,
                                  const std::function<bool(const Listing&, std::string_view)>& enters,
                                  const ParallelFor& parallel_for, std::vector<Error>* errors = nullptr);

/// Whether this folder of a project's root holds what Unity generates, such as `Library` or `Temp`.
bool is_generated(const Listing& parent, std::string_view name);

} // namespace gesso::unity
