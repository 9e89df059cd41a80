#include "unity/files/project.hpp"

#include "unity/files/paths.hpp"

#include <fmt/core.h>

#include <mutex>
#include <unordered_map>

namespace gesso::unity {
namespace {

constexpr std::string_view meta_extension = ".meta";
constexpr size_t max_manifest_bytes = size_t{1} << 20;

bool has_meta(const Listing& listing) {
    return std::ranges::any_of(listing.entries,
                               [](const FolderEntry& entry) { return entry.name.ends_with(meta_extension); });
}

/// The folders that the project's manifest names as `"file:path"`, from `Packages`.
void add_local_packages(const Files& files, const std::string& packages, std::vector<std::string>& folders) {
    constexpr std::string_view opening = "\"file:";
    const Result<std::string> manifest = files.read(join_path(packages, "manifest.json"), max_manifest_bytes);
    for (size_t at = 0; manifest && (at = manifest->find(opening, at)) != std::string::npos;) {
        at += opening.size();
        const std::string path = manifest->substr(at, manifest->find('"', at) - at);
        const bool is_absolute = path.starts_with('/') || path.find(':') != std::string::npos;
        std::string folder = files.absolute(is_absolute ? path : join_path(packages, path));
        if (files.kind(join_path(folder, package_mark)) == FileKind::File) {
            folders.push_back(std::move(folder));
        }
    }
}

std::vector<Listing> list_project(const Files& files, const std::string& root, const ParallelFor& parallel_for) {
    const std::string assets = join_path(root, "Assets");
    if (files.kind(assets) == FileKind::Folder && files.kind(assets + ".meta") == FileKind::Missing) {
        const std::string packages = join_path(root, "Packages");
        std::vector<std::string> tops{assets, packages, join_path(root, "Library/PackageCache")};
        add_local_packages(files, packages, tops);
        return list_folders(files, tops, std::not_fn(is_generated), parallel_for);
    }
    // A lone prefab may lie in a home folder: go only where there are signs of Unity.
    const auto enters = [](const Listing& parent, std::string_view) {
        return has_meta(parent) || parent.folder.ends_with('~');
    };
    return list_folders(files, {root}, enters, parallel_for);
}

/// The GUID is a meta's second line, so neither the whole file nor the parser is needed.
Guid read_guid(const Files& files, const std::string& meta) {
    for (const size_t limit : {size_t{64}, Files::whole_file}) {
        const Result<std::string> bytes = files.read(meta, limit);
        if (!bytes) {
            break;
        }
        const std::string_view text = *bytes;
        const size_t key = text.starts_with("guid:") ? 0 : text.find("\nguid:");
        const size_t digits =
            key != std::string_view::npos ? text.find_first_not_of(" \t\"'", text.find(':', key) + 1) : key;
        if (const Guid guid = digits != std::string_view::npos ? Guid::parse(text.substr(digits, 32)) : Guid()) {
            return guid;
        }
    }
    return {};
}

} // namespace

struct Project::Cache {
    struct Entry {
        std::once_flag once;
        std::shared_ptr<const void> value;
    };
    struct KeyHash {
        using is_transparent = void;
        size_t operator()(std::string_view key) const { return std::hash<std::string_view>()(key); }
    };

    std::mutex mutex;
    std::unordered_map<const void*, std::unordered_map<std::string, Entry, KeyHash, std::equal_to<>>> by_type;
};

Project::Project(const Files& files, std::string root, const ParallelFor& parallel_for)
    : files_(files), root_(std::move(root)), cache_(std::make_unique<Cache>()) {
    for (const Listing& listing : list_project(files, root_, parallel_for)) {
        for (const FolderEntry& entry : listing.entries) {
            if (entry.kind == FileKind::File && entry.name.ends_with(meta_extension) && !entry.name.starts_with('.')) {
                const auto name = std::string_view(entry.name).substr(0, entry.name.size() - meta_extension.size());
                assets_.push_back({join_path(listing.folder, name), {}, listing.kind_of(name)});
            }
        }
    }
    parallel_for(assets_.size(),
                 [&](size_t index) { assets_[index].guid = read_guid(files, assets_[index].path + ".meta"); });
    std::erase_if(assets_, [](const Asset& asset) { return !asset.guid; });
    std::ranges::sort(assets_, {}, &Asset::path);

    by_guid_.reserve(assets_.size());
    for (const Asset& asset : assets_) {
        by_guid_.push_back(&asset);
    }
    std::ranges::sort(by_guid_, {}, [&](const Asset* asset) {
        return std::tuple(asset->guid, asset->kind == FileKind::Missing, relative(asset->path).starts_with("Library/"),
                          asset);
    });
}

Project::Project(const Files& files, const Project& base)
    : files_(files), root_(base.root_), script_roles_(base.script_roles_), assets_(base.assets_),
      by_guid_(base.by_guid_), cache_(std::make_unique<Cache>()) {
    for (const Asset*& asset : by_guid_) {
        asset = &assets_[asset - base.assets_.data()];
    }
}

Project::~Project() = default;

std::string_view Project::relative(std::string_view path) const {
    const size_t length = root_.size() + (root_.ends_with('/') ? 0 : 1);
    return path.size() > length && path.starts_with(root_) && path[length - 1] == '/' ? path.substr(length) : path;
}

const Asset* Project::find(const Guid& guid) const {
    const auto asset = std::ranges::lower_bound(by_guid_, guid, {}, &Asset::guid);
    return asset != by_guid_.end() && (*asset)->guid == guid ? *asset : nullptr;
}

const Asset* Project::find(std::string_view path) const {
    const auto asset = std::ranges::lower_bound(assets_, path, {}, &Asset::path);
    return asset != assets_.end() && asset->path == path ? &*asset : nullptr;
}

std::string Project::script_name(const Reference& script) const {
    if (const std::string_view name = class_name(identify_script(script)); !name.empty()) {
        return std::string(name);
    }
    const Asset* asset = find(script.guid);
    if (asset == nullptr) {
        return script.guid ? script.guid.text() : "(missing)";
    }
    const std::string_view name = file_name(asset->path);
    return has_extension(name, ".dll") ? fmt::format("class {} of {}", script.file_id, name)
                                       : std::string(name.substr(0, name.rfind('.')));
}

Result<std::shared_ptr<const YamlFile>> Project::read_yaml(const std::string& path) const {
    Result<std::string> bytes = files_.read(path, YamlFile::max_bytes + 1);
    if (!bytes) {
        return bytes.error();
    }
    return YamlFile::scan(path, std::move(*bytes));
}

bool Project::is_loaded_erased(const void* type, std::string_view key) const {
    const std::scoped_lock lock(cache_->mutex);
    return cache_->by_type[type].contains(key);
}

const void* Project::load_erased(const void* type, std::string_view key,
                                 std::shared_ptr<const void> (*make)(const void*), const void* loader) const {
    Cache::Entry& entry = [&]() -> Cache::Entry& {
        const std::scoped_lock lock(cache_->mutex);
        auto& entries = cache_->by_type[type];
        const auto found = entries.find(key);
        return found != entries.end() ? found->second : entries[std::string(key)];
    }();
    std::call_once(entry.once, [&] { entry.value = make(loader); });
    return entry.value.get();
}

std::string find_project_root(const Files& files, const std::string& path) {
    const std::string start(files.kind(path) == FileKind::Folder ? path : parent_path(path));
    const auto holds = [&](std::string_view folder, std::string_view name, FileKind kind = FileKind::Folder) {
        return files.kind(join_path(folder, name)) == kind;
    };
    // Asset packs have folders called Assets too, so ProjectSettings decides, and failing that the lack of a meta.
    std::string_view without_settings;
    std::string_view came_from;
    for (std::string_view folder = start; folder != came_from; came_from = folder, folder = parent_path(folder)) {
        const std::string_view child = file_name(came_from);
        // No project indexes a package's samples, so they are read with the package.
        if (child.ends_with('~') && without_settings.empty() && holds(folder, package_mark, FileKind::File)) {
            return std::string(folder);
        }
        if (child != "Assets" && child != "Packages" && child != "Library" && !came_from.empty()) {
            continue;
        }
        if (holds(folder, "Assets") && holds(folder, "Assets.meta", FileKind::Missing)) {
            if (holds(folder, "ProjectSettings")) {
                return std::string(folder);
            }
            without_settings = without_settings.empty() ? folder : without_settings;
        }
    }
    if (!without_settings.empty()) {
        return std::string(without_settings);
    }
    std::string top = start;
    while (top != parent_path(top) && files.kind(top + ".meta") == FileKind::File) {
        top = std::string(parent_path(top));
    }
    return top;
}

} // namespace gesso::unity
