// Groups are merged two at a time: first those that most often split a draw between them, for the least memory.

#include "fix/atlas_plan.hpp"

#include "fix/forecast.hpp"
#include "unity/import/fields.hpp"
#include "unity/usage/texture_memory.hpp"

#include <cmath>
#include <map>

namespace gesso::fix {
namespace {

using unity::Asset;
using unity::Project;
using unity::TextureFile;

constexpr auto page_side = static_cast<float>(unity::NewAtlas::page_side);
constexpr auto padding = static_cast<float>(unity::NewAtlas::padding);
constexpr Vec2 white_sprite{8, 8};
constexpr size_t max_work = 60'000'000;

bool fits(std::span<const Vec2> tallest_first, Vec2 page) {
    std::vector<float> rows; // The width that each has left.
    float height = 0;
    for (const Vec2 sprite : tallest_first) {
        const auto row = std::ranges::find_if(rows, [&](float room) { return room >= sprite.x + padding; });
        if (row != rows.end()) {
            *row -= sprite.x + padding;
        } else {
            rows.push_back(page.x - sprite.x - padding);
            height += sprite.y + padding;
        }
        if (rows.back() < 0 || height > page.y) {
            return false;
        }
    }
    return true;
}

float loose_bytes(const Project& project, const Asset& asset) {
    const TextureFile& file = unity::load_texture(project, asset);
    return unity::memory_of(project, file).bytes(unity::texels_of(file), file.has_alpha);
}

struct Page {
    Vec2 size;
    float bytes = 0;
};

/// With room for a white sprite.
Page page_of(const Project& project, std::span<const Asset* const> textures) {
    std::vector<Vec2> sprites{white_sprite};
    const TextureFile* model = nullptr;
    for (const Asset* asset : textures) {
        const TextureFile& file = unity::load_texture(project, *asset);
        if (file.size == white_sprite && asset->path.ends_with("White.png")) {
            continue;
        }
        model = &file;
        for (const unity::SpriteCut& sprite : file.sprites) {
            const Vec2 size = sprite.rect.size() * file.import_scale();
            sprites.push_back({std::ceil(size.x), std::ceil(size.y)});
        }
    }
    const Vec2 size = page_for(std::move(sprites));
    return {size, model != nullptr ? unity::memory_of(project, *model).bytes(size.x * size.y, true) : 0};
}

/// A font's texture has a byte a texel. One that is filled as the game runs starts at 256 a side.
float font_bytes(const Project& project, const Asset& font) {
    struct FontBytes {
        float bytes;
    };
    const auto read = [&] {
        const bool is_tmp = font.path.ends_with(".asset");
        const unity::Value none;
        const auto file =
            is_tmp ? std::optional(unity::FileFields(project, font.path, unity::ClassId::MonoBehaviour)) : std::nullopt;
        const unity::Value& fields = file ? file->fields : none;
        return FontBytes{unity::number(fields["m_AtlasWidth"], 256) * unity::number(fields["m_AtlasHeight"], 256)};
    };
    return project.load_once<FontBytes>(font.path, read).bytes;
}

/// The textures that loading a screen loads, shown or not.
struct Load {
    std::set<const Asset*> images;
    float room = 0; ///< The bytes that atlases may yet add.
};

Load find_load(const Project& project, const Subject& subject) {
    std::set<unity::Guid> used = subject.held_assets;
    std::set<unity::Guid> fonts;
    for (const Traits& traits : subject.traits) {
        const unity::Value fields = traits.graphic != nullptr ? traits.graphic->fields : unity::Value();
        used.insert(unity::either(fields, "m_Sprite", "m_Texture").to_reference().guid);
        fonts.insert(
            (fields["m_FontData"] ? fields["m_FontData"]["m_Font"] : fields["m_fontAsset"]).to_reference().guid);
    }
    Load load;
    for (const unity::Guid& guid : used) {
        if (const Asset* asset = project.find(guid); asset != nullptr && unity::is_image(*asset)) {
            load.images.insert(asset);
            load.room += memory_allowance * loose_bytes(project, *asset);
        }
    }
    for (const unity::Guid& guid : fonts) {
        if (const Asset* font = project.find(guid)) {
            load.room += memory_allowance * font_bytes(project, *font);
        }
    }
    return load;
}

/// What a screen takes with these textures on one page, less what it took for those of them that it uses.
float added_bytes(const Project& project, const Load& load, std::span<const Asset* const> textures, float page_bytes) {
    float saved = 0;
    bool is_loaded = false;
    for (const Asset* asset : textures) {
        if (load.images.contains(asset)) {
            saved += loose_bytes(project, *asset);
            is_loaded = true;
        }
    }
    return is_loaded ? page_bytes - saved : 0;
}

bool is_ours(const Project& project, const unity::Atlas& atlas) {
    return atlas.asset != nullptr
               ? project.relative(atlas.asset->path).starts_with(atlas_folder)
               : unity::load_texture(project, *atlas.textures.front()).packing_tag.starts_with(tag_prefix);
}

struct Group {
    std::vector<const Asset*> textures; ///< Empty once it is merged into another.
    std::vector<uint32_t> ids;          ///< Theirs, in the views.
    unity::ImportSettings settings;
    bool has_alpha = true;
    Page page;
    float loose_bytes = 0;
    std::map<uint32_t, uint32_t> draws; ///< By entry that shows it: a rough count of its draws there.
    std::set<uint32_t> loaders;         ///< The whole screens that load it.
    uint32_t version = 0;
};

class Planner {
public:
    Planner(const Session& session, bool by_tags)
        : session_(session), project_(session.project()), entries_(session.entries()), by_tags_(by_tags),
          loads_(entries_.size()), savings_(entries_.size()) {}

    std::vector<PlannedAtlas> run() {
        find_groups();
        if (groups_.size() > 1) {
            find_room();
            while (merge_all()) {
            }
        }
        std::vector<PlannedAtlas> atlases;
        for (Group& group : groups_) {
            if (group.textures.size() > 1) {
                std::ranges::sort(group.textures);
                const auto most =
                    std::ranges::max_element(group.draws, {}, [](const auto& draws) { return draws.second; });
                atlases.push_back({group.textures, group.settings, group.page.size, &entries_[most->first]});
            }
        }
        return atlases;
    }

private:
    /// Unity packs a sprite for all its users, so one that any Graphic needs whole stays loose.
    std::set<const Asset*> find_candidates() const {
        std::set<const Asset*> wanted;
        std::set<const Asset*> barred;
        for (const Entry& entry : entries_) {
            const Subject& subject = *entry.subject;
            for (uint32_t object = 0; object < subject.size(); ++object) {
                const Traits& traits = subject.traits[object];
                const unity::Value fields = traits.graphic != nullptr ? traits.graphic->fields : unity::Value();
                const Asset* asset = project_.find(unity::either(fields, "m_Sprite", "m_Texture").to_reference().guid);
                const std::optional<Look>& look = subject.looks[object];
                if (!fields["m_Sprite"] || traits.has_own_shading || (look && look->atlas != nullptr)) {
                    barred.insert(asset);
                } else if (entry.is_chosen && look && look->texture.file != nullptr) {
                    wanted.insert(project_.find(look->texture.asset.guid));
                }
            }
        }
        std::erase_if(wanted, [&](const Asset* asset) { return barred.contains(asset); });
        return wanted;
    }

    bool may_pack(const TextureFile& file, const unity::Value& importer) const {
        const auto is_packed = [&](const unity::SpriteCut& sprite) {
            return unity::find_packing(project_, file, sprite.file_id).atlas != nullptr;
        };
        const std::string_view path = project_.relative(file.asset->path);
        const bool takes_tag = importer["spritePackingTag"] && file.packing_tag.empty() &&
                               path.find("/Resources/") == path.npos && session_.may_write(file.asset->path + ".meta");
        return file.pixels == TextureFile::Pixels::Readable && !file.sprites.empty() && !file.repeats &&
               path.starts_with("Assets/") && std::ranges::none_of(file.sprites, is_packed) &&
               !importer["isReadable"].to_bool() && importer["assetBundleName"].text().empty() &&
               importer["spriteSheet"]["secondaryTextures"].size() == 0 && (!by_tags_ || takes_tag);
    }

    void find_groups() {
        for (const Asset* asset : find_candidates()) {
            const TextureFile& file = unity::load_texture(project_, *asset);
            const unity::FileFields meta(project_, asset->path + ".meta");
            if (may_pack(file, meta["TextureImporter"])) {
                const uint32_t id = texture_id(
                    {.kind = unity::ScreenTexture::Kind::File, .asset = {unity::texture_file_id, asset->guid}});
                group_of_[id] = static_cast<uint32_t>(groups_.size());
                const float bytes = loose_bytes(project_, *asset);
                groups_.push_back({{asset},
                                   {id},
                                   unity::read_import_settings(meta["TextureImporter"]),
                                   !by_tags_ || file.has_alpha,
                                   {.bytes = bytes},
                                   bytes});
            }
        }
        for (uint32_t entry = 0; entry < entries_.size(); ++entry) {
            for (const View& view : entries_[entry].subject->views) {
                std::map<uint32_t, uint32_t> meshes;
                for (const batch::Element& element : view.elements) {
                    if (const auto group = group_of_.find(element.texture); group != group_of_.end()) {
                        meshes[group->second] += view.setting.is_priced ? 1 : 0;
                    }
                }
                for (const auto& [group, count] : meshes) {
                    groups_[group].draws[entry] = std::max(groups_[group].draws[entry], std::min(count, 2U));
                }
            }
        }
    }

    /// The atlases of earlier runs have used up some of the allowance.
    void find_room() {
        std::map<const unity::Atlas*, float> ours;
        for (uint32_t entry = 0; entry < entries_.size(); ++entry) {
            if (entries_[entry].is_part) {
                continue;
            }
            Load& load = loads_[entry] = find_load(project_, *entries_[entry].subject);
            std::set<const unity::Atlas*> atlases;
            for (const Asset* image : load.images) {
                const TextureFile& file = unity::load_texture(project_, *image);
                const unity::Atlas* atlas =
                    file.sprites.empty() ? nullptr : unity::find_packing(project_, file, file.sprites[0].file_id).atlas;
                if (atlas != nullptr && is_ours(project_, *atlas) && atlases.insert(atlas).second) {
                    const auto [page, is_new] = ours.try_emplace(atlas);
                    page->second = is_new ? page_of(project_, atlas->textures).bytes : page->second;
                    load.room -= added_bytes(project_, load, atlas->textures, page->second);
                }
            }
            for (Group& group : groups_) {
                if (load.images.contains(group.textures.front())) {
                    group.loaders.insert(entry);
                }
            }
        }
    }

    /// An atlas is a new texture, as it will be for the proof. No texture in a view has an id this high.
    uint32_t id_of(uint32_t group) const {
        const bool is_atlas = groups_[group].ids.size() > 1 || group == growing_;
        return is_atlas ? UINT32_MAX - 1 - group : groups_[group].ids.front();
    }

    /// Images without a sprite take the texture `white`.
    Forecast::Change regrouping(uint32_t white = 0) const {
        return [this, white](const View&, std::vector<batch::Element>& elements, std::vector<uint64_t>&) {
            for (batch::Element& element : elements) {
                if (const auto group = group_of_.find(element.texture); group != group_of_.end()) {
                    element.texture = id_of(group->second);
                } else if (element.texture == 0) {
                    element.texture = white;
                }
            }
        };
    }

    /// What the entries would save once the group has its white sprite too.
    float saving_with_white(std::span<const uint32_t> entries, uint32_t group) {
        float saving = 0;
        for (const uint32_t entry : by_tags_ ? std::span<const uint32_t>() : entries) {
            saving += forecast_.saving(*entries_[entry].subject, regrouping(id_of(group)));
        }
        return saving;
    }

    void point(const Group& group, uint32_t to) {
        for (const uint32_t id : group.ids) {
            group_of_[id] = to;
        }
    }

    /// With group_of_ as it would be: whether that saves these entries `least` draws, and costs no view one.
    bool try_regrouping(std::span<const uint32_t> changed, float least) {
        std::vector<std::pair<uint32_t, float>> savings;
        float gain = 0;
        for (const uint32_t entry : changed) {
            savings.emplace_back(entry, forecast_.saving(*entries_[entry].subject, regrouping()));
            gain += savings.back().second - savings_[entry];
        }
        const auto is_harmless = [&](const auto& saving) {
            return forecast_.never_costs_more(*entries_[saving.first].subject, regrouping());
        };
        if (gain < least || !std::ranges::all_of(savings, is_harmless)) {
            return false;
        }
        for (const auto& [entry, saving] : savings) {
            savings_[entry] = saving;
        }
        return true;
    }

    bool try_merge(uint32_t first, uint32_t second) {
        const Group& a = groups_[first];
        const Group& b = groups_[second];
        Group both = a;
        both.textures.insert(both.textures.end(), b.textures.begin(), b.textures.end());
        both.page = page_of(project_, both.textures);
        both.loaders.insert(b.loaders.begin(), b.loaders.end());
        std::vector<std::pair<uint32_t, float>> costs;
        for (const uint32_t entry : both.loaders) {
            const auto added = [&](const Group& group) {
                return added_bytes(project_, loads_[entry], group.textures, group.page.bytes);
            };
            costs.emplace_back(entry, added(both) - added(a) - added(b));
        }
        const auto is_too_much = [&](const auto& cost) {
            return cost.second > std::max(loads_[cost.first].room, 0.0F);
        };
        if (both.page.size == Vec2() || std::ranges::any_of(costs, is_too_much)) {
            return false;
        }
        std::vector<uint32_t> shared;
        for (const auto& [entry, count] : b.draws) {
            if (a.draws.contains(entry)) {
                shared.push_back(entry);
            }
            both.draws[entry] += count;
        }
        // Two sprites with a plain Image between them join only through the white sprite, which comes later.
        const float apart = std::max(saving_with_white(shared, first), saving_with_white(shared, second));
        point(b, first);
        growing_ = first;
        const bool joins_through_white = saving_with_white(shared, first) > apart + least_saving;
        const bool is_better = try_regrouping(shared, joins_through_white ? -least_saving : least_saving);
        growing_ = no_object;
        if (!is_better) {
            point(b, second);
            return false;
        }
        for (const auto& [entry, cost] : costs) {
            loads_[entry].room -= cost;
        }
        both.ids.insert(both.ids.end(), b.ids.begin(), b.ids.end());
        both.loose_bytes += b.loose_bytes;
        ++both.version;
        groups_[first] = std::move(both);
        groups_[second] = {.version = b.version + 1};
        return true;
    }

    struct Offer {
        float worth;
        uint32_t first, second, versions;

        // NOLINTNEXTLINE(modernize-use-nullptr): it misreads a defaulted comparison.
        friend auto operator<=>(const Offer&, const Offer&) = default;
    };

    void offer(uint32_t first, uint32_t second, std::set<Offer>& offers) const {
        constexpr float small_bytes = 16384;
        const Group& a = groups_[first];
        const Group& b = groups_[second];
        if (first == second || a.textures.empty() || b.textures.empty() || a.has_alpha != b.has_alpha ||
            a.settings != b.settings) {
            return;
        }
        uint32_t shared = 0;
        for (const auto& [entry, count] : a.draws) {
            const auto other = b.draws.find(entry);
            shared += other != b.draws.end() ? std::min(count, other->second) : 0;
        }
        if (shared != 0) {
            offers.insert({static_cast<float>(shared) / std::sqrt(small_bytes + a.loose_bytes + b.loose_bytes), first,
                           second, a.version + b.version});
        }
    }

    /// A merge that fails may succeed once others have saved draws, so this is called until it finds none.
    bool merge_all() {
        std::set<Offer> offers;
        const auto count = static_cast<uint32_t>(groups_.size());
        for (uint32_t first = 0; first < count; ++first) {
            for (uint32_t second = first + 1; second < count; ++second) {
                offer(first, second, offers);
            }
        }
        bool has_merged = false;
        while (!offers.empty() && forecast_.work() < max_work) {
            const auto [worth, first, second, versions] = offers.extract(std::prev(offers.end())).value();
            if (versions == groups_[first].version + groups_[second].version && try_merge(first, second)) {
                has_merged = true;
                for (uint32_t other = 0; other < count; ++other) {
                    offer(first, other, offers);
                }
            }
        }
        return has_merged;
    }

    const Session& session_;
    const Project& project_;
    std::span<const Entry> entries_;
    bool by_tags_;
    std::vector<Load> loads_;    ///< By entry; empty for a part.
    std::vector<float> savings_; ///< By entry.
    std::vector<Group> groups_;
    std::map<uint32_t, uint32_t> group_of_; ///< By texture id.
    uint32_t growing_ = no_object;          ///< The group that a merge is being tried for.
    Forecast forecast_;
};

} // namespace

Vec2 page_for(std::vector<Vec2> sprites) {
    std::ranges::sort(sprites, std::greater(), [](Vec2 size) { return std::pair(size.y, size.x); });
    for (Vec2 page{32, 32}; page.x <= page_side; page[page.x > page.y ? 1 : 0] *= 2) {
        for (const Vec2 either_way : {page, Vec2{page.y, page.x}}) {
            if (fits(sprites, either_way)) {
                return either_way;
            }
        }
    }
    return {};
}

std::vector<PlannedAtlas> plan_atlases(const Session& session, bool by_tags) {
    return Planner(session, by_tags).run();
}

} // namespace gesso::fix
