#include "report/words.hpp"

#include <fmt/format.h>

#include <utility>

namespace gesso::checker {
namespace {

using namespace report;

// GitHub refuses a comment of more than 65,536 characters, which these stay well within.
constexpr size_t page_rows = 15;
constexpr size_t longest_text = 600;

/// Nothing in a code span is markup, a link or a mention.
std::string code(std::string_view text) {
    size_t longest_run = 0;
    for (size_t at = 0, run = 0; at < text.size(); ++at) {
        run = text[at] == '`' ? run + 1 : 0;
        longest_run = std::max(longest_run, run);
    }
    const std::string fence(longest_run + 1, '`');
    return text.empty() ? "" : fmt::format("{0}{1}{2}{1}{0}", fence, longest_run != 0 ? " " : "", printable(text));
}

/// A message has names between backticks, and a name may hold backticks itself. So outside them, too, any word that
/// could be more than a word becomes code.
std::string prose(std::string_view message) {
    std::string markdown;
    std::string pending; // Code is gathered, since two spans side by side would read as one fence.
    bool is_quoted = false;
    while (!message.empty()) {
        const size_t length = message[0] == '`' || message[0] == ' ' ? 1 : message.find_first_of("` ");
        const std::string_view word = message.substr(0, length);
        message.remove_prefix(word.size());
        const bool is_risky = word.find_first_of("\\*_~[]<>&|@#$") != word.npos || word.find("://") != word.npos ||
                              word.find("www.") != word.npos;
        if (word == "`") {
            is_quoted = !is_quoted;
        } else if (is_quoted || is_risky || printable(word) != word) {
            pending += word;
        } else {
            markdown.append(code(std::exchange(pending, {}))).append(word);
        }
    }
    return markdown + code(pending);
}

std::string_view cut(std::string_view text, const TextStyle& style) {
    return style.all ? text : text.substr(0, longest_text);
}

template <class Item, class Write>
std::string section(std::string_view opening, const std::vector<Item>& items, const TextStyle& style, Write write) {
    const size_t shown = style.all ? items.size() : std::min(items.size(), page_rows);
    std::string text(items.empty() ? "" : opening);
    for (const Item& item : std::span(items).first(shown)) {
        text += write(item) + '\n';
    }
    return shown == items.size() ? text
                                 : text + fmt::format("\nAnd {} more; `--all` lists them.\n", items.size() - shown);
}

} // namespace

std::string to_markdown(const CheckResult& result, const TextStyle& style) {
    const auto quoted = [&](std::string_view text) { return code(cut(text, style)); };
    const std::string verdict = !result.errors.empty()       ? counted(result.errors.size(), "error")
                                : !result.findings.empty()   ? counted(result.findings.size(), "finding")
                                : result.known_findings != 0 ? "nothing got worse"
                                                             : "no findings";
    std::string text = fmt::format("## Gesso: {}\n\n{} in {} at {}.", verdict, counted(result.screens.size(), "screen"),
                                   counted(result.file_count, "file"), sizes_of(result));
    if (result.known_findings != 0) {
        text += fmt::format(" The baseline holds {}.", counted(result.known_findings, "known finding"));
    }
    text += " Counts for Unity's files are predictions, made without Unity.\n";
    text += section("\n### Errors\n\n", result.errors, style, [&](const Error& error) {
        const std::string place = error.file.empty() ? "gesso" : place_of(error.file, error.line);
        return fmt::format("- {}: {}", quoted(place), prose(cut(error.message, style)));
    });
    text += section("\n### Findings, costliest first\n\n", result.findings, style, [&](const Finding& finding) {
        const size_t screens = finding.screens.size();
        return fmt::format("1. **{}** {}: {}{}, at {}<br>{}", finding.rule, name_of(finding.level),
                           words_of(finding.price), screens > 1 ? " (" + counted(screens, "screen") + ')' : "",
                           quoted(place_of(finding.file, finding.line)), prose(cut(finding.message, style)));
    });
    return text +
           section("\n### Screens, each in its costliest state\n\n| Screen | Draws | Overdraw | Elements | With |\n"
                   "| --- | ---: | ---: | ---: | --- |\n",
                   result.screens, style, [&](const ScreenSummary& screen) {
                       const auto cell = [&](std::string_view name) { return replaced(quoted(name), "|", "\\|"); };
                       const Cost& cost = screen.costliest();
                       const Panel* panel = screen.costliest_panel();
                       return fmt::format("| {} | {} | {} | {} | {} |", cell(screen.file), cost.draws,
                                          overdraw_of(cost), cost.elements, panel != nullptr ? cell(panel->path) : "");
                   });
}

} // namespace gesso::checker
