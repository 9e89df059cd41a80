#pragma once

#include <string_view>

namespace gesso::assets {

/// Whether a file's first bytes are the stub that Git leaves where it has not fetched a large file.
constexpr bool is_lfs_pointer(std::string_view first_bytes) {
    return first_bytes.starts_with("version https://git-lfs.github.com/spec/");
}

inline constexpr const char* lfs_pointer_message = "this is a Git LFS pointer; run `git lfs pull` to fetch the file";

} // namespace gesso::assets
