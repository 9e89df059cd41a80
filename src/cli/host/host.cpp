#include "cli/host/host.hpp"

#include "cli/host/disk_path.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <thread>

namespace gesso::cli {
namespace {

namespace fs = std::filesystem;

FileKind kind_of(const fs::directory_entry& entry) {
    // Pipes and devices count as missing: reading one could block for ever.
    std::error_code ignored;
    if (entry.is_regular_file(ignored)) {
        return FileKind::File;
    }
    return entry.is_directory(ignored) ? FileKind::Folder : FileKind::Missing;
}

Error unreadable(const std::string& path, const std::error_code& error) {
    return {path, 0, "cannot be read: " + error.message()};
}

} // namespace

FileKind DiskFiles::kind(const std::string& path) const {
    std::error_code error;
    const fs::directory_entry entry(disk_path(path), error);
    return error ? FileKind::Missing : kind_of(entry);
}

std::string DiskFiles::absolute(const std::string& path) const {
    std::error_code ignored;
    const fs::path whole = fs::absolute(disk_path(path), ignored).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).generic_string();
}

std::string DiskFiles::resolved(const std::string& path) const {
    std::error_code error;
    const fs::path real = fs::canonical(disk_path(path), error);
    return error ? absolute(path) : real.generic_string();
}

Result<std::vector<FolderEntry>> DiskFiles::list(const std::string& folder) const {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(disk_path(folder), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code ignored;
        entries.push_back({entry->path().filename().string(), kind_of(*entry), entry->is_symlink(ignored)});
    }
    if (error) {
        return unreadable(folder, error);
    }
    return entries;
}

Result<std::string> DiskFiles::read_start(const std::string& path, size_t limit) const {
    // For the start of a file, asking its size would cost a third as much again as reading it.
    constexpr size_t small = 4096;
    std::error_code error;
    const size_t size = limit <= small ? limit : std::min<uintmax_t>(limit, fs::file_size(disk_path(path), error));
    if (error) {
        return unreadable(path, error);
    }
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) {
        return unreadable(path, {errno, std::generic_category()});
    }
    std::setvbuf(file.get(), nullptr, _IONBF, 0);
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
    if (std::ferror(file.get()) != 0) {
        return unreadable(path, {errno, std::generic_category()});
    }
    return bytes;
}

ParallelFor threaded_for(unsigned jobs) {
    const size_t limit = jobs != 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
    return [limit](size_t count, const std::function<void(size_t)>& body) {
        std::atomic<size_t> next = 0;
        const auto work = [&] {
            for (size_t index = next++; index < count; index = next++) {
                body(index);
            }
        };
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min(limit, count)) {
            helpers.emplace_back(work);
        }
        work();
    };
}

} // namespace gesso::cli
