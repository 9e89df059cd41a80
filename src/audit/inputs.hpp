#pragma once

#include "gesso/checker.hpp"

namespace gesso::audit {

/// A scene, prefab or document to look at.
struct Input {
    std::string path; ///< Absolute.
    std::string root; ///< Of its Unity project. For a document, the folder in which it was sought.
    bool is_document = false;
};

/// The inputs among the files and under the folders, each once, sorted by root and path. Errors name a path as given.
std::vector<Input> find_inputs(const checker::Host& host, std::span<const std::string> paths,
                               std::vector<Error>& errors);

/// Whether the path is the folder, or is below it.
bool lies_in(std::string_view folder, std::string_view path);
/// The deepest folder that holds the root of every input.
std::string common_root(std::span<const Input> inputs);
/// The top of the Git work tree in which the folder lies. Empty outside one.
std::string repository_of(const Files& files, std::string folder);
/// The path from `base`, or all of it if it does not lie there.
std::string relative_to(std::string_view base, std::string_view path);

} // namespace gesso::audit
