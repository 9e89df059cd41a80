#pragma once

#include "gesso/files.hpp"

namespace gesso::cli {

/// The files of this machine.
class DiskFiles : public Files {
public:
    FileKind kind(const std::string& path) const override;
    std::string absolute(const std::string& path) const override;
    std::string resolved(const std::string& path) const override;
    Result<std::vector<FolderEntry>> list(const std::string& folder) const override;

private:
    Result<std::string> read_start(const std::string& path, size_t limit) const override;
};

/// A loop over at most `jobs` threads; 0 means one for each core.
ParallelFor threaded_for(unsigned jobs = 0);

} // namespace gesso::cli
