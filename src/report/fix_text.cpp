#include "gesso/fixer.hpp"
#include "report/table.hpp"
#include "report/words.hpp"

#include <fmt/core.h>

#include <map>

namespace gesso::fixer {
namespace {

using checker::TextStyle;
using report::counted;
using report::inked;
using report::Table;
using Kind = Table::Kind;

constexpr size_t page_rows = 10;

/// At most a page of rows, unless all are wanted.
template <class Item, class Row>
std::string page_of(const std::vector<Table::Column>& columns, const std::vector<Item>& items, const TextStyle& style,
                    const Row& row) {
    Table table(columns);
    const size_t shown = style.all || items.size() <= page_rows + 1 ? items.size() : page_rows;
    for (const Item& item : std::span(items).first(shown)) {
        table.add_row(row(item));
    }
    const std::string rest = fmt::format("and {} more; --all lists them", items.size() - shown);
    return table.to_text(style.all ? SIZE_MAX : style.width, style.color) +
           (shown != items.size() ? inked(rest, report::dim, style.color) + '\n' : "");
}

template <class Number>
std::string change(fmt::format_string<Number&> form, Number before, Number after) {
    const std::string from = fmt::format(form, before);
    const std::string to = fmt::format(form, after);
    return from == to ? from : from + " -> " + to;
}

std::string screens_table(const Plan& plan, const TextStyle& style) {
    std::vector<ScreenCosts> changed = plan.screens;
    std::erase_if(changed, [](const ScreenCosts& screen) { return screen.before == screen.after; });
    const auto row = [](const ScreenCosts& screen) -> std::vector<Table::Cell> {
        return {{change("{}", screen.before.draws, screen.after.draws), report::bold},
                {change("{:.2f}x", screen.before.overdraw, screen.after.overdraw)},
                {change("{}", screen.before.raycast_targets, screen.after.raycast_targets)},
                {screen.file}};
    };
    const std::vector<Table::Column> columns{
        {"Draws", Kind::Number}, {"Overdraw", Kind::Number}, {"Raycast targets", Kind::Number}, {"Screen", Kind::Path}};
    return changed.empty() ? "" : page_of(columns, changed, style, row) + '\n';
}

/// A row for each thing to check, or with TextStyle::all for each edit.
std::string edits_table(const std::vector<Edit>& edits, const TextStyle& style) {
    if (style.all) {
        const auto row = [](const Edit& edit) -> std::vector<Table::Cell> {
            return {{edit.rule},
                    {edit.line != 0 ? fmt::format("{}:{}", edit.file, edit.line) : edit.file},
                    {fmt::format("{}{}{}{}{}.", edit.path, edit.path.empty() ? "" : ": ", edit.message,
                                 edit.check.empty() ? "" : ". Check ", edit.check)}};
        };
        return page_of({{"Rule"}, {"Where", Kind::Path}, {"Edit", Kind::Name}}, edits, style, row);
    }
    std::map<std::pair<std::string_view, std::string_view>, size_t> counts;
    for (const Edit& edit : edits) {
        ++counts[{edit.rule, edit.check}];
    }
    Table table({{"Edits", Kind::Number}, {"Rule"}, {"Check"}});
    for (const auto& [kind, count] : counts) {
        table.add_row({{std::to_string(count)}, {std::string(kind.first)}, {std::string(kind.second)}});
    }
    return table.to_text(style.width, style.color);
}

Cost total(const Plan& plan, Cost ScreenCosts::*when) {
    Cost sum;
    for (const ScreenCosts& screen : plan.screens) {
        sum.draws += (screen.*when).draws;
        sum.overdraw += (screen.*when).overdraw / static_cast<float>(plan.screens.size());
        sum.raycast_targets += (screen.*when).raycast_targets;
    }
    return sum;
}

} // namespace

std::string to_text(const Plan& plan, bool is_applied, const TextStyle& style) {
    if (plan.screens.empty()) {
        return plan.errors.empty() ? "No scene or prefab here holds UI, so there is nothing to fix.\n" : "";
    }
    const Cost before = total(plan, &ScreenCosts::before);
    const Cost after = total(plan, &ScreenCosts::after);
    size_t files = 0;
    for (const ProjectChange& project : plan.projects) {
        files += project.files.size();
    }
    std::string text = screens_table(plan, style);
    if (!plan.edits.empty()) {
        text += edits_table(plan.edits, style) + '\n';
    }
    const std::string outcome = plan.edits.empty()
                                    ? "Nothing to change."
                                    : fmt::format("{} {} in {}.", is_applied ? "Made" : "Would make",
                                                  counted(plan.edits.size(), "edit"), counted(files, "file"));
    text += inked(outcome, report::bold, style.color) +
            fmt::format(" Over {} at their costliest: draws {}, mean overdraw {}, raycast targets {}.\n",
                        counted(plan.screens.size(), "screen"), change("{}", before.draws, after.draws),
                        change("{:.2f}x", before.overdraw, after.overdraw),
                        change("{}", before.raycast_targets, after.raycast_targets));
    if (!plan.edits.empty()) {
        text += fmt::format("The proof is of Gesso's model of Unity, not of Unity itself.{}{}\n",
                            style.all ? "" : " --all lists each edit.", is_applied ? " --undo takes them back." : "");
    }
    if (!plan.held_back.empty()) {
        const std::string more =
            fmt::format("--unsafe would make {}, for draws {}:", counted(plan.held_back.size(), "more edit"),
                        change("{}", after.draws, plan.draws_if_unsafe));
        text += fmt::format("\n{}\n{}", inked(more, report::bold, style.color), edits_table(plan.held_back, style));
    }
    for (const std::string& note : plan.notes) {
        text += fmt::format("{}{} {}\n", &note == plan.notes.data() ? "\n" : "",
                            inked("note:", report::yellow, style.color), report::printable(note));
    }
    return text;
}

std::string to_text(const Undone& undone, const TextStyle& style) {
    std::vector<std::vector<Table::Cell>> rows;
    rows.reserve(undone.restored.size());
    for (const std::string& file : undone.restored) {
        rows.push_back({{"restored"}, {file}});
    }
    for (const std::string& file : undone.removed) {
        rows.push_back({{"removed"}, {file}});
    }
    if (rows.empty()) {
        return undone.errors.empty() ? "The files were as before already.\n" : "";
    }
    return page_of({{"Undone"}, {"File", Kind::Path}}, rows, style, [](const auto& row) { return row; }) +
           fmt::format("\nRestored {} and removed {}.\n", counted(undone.restored.size(), "file"),
                       undone.removed.size());
}

} // namespace gesso::fixer
