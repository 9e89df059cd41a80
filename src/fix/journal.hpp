#pragma once

#include "gesso/fixer.hpp"

// The record in a project's `.gesso` folder from which a run is undone, and the one way in which files are replaced.
namespace gesso::fix {

std::string journal_folder(const std::string& root);
/// Of a run that has started to write and not finished.
std::string unfinished_journal(const std::string& root);
std::string finished_journal(const std::string& root);

/// Holds every file whole, before and after, by its path from the root, so that the project may be moved.
std::string write_journal(const std::string& root, std::span<const fixer::FileChange> changes);
/// Refuses one that is damaged or names a file outside the root.
Result<std::vector<fixer::FileChange>> read_journal(const Files& files, const std::string& root,
                                                    const std::string& path);

/// Whether the path lies under the root with no link on the way, so that writing it changes nothing elsewhere.
bool stays_inside(const Files& files, const std::string& root, const std::string& path);

/// Whether the file is just so, or for no bytes is not there.
bool holds(const Files& files, const std::string& path, const std::optional<std::string>& bytes);

/// Beside the file, under a name that Unity ignores.
std::string staging_path(const std::string& path);
/// Writes the bytes at the staging path, from where a rename puts them in place.
std::optional<Error> stage(fixer::Writer& writer, const std::string& path, std::string_view bytes);
/// Atomically. No bytes remove the file.
std::optional<Error> replace(fixer::Writer& writer, const std::string& path, const std::optional<std::string>& bytes);

/// Removes what an unfinished run may have staged, and the folders made for new files that are gone again.
void tidy_up(const Files& files, fixer::Writer& writer, std::span<const fixer::FileChange> changes);

} // namespace gesso::fix
