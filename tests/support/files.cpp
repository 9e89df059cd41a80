#include "support/files.hpp"

#include <fstream>

namespace gesso::test {

std::filesystem::path shared_path(const std::string& relative) {
    return (std::filesystem::path(GESSO_SHARED_DIR) / relative).lexically_normal();
}

std::filesystem::path source_path(const std::string& relative) {
    return std::filesystem::path(GESSO_SOURCE_DIR) / relative;
}

std::string read_file(const std::filesystem::path& path) {
    std::string bytes(std::filesystem::file_size(path), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return bytes;
}

} // namespace gesso::test
