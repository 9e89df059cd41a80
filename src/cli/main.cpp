#include "cli/check_command.hpp"
#include "cli/console.hpp"
#include "cli/fix_command.hpp"
#include "cli/host/host.hpp"
#include "gesso/converter.hpp"
#include "gesso/document.hpp"
#include "unity/files/paths.hpp"

namespace gesso::cli {
namespace {

Output explain(const Arguments& arguments) {
    const bool as_markdown = arguments.format == Arguments::Format::Markdown;
    if (arguments.rule.empty()) {
        const std::vector<checker::RulePage> pages = checker::rules();
        return {as_markdown ? checker::to_markdown(pages) : write_report(pages, arguments)};
    }
    const auto gate_page = std::ranges::find(checker::gate_rules(), arguments.rule, &checker::RulePage::name);
    const Result<checker::RulePage> page =
        gate_page != checker::gate_rules().end() ? *gate_page : checker::find_rule(arguments.rule);
    if (!page) {
        return failure(page.error(), arguments);
    }
    return {as_markdown ? checker::to_markdown(*page) : write_report(*page, arguments)};
}

Output run_command(const Files& files, const Arguments& arguments) {
    if (arguments.command == Arguments::Command::Explain) {
        return explain(arguments);
    }
    if (arguments.command == Arguments::Command::Schema) {
        return {document_schema()};
    }
    ProgressLine progress;
    const checker::Host host{files, threaded_for(arguments.jobs),
                             [&](size_t done, size_t total) { progress.update(done, total); }};
    const Result<gate::Settings> settings = load_settings(host, arguments);
    if (!settings) {
        return failure(settings.error(), arguments);
    }
    if (arguments.command == Arguments::Command::Tree) {
        const auto result = checker::tree(host, arguments.paths.front(), settings->options);
        return result ? Output{write_report(*result, arguments)} : failure(result.error(), arguments);
    }
    if (arguments.command == Arguments::Command::Render) {
        const auto result = checker::render(host, arguments.paths.front(), settings->options, arguments.look);
        return result ? Output{.report = write_report(*result, arguments), .product = result->png}
                      : failure(result.error(), arguments);
    }
    if (arguments.command == Arguments::Command::Convert) {
        const std::string folder(unity::parent_path(files.absolute(arguments.output)));
        const auto result =
            converter::convert(host, arguments.paths.front(), folder, settings->options, settings->other_sizes);
        return result ? Output{.report = write_report(*result, arguments), .product = result->document}
                      : failure(result.error(), arguments);
    }
    return run_check(host, arguments, *settings);
}

Output run(const Arguments& arguments) {
    const DiskFiles files;
    if (const std::optional<Error> error = find_overwrite(files, arguments)) {
        return {.errors = {*error}};
    }
    Output output = run_command(files, arguments);
    deliver(output, arguments);
    return output;
}

} // namespace
} // namespace gesso::cli

int main(int count, char** words) {
    using namespace gesso::cli;
    const Utf8Output utf8;
    try {
        const std::variant<Arguments, ExitStatus> parsed = parse_arguments(count, words);
        if (const ExitStatus* status = std::get_if<ExitStatus>(&parsed)) {
            return *status;
        }
        const auto& arguments = std::get<Arguments>(parsed);
        if (arguments.fix) {
            return run_fix(arguments);
        }
        const Output output = run(arguments);
        gesso::checker::TextStyle style = style_for(stderr);
        style.all = arguments.all;
        std::fputs(gesso::checker::to_text(output.errors, style).c_str(), stderr);
        return !output.errors.empty() ? Failed : output.has_findings ? HasFindings : Fine;
    } catch (const std::exception& fault) { // The system has run out of memory or threads.
        std::fprintf(stderr, "gesso: error: %s\n", fault.what());
        return Failed;
    }
}
