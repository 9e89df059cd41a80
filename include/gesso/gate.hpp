#pragma once

#include "gesso/checker.hpp"

// What keeps costs from returning: a team's gesso.toml, its budgets, and baselines. As in checker.hpp, nothing here
// throws or touches a disk. docs/gate.md describes the files.
namespace gesso::gate {

inline constexpr size_t max_settings_bytes = size_t{1} << 20;
inline constexpr size_t max_baseline_bytes = size_t{256} << 20;

/// The most that a screen may cost, in any state and at any size.
struct Budget {
    std::vector<std::string> files; ///< Patterns, as in checker::Ignore.
    std::optional<float> draws;
    std::optional<float> overdraw;
    std::optional<float> elements;
    std::optional<float> vertices;
    int line = 0; ///< In Settings::file.
};

struct Settings {
    std::string file; ///< That they were read from, if any.
    checker::Options options;
    std::vector<Vec2> other_sizes; ///< To check besides `options.screen`.
    std::vector<Budget> budgets;   ///< For each measure, the last that fits a screen and limits it holds.
};

/// The nearest gesso.toml at or above the paths, or else in their projects' roots. Empty if there is none. Fails if
/// the paths have different ones.
Result<std::string> find_settings(const checker::Host& host, std::span<const std::string> paths);
/// Every name and value is checked. `file`'s folder becomes Options::base.
Result<Settings> read_settings(const Files& files, const std::string& file);
/// From "1920x1080". Nothing if that is not a size that can be checked.
std::optional<Vec2> parse_screen(std::string_view text);

/// As checker::check at every size, with each screen and finding given where it costs most. A broken budget is a
/// finding of the rule "budget", and comes first.
checker::CheckResult check(const checker::Host& host, std::span<const std::string> paths, const Settings& settings);

/// The costs and findings of a result, as JSON that is sorted for version control.
std::string write_baseline(const Files& files, const checker::CheckResult& result, const Settings& settings);
/// Whether a file means to be a baseline. It need not be a valid one.
bool is_baseline(std::string_view json);
/// Leaves in `result` only what is worse than the baseline in `file`: findings that are new or cost more, and a finding
/// of the rule "regression" for each screen that costs more. On an error `result` is unchanged.
///
/// What a rule finds on one screen depends on the others, so any of the baseline's that `result` lacks are checked too.
std::optional<Error> apply_baseline(const checker::Host& host, const std::string& file, const Settings& settings,
                                    checker::CheckResult& result);

} // namespace gesso::gate
