#include "audit/exhibit.hpp"
#include "audit/inputs.hpp"
#include "audit/rule_options.hpp"
#include "audit/rules/run.hpp"
#include "unity/files/project.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>

namespace gesso::checker {
namespace {

using audit::Input;

/// Each panel costs as much time as the screen, so without a limit a list of switched-off rows would be quadratic.
constexpr size_t max_panels = 128;
/// The rules also look at what is too small to be a panel.
constexpr size_t max_inspected_states = 1024;
/// A screen of thousands of elements has fewer of its panels priced.
constexpr size_t max_repriced_elements = 500'000;
constexpr size_t least_panels = 8;
/// Small projects are checked together until they have this many files, which keeps every thread busy.
constexpr size_t least_files_in_wave = 128;

struct Outcome {
    std::optional<ScreenSummary> summary;
    std::optional<Error> error;
    /// Set for a file with UI: the paths in the options that name nothing in it.
    std::optional<std::vector<std::string_view>> unmatched;
    audit::ScreenNotes rules;
};

auto rank(const Cost& cost) {
    return std::tuple(cost.draws, cost.elements);
}

size_t affordable_states(const Cost& saved, size_t most) {
    return std::clamp(max_repriced_elements / std::max(saved.elements, 1U), least_panels, most);
}

ScreenSummary summarise(audit::States& states) {
    ScreenSummary summary{.policy = states.policy(), .cost = states.price()};
    std::vector<uint32_t> panels = states.panels();
    if (panels.empty() && summary.cost.draws == 0) {
        panels = states.panels(1); // Or a screen of small switched-off parts would seem to cost nothing.
    }
    const size_t priced = std::min(panels.size(), affordable_states(summary.cost, max_panels));
    for (std::string& path : states.screen().unique_paths(std::span(panels).first(priced))) {
        summary.panels.push_back({std::move(path), states.price_with(panels[summary.panels.size()])});
    }
    std::ranges::stable_sort(summary.panels, std::greater(), [](const Panel& panel) { return rank(panel.cost); });
    summary.unknown = states.unknown();
    if (priced < panels.size()) {
        summary.unknown.push_back({fmt::format("only the {} largest switched-off panels are priced", priced),
                                   states.screen().path(panels[priced]),
                                   static_cast<uint32_t>(panels.size() - priced)});
    }
    return summary;
}

Outcome check_file(const Files& files, const Input& input, const unity::Project* project, const Options& options) {
    const auto screen = input.is_document ? audit::load_document_screen(files, input.path)
                                          : audit::load_unity_screen(*project, input.path);
    if (!screen) {
        return {.error = screen.error()};
    }
    if (!(*screen)->holds_ui()) {
        return {};
    }
    Result<audit::States> states = audit::States::open(**screen, options);
    if (!states) {
        return {.error = Error{input.path, 0, states.error().message}, .unmatched = {{}}};
    }
    Outcome outcome{.unmatched = std::vector(states->unmatched().begin(), states->unmatched().end())};
    raster::Renderer renderer(screen->get());
    if (options.exhibits) {
        states->watch([&](const DrawList& list) { renderer.receive(list); });
    }
    if (states->has_root()) {
        ScreenSummary& summary = outcome.summary.emplace(summarise(*states));
        summary.screen = options.screen;
        outcome.rules = audit::inspect_screen(*states, options, affordable_states(summary.cost, max_inspected_states));
        summary.unknown.insert(summary.unknown.end(), outcome.rules.unknown.begin(), outcome.rules.unknown.end());
        if (options.exhibits) {
            summary.exhibits = audit::exhibit_states(*states, renderer, summary);
        }
    }
    return outcome;
}

/// Moves the notes on a wave's screens to `notes`, with those on their projects.
void inspect_projects(const std::map<std::string_view, unity::Project>& projects, std::span<const Input> inputs,
                      std::span<Outcome> outcomes, const Options& options, std::vector<audit::Notes>& notes) {
    std::map<std::string_view, std::vector<const audit::ScreenRecord*>> records;
    for (size_t index = 0; index < inputs.size(); ++index) {
        if (audit::ScreenNotes& screen = outcomes[index].rules; screen.record) {
            records[inputs[index].root].push_back(&*screen.record);
            notes.push_back(std::move(screen.notes));
        }
    }
    for (auto& [root, screens] : records) {
        notes.push_back(audit::inspect_project(projects.at(root), std::move(screens), options.rules));
    }
    for (Outcome& outcome : outcomes) {
        outcome.rules = {};
    }
}

/// Inputs go in waves of whole projects, so that memory holds one large project at a time.
std::vector<Outcome> check_files(const Host& host, std::span<const Input> inputs, const Options& options,
                                 std::vector<audit::Notes>& notes) {
    std::vector<Outcome> outcomes(inputs.size());
    std::atomic<size_t> done = 0;
    for (size_t begin = 0, end = 0; begin < inputs.size(); begin = end) {
        std::map<std::string_view, unity::Project> projects;
        std::vector<size_t> order;
        for (; end < inputs.size() && (order.size() < least_files_in_wave || inputs[end].root == inputs[end - 1].root);
             ++end) {
            order.push_back(end);
            if (!inputs[end].is_document) {
                projects.try_emplace(inputs[end].root, host.files, inputs[end].root, host.parallel_for);
            }
        }
        for (auto& [root, project] : projects) {
            project.set_script_roles(audit::script_roles(options.rules));
        }
        // Scenes take longest, so they start first.
        std::stable_partition(order.begin(), order.end(),
                              [&](size_t index) { return inputs[index].path.ends_with(".unity"); });
        host.parallel_for(order.size(), [&](size_t turn) {
            const Input& input = inputs[order[turn]];
            const unity::Project* project = input.is_document ? nullptr : &projects.at(input.root);
            outcomes[order[turn]] = check_file(host.files, input, project, options);
            if (host.progress) {
                host.progress(++done, inputs.size());
            }
        });
        inspect_projects(projects, inputs.subspan(begin, end - begin), std::span(outcomes).subspan(begin, end - begin),
                         options, notes);
    }
    return outcomes;
}

/// Among many files a path need only fit one; one that fits none is a slip.
void report_unmatched(std::span<const Outcome> outcomes, const Options& options, std::vector<Error>& errors) {
    std::vector<std::string_view> paths(options.activate.begin(), options.activate.end());
    if (!options.root.empty()) {
        paths.emplace_back(options.root);
    }
    for (const std::string_view path : paths) {
        const auto matches = [&](const Outcome& outcome) {
            return outcome.unmatched && std::ranges::count(*outcome.unmatched, path) == 0;
        };
        if (std::ranges::none_of(outcomes, matches)) {
            errors.push_back({{}, 0, audit::no_such_object(path)});
        }
    }
}

} // namespace

CheckResult check(const Host& host, std::span<const std::string> paths, const Options& options) {
    CheckResult result{.screen = options.screen};
    if (const std::optional<Error> error = audit::find_fault(options)) {
        result.errors = {*error};
        return result;
    }
    std::vector<Input> inputs = audit::find_inputs(host, paths, result.errors);
    result.base = audit::common_root(inputs);
    if (!options.base.empty() && (inputs.empty() || audit::lies_in(options.base, result.base))) {
        result.base = options.base;
    }
    const auto is_excluded = [&](const std::string& path) {
        return audit::matches_any(options.exclude, audit::relative_to(result.base, path));
    };
    std::erase_if(inputs, [&](const Input& input) { return is_excluded(input.path); });
    std::erase_if(result.errors, [&](const Error& error) { return is_excluded(error.file); });
    result.file_count = inputs.size();

    std::vector<audit::Notes> notes;
    std::vector<Outcome> outcomes = check_files(host, inputs, options, notes);
    result.findings = audit::merge_notes(std::move(notes), result.base, options.rules);
    for (size_t index = 0; index < inputs.size(); ++index) {
        Outcome& outcome = outcomes[index];
        if (outcome.summary) {
            outcome.summary->file = audit::relative_to(result.base, inputs[index].path);
            result.screens.push_back(std::move(*outcome.summary));
        }
        if (outcome.error) {
            result.errors.push_back(std::move(*outcome.error));
        }
    }
    for (Error& error : result.errors) {
        error.file = audit::relative_to(result.base, error.file);
    }
    if (result.errors.empty()) {
        report_unmatched(outcomes, options, result.errors);
    }
    std::ranges::stable_sort(result.screens, std::greater(),
                             [](const ScreenSummary& screen) { return rank(screen.costliest()); });
    return result;
}

} // namespace gesso::checker
