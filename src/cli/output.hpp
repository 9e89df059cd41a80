#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace gesso::cli {

/// What a command has to say and to save.
struct Output {
    std::string report;
    std::vector<Error> errors;
    bool has_findings = false;
    std::string product; ///< A picture, a document or a baseline.
};

/// Where the report goes. Empty for standard output.
std::string report_path(const Arguments& arguments);
/// Where Output::product goes.
std::string product_path(const Arguments& arguments);
checker::TextStyle report_style(const Arguments& arguments);

template <class Model>
std::string write_report(const Model& result, const Arguments& arguments) {
    return arguments.format == Arguments::Format::Json ? to_json(result) : to_text(result, report_style(arguments));
}
Output failure(const Error& error, const Arguments& arguments);

/// Whether writing to the places that the arguments name would destroy something of the user's.
std::optional<Error> find_overwrite(const Files& files, const Arguments& arguments);
/// Writes the product and the report, and adds any failure to the errors.
void deliver(Output& output, const Arguments& arguments);

} // namespace gesso::cli
