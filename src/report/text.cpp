#include "report/table.hpp"
#include "report/words.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace gesso::checker {
namespace {

using report::counted;
using report::inked;
using report::overdraw_of;
using report::place_of;
using report::size_of;
using report::Table;
using Kind = Table::Kind;

// Rows on the page that is shown unless TextStyle::all is set.
constexpr size_t page_screens = 10;
constexpr size_t page_findings = 10;
constexpr size_t page_panels = 8;
constexpr size_t page_unknown = 4;
constexpr size_t page_errors = 20;

constexpr uint32_t deepest_indent = 24;

size_t rows_shown(size_t rows, size_t page, const TextStyle& style) {
    // Saying that one row is left out would take a row too.
    return style.all || rows <= page + 1 ? rows : page;
}

std::string rest_line(size_t rows, size_t shown, const TextStyle& style) {
    return rows == shown
               ? ""
               : inked(fmt::format("and {} more; --all lists them", rows - shown), report::dim, style.color) + '\n';
}

/// Whole rows matter more than the page's width once the user has asked for everything.
std::string text_of(const Table& table, const TextStyle& style) {
    return table.to_text(style.all ? SIZE_MAX : style.width, style.color);
}

std::string range_of(const Cost& cost) {
    return cost.least_draws == cost.greatest_draws ? "" : fmt::format("{}-{}", cost.least_draws, cost.greatest_draws);
}

/// An object's name with its parent's, since so many are called Text or Image.
std::string short_path(const std::string& path, const TextStyle& style) {
    const size_t last = path.rfind('/');
    return style.all || last == std::string::npos || last == 0 ? path : path.substr(path.rfind('/', last - 1) + 1);
}

/// A small panel deep in a large one costs the most of all, so the large one is named too.
std::string costliest_path(const ScreenSummary& screen, const Panel& costliest, const TextStyle& style) {
    std::string_view outermost = costliest.path;
    for (const Panel& panel : screen.panels) {
        outermost = outermost.starts_with(panel.path + '/') ? std::string_view(panel.path) : outermost;
    }
    const auto name = [](std::string_view path) { return path.substr(path.rfind('/') + 1); };
    const bool is_near = costliest.path.find('/', outermost.size() + 1) == std::string::npos;
    return style.all || is_near ? short_path(costliest.path, style)
                                : fmt::format("{}/.../{}", name(outermost), name(costliest.path));
}

std::string screens_table(std::span<const ScreenSummary> screens, const TextStyle& style) {
    Table table({{"Draws", Kind::Number},
                 {"Range", Kind::Number},
                 {"Overdraw", Kind::Number},
                 {"Elements", Kind::Number},
                 {"Screen", Kind::Path},
                 {"As saved", Kind::Number},
                 {"Costliest with", Kind::Path}});
    const size_t shown = rows_shown(screens.size(), page_screens, style);
    for (const ScreenSummary& screen : screens.first(shown)) {
        const Cost& cost = screen.costliest();
        const Panel* panel = screen.costliest_panel();
        table.add_row({{fmt::to_string(cost.draws), report::bold},
                       {range_of(cost), report::dim},
                       {overdraw_of(cost)},
                       {fmt::to_string(cost.elements)},
                       {screen.file},
                       {panel != nullptr ? fmt::to_string(screen.cost.draws) : ""},
                       {panel != nullptr ? costliest_path(screen, *panel, style) : ""}});
    }
    return text_of(table, style) + rest_line(screens.size(), shown, style);
}

std::string panels_table(std::span<const Panel> panels, const TextStyle& style) {
    Table table({{"Draws", Kind::Number},
                 {"Range", Kind::Number},
                 {"Overdraw", Kind::Number},
                 {"Elements", Kind::Number},
                 {"With this switched on", Kind::Path}});
    const size_t shown = rows_shown(panels.size(), page_panels, style);
    for (const Panel& panel : panels.first(shown)) {
        table.add_row({{fmt::to_string(panel.cost.draws), report::bold},
                       {range_of(panel.cost), report::dim},
                       {overdraw_of(panel.cost)},
                       {fmt::to_string(panel.cost.elements)},
                       {panel.path}});
    }
    return text_of(table, style) + rest_line(panels.size(), shown, style);
}

/// Each cause once, those that touch the most screens first.
std::string unknown_table(std::span<const ScreenSummary> screens, const TextStyle& style) {
    std::map<std::string_view, size_t> counts;
    for (const ScreenSummary& screen : screens) {
        for (const Unknown& unknown : screen.unknown) {
            ++counts[unknown.message];
        }
    }
    std::vector<std::pair<std::string_view, size_t>> causes(counts.begin(), counts.end());
    std::ranges::stable_sort(causes, std::greater(), [](const auto& cause) { return cause.second; });
    Table table({{"Screens", Kind::Number}, {"Unknown", Kind::Name}});
    const size_t shown = rows_shown(causes.size(), page_unknown, style);
    for (const auto& [message, count] : std::span(causes).first(shown)) {
        table.add_row({{fmt::to_string(count)}, {std::string(message), report::yellow}});
    }
    return causes.empty() ? "" : '\n' + text_of(table, style) + rest_line(causes.size(), shown, style);
}

/// A heading and one line an item, after an empty line. Nothing if there are no items.
template <class Items, class Describe>
std::string list(std::string_view heading, const Items& items, size_t page, report::Ink ink, const TextStyle& style,
                 const Describe& describe) {
    std::string text = items.empty() ? "" : '\n' + inked(heading, report::bold, style.color) + '\n';
    const size_t shown = rows_shown(items.size(), page, style);
    for (const auto& item : std::span(items).first(shown)) {
        text += inked(describe(item), ink, style.color) + '\n';
    }
    return text + rest_line(items.size(), shown, style);
}

std::string unknown_list(std::span<const Unknown> unknown, const TextStyle& style) {
    return list("Unknown", unknown, 2 * page_unknown, report::yellow, style, report::sentence);
}

/// The price, the rule and the place, and below them what to do.
std::string findings_list(std::span<const Finding> findings, const TextStyle& style) {
    std::string text =
        findings.empty() ? "" : '\n' + inked("Findings, costliest first", report::bold, style.color) + '\n';
    const size_t shown = rows_shown(findings.size(), page_findings, style);
    for (const Finding& finding : findings.first(shown)) {
        const size_t screens = finding.screens.size();
        const report::Ink ink = finding.level == Level::Error  ? report::red
                                : finding.level == Level::Note ? report::dim
                                                               : report::yellow;
        text += fmt::format(
            "{}: {}: {}{}\n  {}\n", report::printable(place_of(finding.file, finding.line)),
            inked(finding.rule, ink, style.color), inked(report::words_of(finding.price), report::bold, style.color),
            screens > 1 ? fmt::format(" ({})", counted(screens, "screen")) : "", report::printable(finding.message));
    }
    return text + rest_line(findings.size(), shown, style);
}

std::string summary_line(const CheckResult& result, const TextStyle& style) {
    std::set<std::string_view> policies;
    size_t draws = 0;
    for (const ScreenSummary& screen : result.screens) {
        policies.insert(report::name_of(screen.policy));
        draws += screen.costliest().draws;
    }
    std::string text =
        result.screens.empty()
            ? fmt::format("No screen in {}.", counted(result.file_count, "file"))
            : fmt::format("{} in {} at {}: {} in all under {}.", counted(result.screens.size(), "screen"),
                          counted(result.file_count, "file"), report::sizes_of(result), counted(draws, "draw"),
                          fmt::join(policies, " and "));
    if (!result.findings.empty()) {
        text += fmt::format(" {}; `gesso explain RULE` says more.", counted(result.findings.size(), "finding"));
    }
    if (result.known_findings != 0) {
        text += fmt::format(" The baseline holds {}.", counted(result.known_findings, "known finding"));
    }
    if (!result.errors.empty()) {
        text += ' ' + inked(counted(result.errors.size(), "error") + '.', report::red, style.color);
    }
    return text + '\n';
}

/// To a tenth of a unit, with no needless digits.
std::string rounded(float number) {
    std::string digits = std::abs(number) < 1e9F ? fmt::format("{:.1f}", number) : fmt::format("{:.3g}", number);
    if (digits.ends_with(".0")) {
        digits.resize(digits.size() - 2);
    }
    return digits == "-0" ? "0" : digits;
}

/// Neighbouring batches differ in colour, and a batch has the same one in both tables.
report::Ink ink_of_batch(size_t batch) {
    constexpr report::Ink inks[] = {"36", "33", "35", "32", "34", "31"};
    return inks[batch % std::size(inks)];
}

std::string places_of(std::span<const Mesh> meshes) {
    std::string text;
    for (const Mesh& mesh : meshes) {
        text += fmt::format("{}{}{}/{}/{}", text.empty() ? "" : ", ", mesh.role == Mesh::Role::MaskPop ? "pop " : "",
                            mesh.batch, mesh.depth, mesh.material);
    }
    return text;
}

std::string nodes_table(std::span<const Node> nodes, const TextStyle& style) {
    Table table({{"Object", Kind::Name},
                 {"X", Kind::Number},
                 {"Y", Kind::Number},
                 {"Width", Kind::Number},
                 {"Height", Kind::Number},
                 {"batch/depth/material"}});
    for (const Node& node : nodes) {
        const bool draws = !node.meshes.empty();
        const std::string indent =
            node.level <= deepest_indent
                ? std::string(2 * node.level, ' ')
                : fmt::format("{:>{}} ", fmt::format("({})", node.level), 2 * deepest_indent + 1);
        table.add_row({{indent + node.name, draws ? "" : report::dim},
                       {rounded(node.rect.x)},
                       {rounded(node.rect.y)},
                       {rounded(node.rect.width)},
                       {rounded(node.rect.height)},
                       {places_of(node.meshes), draws ? ink_of_batch(node.meshes.front().batch) : ""}});
    }
    return text_of(table, style);
}

std::string batches_table(const TreeResult& result, const TextStyle& style) {
    Table table({{"Batch", Kind::Number},
                 {"Meshes", Kind::Number},
                 {"Texture", Kind::Name},
                 {"Why it broke"},
                 {"Starts at", Kind::Path},
                 {"After", Kind::Path}});
    const auto name_of = [&](uint32_t node) { return short_path(result.nodes[node].path, style); };
    for (const Batch& batch : result.batches) {
        const auto index = static_cast<size_t>(&batch - result.batches.data());
        table.add_row({{fmt::to_string(index), ink_of_batch(index)},
                       {fmt::to_string(batch.meshes)},
                       {fmt::to_string(fmt::join(batch.textures, ", "))},
                       {batch.broke ? batch.broke->reason : ""},
                       {name_of(batch.first)},
                       {batch.broke ? name_of(batch.broke->before) : ""}});
    }
    return text_of(table, style);
}

std::string summary_line(const ScreenSummary& result, Vec2 screen, const TextStyle& style) {
    const Cost& cost = result.cost;
    const std::string range = cost.least_draws == cost.greatest_draws ? ""
                              : result.policy == Policy::Ugui
                                  ? fmt::format(" ({} to {}, by run-time ids)", cost.least_draws, cost.greatest_draws)
                                  : fmt::format(" (no order has fewer than {})", cost.least_draws);
    return fmt::format("{} at {}: {}{} under {}, {}, {} overdraw.\n", report::printable(result.file), size_of(screen),
                       inked(counted(cost.draws, "draw"), report::bold, style.color), range,
                       report::name_of(result.policy), counted(cost.elements, "element"), overdraw_of(cost));
}

} // namespace

std::string to_text(const CheckResult& result, const TextStyle& style) {
    std::string text;
    if (!result.screens.empty()) {
        text = screens_table(result.screens, style);
        const ScreenSummary& first = result.screens.front();
        if (result.screens.size() > 1) {
            text += unknown_table(result.screens, style);
        } else {
            text += first.panels.empty() ? "" : '\n' + panels_table(first.panels, style);
            text += unknown_list(first.unknown, style);
        }
    }
    text += findings_list(result.findings, style);
    return text + (text.empty() ? "" : "\n") + summary_line(result, style);
}

std::string to_text(const TreeResult& result, const TextStyle& style) {
    if (result.nodes.empty() && result.unknown.empty()) {
        return report::printable(result.file) + " holds no UI.\n";
    }
    std::string text = result.nodes.empty() ? "" : nodes_table(result.nodes, style);
    text += result.batches.empty() ? "" : '\n' + batches_table(result, style);
    text += list("Switched off; --activate shows one", result.panels, page_panels, "", style, std::identity());
    return text + unknown_list(result.unknown, style) + '\n' +
           summary_line({result.file, result.policy, result.cost}, result.screen, style);
}

std::string to_text(const RenderResult& result, const TextStyle& style) {
    return summary_line(result.summary, result.screen, style) + unknown_list(result.summary.unknown, style);
}

std::string to_text(std::span<const Error> errors, const TextStyle& style) {
    std::string text;
    const size_t shown = rows_shown(errors.size(), page_errors, style);
    for (const Error& error : errors.first(shown)) {
        const std::string place = error.file.empty() ? "gesso" : place_of(error.file, error.line);
        text += fmt::format("{} {} {}\n", inked(place + ':', report::bold, style.color),
                            inked("error:", report::red, style.color), report::printable(error.message));
    }
    return text + rest_line(errors.size(), shown, style);
}

} // namespace gesso::checker
