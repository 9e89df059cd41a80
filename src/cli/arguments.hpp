#pragma once

#include "gesso/fixer.hpp"
#include "gesso/gate.hpp"

namespace gesso::cli {

enum ExitStatus : uint8_t { Fine = 0, HasFindings = 1, Failed = 2 };

struct Arguments {
    enum class Command : uint8_t { Check, Tree, Render, Convert, Explain, Schema };
    enum class Format : uint8_t { Text, Json, Markdown, Sarif, Html };

    Command command = Command::Check;
    std::vector<std::string> paths;
    std::string rule;         ///< For Explain. Empty for all.
    checker::Options options; ///< As on the command line, without gesso.toml.
    bool has_screen = false;
    bool has_textures = false;
    std::optional<std::string> config; ///< Unset to look for gesso.toml, and empty to use none.
    std::string baseline;
    std::string new_baseline;
    checker::Look look;
    Format format = Format::Text;
    std::string output; ///< Empty for standard output. For Render and Convert, what they make.
    unsigned jobs = 0;  ///< 0 is one for each core.
    bool all = false;
    bool force = false;

    struct Fix {
        fixer::Options options;
        bool diff = false;
        bool undo = false;
    };
    std::optional<Fix> fix; ///< Set for `gesso fix`, whatever `command` says.
};

/// Gives the status to exit with instead, once it has printed the help, the version or what was wrong.
std::variant<Arguments, ExitStatus> parse_arguments(int count, const char* const* words);

} // namespace gesso::cli
