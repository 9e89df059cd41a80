#pragma once

#include <cstdio>
#include <optional>

// All that the command asks of a console differently on Windows.
namespace gesso::cli {

/// Whether a person is reading the stream, on a console that knows escape sequences.
bool is_console(FILE* stream);
std::optional<size_t> console_columns(FILE* stream);

/// While it lives, the standard streams carry bytes unchanged and a console reads them as UTF-8.
class Utf8Output {
public:
    Utf8Output();
    Utf8Output(const Utf8Output&) = delete;
    Utf8Output& operator=(const Utf8Output&) = delete;
    ~Utf8Output(); // NOLINT(performance-trivially-destructible): not on Windows

private:
    [[maybe_unused]] unsigned old_code_page_ = 0;
};

} // namespace gesso::cli
