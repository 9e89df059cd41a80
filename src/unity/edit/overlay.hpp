#pragma once

#include "gesso/files.hpp"

#include <map>
#include <memory>

namespace gesso::unity {

/// Other files with some of them replaced or added, in memory. A copy is cheap, and is changed apart.
class Overlay final : public Files {
public:
    using Contents = std::map<std::string, std::shared_ptr<const std::string>>;

    /// `base` must outlive it.
    explicit Overlay(const Files& base) : base_(&base) {}

    /// `path` is absolute. Folders on the way to it come into being.
    void set(const std::string& path, std::string bytes) {
        contents_[path] = std::make_shared<const std::string>(std::move(bytes));
    }
    const Contents& contents() const { return contents_; }

    FileKind kind(const std::string& path) const override;
    std::string absolute(const std::string& path) const override { return base_->absolute(path); }
    std::string resolved(const std::string& path) const override { return base_->resolved(path); }
    Result<std::vector<FolderEntry>> list(const std::string& folder) const override;

private:
    Result<std::string> read_start(const std::string& path, size_t limit) const override;

    const Files* base_;
    Contents contents_;
};

} // namespace gesso::unity
