#pragma once

#include "gesso/gate.hpp"

namespace gesso::gate {

/// A screen at one size, as saved or with one panel on.
struct State {
    Vec2 screen;
    std::string_view panel;
    checker::Cost cost;
};

/// Every state that was priced.
std::vector<State> states_of(const checker::ScreenSummary& screen);
/// "at 1920x1080 with `Shop/Confirm` on".
std::string words_of(const State& state);
/// How many pixels an overdraw stands for.
int64_t pixels_of(double overdraw, Vec2 screen);
/// Puts the gate's own findings, costliest first, before the rest.
void put_first(std::vector<checker::Finding> findings, checker::CheckResult& result);

} // namespace gesso::gate
