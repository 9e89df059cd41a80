#pragma once

#include <filesystem>
#include <string>

namespace gesso::cli {

/// Our paths are UTF-8, which MinGW's library assumes only of char8_t.
inline std::filesystem::path disk_path(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

} // namespace gesso::cli
