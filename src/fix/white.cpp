// An Image without a sprite is drawn with Unity's white texture, which splits a run of atlas sprites. A sprite can be
// in one atlas only, so each atlas gets a white one of its own.

#include "fix/ballot.hpp"
#include "fix/fixes.hpp"
#include "fix/forecast.hpp"
#include "unity/files/paths.hpp"
#include "unity/import/atlases.hpp"
#include "unity/import/fields.hpp"

#include <fmt/core.h>

namespace gesso::fix {
namespace {

constexpr int64_t single_sprite_id = 21300000;
constexpr size_t max_work = 30'000'000;

/// An atlas's white sprite, and what brings it into being if it is not there yet.
struct White {
    const unity::Atlas* atlas = nullptr;
    std::string path;
    unity::Guid guid;
    Edit making;
};

std::vector<unity::NewFile> write_like_a_member(const unity::Project& project, const White& white) {
    std::vector<const unity::Asset*> models = white.atlas->textures;
    for (const unity::Asset& asset : project.assets()) {
        if (unity::is_image(asset)) {
            models.push_back(&asset);
        }
    }
    for (const unity::Asset* model : models) {
        const auto meta = project.read_yaml(model->path + ".meta");
        if (auto files =
                meta ? unity::write_white_sprite(white.path, white.guid, **meta) : std::vector<unity::NewFile>();
            !files.empty()) {
            return files;
        }
    }
    return {};
}

std::optional<White> find_white(const Session& session, const unity::Atlas& atlas) {
    const unity::Project& project = session.project();
    const std::string& path = atlas.asset->path;
    White white{&atlas, path.substr(0, path.rfind('.')) + "White.png"};
    if (!atlas.included_in_build || atlas.has_rival_variant || unity::estimate_pages(project, atlas).count != 1) {
        return std::nullopt;
    }
    if (const unity::Asset* asset = project.find(white.path)) {
        white.guid = asset->guid;
        return atlas.holds(*asset, single_sprite_id) ? std::optional(white) : std::nullopt;
    }
    const unity::FileFields file(project, path);
    const unity::Value packables = unity::either(file.fields, "m_ImporterData", "m_EditorData")["packables"];
    if (!packables || !session.may_write(path) || project.files().kind(white.path) != FileKind::Missing) {
        return std::nullopt;
    }
    white.guid = unity::make_guid(project, atlas.asset->guid.text() + "white");
    white.making = {
        .splices = {unity::append_item(packables, unity::reference_text({unity::texture_file_id, white.guid}))},
        .files = write_like_a_member(project, white)};
    return white.making.files.empty() ? std::nullopt : std::optional(white);
}

Vote vote_on_image(const Subject& subject, uint32_t object) {
    const Traits& traits = subject.traits[object];
    const unity::Value fields = traits.graphic != nullptr ? traits.graphic->fields : unity::Value();
    const unity::Value sprite = fields["m_Sprite"];
    if (!sprite.is_map() || sprite.to_reference()) {
        return {};
    }
    // Without a sprite the type is ignored. A Sliced one without a border is a plain quad that asks for no room.
    const ImageMode mode = unity::choice(fields["m_Type"], ImageMode::Filled);
    const bool stays_one_quad =
        mode == ImageMode::Sliced ||
        (mode == ImageMode::Simple && !fields["m_PreserveAspect"].to_bool() && !sprite_size_matters(subject, object));
    if (!traits.is_plain_image || traits.is_animated ||
        (!stays_one_quad && !lie_together({sprite, fields["m_Type"]}))) {
        return Vote::against(sprite);
    }
    Vote vote{sprite, {unity::set_value(sprite, {})}, {}, "that no script tests this Image for having no sprite"};
    if (!stays_one_quad) {
        vote.splices.push_back(unity::set_value(fields["m_Type"], "1"));
        vote.check += ", or gives it one";
    }
    return vote;
}

bool changes_type(const Site& site) {
    return site.edit.splices.size() > 1;
}

/// Such a sprite would be drawn by the Image's type.
bool may_get_another_sprite(std::span<const Entry> entries, const Site& site) {
    return std::ranges::any_of(site.uses, [&](const Site::Use& use) {
        const Traits& traits = entries[use.entry].subject->traits[use.object];
        return traits.is_scripted || traits.swaps_sprite || traits.may_be_animated;
    });
}

/// Chooses a texture for each site: 0 to stay as it is, or an atlas's id.
class Assignment {
public:
    Assignment(std::span<const Entry> entries, std::span<const Site> sites)
        : entries_(entries), sites_(sites), textures_(sites.size()), savings_(entries.size()),
          sites_by_object_(entries.size()) {
        for (uint32_t site = 0; site < sites.size(); ++site) {
            for (const auto [entry, object] : sites[site].uses) {
                sites_by_object_[entry].resize(entries[entry].subject->size(), no_object);
                sites_by_object_[entry][object] = site;
            }
        }
    }

    uint32_t texture_of(size_t site) const { return textures_[site]; }
    bool has_time() const { return forecast_.work() < max_work; }

    /// Gives the sites this texture if that saves draws, or for 0 if it loses none.
    bool try_to_give(std::span<const uint32_t> sites, uint32_t texture) {
        std::vector<std::pair<uint32_t, uint32_t>> earlier;
        std::map<uint32_t, float> savings;
        for (const uint32_t site : sites) {
            if (textures_[site] != texture) {
                earlier.emplace_back(site, std::exchange(textures_[site], texture));
                for (const Site::Use& use : sites_[site].uses) {
                    savings[use.entry] = 0;
                }
            }
        }
        float gain = 0;
        for (auto& [entry, saving] : savings) {
            saving = forecast_.saving(*entries_[entry].subject, change_of(entry));
            gain += saving - savings_[entry];
        }
        const auto is_harmless = [&](const auto& entry) {
            return forecast_.never_costs_more(*entries_[entry.first].subject, change_of(entry.first));
        };
        if (gain < (texture != 0 ? least_saving : -least_saving) || !std::ranges::all_of(savings, is_harmless)) {
            for (const auto& [site, was] : earlier) {
                textures_[site] = was;
            }
            return false;
        }
        for (const auto& [entry, saving] : savings) {
            savings_[entry] = saving;
        }
        return !earlier.empty();
    }

private:
    Forecast::Change change_of(uint32_t entry) const {
        return [this, entry](const View& view, std::vector<batch::Element>& elements, std::vector<uint64_t>&) {
            for (size_t mesh = 0; mesh < elements.size(); ++mesh) {
                if (const uint32_t site = sites_by_object_[entry][view.owners[mesh]]; site != no_object) {
                    elements[mesh].texture = textures_[site];
                }
            }
        };
    }

    std::span<const Entry> entries_;
    std::span<const Site> sites_;
    std::vector<uint32_t> textures_;
    std::vector<float> savings_;                         ///< By entry.
    std::vector<std::vector<uint32_t>> sites_by_object_; ///< By entry.
    Forecast forecast_;
};

/// The atlases that every whole screen with the site loads already, so that it costs no memory.
std::set<uint32_t> find_options(std::span<const Entry> entries, std::span<const std::set<uint32_t>> loaded,
                                const std::map<uint32_t, White>& whites, const unity::Project& project,
                                const Site& site) {
    const auto package_of = [&](std::string_view path) {
        const std::string_view relative = project.relative(path);
        return relative.starts_with("Packages/") ? relative.substr(0, relative.find('/', 9)) : std::string_view();
    };
    std::set<uint32_t> options;
    for (const auto& [texture, white] : whites) {
        const auto loads = [&, id = texture](const Site::Use& use) { return loaded[use.entry].contains(id); };
        const auto allows = [&](const Site::Use& use) { return entries[use.entry].is_part || loads(use); };
        const std::string_view package = package_of(site.edit.told.file);
        if (std::ranges::any_of(site.uses, loads) && std::ranges::all_of(site.uses, allows) &&
            (package.empty() || package == package_of(white.path))) {
            options.insert(texture);
        }
    }
    return options;
}

} // namespace

std::vector<Edit> give_white_sprites(Context& context) {
    const Session& session = context.session;
    const std::span<const Entry> entries = session.entries();
    std::map<uint32_t, White> whites;
    for (const unity::Atlas& atlas : unity::list_atlases(session.project())) {
        if (std::optional<White> white = find_white(session, atlas)) {
            whites.emplace(texture_id({.kind = unity::ScreenTexture::Kind::AtlasPage, .atlas = &atlas}),
                           std::move(*white));
        }
    }
    std::vector<Site> sites = whites.empty() ? std::vector<Site>() : hold_ballot(session, vote_on_image);
    std::erase_if(sites, [&](const Site& site) { return changes_type(site) && may_get_another_sprite(entries, site); });
    std::vector<std::set<uint32_t>> loaded(entries.size());
    for (size_t entry = 0; entry < entries.size(); ++entry) {
        for (const std::optional<Look>& look : entries[entry].subject->looks) {
            loaded[entry].insert(look ? look->batch_texture : 0);
        }
    }

    // A white draw goes only when all of its Images do, so sites move by screen and by file before they move alone.
    std::map<std::tuple<int, std::string_view, uint32_t, uint32_t>, std::vector<uint32_t>> moves;
    for (uint32_t site = 0; site < sites.size(); ++site) {
        for (const uint32_t texture : find_options(entries, loaded, whites, session.project(), sites[site])) {
            for (const Site::Use& use : sites[site].uses) {
                moves[{0, {}, use.entry, texture}].push_back(site);
            }
            moves[{1, sites[site].edit.told.file, 0, texture}].push_back(site);
            moves[{2, {}, site, texture}].push_back(site);
        }
    }
    Assignment assignment(entries, sites);
    for (bool is_better = true; std::exchange(is_better, false);) {
        for (const auto& [key, group] : moves) {
            is_better |= assignment.has_time() && assignment.try_to_give(group, std::get<3>(key));
        }
    }
    std::vector<Edit> edits;
    for (uint32_t site = 0; site < sites.size(); ++site) {
        if (assignment.texture_of(site) == 0 || assignment.try_to_give({&site, 1}, 0)) {
            continue;
        }
        const White& white = whites.at(assignment.texture_of(site));
        Edit& edit = edits.emplace_back(sites[site].edit);
        edit.told.message =
            fmt::format("this Image had no sprite, and now has the white one of {}{}", white.atlas->name,
                        changes_type(sites[site]) ? "; it is Sliced, to keep its size" : "");
        edit.splices.front().text = unity::reference_text({single_sprite_id, white.guid});
        edit.splices.insert(edit.splices.end(), white.making.splices.begin(), white.making.splices.end());
        edit.files = white.making.files;
    }
    return edits;
}

} // namespace gesso::fix
