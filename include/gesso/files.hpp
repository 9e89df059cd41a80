#pragma once

#include "gesso/result.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace gesso {

enum class FileKind : uint8_t { Missing, File, Folder };

struct FolderEntry {
    std::string name;
    FileKind kind = FileKind::File; ///< For a link, what it leads to.
    bool is_link = false;
};

/// The files that a host lets Gesso read. Paths are UTF-8 with `/` between their parts. Every function may be called
/// from several threads at once.
class Files {
public:
    static constexpr size_t whole_file = SIZE_MAX;

    virtual ~Files() = default;

    virtual FileKind kind(const std::string& path) const = 0;
    /// The path from the top of the file system, with no `.` or `..` in it.
    virtual std::string absolute(const std::string& path) const = 0;
    /// As absolute(), with links followed, so that two ways to one folder give one path.
    virtual std::string resolved(const std::string& path) const { return absolute(path); }
    /// In any order.
    virtual Result<std::vector<FolderEntry>> list(const std::string& folder) const = 0;

    /// The file's bytes, or only the first `limit` of them.
    Result<std::string> read(const std::string& path, size_t limit = whole_file) const {
        return read_start(path, limit);
    }

private:
    virtual Result<std::string> read_start(const std::string& path, size_t limit) const = 0;
};

/// Calls `body` once for each index below `count`, on any threads, and returns when all calls have. Lower indices
/// should start first. Gesso never calls it from within a `body`.
using ParallelFor = std::function<void(size_t count, const std::function<void(size_t)>& body)>;

/// The ParallelFor of a host without threads.
inline void serial_for(size_t count, const std::function<void(size_t)>& body) {
    for (size_t index = 0; index < count; ++index) {
        body(index);
    }
}

} // namespace gesso
