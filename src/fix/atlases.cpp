// Turns a plan of atlases into files in the project's own format.

#include "unity/import/atlases.hpp"
#include "fix/atlas_plan.hpp"
#include "fix/fixes.hpp"
#include "unity/files/paths.hpp"
#include "unity/import/fields.hpp"

#include <fmt/core.h>

namespace gesso::fix {
namespace {

using unity::Project;
using unity::Version;

constexpr std::string_view what_to_check = "that no shader or script needs these sprites' own textures, and how they "
                                           "look once Unity has packed them";

/// `m_SpritePackerMode`: the ways in which it is always on.
enum class Packer : uint8_t { Off = 0, Tags = 2, V1 = 4, V2 = 5 };

bool has_asset(const Project& project, std::string_view extension) {
    return std::ranges::any_of(project.assets(),
                               [&](const unity::Asset& asset) { return asset.path.ends_with(extension); });
}

class Setting {
public:
    explicit Setting(const Context& context)
        : context_(context),
          file_(context.session.project(), context.session.project().root() + "/ProjectSettings/EditorSettings.asset"),
          mode_(file_["m_SpritePackerMode"]) {}

    bool is_known() const {
        return mode_ && context_.version != Version() && context_.session.may_write(mode_.file()->path());
    }

    Packer present() const {
        const int mode = mode_.to_int();
        // Unity 2020 dropped packing tags.
        const Packer tags = context_.version < Version{2020, 1} ? Packer::Tags : Packer::Off;
        return mode <= 0 ? Packer::Off : mode <= 2 ? tags : mode <= 4 ? Packer::V1 : Packer::V2;
    }

    Packer wanted() const {
        const Project& project = context_.session.project();
        if (present() != Packer::Off) {
            return present();
        }
        if (has_asset(project, ".spriteatlasv2") ||
            (context_.version >= Version{2022, 2} && !has_asset(project, ".spriteatlas"))) {
            return Packer::V2;
        }
        return context_.version >= Version{2017, 1} ? Packer::V1 : Packer::Tags;
    }

    void add_to(Edit& edit) const {
        if (present() != wanted()) {
            edit.splices.push_back(unity::set_value(mode_, std::to_string(static_cast<int>(wanted()))));
        }
    }
    const unity::Value& mode() const { return mode_; }

private:
    const Context& context_;
    unity::FileFields file_;
    unity::Value mode_;
};

bool has_sleeping_atlases(const Project& project, const Setting& setting) {
    return setting.present() == Packer::Off &&
           (has_asset(project, ".spriteatlas") || has_asset(project, ".spriteatlasv2"));
}

/// After its main screen, in letters and digits alone, and unlike any other.
std::string name_atlas(const Project& project, const PlannedAtlas& atlas, std::set<std::string>& taken) {
    const auto lowered = [](std::string text) {
        std::ranges::transform(text, text.begin(), [](char c) { return static_cast<char>(c | 32); });
        return text;
    };
    for (const unity::Asset& asset : taken.empty() ? project.assets() : std::span<const unity::Asset>()) {
        const std::string_view file = unity::file_name(asset.path);
        if (project.relative(asset.path).starts_with(atlas_folder)) {
            taken.insert(lowered(std::string(file.substr(0, file.find('.')))));
        }
    }
    const std::string_view file = unity::file_name(atlas.main_screen->path);
    std::string stem(file.substr(0, std::min<size_t>(file.rfind('.'), 40)));
    std::erase_if(stem, [](char c) { return !((c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z')); });
    std::string name = stem + "Atlas";
    for (int number = 2; !taken.insert(lowered(name)).second; ++number) {
        name = fmt::format("{}Atlas{}", stem, number);
    }
    return name;
}

Edit write_tags(const Project& project, const PlannedAtlas& atlas) {
    // A tag names its atlas, so it must differ from those of earlier runs.
    const std::string tag = fmt::format("{}{:.8}", tag_prefix, atlas.textures.front()->guid.text());
    Edit edit{.told = {.file = atlas.textures.front()->path + ".meta",
                       .message = fmt::format("{} images have the packing tag {}", atlas.textures.size(), tag)}};
    for (const unity::Asset* texture : atlas.textures) {
        const unity::FileFields meta(project, texture->path + ".meta");
        edit.splices.push_back(unity::set_value(meta["TextureImporter"]["spritePackingTag"], tag));
    }
    return edit;
}

Edit write_asset(const Context& context, const PlannedAtlas& planned, const std::string& path) {
    const Project& project = context.session.project();
    unity::NewAtlas atlas{.path = path, .settings = planned.settings};
    std::string seed;
    for (const unity::Asset* texture : planned.textures) {
        atlas.textures.push_back(texture->guid);
        seed += texture->guid.text();
    }
    atlas.guid = unity::make_guid(project, seed);
    Edit edit{.told = {.file = path,
                       .message = fmt::format("a new atlas of {} images, on one page of about {}x{}",
                                              planned.textures.size(), planned.page.x, planned.page.y)},
              .files = unity::write_atlas(atlas, context.version)};
    const std::string folder(unity::parent_path(path));
    if (project.files().kind(folder + ".meta") == FileKind::Missing) {
        edit.files.push_back(unity::write_folder_meta(
            folder, unity::make_guid(project, project.assets().front().guid.text() + "folder"), context.version));
    }
    return edit;
}

void note_unknown_sizes(Context& context) {
    const auto is_pointer = [](const std::optional<Look>& look) {
        return look && look->texture.file != nullptr &&
               look->texture.file->pixels == unity::TextureFile::Pixels::LfsPointer;
    };
    for (const Entry& entry : context.session.entries()) {
        if (entry.is_chosen && std::ranges::any_of(entry.subject->looks, is_pointer)) {
            context.notes.insert(
                "images that are Git LFS pointers have no known size or pixels, so none of them is put "
                "in an atlas; `git lfs pull` fetches them");
        }
    }
}

} // namespace

std::vector<Edit> wake_atlases(Context& context) {
    const Setting setting(context);
    if (!setting.is_known() || !has_sleeping_atlases(context.session.project(), setting)) {
        return {};
    }
    Edit edit{.told = {.file = setting.mode().file()->path(),
                       .line = setting.mode().line(),
                       .message = "the sprite packer is now on, so the project's atlases are built",
                       .check = "that it was not switched off on purpose"}};
    setting.add_to(edit);
    return {edit};
}

std::vector<Edit> add_atlases(Context& context) {
    const Project& project = context.session.project();
    const Setting setting(context);
    const std::string folder = unity::join_path(project.root(), atlas_folder);
    const Packer packer = setting.wanted();
    note_unknown_sizes(context);
    const auto refuse = [&](std::string_view reason) {
        context.notes.insert(fmt::format("no atlas is made, because {}", reason));
        return std::vector<Edit>();
    };
    if (!context.session.errors().empty()) {
        return refuse("a scene or prefab that cannot be read may use any sprite");
    }
    if (!setting.is_known() || !context.session.may_write(folder)) {
        return refuse("ProjectSettings does not give Unity's version and the sprite packer's mode as text");
    }
    if (has_sleeping_atlases(project, setting)) {
        return refuse("switching the sprite packer on would build atlases that change how sprites look or add draws");
    }
    if (packer == Packer::V2 && context.version < Version{2022, 1}) {
        return refuse("Gesso does not write the preview form that version 2 atlases had before Unity 2022");
    }
    std::vector<Edit> edits;
    std::set<std::string> names;
    for (const PlannedAtlas& atlas : plan_atlases(context.session, packer == Packer::Tags)) {
        const std::string path = fmt::format("{}/{}.spriteatlas{}", folder, name_atlas(project, atlas, names),
                                             packer == Packer::V2 ? "v2" : "");
        if (project.files().kind(path) != FileKind::Missing) {
            continue;
        }
        Edit& edit =
            edits.emplace_back(packer == Packer::Tags ? write_tags(project, atlas) : write_asset(context, atlas, path));
        edit.told.message += setting.present() != packer ? ", and the sprite packer is now on" : "";
        edit.told.check = what_to_check;
        setting.add_to(edit);
    }
    return edits;
}

} // namespace gesso::fix
