#include "unity/files/paths.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

namespace gesso::unity {

std::string_view parent_path(std::string_view path) {
    const size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) {
        return path;
    }
    return path.substr(0, slash == path.find('/') ? slash + 1 : slash);
}

std::string_view file_name(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string join_path(std::string_view folder, std::string_view name) {
    std::string path;
    path.reserve(folder.size() + 1 + name.size());
    return std::move(path.append(folder).append(folder.ends_with('/') ? "" : "/").append(name));
}

bool has_extension(std::string_view path, std::string_view extension) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return path.size() >= extension.size() &&
           std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lower);
}

FileKind Listing::kind_of(std::string_view name) const {
    const auto entry = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
    return entry != entries.end() && entry->name == name ? entry->kind : FileKind::Missing;
}

bool is_generated(const Listing& parent, std::string_view name) {
    constexpr std::string_view names[] = {"Library", "Temp", "Logs", "obj", "Build", "Builds", "UserSettings"};
    return std::ranges::find(names, name) != std::end(names) && parent.kind_of("Assets") == FileKind::Folder &&
           parent.kind_of("Assets.meta") == FileKind::Missing &&
           parent.kind_of(std::string(name) + ".meta") == FileKind::Missing &&
           (parent.folder + '/').find("/Assets/") == std::string::npos;
}

std::vector<Listing> list_folders(const Files& files, const std::vector<std::string>& tops,
                                  const std::function<bool(const Listing&, std::string_view)>& enters,
                                  const ParallelFor& parallel_for, std::vector<Error>* errors) {
    struct Folder {
        std::string path;
        std::string real_path;
    };
    std::vector<Listing> listings;
    std::unordered_set<std::string> seen;
    std::vector<Folder> level;
    // Links wait until the real folders are done, so that a folder is known by its own path where it has one.
    std::vector<std::string> links = tops;
    const auto visit = [&](std::string path, std::string real_path) {
        if (seen.insert(real_path).second) {
            level.push_back({std::move(path), std::move(real_path)});
        }
    };
    std::vector<std::string> real_tops;
    real_tops.reserve(tops.size());
    for (const std::string& top : tops) {
        real_tops.push_back(files.resolved(top));
    }
    const auto is_above_a_top = [&](const std::string& real_path) {
        const std::string prefix = join_path(real_path, "");
        return std::ranges::any_of(real_tops, [&](const std::string& top) { return top.starts_with(prefix); });
    };

    for (bool at_tops = true; !level.empty() || !links.empty(); at_tops = false) {
        if (level.empty()) {
            for (std::string& link : std::exchange(links, {})) {
                if (std::string real_path = files.resolved(link); at_tops || !is_above_a_top(real_path)) {
                    visit(std::move(link), std::move(real_path));
                }
            }
        }
        const std::vector<Folder> folders = std::exchange(level, {});
        std::vector<std::optional<Result<std::vector<FolderEntry>>>> found(folders.size());
        parallel_for(folders.size(), [&](size_t index) {
            if (auto& entries = found[index].emplace(files.list(folders[index].path))) {
                std::ranges::sort(*entries, {}, &FolderEntry::name);
            }
        });
        for (size_t index = 0; index < folders.size(); ++index) {
            auto& entries = *found[index]; // NOLINT(bugprone-unchecked-optional-access)
            if (!entries) {
                if (errors != nullptr) {
                    errors->push_back(entries.error());
                }
                continue;
            }
            const Listing& listing = listings.emplace_back(Listing{folders[index].path, std::move(*entries)});
            const bool has_samples = at_tops && tops.size() == 1 && listing.kind_of(package_mark) == FileKind::File;
            for (const FolderEntry& entry : listing.entries) {
                if (entry.kind != FileKind::Folder || entry.name.starts_with('.') ||
                    (entry.name.ends_with('~') && !has_samples) || !enters(listing, entry.name)) {
                    continue;
                }
                if (entry.is_link) {
                    links.push_back(join_path(listing.folder, entry.name));
                } else {
                    visit(join_path(listing.folder, entry.name), join_path(folders[index].real_path, entry.name));
                }
            }
        }
    }
    return listings;
}

} // namespace gesso::unity
