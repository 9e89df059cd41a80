#include "unity/edit/overlay.hpp"

#include "unity/files/paths.hpp"

#include <algorithm>

namespace gesso::unity {

FileKind Overlay::kind(const std::string& path) const {
    if (contents_.contains(path)) {
        return FileKind::File;
    }
    const std::string folder = join_path(path, "");
    const auto inside = contents_.lower_bound(folder);
    return inside != contents_.end() && inside->first.starts_with(folder) ? FileKind::Folder : base_->kind(path);
}

Result<std::vector<FolderEntry>> Overlay::list(const std::string& folder) const {
    const bool is_new = base_->kind(folder) == FileKind::Missing && kind(folder) == FileKind::Folder;
    Result<std::vector<FolderEntry>> entries = is_new ? std::vector<FolderEntry>() : base_->list(folder);
    const std::string prefix = join_path(folder, "");
    for (auto inside = contents_.lower_bound(prefix);
         entries && inside != contents_.end() && inside->first.starts_with(prefix); ++inside) {
        const size_t slash = inside->first.find('/', prefix.size());
        std::string name = inside->first.substr(prefix.size(), slash - prefix.size());
        if (std::ranges::find(*entries, name, &FolderEntry::name) == entries->end()) {
            entries->push_back({std::move(name), slash == std::string::npos ? FileKind::File : FileKind::Folder});
        }
    }
    return entries;
}

Result<std::string> Overlay::read_start(const std::string& path, size_t limit) const {
    const auto found = contents_.find(path);
    return found != contents_.end() ? found->second->substr(0, limit) : base_->read(path, limit);
}

} // namespace gesso::unity
