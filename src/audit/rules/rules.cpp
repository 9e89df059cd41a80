#include "audit/rules/rule.hpp"

namespace gesso::audit {

// Each is defined in the file of its name.
extern const Rule best_fit, invisible_image, needless_raycast;

std::span<const Rule* const> all_rules() {
    static constexpr const Rule* rules[] = {&best_fit, &invisible_image, &needless_raycast};
    return rules;
}

} // namespace gesso::audit

namespace gesso::checker {

std::vector<RulePage> rules() {
    std::vector<RulePage> pages;
    for (const audit::Rule* rule : audit::all_rules()) {
        pages.push_back(rule->page);
    }
    return pages;
}

Result<RulePage> find_rule(std::string_view name) {
    for (const audit::Rule* rule : audit::all_rules()) {
        if (rule->page.name == name) {
            return rule->page;
        }
    }
    return Error{{}, 0, fmt::format("there is no rule `{}`; `gesso explain` lists them", name)};
}

} // namespace gesso::checker
