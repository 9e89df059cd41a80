#pragma once

#include "gesso/gate.hpp"

namespace gesso::gate {

/// What a baseline file holds.
struct Baseline {
    struct Cost {
        uint32_t draws = 0;
        float overdraw = 0;
    };
    /// By panel; the screen as saved has an empty name.
    using States = std::map<std::string, Cost, std::less<>>;

    std::string measured; ///< The options that its figures depend on, other than sizes.
    std::vector<std::string> sizes;
    std::map<std::pair<std::string, std::string>, States> screens; ///< By file and size.
    std::map<std::string, checker::Price> findings;                ///< By key.
    std::map<std::string, std::string> files;                      ///< By GUID, by which a moved file is known.
};

Result<Baseline> read_baseline(const Files& files, const std::string& file);

/// For Baseline::measured.
std::string how_measured(const checker::Options& options);
/// For Baseline::sizes.
std::vector<std::string> sizes_of(const checker::CheckResult& result);
/// For Baseline::files: those that the result names, by GUID.
std::map<std::string, std::string> files_of(const Files& files, const checker::CheckResult& result);

} // namespace gesso::gate
