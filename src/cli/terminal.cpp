#include "cli/terminal.hpp"

#include "cli/console.hpp"

#include <cstdlib>

namespace gesso::cli {
namespace {

using namespace std::chrono_literals;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool obeys_escapes(FILE* stream) {
    return is_console(stream) && environment("TERM") != "dumb";
}

} // namespace

checker::TextStyle style_for(FILE* stream) {
    checker::TextStyle style{.color = obeys_escapes(stream) && environment("NO_COLOR").empty()};
    // What goes to a file or another program keeps its names whole.
    style.width = console_columns(stream).value_or(SIZE_MAX);
    return style;
}

ProgressLine::ProgressLine(const char* verb, const char* things)
    : verb_(verb), things_(things), is_wanted_(obeys_escapes(stderr)), next_update_(Clock::now() + 300ms) {}

ProgressLine::~ProgressLine() {
    if (is_shown_) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void ProgressLine::update(size_t done, size_t total) {
    if (!is_wanted_) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    if (const Clock::time_point now = Clock::now(); now >= next_update_) {
        std::fprintf(stderr, "\r%s %zu of %zu %s\x1b[K", verb_, done, total, things_);
        next_update_ = now + 100ms;
        is_shown_ = true;
    }
}

} // namespace gesso::cli
