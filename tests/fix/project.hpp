#pragma once

#include "gesso/fixer.hpp"
#include "raster/picture.hpp"
#include "unity_import/scenes.hpp"

#include <set>

// A Unity project in memory that can be fixed, on a disk that can be made to fail.
namespace gesso::test {

class Disk : public Files, public fixer::Writer {
public:
    using Contents = std::map<std::string, std::string>;

    Contents contents;
    std::set<std::string> folders; ///< Those that were made, and so are there even when empty.
    std::set<std::string> read_only;
    int steps = 0;
    int failing_step = -1;
    bool stays_failed = false; ///< As after a kill.
    std::function<void()> before_rename;

    /// Without Gesso's own records.
    Contents project() const {
        Contents own = contents;
        std::erase_if(own, [](const auto& file) { return file.first.starts_with("/game/.gesso/"); });
        return own;
    }

    FileKind kind(const std::string& path) const override {
        const auto inside = contents.lower_bound(path + '/');
        const bool is_folder =
            folders.contains(path) || (inside != contents.end() && inside->first.starts_with(path + '/'));
        return contents.contains(path) ? FileKind::File : is_folder ? FileKind::Folder : FileKind::Missing;
    }
    std::string absolute(const std::string& path) const override { return MemoryFiles().absolute(path); }
    Result<std::vector<FolderEntry>> list(const std::string& folder) const override {
        MemoryFiles names;
        for (const auto& file : contents) {
            names.add(file.first, {});
        }
        return names.list(folder);
    }

    std::optional<Error> create(const std::string& path, std::string_view bytes, const std::string&) override {
        const bool fails_now = steps == failing_step;
        std::optional<Error> error = step(path);
        if (!error || fails_now) {
            contents[path] = bytes.substr(0, error ? bytes.size() / 2 : bytes.size());
        }
        return error;
    }
    std::optional<Error> rename(const std::string& from, const std::string& to) override {
        if (before_rename) {
            before_rename();
        }
        return step(to, [&] { contents[to] = std::move(contents.extract(from).mapped()); });
    }
    std::optional<Error> remove(const std::string& path) override {
        return step(path, [&] {
            contents.erase(path);
            folders.erase(path);
        });
    }
    std::optional<Error> make_folder(const std::string& path) override {
        return step(path, [&] { folders.insert(path); });
    }
    bool is_read_only(const std::string& path) const override { return read_only.contains(path); }

private:
    std::optional<Error> step(
        const std::string& path, const std::function<void()>& action = [] {}) {
        const int number = steps++;
        if (number == failing_step || (stays_failed && failing_step >= 0 && number > failing_step)) {
            return Error{path, 0, "cannot be written: No space left on device"};
        }
        action();
        return std::nullopt;
    }

    Result<std::string> read_start(const std::string& path, size_t limit) const override {
        const auto found = contents.find(path);
        return found != contents.end() ? Result<std::string>(found->second.substr(0, limit))
                                       : Error{path, 0, "missing"};
    }
};

inline const std::string screen_path = "/game/Assets/Screen.prefab";
inline const std::string settings_path = "/game/ProjectSettings/EditorSettings.asset";
inline constexpr int screen_asset = 900;

/// With every field that a fix may want. `more` comes first, and so wins.
inline Part picture(int sprite = 0, const std::string& more = {}) {
    Part part = image(sprite != 0 ? sprite_link(sprite) : link(0), more + "\n");
    for (const std::string field : {"m_Enabled: 1", "m_Material: {fileID: 0}", "m_Color: {r: 1, g: 0.5, b: 0, a: 1}",
                                    "m_RaycastTarget: 0", "m_Type: 0", "m_FillCenter: 1", "m_FillAmount: 1"}) {
        part.fields += more.find(field.substr(0, field.find(':') + 1)) == std::string::npos ? field + '\n' : "";
    }
    return part;
}
inline const std::string as_target = "m_RaycastTarget: 1\n";
inline const std::string as_clear = "m_Color: {r: 1, g: 1, b: 1, a: 0}\n";
inline Part button() {
    return script("4e29b1a8efbd4b44bb3f3716e73f07ff");
}
inline Part own_script() {
    return script(guid_of(777));
}
inline Part renderer() {
    return {222, "m_CullTransparentMesh: 0"};
}

class Workshop {
public:
    explicit Workshop(const std::string& version = "2021.3.4f1", int packer = 4) {
        disk.contents["/game/ProjectSettings/ProjectVersion.txt"] = "m_EditorVersion: " + version + '\n';
        disk.contents[settings_path] =
            yaml_opening + header(159, 1, "EditorSettings") + fmt::format("  m_SpritePackerMode: {}\n", packer);
    }

    void add_asset(const std::string& path, int asset, const std::string& bytes, const std::string& importer = {}) {
        disk.contents[path] = bytes;
        disk.contents[path + ".meta"] = "fileFormatVersion: 2\nguid: " + guid_of(asset) + '\n' + importer;
    }
    /// An opaque square of one colour, but for a clear `hole`.
    void add_sprite(int asset, int side = 8, const std::string& settings = {}, raster::PixelBox hole = {}) {
        const Color color{static_cast<uint8_t>(asset * 70), 90, static_cast<uint8_t>(asset * 30), 255};
        raster::Picture pixels{side, side, std::vector<Color>(static_cast<size_t>(side) * side, color)};
        for (int y = hole.top; y < hole.bottom; ++y) {
            std::fill_n(&pixels.at(hole.left, y), hole.right - hole.left, transparent);
        }
        add_asset(fmt::format("/game/Assets/{}.png", asset), asset, *raster::encode_png(pixels),
                  "TextureImporter:\n" + settings + "  spriteMode: 1\n  spriteMeshType: 0\n  spritePackingTag: \n");
    }
    /// Objects get the ids 100, 200 and so on, depth first, as in prefab_text.hpp.
    void add_screen(const Item& root, const std::string& path = screen_path, int asset = screen_asset) {
        Game game;
        game.open({root});
        add_asset(path, asset, *game.files.read(screen_path));
    }

    checker::Host host() const { return {disk}; }
    fixer::Plan plan(bool unsafe, std::vector<std::string> select = {}, const std::string& path = "/game") const {
        return fixer::plan(host(), {&path, 1}, {.unsafe = unsafe, .select = std::move(select)});
    }
    /// Throws on any error.
    fixer::Plan fix(bool unsafe, std::vector<std::string> select = {}) {
        fixer::Plan made = plan(unsafe, std::move(select));
        const std::vector<Error> errors = made.errors.empty() ? fixer::apply(disk, disk, made) : made.errors;
        return errors.empty() ? made : throw std::runtime_error(errors.front().message);
    }
    fixer::Undone undo() {
        const std::string path = "/game";
        return fixer::undo(host(), disk, {&path, 1});
    }
    uint32_t draws(const std::string& path = screen_path) const { return checker::tree(host(), path)->cost.draws; }
    std::string& text(const std::string& path = screen_path) { return disk.contents.at(path); }

    Disk disk;
};

/// With a root of 400 by 300 that draws nothing.
inline Item screen_of(std::vector<Item> children, std::vector<Part> parts = {}) {
    return {"Screen", {0, 0, 400, 300}, std::move(parts), std::move(children)};
}

/// Three sprites and a plain Image in a pile, over a large one that leaves them room in memory: 5 draws.
inline void add_pile(Workshop& shop) {
    for (const int sprite : {1, 2, 3}) {
        shop.add_sprite(sprite);
    }
    shop.add_sprite(4, 128, "  textureSettings:\n    filterMode: 0\n");
    shop.add_screen(screen_of({{"Back", {0, 0, 90, 90}, {picture(4)}},
                               {"A", {0, 0, 40, 40}, {picture(1)}},
                               {"Plain", {0, 0, 30, 30}, {picture()}},
                               {"B", {0, 0, 20, 20}, {picture(2)}},
                               {"C", {0, 0, 10, 10}, {picture(3)}}}));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace gesso::test
