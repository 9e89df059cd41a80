#include "audit/rules/run.hpp"

#include "audit/inputs.hpp"
#include "audit/rule_options.hpp"
#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

/// Many checks take a step for each ancestor of each object.
constexpr uint32_t max_levels = 256;

bool is_too_deep(std::span<const unity::GameObject> objects) {
    std::vector<uint32_t> levels;
    for (const unity::GameObject& object : objects) {
        if (levels.emplace_back(object.parent != no_object ? levels[object.parent] + 1 : 1) > max_levels) {
            return true;
        }
    }
    return false;
}

template <class Subject>
void run_rules(void (*Rule::*check)(Subject&), Subject& subject, const checker::RuleOptions& options) {
    for (const Rule* rule : all_rules()) {
        if (rule->*check != nullptr && level_of(options, rule->page.name) != checker::Level::Off) {
            subject.set_rule(rule->page.name);
            (rule->*check)(subject);
        }
    }
}

} // namespace

ScreenNotes inspect_screen(States& states, const checker::Options& options, size_t max_states) {
    unity::Screen* screen = states.screen().as_unity();
    if (screen == nullptr) {
        return {};
    }
    ScreenNotes result;
    ScreenRecord& record = result.record.emplace();
    Inspection inspection(*screen, options.screen, result.notes);
    const bool is_deep = is_too_deep(inspection.objects);
    if (is_deep) {
        result.unknown.push_back(
            {fmt::format("most rules pass over a screen that is more than {} levels deep", max_levels)});
    }
    const auto inspect_state = [&] {
        inspection.look();
        record.add_state(inspection);
        if (!is_deep) {
            run_rules(&Rule::check_state, inspection, options.rules);
        }
    };
    inspect_state();

    std::vector<uint32_t> hidden = states.panels(1);
    if (hidden.size() > max_states) {
        result.unknown.push_back(
            {fmt::format("the rules looked at only the {} largest switched-off objects", max_states),
             states.screen().path(hidden[max_states]), static_cast<uint32_t>(hidden.size() - max_states)});
        hidden.resize(max_states);
    }
    std::ranges::sort(hidden); // Outer ones first, so that each object is fresh in the state that shows least else.
    for (const uint32_t object : hidden) {
        states.while_active(object, inspect_state);
    }
    run_rules(&Rule::check_screen, inspection, options.rules);
    record.finish(inspection);
    for (const std::string& rule : inspection.unfinished_rules()) {
        result.unknown.push_back({fmt::format("the screen is too large for every case of {} to be priced", rule)});
    }
    return result;
}

Notes inspect_project(const unity::Project& project, std::vector<const ScreenRecord*> screens,
                      const checker::RuleOptions& options) {
    Notes notes;
    Survey survey(project, std::move(screens), notes);
    run_rules(&Rule::check_project, survey, options);
    return notes;
}

std::vector<checker::Finding> merge_notes(std::vector<Notes> all, std::string_view base,
                                          const checker::RuleOptions& options) {
    std::set<std::string> needed;
    for (Notes& notes : all) {
        needed.merge(notes.needed);
    }
    std::map<std::string, checker::Finding> by_key;
    std::set<const checker::Finding*> worded_by_own_file;
    for (Notes& notes : all) {
        for (Notes::Fault& fault : notes.faults) {
            const auto [entry, is_new] = by_key.try_emplace(key_of(fault.rule, fault.site.file, fault.site.anchor));
            checker::Finding& finding = entry->second;
            const bool is_dearer = is_new || fault.price.weight() > finding.price.weight();
            finding.price = is_dearer ? fault.price : finding.price;
            // Outer screens may rename the object, so its own file has the last word.
            const bool is_own = fault.screens == std::vector{fault.site.file};
            const bool had_own =
                is_own ? !worded_by_own_file.insert(&finding).second : worded_by_own_file.contains(&finding);
            if (is_own != had_own ? is_own : is_dearer) {
                finding.message = std::move(fault.message);
                finding.rule = fault.rule;
                finding.file = relative_to(base, fault.site.file);
                finding.line = fault.site.line;
                finding.path = std::move(fault.path);
                finding.key = key_of(fault.rule, finding.file, fault.site.anchor);
            }
            for (const std::string& screen : fault.screens) {
                finding.screens.push_back(relative_to(base, screen));
            }
        }
    }
    std::vector<checker::Finding> findings;
    for (auto& [key, finding] : by_key) {
        if (!needed.contains(key) && !is_ignored(options, finding)) {
            finding.level = level_of(options, finding.rule);
            std::ranges::sort(finding.screens);
            finding.screens.erase(std::unique(finding.screens.begin(), finding.screens.end()), finding.screens.end());
            findings.push_back(std::move(finding));
        }
    }
    const auto rank = [](const checker::Finding& finding) {
        return std::tuple<double, size_t, const std::string&, int, const std::string&>(
            -finding.price.weight(), ~finding.screens.size(), finding.file, finding.line, finding.key);
    };
    std::ranges::sort(findings, {}, rank);
    return findings;
}

} // namespace gesso::audit
