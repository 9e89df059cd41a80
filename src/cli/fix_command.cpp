#include "cli/fix_command.hpp"

#include "cli/check_command.hpp"
#include "cli/console.hpp"
#include "cli/host/disk_writer.hpp"
#include "cli/host/host.hpp"
#include "cli/terminal.hpp"
#include "report/words.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>

namespace gesso::cli {
namespace {

checker::TextStyle style_of(FILE* stream, const Arguments& arguments) {
    checker::TextStyle style = style_for(stream);
    style.all = arguments.all;
    return style;
}

/// A patch holds the bytes of users' files, which a terminal must not obey.
std::string fit_for(FILE* stream, const std::string& patch) {
    if (!is_console(stream)) {
        return patch;
    }
    std::string shown;
    std::istringstream lines(patch);
    for (std::string line; std::getline(lines, line);) {
        shown += report::printable(std::string_view(line).substr(0, line.find_last_not_of("\r\t") + 1)) + '\n';
    }
    return shown;
}

ExitStatus finish(const std::string& output, std::vector<Error> errors, const Arguments& arguments) {
    if (std::fwrite(output.data(), 1, output.size(), stdout) != output.size() || std::fflush(stdout) != 0) {
        errors.push_back({{}, 0, std::string("the output cannot be written: ") + std::strerror(errno)});
    }
    std::fputs(checker::to_text(errors, style_of(stderr, arguments)).c_str(), stderr);
    return errors.empty() ? Fine : Failed;
}

fixer::Plan make_plan(const Files& files, const Arguments& arguments) {
    ProgressLine progress("Proved", "screens of this round");
    const checker::Host host{files, threaded_for(arguments.jobs),
                             [&](size_t done, size_t total) { progress.update(done, total); }};
    const Result<gate::Settings> settings = load_settings(host, arguments);
    if (!settings) {
        return {.errors = {settings.error()}};
    }
    fixer::Options options = arguments.fix->options;
    options.screen = settings->options.screen;
    options.exclude = settings->options.exclude;
    options.base = settings->options.base;
    return fixer::plan(host, arguments.paths, options);
}

} // namespace

ExitStatus run_fix(const Arguments& arguments) {
#ifdef SIGXFSZ
    // Passing a limit on file size is then an error that can be reported and rolled back.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const DiskFiles files;
    DiskWriter writer;
    const bool is_json = arguments.format == Arguments::Format::Json;
    if (arguments.fix->undo) {
        const std::vector<std::string> paths =
            arguments.paths.empty() ? std::vector<std::string>{"."} : arguments.paths;
        const fixer::Undone undone = fixer::undo({files, threaded_for(arguments.jobs)}, writer, paths);
        return finish(is_json ? to_json(undone) : to_text(undone, style_of(stdout, arguments)), undone.errors,
                      arguments);
    }
    if (arguments.paths.empty()) {
        return finish({}, {{{}, 0, "PATH is required; see --help"}}, arguments);
    }
    fixer::Plan plan = make_plan(files, arguments);
    if (arguments.fix->diff && !is_json) {
        // The summary keeps out of the patch's way.
        const ExitStatus status = finish(fit_for(stdout, to_patch(files, plan)), plan.errors, arguments);
        std::fputs(to_text(plan, false, style_of(stderr, arguments)).c_str(), stderr);
        return status;
    }
    const std::vector<Error> failures = arguments.fix->diff ? std::vector<Error>() : fixer::apply(files, writer, plan);
    plan.errors.insert(plan.errors.end(), failures.begin(), failures.end());
    const bool is_applied = !arguments.fix->diff && failures.empty();
    return finish(is_json      ? to_json(plan, is_applied)
                  : is_applied ? to_text(plan, true, style_of(stdout, arguments))
                               : "",
                  plan.errors, arguments);
}

} // namespace gesso::cli
