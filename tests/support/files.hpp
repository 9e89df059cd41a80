#pragma once

#include <filesystem>
#include <string>

namespace gesso::test {

/// A path in the folder of reference values and real projects, which is not part of the repository.
std::filesystem::path shared_path(const std::string& relative = {});
/// A path in the repository.
std::filesystem::path source_path(const std::string& relative);
/// Throws if the file cannot be read.
std::string read_file(const std::filesystem::path& path);

} // namespace gesso::test

#define SKIP_WITHOUT_SHARED()                                                                                          \
    if (!std::filesystem::exists(gesso::test::shared_path("reference"))) {                                             \
        GTEST_SKIP() << "skipped: ../shared is not here";                                                              \
    }
