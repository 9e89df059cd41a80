#include "audit/inputs.hpp"
#include "gesso/gate.hpp"
#include "unity/files/paths.hpp"

#include <set>

namespace gesso::gate {
namespace {

/// The search ends at the top of a repository, so that a checkout gives the same result wherever it lies.
std::string settings_above(const Files& files, std::string folder) {
    for (;; folder = std::string(unity::parent_path(folder))) {
        if (std::string file = unity::join_path(folder, "gesso.toml"); files.kind(file) == FileKind::File) {
            return file;
        }
        if (folder == unity::parent_path(folder) || files.kind(unity::join_path(folder, ".git")) != FileKind::Missing) {
            return {};
        }
    }
}

} // namespace

Result<std::string> find_settings(const checker::Host& host, std::span<const std::string> paths) {
    std::set<std::string> found;
    for (const std::string& given : paths) {
        const std::string path = host.files.absolute(given);
        const FileKind kind = host.files.kind(path);
        if (kind == FileKind::Missing) {
            continue;
        }
        const std::string above = settings_above(host.files, path);
        if (!above.empty() || kind == FileKind::File || host.files.kind(path + "/Assets") == FileKind::Folder) {
            found.insert(above);
            continue;
        }
        // A repository may keep its project, and the project's settings, in a subfolder.
        std::vector<Error> unheeded; // The check will meet them again.
        std::set<std::string> roots;
        for (audit::Input& input : audit::find_inputs(host, {&path, 1}, unheeded)) {
            if (!input.is_document) {
                roots.insert(std::move(input.root));
            }
        }
        for (const std::string& root : roots) {
            found.insert(settings_above(host.files, root));
        }
    }
    if (found.size() > 1) {
        return Error{*found.rbegin(), 0,
                     "these settings are for only some of the files to check; check the others in a run of their own, "
                     "or choose one file for all with --config"};
    }
    return found.empty() ? std::string() : *found.begin();
}

} // namespace gesso::gate
