#pragma once

#include "audit/rules/survey.hpp"
#include "audit/states.hpp"

// Runs the rules: on each screen, then on each project, and then makes findings of their notes.
namespace gesso::audit {

struct ScreenNotes {
    Notes notes;
    std::optional<ScreenRecord> record; ///< None for a document, which no rule is about.
    std::vector<checker::Unknown> unknown;
};

/// `max_states` limits the switched-off subtrees that are looked at, largest first.
ScreenNotes inspect_screen(States& states, const checker::Options& options, size_t max_states);
Notes inspect_project(const unity::Project& project, std::vector<const ScreenRecord*> screens,
                      const checker::RuleOptions& options);

/// One finding for each site, without those that are ignored, costliest first. Files are given from `base`.
std::vector<checker::Finding> merge_notes(std::vector<Notes> all, std::string_view base,
                                          const checker::RuleOptions& options);

} // namespace gesso::audit
