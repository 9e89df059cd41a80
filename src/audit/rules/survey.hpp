#pragma once

#include "audit/rules/draws.hpp"
#include "audit/rules/notes.hpp"
#include "unity/import/screen_texture.hpp"
#include "unity/usage/texture_memory.hpp"

namespace gesso::audit {

class Inspection;

/// What one mesh samples.
struct MeshSource {
    unity::ScreenTexture texture;             ///< The one in its batch key.
    const unity::TextureFile* file = nullptr; ///< Where its sprite comes from, packed or not.
    bool can_be_packed = false;               ///< An Image with the default material that does not repeat.
};
MeshSource source_of(Inspection& inspection, size_t mesh);

/// What is kept of a screen for the rules that look across a project. It lives no longer than the project.
struct ScreenRecord {
    /// How the screen shows an image, in any state.
    struct Showing {
        float pixels_per_texel = 0; ///< The greatest, for a texel of the image's file.
        float least_pixels_per_texel = unbounded;
        bool may_be_larger = false; ///< Somewhere its size on the screen is not known.
        bool is_in_world = false;
        std::set<int64_t> sprites; ///< The ids by which it is named.

        void add(const Showing& other);
    };

    std::string path;
    bool is_scene = false;
    size_t object_count = 0;
    Site root_site;
    std::string root_path;

    Draws draws; ///< These three are of the state with the most draws.
    Elements elements;
    std::vector<MeshSource> sources;

    std::map<const unity::Asset*, Showing> images;

    /// By object, until finish().
    std::vector<std::optional<MeshSource>> known_sources;

    /// Call it for each state, and then finish().
    void add_state(Inspection& inspection);
    void finish(const Inspection& inspection);
};

/// What a rule sees of the screens of one project that were checked, and where it says what it found.
class Survey {
public:
    /// An image, over all the screens.
    struct ImageUse {
        const unity::TextureFile* texture = nullptr;
        ScreenRecord::Showing showing;
        std::vector<const ScreenRecord*> screens;
    };

    Survey(const unity::Project& surveyed, std::vector<const ScreenRecord*> records, Notes& notes);

    const unity::Project& project;
    const std::vector<const ScreenRecord*> screens;
    std::map<const unity::Asset*, ImageUse> images; ///< In the order of their paths.

    void set_rule(std::string_view rule) { rule_ = rule; }

    /// The atlas that a build takes the image's first sprite in use from, or null.
    const unity::Atlas* atlas_of(const ImageUse& image) const;
    /// The screens that use any of its images.
    std::vector<const ScreenRecord*> screens_using(const unity::Atlas& atlas) const;
    /// The line that lists an atlas's sprites. A packing tag has none, so it is that of its first image's settings.
    Site site_of(const unity::Atlas& atlas, std::string_view aspect) const;
    /// The draws that the screen saves if the elements whose sources `moves` accepts share a new texture.
    int draws_saved(const ScreenRecord& screen, const std::function<bool(const MeshSource&)>& moves);

    void report(Site site, std::string path, std::span<const ScreenRecord* const> touched, const Price& price,
                std::string message);

private:
    Notes& notes_;
    DrawCounter counter_;
    std::string_view rule_;
};

/// Below this, memory is not worth a person's time.
inline constexpr int64_t least_bytes = 64 * 1024;

/// The name of its file.
std::string name_of(const unity::Asset& asset);

} // namespace gesso::audit
