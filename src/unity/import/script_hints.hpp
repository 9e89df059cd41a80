#pragma once

#include "unity/files/project.hpp"

namespace gesso::unity {

/// What a script's name and a search of its code, and of its base classes', give away.
struct ScriptHints {
    std::string name;
    std::string_view hook;    ///< The first one found.
    bool is_plain = false;    ///< Its code and that of its bases was read, all the way up to MonoBehaviour.
    bool takes_input = false; ///< Its code names one of the interfaces through which pointer events arrive.
    bool is_row = false;
    bool is_column = false;
    bool is_outline = false;
};

/// Read once for each project.
const ScriptHints& hints_for(const Project& project, const Component& component);

} // namespace gesso::unity
