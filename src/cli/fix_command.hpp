#pragma once

#include "cli/arguments.hpp"

namespace gesso::cli {

/// Runs `gesso fix`, and prints its report and its errors.
ExitStatus run_fix(const Arguments& arguments);

} // namespace gesso::cli
