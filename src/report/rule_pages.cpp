#include "report/table.hpp"

#include "gesso/checker.hpp"

#include <fmt/core.h>

namespace gesso::checker {
namespace {

constexpr size_t widest_page = 100;

std::array<std::pair<std::string_view, std::string_view>, 5> sections_of(const RulePage& page) {
    return {{{"What it finds", page.finds},
             {"Why it costs", page.why},
             {"In the Profiler", page.marker},
             {"Before", page.before},
             {"After", page.after}}};
}

/// Pages are ASCII, so a byte is a column.
std::string wrapped(std::string_view text, std::string_view indent, size_t width) {
    std::string lines;
    while (!text.empty()) {
        const size_t space = text.rfind(' ', width - indent.size());
        const size_t end = text.size() + indent.size() <= width || space == text.npos ? text.size() : space;
        lines.append(indent).append(text.substr(0, end)) += '\n';
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

} // namespace

std::string to_text(const RulePage& page, const TextStyle& style) {
    std::string text = fmt::format("{}: {}\n", report::inked(page.name, report::bold, style.color), page.summary);
    for (const auto& [heading, words] : sections_of(page)) {
        text += fmt::format("\n{}\n{}", report::inked(heading, report::bold, style.color),
                            wrapped(words, "  ", std::clamp<size_t>(style.width, 20, widest_page)));
    }
    return text;
}

std::string to_text(std::span<const RulePage> pages, const TextStyle& style) {
    report::Table table({{"Rule"}, {"Finds", report::Table::Kind::Name}});
    for (const RulePage& page : pages) {
        table.add_row({{std::string(page.name), report::bold}, {std::string(page.summary)}});
    }
    return table.to_text(style.width, style.color) + "\n`gesso explain RULE` gives a rule's page.\n";
}

std::string to_markdown(const RulePage& page) {
    std::string text = fmt::format("## {}\n\n{}.\n\n", page.name, page.summary);
    for (const auto& [heading, words] : sections_of(page)) {
        text += fmt::format("- **{}:** {}\n", heading, words);
    }
    return text;
}

std::string to_markdown(std::span<const RulePage> pages) {
    std::string text = "# Rules\n\n<!-- Made by `gesso explain --format markdown` from src/audit/rules. -->\n\n"
                       "[Findings](findings.md) explains how a fault is priced, ranked and placed.\n\n"
                       "| Rule | Finds |\n| --- | --- |\n";
    for (const RulePage& page : pages) {
        text += fmt::format("| [`{0}`](#{0}) | {1} |\n", page.name, page.summary);
    }
    for (const RulePage& page : pages) {
        text += '\n' + to_markdown(page);
    }
    return text;
}

} // namespace gesso::checker
