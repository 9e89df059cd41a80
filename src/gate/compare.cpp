#include "gate/baseline.hpp"
#include "gate/states.hpp"
#include "report/words.hpp"
#include "unity/files/paths.hpp"
#include "unity/files/value.hpp"

#include <fmt/format.h>

#include <set>

namespace gesso::gate {
namespace {

using namespace checker;

// Any draw more is worse. Other figures shift with every harmless edit, so they have some slack.
constexpr float overdraw_slack = 0.05F;
constexpr int64_t price_slack_percent = 10;

/// Gives files the names that they had in the baseline.
class OldNames {
public:
    OldNames(const Baseline& baseline, const std::map<std::string, std::string>& files) {
        for (const auto& [guid, file] : files) {
            if (const auto old = baseline.files.find(guid); old != baseline.files.end()) {
                moved_[file] = old->second;
                moved_[file + ".meta"] = old->second + ".meta";
            }
        }
    }

    bool knows_any() const { return !moved_.empty(); }

    /// The entry that `name_of(file)` names in the map, under the file's present name or else its old one.
    template <class Map>
    const typename Map::mapped_type* find(const Map& map, const std::string& file, const auto& name_of) const {
        auto found = map.find(name_of(unity::valid_utf8(file)));
        if (const auto old = moved_.find(file); found == map.end() && old != moved_.end()) {
            found = map.find(name_of(old->second));
        }
        return found != map.end() ? &found->second : nullptr;
    }

private:
    std::map<std::string, std::string> moved_;
};

bool costs_more(const Price& now, const Price& before) {
    const auto grew = [&](int64_t Price::*part) {
        return now.*part > 0 && now.*part > before.*part + std::abs(before.*part) * price_slack_percent / 100;
    };
    return now.draws > before.draws ||
           std::ranges::any_of(
               std::array{&Price::pixels, &Price::vertices, &Price::rebuilt, &Price::tests, &Price::bytes}, grew);
}

/// A panel that is new or renamed is held to the most that the screen cost in any state.
Baseline::Cost cost_before(const Baseline::States& states, std::string_view panel) {
    if (const auto same = states.find(unity::valid_utf8(panel)); same != states.end()) {
        return same->second;
    }
    Baseline::Cost most;
    for (const auto& [name, cost] : states) {
        most = {std::max(most.draws, cost.draws), std::max(most.overdraw, cost.overdraw)};
    }
    return most;
}

/// Of the state that has grown most.
std::optional<Finding> find_regression(const ScreenSummary& screen, const Baseline& baseline, const OldNames& names) {
    std::optional<Finding> worst;
    for (const State& state : states_of(screen)) {
        const Baseline::States* states = names.find(baseline.screens, screen.file, [&](std::string file) {
            return std::pair(std::move(file), report::size_of(state.screen));
        });
        if (states == nullptr) {
            continue;
        }
        const Baseline::Cost before = cost_before(*states, state.panel);
        Price price;
        std::vector<std::string> changes;
        if (state.cost.draws > before.draws) {
            price.draws = state.cost.draws - before.draws;
            changes.push_back(fmt::format("draws rose from {} to {}", before.draws, state.cost.draws));
        }
        if (state.cost.overdraw > before.overdraw + overdraw_slack) {
            price.pixels = pixels_of(state.cost.overdraw - before.overdraw, state.screen);
            changes.push_back(
                fmt::format("overdraw rose from {:.2f}x to {:.2f}x", before.overdraw, state.cost.overdraw));
        }
        if (!changes.empty() && (!worst || price.weight() > worst->price.weight())) {
            worst = {.rule = "regression",
                     .file = screen.file,
                     .path = std::string(state.panel),
                     .message = fmt::format("The screen's {} {}, through its own file or one that it uses.",
                                            fmt::join(changes, " and its "), words_of(state)),
                     .level = Level::Error,
                     .price = price,
                     .screens = {screen.file},
                     .key = "regression:" + screen.file};
        }
    }
    return worst;
}

/// The baseline's screens that are still where it says.
std::set<std::string> screens_present(const Files& files, const Baseline& baseline, const CheckResult& result) {
    std::set<std::string> present;
    for (const auto& [place, states] : baseline.screens) {
        if (files.kind(unity::join_path(result.base, place.first)) == FileKind::File) {
            present.insert(place.first);
        }
    }
    return present;
}

/// Gives the result's screens the findings that they have when `others` are checked with them.
void find_among(std::set<std::string> others, const Host& host, Settings settings, CheckResult& result) {
    std::set<std::string> checked;
    for (const ScreenSummary& screen : result.screens) {
        checked.insert(screen.file);
        others.erase(screen.file);
    }
    if (others.empty() || checked.empty()) {
        return;
    }
    others.insert(checked.begin(), checked.end());
    std::vector<std::string> paths;
    std::ranges::transform(others, std::back_inserter(paths),
                           [&](const std::string& file) { return unity::join_path(result.base, file); });
    settings.options.base = result.base;
    settings.options.exhibits = false;
    result.findings = check(host, paths, settings).findings;
    std::erase_if(result.findings, [&](const Finding& finding) {
        return std::ranges::none_of(finding.screens, [&](const std::string& file) { return checked.contains(file); });
    });
}

std::optional<Error> find_mismatch(const Baseline& baseline, const std::string& file, const Options& options,
                                   const CheckResult& result) {
    const std::vector<std::string> sizes = sizes_of(result);
    const auto is_held = [&](const std::string& size) { return std::ranges::count(baseline.sizes, size) != 0; };
    if (baseline.measured == how_measured(options) && std::ranges::all_of(sizes, is_held)) {
        return std::nullopt;
    }
    return Error{file, 0,
                 fmt::format("this baseline is for {} with {}, and this run for {} with {}; use the same, or write it "
                             "again with --write-baseline",
                             fmt::join(baseline.sizes, ", "), baseline.measured, fmt::join(sizes, ", "),
                             how_measured(options))};
}

} // namespace

std::optional<Error> apply_baseline(const checker::Host& host, const std::string& file, const Settings& settings,
                                    CheckResult& result) {
    const Files& files = host.files;
    const Result<Baseline> baseline = read_baseline(files, file);
    if (std::optional<Error> error =
            baseline ? find_mismatch(*baseline, file, settings.options, result) : baseline.error()) {
        return error;
    }
    const OldNames names(*baseline, files_of(files, result));
    const std::set<std::string> present = screens_present(files, *baseline, result);
    if (present.empty() && !baseline->screens.empty() && !result.screens.empty() && !names.knows_any()) {
        return Error{file, 0,
                     fmt::format("none of this baseline's screens is in {}; check the folder that it was written for, "
                                 "or write it again with --write-baseline",
                                 result.base)};
    }
    find_among(present, host, settings, result);
    result.known_findings = std::erase_if(result.findings, [&](const Finding& finding) {
        const Price* before = names.find(baseline->findings, finding.file, [&](const std::string& name) {
            const std::string_view object =
                std::string_view(finding.key).substr(finding.rule.size() + 1 + finding.file.size());
            return fmt::format("{}:{}{}", finding.rule, name, unity::valid_utf8(object));
        });
        return before != nullptr && !costs_more(finding.price, *before);
    });
    std::vector<Finding> regressions;
    for (const ScreenSummary& screen : result.screens) {
        if (std::optional<Finding> regression = find_regression(screen, *baseline, names)) {
            regressions.push_back(std::move(*regression));
        }
    }
    put_first(std::move(regressions), result);
    return std::nullopt;
}

} // namespace gesso::gate
