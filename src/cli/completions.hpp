#pragma once

#include <CLI/CLI.hpp>

#include <span>

// What the shells' completion scripts ask for. It is read from the parser itself, so it cannot fall behind.
namespace gesso::cli {

/// The words of an option whose help shows them as "one|two".
inline std::vector<std::string> choices_of(const CLI::Option& option) {
    const std::string& text = option.get_option_text();
    return text.find('|') != std::string::npos ? CLI::detail::split(text, '|') : std::vector<std::string>();
}

/// What the last of `words` may become, one to a line. Nothing means that it is a file or free text.
inline std::string complete(const CLI::App& app, std::span<const char* const> words) {
    const std::string begun = words.empty() ? "" : words.back();
    const CLI::App* command = &app;
    std::vector<std::string> offers;
    for (const CLI::App* each : app.get_subcommands({})) {
        if (words.size() <= 1) {
            offers.push_back(each->get_name());
        } else if (each->check_name(words.front())) {
            command = each;
        }
    }
    const CLI::Option* before = words.size() > 2 ? command->get_option_no_throw(words[words.size() - 2]) : nullptr;
    if (before != nullptr && before->nonpositional() && before->get_items_expected_max() > 0) {
        offers = choices_of(*before);
    } else if (begun.starts_with('-')) {
        for (const CLI::Option* option : command->get_options()) {
            for (const std::string& name : option->get_lnames()) {
                offers.push_back("--" + name);
            }
        }
    }
    std::string lines;
    for (const std::string& offer : offers) {
        lines += offer.starts_with(begun) ? offer + '\n' : "";
    }
    return lines;
}

} // namespace gesso::cli
