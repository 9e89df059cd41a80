#pragma once

#include "gesso/fixer.hpp"

namespace gesso::cli {

/// Changes the files of this machine.
class DiskWriter : public fixer::Writer {
public:
    std::optional<Error> create(const std::string& path, std::string_view bytes, const std::string& like) override;
    std::optional<Error> rename(const std::string& from, const std::string& to) override;
    std::optional<Error> remove(const std::string& path) override;
    std::optional<Error> make_folder(const std::string& path) override;
    bool is_read_only(const std::string& path) const override;
};

} // namespace gesso::cli
