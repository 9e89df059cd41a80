#include "cli/check_command.hpp"

#include "audit/inputs.hpp"

#include <utility>

namespace gesso::cli {
namespace {

using Format = Arguments::Format;

std::string report_of(const Files& files, const checker::CheckResult& result, const Arguments& arguments) {
    switch (arguments.format) {
    case Format::Markdown:
        return checker::to_markdown(result, report_style(arguments));
    case Format::Sarif:
        // Code scanning wants paths from the top of the repository.
        return checker::to_sarif(result, audit::repository_of(files, result.base));
    case Format::Html:
        return checker::to_html(result);
    default:
        return write_report(result, arguments);
    }
}

} // namespace

Result<gate::Settings> load_settings(const checker::Host& host, const Arguments& arguments) {
    const Result<std::string> file = arguments.config ? *arguments.config : gate::find_settings(host, arguments.paths);
    if (!file) {
        return file.error();
    }
    Result<gate::Settings> settings = file->empty() ? gate::Settings() : gate::read_settings(host.files, *file);
    if (settings) {
        checker::Options& options = settings->options;
        options.root = arguments.options.root;
        options.activate = arguments.options.activate;
        options.policy =
            arguments.options.policy != checker::Policy::ByFile ? arguments.options.policy : options.policy;
        options.textures = arguments.has_textures ? arguments.options.textures : options.textures;
        if (arguments.has_screen) {
            options.screen = arguments.options.screen;
            settings->other_sizes.clear();
        }
    }
    return settings;
}

Output run_check(const checker::Host& host, const Arguments& arguments, gate::Settings settings) {
    settings.options.exhibits = arguments.format == Format::Html;
    checker::CheckResult result = gate::check(host, arguments.paths, settings);
    Output output;
    if (!arguments.new_baseline.empty() && !result.errors.empty()) {
        result.errors.push_back({arguments.new_baseline, 0,
                                 "the baseline is not written, as it would lack what could not be read; mend those "
                                 "files, or exclude them in gesso.toml"});
    } else if (!arguments.new_baseline.empty()) {
        output.product = gate::write_baseline(host.files, result, settings);
        result.known_findings = std::exchange(result.findings, {}).size();
    } else if (!arguments.baseline.empty()) {
        if (std::optional<Error> error = gate::apply_baseline(host, arguments.baseline, settings, result)) {
            result.errors.push_back(std::move(*error));
        }
    }
    output.report = report_of(host.files, result, arguments);
    output.errors = result.errors;
    output.has_findings = result.fails();
    return output;
}

} // namespace gesso::cli
