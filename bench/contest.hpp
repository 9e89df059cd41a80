#pragma once

#include <functional>
#include <map>
#include <string>

namespace gesso::bench {

/// One contestant's work.
struct Side {
    std::function<void()> run;     ///< Timed.
    std::function<void()> prepare; ///< Optional and untimed; called before every run.
};

/// The same work, set up for Gesso and for its peer.
struct Match {
    Side gesso;
    Side peer;
    /// Called after the timing. Says how the two results differ, or nothing if they agree.
    std::function<std::string()> disagreement;
    /// Further figures for the report, such as bytes a node.
    std::map<std::string, double> figures;
};

/// Adds a benchmark. `set_up` is called only if the name matches the prefix asked for.
void add_contest(std::string name, std::string peer, std::function<Match()> set_up);

/// A file adds its contests from the constructor of one static Suite.
struct Suite {
    explicit Suite(void (*add_contests)()) noexcept { add_contests(); }
};

} // namespace gesso::bench
