#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/fix_command.hpp"
#include "cli/host/host.hpp"
#include "cli/terminal.hpp"
#include "gesso/document.hpp"
#include "unity/files/paths.hpp"

#include <cerrno>
#include <cstring>

namespace gesso::cli {
namespace {

struct Output {
    std::string report;
    std::vector<Error> errors;
    bool has_findings = false;
    std::string picture;
};

/// Empty for standard output.
std::string report_path(const Arguments& arguments) {
    return arguments.command == Arguments::Command::Render ? "" : arguments.output;
}

template <class Model>
std::string write_report(const Model& result, const Arguments& arguments) {
    if (arguments.format == Arguments::Format::Json) {
        return checker::to_json(result);
    }
    checker::TextStyle style = report_path(arguments).empty() ? style_for(stdout) : checker::TextStyle();
    style.all = arguments.all;
    return checker::to_text(result, style);
}

Output failure(const Error& error, const Arguments& arguments) {
    return {arguments.format == Arguments::Format::Json ? checker::to_json({&error, 1}) : "", {error}};
}

Output explain(const Arguments& arguments) {
    const bool as_markdown = arguments.format == Arguments::Format::Markdown;
    if (arguments.rule.empty()) {
        const std::vector<checker::RulePage> pages = checker::rules();
        return {as_markdown ? checker::to_markdown(pages) : write_report(pages, arguments)};
    }
    const Result<checker::RulePage> page = checker::find_rule(arguments.rule);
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
    if (arguments.command == Arguments::Command::Tree) {
        const auto result = checker::tree(host, arguments.paths.front(), arguments.options);
        return result ? Output{write_report(*result, arguments)} : failure(result.error(), arguments);
    }
    if (arguments.command == Arguments::Command::Render) {
        const auto result = checker::render(host, arguments.paths.front(), arguments.options, arguments.look);
        return result ? Output{.report = write_report(*result, arguments), .picture = result->png}
                      : failure(result.error(), arguments);
    }
    const checker::CheckResult result = checker::check(host, arguments.paths, arguments.options);
    return {write_report(result, arguments), result.errors, result.fails()};
}

/// `gesso check -o *.prefab` must not cost anyone a prefab.
bool would_overwrite_a_screen(const Files& files, const std::string& path) {
    if (path.empty() || files.kind(path) != FileKind::File) {
        return false;
    }
    const Result<std::string> bytes = files.read(path);
    return unity::has_extension(path, ".prefab") || unity::has_extension(path, ".unity") ||
           (bytes && (bytes->starts_with("%YAML") || is_document(*bytes)));
}

std::optional<Error> deliver(std::string_view bytes, const std::string& path) {
    FILE* stream = path.empty() ? stdout : std::fopen(path.c_str(), "wb");
    if (stream != nullptr) {
        const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
        if ((path.empty() ? std::fflush(stream) : std::fclose(stream)) == 0 && is_written) {
            return std::nullopt;
        }
    }
    return Error{path, 0, std::string("the output cannot be written: ") + std::strerror(errno)};
}

Output run(const Arguments& arguments) {
    const DiskFiles files;
    if (would_overwrite_a_screen(files, arguments.output)) {
        return {
            .errors = {{arguments.output, 0, "the output would replace this asset or document; give -o another name"}}};
    }
    Output output = run_command(files, arguments);
    std::optional<Error> error = output.picture.empty() ? std::nullopt : deliver(output.picture, arguments.output);
    if (!error && !output.report.empty()) {
        error = deliver(output.report, report_path(arguments));
    }
    if (error) {
        output.errors.push_back(std::move(*error));
    }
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
