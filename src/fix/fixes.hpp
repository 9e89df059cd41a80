#pragma once

#include "fix/session.hpp"

#include <map>

// Each function offers edits for a session as it stands. None has to be right: the session keeps what it can prove.
namespace gesso::fix {

/// What lasts between the rounds of one session.
struct Context {
    const Session& session;
    unity::Version version;
    bool is_unsafe = false; ///< Edits with something to check are wanted too.
    std::set<std::string> notes;
    /// For each parent whose children's order was searched, the sum of its screens' revisions at the time.
    std::map<uint64_t, uint64_t> searched;
    std::map<uint64_t, int> reorders; ///< How many new orders each has been offered.
};

// fields.cpp
std::vector<Edit> flatten_z(Context& context);
std::vector<Edit> clear_raycast_targets(Context& context);
std::vector<Edit> cull_invisible_images(Context& context);
std::vector<Edit> empty_invisible_images(Context& context);
std::vector<Edit> switch_off_masks(Context& context);
std::vector<Edit> replace_masks(Context& context);
std::vector<Edit> switch_off_best_fit(Context& context);
std::vector<Edit> hollow_covered_centres(Context& context);

std::vector<Edit> reorder_siblings(Context& context);

// atlases.cpp
std::vector<Edit> wake_atlases(Context& context);
std::vector<Edit> add_atlases(Context& context);

std::vector<Edit> give_white_sprites(Context& context);

} // namespace gesso::fix
