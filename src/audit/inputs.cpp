#include "audit/inputs.hpp"

#include "gesso/document.hpp"
#include "unity/files/paths.hpp"
#include "unity/files/project.hpp"

#include <map>

namespace gesso::audit {
namespace {

using unity::has_extension;

bool is_unity_file(std::string_view path) {
    return has_extension(path, ".prefab") || has_extension(path, ".unity");
}

/// Projects are full of JSON that is not ours, some of it huge.
bool holds_document(const Files& files, const std::string& path) {
    const Result<std::string> json = files.read(path, max_document_bytes);
    return json && is_document(*json);
}

void add_folder(const checker::Host& host, const std::string& folder, std::vector<Input>& inputs,
                std::vector<Error>& errors) {
    const auto enters = [](const unity::Listing& parent, std::string_view name) {
        return !unity::is_generated(parent, name) && name != "node_modules";
    };
    std::vector<std::string> json_files;
    for (const unity::Listing& listing :
         unity::list_folders(host.files, {folder}, enters, host.parallel_for, &errors)) {
        for (const FolderEntry& entry : listing.entries) {
            // Unity passes over names that start with a dot, such as the `._` files that macOS leaves.
            if (entry.kind == FileKind::Folder || entry.name.starts_with('.')) {
                continue;
            }
            if (is_unity_file(entry.name) && entry.kind == FileKind::Missing) {
                errors.push_back({unity::join_path(listing.folder, entry.name), 0,
                                  "this is a broken link or not an ordinary file; mend or remove it"});
            } else if (is_unity_file(entry.name)) {
                inputs.push_back({unity::join_path(listing.folder, entry.name)});
            } else if (has_extension(entry.name, ".json") && entry.kind == FileKind::File) {
                json_files.push_back(unity::join_path(listing.folder, entry.name));
            }
        }
    }
    std::vector<char> is_ours(json_files.size());
    host.parallel_for(json_files.size(),
                      [&](size_t index) { is_ours[index] = holds_document(host.files, json_files[index]) ? 1 : 0; });
    for (size_t index = 0; index < json_files.size(); ++index) {
        if (is_ours[index] != 0) {
            inputs.push_back({std::move(json_files[index]), folder, true});
        }
    }
}

void find_project_roots(const checker::Host& host, std::vector<Input>& inputs) {
    std::map<std::string_view, std::vector<Input*>> by_folder;
    for (Input& input : inputs) {
        if (!input.is_document) {
            by_folder[unity::parent_path(input.path)].push_back(&input);
        }
    }
    const std::vector<std::pair<std::string_view, std::vector<Input*>>> folders(by_folder.begin(), by_folder.end());
    host.parallel_for(folders.size(), [&](size_t index) {
        const std::string root = unity::find_project_root(host.files, folders[index].second.front()->path);
        for (Input* input : folders[index].second) {
            input->root = root;
        }
    });
}

} // namespace

std::vector<Input> find_inputs(const checker::Host& host, std::span<const std::string> paths,
                               std::vector<Error>& errors) {
    std::vector<Input> inputs;
    for (const std::string& given : paths) {
        const std::string path = host.files.absolute(given);
        const FileKind kind = given.empty() ? FileKind::Missing : host.files.kind(path);
        if (kind == FileKind::Missing) {
            errors.push_back({given, 0, "there is no such file or folder"});
        } else if (kind == FileKind::Folder) {
            add_folder(host, path, inputs, errors);
        } else if (is_unity_file(path)) {
            inputs.push_back({path});
        } else if (has_extension(path, ".json")) {
            inputs.push_back({path, std::string(unity::parent_path(path)), true});
        } else {
            errors.push_back({given, 0, "this is not a .prefab, a .unity scene or a .json document"});
        }
    }
    std::ranges::stable_sort(inputs, {}, &Input::path);
    const auto same_path = [](const Input& a, const Input& b) { return a.path == b.path; };
    inputs.erase(std::unique(inputs.begin(), inputs.end(), same_path), inputs.end());
    find_project_roots(host, inputs);
    std::ranges::stable_sort(inputs, {}, &Input::root);
    return inputs;
}

bool lies_in(std::string_view folder, std::string_view path) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string common_root(std::span<const Input> inputs) {
    std::string_view common = inputs.empty() ? std::string_view() : inputs.front().root;
    for (const Input& input : inputs) {
        while (!lies_in(common, input.root) && common != unity::parent_path(common)) {
            common = unity::parent_path(common);
        }
    }
    return std::string(common);
}

std::string repository_of(const Files& files, std::string folder) {
    while (!folder.empty() && files.kind(unity::join_path(folder, ".git")) == FileKind::Missing) {
        folder = folder != unity::parent_path(folder) ? std::string(unity::parent_path(folder)) : "";
    }
    return folder;
}

std::string relative_to(std::string_view base, std::string_view path) {
    const bool is_below = !base.empty() && path.size() > base.size() && lies_in(base, path);
    return std::string(is_below ? path.substr(base.size() + (base.ends_with('/') ? 0 : 1)) : path);
}

} // namespace gesso::audit
