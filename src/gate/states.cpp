#include "gate/states.hpp"

#include "report/words.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gesso::gate {

std::vector<State> states_of(const checker::ScreenSummary& screen) {
    std::vector<State> states;
    const auto add = [&](const checker::ScreenSummary& sized) {
        states.push_back({sized.screen, {}, sized.cost});
        for (const checker::Panel& panel : sized.panels) {
            states.push_back({sized.screen, panel.path, panel.cost});
        }
    };
    add(screen);
    std::ranges::for_each(screen.other_sizes, add);
    return states;
}

std::string words_of(const State& state) {
    const std::string size = report::size_of(state.screen);
    return state.panel.empty() ? "at " + size : fmt::format("at {} with `{}` on", size, state.panel);
}

int64_t pixels_of(double overdraw, Vec2 screen) {
    return std::llround(overdraw * screen.x * screen.y);
}

void put_first(std::vector<checker::Finding> findings, checker::CheckResult& result) {
    std::ranges::stable_sort(findings, std::greater(), [](const checker::Finding& one) { return one.price.weight(); });
    result.findings.insert(result.findings.begin(), findings.begin(), findings.end());
}

} // namespace gesso::gate
