#include "cli/console.hpp"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#ifdef __MINGW32__
/// Windows shells leave `*.prefab` to the program. This has the C runtime expand it.
int _dowildcard = -1;
#endif

namespace gesso::cli {
namespace {

HANDLE handle_of(FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

bool is_console(FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::optional<size_t> console_columns(FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? std::optional<size_t>(screen.srWindow.Right - screen.srWindow.Left + 1)
               : std::nullopt;
}

Utf8Output::Utf8Output() : old_code_page_(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

Utf8Output::~Utf8Output() {
    std::fflush(nullptr);
    SetConsoleOutputCP(old_code_page_);
}

} // namespace gesso::cli

#else

#include <sys/ioctl.h>
#include <unistd.h>

namespace gesso::cli {

bool is_console(FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::optional<size_t> console_columns(FILE* stream) {
    winsize window{};
    const bool is_known = ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col != 0;
    return is_known ? std::optional<size_t>(window.ws_col) : std::nullopt;
}

Utf8Output::Utf8Output() = default;
Utf8Output::~Utf8Output() = default;

} // namespace gesso::cli

#endif
