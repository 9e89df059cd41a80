#pragma once

#include "fix/session.hpp"

namespace gesso::fix {

/// Where the atlases that Gesso makes are kept, from the project's root. What the packing tags start with likewise.
inline constexpr std::string_view atlas_folder = "Assets/GessoAtlases";
inline constexpr std::string_view tag_prefix = "Gesso";

/// How much more texture memory a screen may take for being drawn from atlases.
inline constexpr float memory_allowance = 0.25F;

struct PlannedAtlas {
    std::vector<const unity::Asset*> textures; ///< By path.
    unity::ImportSettings settings;
    Vec2 page;
    const Entry* main_screen = nullptr; ///< The one that draws most from it.
};

/// The smallest page, with sides that are powers of two, on which rows of these rectangles fit. Zero if none does.
/// Unity's packer is no worse than rows.
Vec2 page_for(std::vector<Vec2> sprites);

/// Groups the loose sprites of the chosen screens. Each group saves draws and fits one page.
std::vector<PlannedAtlas> plan_atlases(const Session& session, bool by_tags);

} // namespace gesso::fix
