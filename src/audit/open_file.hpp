#pragma once

#include "audit/states.hpp"
#include "unity/files/project.hpp"

namespace gesso::audit {

/// The screen of a command that takes one file, with all that it rests on.
struct OpenFile {
    std::string name; ///< From the project's root.
    std::optional<unity::Project> project;
    std::unique_ptr<Screen> screen;
    std::optional<States> states;
};

/// Here, a path in the options that names nothing is an error. Errors name the file as it was given.
Result<std::unique_ptr<OpenFile>> open_file(const checker::Host& host, const std::string& file,
                                            const checker::Options& options);

} // namespace gesso::audit
