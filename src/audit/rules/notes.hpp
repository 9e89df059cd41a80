#pragma once

#include "gesso/checker.hpp"
#include "unity/files/yaml_file.hpp"

#include <set>

namespace gesso::audit {

using checker::Price;

/// A line to edit, in a form that outlives its file's bytes.
struct Site {
    std::string file; ///< Absolute.
    int line = 0;
    std::string anchor; ///< Names the place within the file, whatever moves around it.

    /// `aspect` tells apart the sites that one object of the file holds.
    static Site of(const unity::Value& value, std::string_view aspect = {});
};

/// What the rules have said so far. One site may be named many times, by many screens and states.
struct Notes {
    struct Fault {
        std::string_view rule;
        Site site;
        std::string path;
        std::string message;
        Price price;
        std::vector<std::string> screens; ///< Absolute.
    };

    std::vector<Fault> faults;
    /// The keys of sites that some screen needs as they are, whatever the others say.
    std::set<std::string> needed;
};

std::string key_of(std::string_view rule, std::string_view file, std::string_view anchor);

/// "`A`", "`A` and `B`" or "`A`, `B` and 3 more".
std::string name_some(std::span<const std::string> names);

} // namespace gesso::audit
