#include "support/memory_files.hpp"

#include <filesystem>

namespace gesso::test {
namespace {

std::string with_slash(const std::string& folder) {
    return folder.ends_with('/') ? folder : folder + '/';
}

} // namespace

FileKind MemoryFiles::kind(const std::string& path) const {
    if (files_.contains(path)) {
        return FileKind::File;
    }
    const auto next = files_.lower_bound(with_slash(path));
    return next != files_.end() && next->first.starts_with(with_slash(path)) ? FileKind::Folder : FileKind::Missing;
}

std::string MemoryFiles::absolute(const std::string& path) const {
    const std::string normal = (std::filesystem::path("/") / path).lexically_normal().generic_string();
    return normal.size() > 1 && normal.ends_with('/') ? normal.substr(0, normal.size() - 1) : normal;
}

Result<std::vector<FolderEntry>> MemoryFiles::list(const std::string& folder) const {
    const std::string prefix = with_slash(folder);
    std::vector<FolderEntry> entries;
    for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
        const size_t slash = file->first.find('/', prefix.size());
        const std::string name = file->first.substr(prefix.size(), slash - prefix.size());
        if (entries.empty() || entries.back().name != name) {
            entries.push_back({name, slash == std::string::npos ? FileKind::File : FileKind::Folder});
        }
    }
    if (entries.empty()) {
        return Error{folder, 0, "no such folder"};
    }
    return entries;
}

Result<std::string> MemoryFiles::read_start(const std::string& path, size_t limit) const {
    const auto file = files_.find(path);
    if (file == files_.end()) {
        return Error{path, 0, "no such file"};
    }
    return file->second.substr(0, limit);
}

} // namespace gesso::test
