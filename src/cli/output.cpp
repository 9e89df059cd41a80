#include "cli/output.hpp"

#include "gesso/document.hpp"
#include "unity/files/paths.hpp"

#include <cerrno>
#include <cstring>

namespace gesso::cli {
namespace {

using Command = Arguments::Command;

bool output_is_product(const Arguments& arguments) {
    return arguments.command == Command::Render || arguments.command == Command::Convert;
}

std::optional<Error> write(std::string_view bytes, const std::string& path) {
    FILE* stream = path.empty() ? stdout : std::fopen(path.c_str(), "wb");
    if (stream != nullptr) {
        const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
        if ((path.empty() ? std::fflush(stream) : std::fclose(stream)) == 0 && is_written) {
            return std::nullopt;
        }
    }
    return Error{path, 0, std::string("the output cannot be written: ") + std::strerror(errno)};
}

/// Empty for what is no ordinary file.
std::string contents(const Files& files, const std::string& path) {
    if (path.empty() || files.kind(path) != FileKind::File) {
        return {};
    }
    Result<std::string> bytes = files.read(path);
    return bytes ? std::move(*bytes) : std::string();
}

/// Unity keeps a meta beside every file of a project, but for its settings and its list of packages.
bool belongs_to_unity(const Files& files, const std::string& path) {
    const std::string whole = files.absolute(path);
    const std::string_view folder = unity::file_name(unity::parent_path(whole));
    return files.kind(path + ".meta") == FileKind::File || folder == "ProjectSettings" || folder == "Packages";
}

/// Whether the command could have written these bytes: `render` writes a PNG, and the others write text.
bool is_kind_of_output(std::string_view bytes, Command command) {
    return command == Command::Render ? bytes.starts_with("\x89PNG") : bytes.find('\0') == std::string_view::npos;
}

} // namespace

std::string report_path(const Arguments& arguments) {
    return output_is_product(arguments) ? "" : arguments.output;
}

std::string product_path(const Arguments& arguments) {
    return output_is_product(arguments) ? arguments.output : arguments.new_baseline;
}

checker::TextStyle report_style(const Arguments& arguments) {
    checker::TextStyle style = report_path(arguments).empty() ? style_for(stdout) : checker::TextStyle();
    style.all = arguments.all;
    return style;
}

Output failure(const Error& error, const Arguments& arguments) {
    return {arguments.format == Arguments::Format::Json ? checker::to_json({&error, 1}) : "", {error}};
}

std::optional<Error> find_overwrite(const Files& files, const Arguments& arguments) {
    // `gesso check -o *.prefab` must not cost anyone a prefab.
    const std::string& path = arguments.output;
    const std::string old = contents(files, path);
    if (!old.empty() && is_document(old) && arguments.command == Command::Convert) {
        return arguments.force ? std::nullopt
                               : std::optional(Error{path, 0, "this document exists; add --force to replace it"});
    }
    const auto is_named = [&](std::string_view extension) { return unity::has_extension(path, extension); };
    const bool is_precious = is_named(".prefab") || is_named(".unity") || is_named(".meta") || is_named(".toml") ||
                             old.starts_with("%YAML") || is_document(old) ||
                             gate::is_baseline(std::string_view(old).substr(0, 64));
    if (!old.empty() && (is_precious || belongs_to_unity(files, path) || !is_kind_of_output(old, arguments.command))) {
        return Error{path, 0, "the output would replace this asset or document; give -o another name"};
    }
    const std::string& baseline = arguments.new_baseline;
    if (const std::string bytes = contents(files, baseline); !bytes.empty() && !gate::is_baseline(bytes)) {
        return Error{baseline, 0, "this is not a baseline, so it is not replaced; give --write-baseline another name"};
    }
    if (!baseline.empty() && !path.empty() && files.absolute(baseline) == files.absolute(path)) {
        return Error{path, 0, "the report would replace the baseline; give -o another name"};
    }
    return std::nullopt;
}

void deliver(Output& output, const Arguments& arguments) {
    std::optional<Error> error = output.product.empty() ? std::nullopt : write(output.product, product_path(arguments));
    if (!error && !output.report.empty()) {
        error = write(output.report, report_path(arguments));
    }
    if (error) {
        output.errors.push_back(std::move(*error));
    }
}

} // namespace gesso::cli
