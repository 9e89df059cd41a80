#pragma once

#include "audit/rules/inspection.hpp"
#include "audit/rules/survey.hpp"

#include <fmt/core.h>

namespace gesso::audit {

/// A rule's page, and whichever of the three kinds of check it needs. rules.cpp lists them all.
struct Rule {
    checker::RulePage page;
    /// For each state of each screen.
    void (*check_state)(Inspection&) = nullptr;
    /// For each screen, once its states have been seen.
    void (*check_screen)(Inspection&) = nullptr;
    /// For each project, once its screens have been seen.
    void (*check_project)(Survey&) = nullptr;
};

/// Sorted by name.
std::span<const Rule* const> all_rules();

} // namespace gesso::audit
