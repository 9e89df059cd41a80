#pragma once

#include "cli/output.hpp"

namespace gesso::cli {

/// The settings in the gesso.toml that applies, if any, with what the command line overrides.
Result<gate::Settings> load_settings(const checker::Host& host, const Arguments& arguments);

Output run_check(const checker::Host& host, const Arguments& arguments, gate::Settings settings);

} // namespace gesso::cli
