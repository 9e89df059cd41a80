#include "audit/rule_options.hpp"
#include "gate/states.hpp"
#include "unity/files/paths.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gesso::gate {
namespace {

using namespace checker;

auto rank(const ScreenSummary& screen) {
    return std::tuple(screen.costliest().draws, screen.costliest().elements);
}

void merge_screens(std::vector<ScreenSummary>& all, std::vector<ScreenSummary> further) {
    std::map<std::string, size_t> places;
    for (const ScreenSummary& screen : all) {
        places.emplace(screen.file, places.size());
    }
    for (ScreenSummary& screen : further) {
        const auto place = places.find(screen.file);
        if (place == places.end()) {
            all.push_back(std::move(screen));
            continue;
        }
        ScreenSummary& kept = all[place->second];
        if (rank(screen) > rank(kept)) {
            std::swap(screen, kept);
            std::swap(screen.other_sizes, kept.other_sizes);
        }
        screen.exhibits.clear();
        kept.other_sizes.push_back(std::move(screen));
    }
    std::ranges::stable_sort(all, std::greater(), rank);
}

void merge_findings(std::vector<Finding>& all, std::vector<Finding> further) {
    std::map<std::string, size_t> places;
    for (const Finding& finding : all) {
        places.emplace(finding.key, places.size());
    }
    for (Finding& finding : further) {
        const auto place = places.find(finding.key);
        if (place == places.end()) {
            all.push_back(std::move(finding));
            continue;
        }
        Finding& kept = all[place->second];
        std::vector<std::string> screens;
        std::ranges::set_union(kept.screens, finding.screens, std::back_inserter(screens));
        if (finding.price.weight() > kept.price.weight()) {
            kept = std::move(finding);
        }
        kept.screens = std::move(screens);
    }
    std::ranges::stable_sort(all, std::greater(), [](const Finding& finding) { return finding.price.weight(); });
}

struct Measure {
    std::string_view name;
    std::optional<float> Budget::*limit;
    double (*of)(const Cost&);
    Price (*price)(double excess, Vec2 screen);
};

int64_t whole(double excess) {
    return std::llround(std::ceil(excess));
}

/// Overdraw is held to its budget as it is printed, so that 2.00 is never over a budget of 2.
constexpr Measure measures[] = {
    {"draws", &Budget::draws, [](const Cost& cost) { return 1.0 * cost.draws; },
     [](double excess, Vec2) { return Price{.draws = whole(excess)}; }},
    {"overdraw", &Budget::overdraw, [](const Cost& cost) { return std::round(cost.overdraw * 100.0) / 100; },
     [](double excess, Vec2 screen) { return Price{.pixels = pixels_of(excess, screen)}; }},
    {"elements", &Budget::elements, [](const Cost& cost) { return 1.0 * cost.elements; },
     [](double excess, Vec2) { return Price{.rebuilt = whole(excess)}; }},
    {"vertices", &Budget::vertices, [](const Cost& cost) { return 1.0 * cost.vertices; },
     [](double excess, Vec2) { return Price{.vertices = whole(excess)}; }},
};

void hold_to_budgets(const ScreenSummary& screen, std::span<const Budget> budgets, std::vector<Finding>& findings) {
    const std::vector<State> states = states_of(screen);
    for (const Measure& measure : measures) {
        const auto budget = std::find_if(budgets.rbegin(), budgets.rend(), [&](const Budget& candidate) {
            return candidate.*measure.limit && audit::matches_any(candidate.files, screen.file);
        });
        if (budget == budgets.rend()) {
            continue;
        }
        const float limit = *((*budget).*measure.limit);
        const State worst = std::ranges::max(states, {}, [&](const State& state) { return measure.of(state.cost); });
        if (const auto amount = static_cast<float>(measure.of(worst.cost)); amount > limit) {
            findings.push_back({.rule = "budget",
                                .file = screen.file,
                                .path = std::string(worst.panel),
                                .message = fmt::format("The screen has {} {} {}, and its budget is {}.", amount,
                                                       measure.name, words_of(worst), limit),
                                .level = Level::Error,
                                .price = measure.price(amount - limit, worst.screen),
                                .screens = {screen.file},
                                .key = fmt::format("budget:{}:{}", screen.file, measure.name)});
        }
    }
}

/// A budget with a misspelt pattern would pass for ever. The screens can tell only if all of them were checked.
void find_idle_budgets(const Files& files, std::span<const std::string> paths, const Settings& settings,
                       CheckResult& result) {
    const bool saw_all =
        result.errors.empty() && settings.options.root.empty() && !result.screens.empty() &&
        std::ranges::any_of(paths, [&](const std::string& path) { return files.absolute(path) == result.base; });
    for (const Budget& budget : settings.budgets) {
        for (const std::string& pattern : budget.files) {
            const size_t wildcard = pattern.find_first_of("*?");
            const std::string fixed =
                wildcard == std::string::npos ? pattern : pattern.substr(0, pattern.rfind('/', wildcard) + 1);
            if (files.kind(unity::join_path(result.base, fixed)) == FileKind::Missing) {
                result.errors.push_back(
                    {settings.file, budget.line,
                     fmt::format("this budget can fit no screen, as {} has no `{}`; correct its files", result.base,
                                 fixed)});
            } else if (saw_all && std::ranges::none_of(result.screens, [&](const ScreenSummary& screen) {
                           return audit::matches(pattern, screen.file);
                       })) {
                result.errors.push_back(
                    {settings.file, budget.line,
                     fmt::format("`{}` fits no screen, so this budget would always pass; correct its files", pattern)});
            }
        }
    }
}

} // namespace

CheckResult check(const Host& host, std::span<const std::string> paths, const Settings& settings) {
    CheckResult result = checker::check(host, paths, settings.options);
    result.other_sizes = settings.other_sizes;
    Options options = settings.options;
    for (const Vec2 size : settings.other_sizes) {
        options.screen = size;
        CheckResult sized = checker::check(host, paths, options);
        merge_screens(result.screens, std::move(sized.screens));
        merge_findings(result.findings, std::move(sized.findings));
    }
    std::vector<Finding> broken;
    for (const ScreenSummary& screen : result.screens) {
        hold_to_budgets(screen, settings.budgets, broken);
    }
    put_first(std::move(broken), result);
    if (!result.base.empty()) {
        find_idle_budgets(host.files, paths, settings, result);
    }
    return result;
}

} // namespace gesso::gate
