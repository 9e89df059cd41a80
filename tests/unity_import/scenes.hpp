#pragma once

#include "support/memory_files.hpp"
#include "support/prefab_text.hpp"
#include "unity/import/screen.hpp"

#include <fmt/core.h>

#include <map>

// Small Unity projects, written in memory.
namespace gesso::test {

struct Part {
    int class_id = 0;
    std::string fields; ///< `@Name` and `#Name` link to that object's transform and to its first part.
};

/// `fields` are lines with no indent.
inline Part script(const std::string& guid, const std::string& fields = {}) {
    return {114, "m_Script: {fileID: 11500000, guid: " + guid + ", type: 3}\n" + fields};
}

inline std::string sprite_link(int asset, int64_t id = 21300000) {
    return link(id, asset);
}
inline std::string built_in(int id) {
    return fmt::format("{{fileID: {}, guid: 0000000000000000f000000000000000, type: 0}}", id);
}

inline Part image(const std::string& sprite = link(0), const std::string& fields = {}) {
    return script("fe87c0e1cc204ed48ad3b37840f39efc", "m_Sprite: " + sprite + '\n' + fields);
}
inline Part text(const std::string& words) {
    return script("5f7201a12d95ffc409449d95f23cf332",
                  "m_FontData:\n  m_Font: {fileID: 10102, guid: 0000000000000000e000000000000000, type: 0}\n"
                  "  m_FontSize: 14\nm_Text: " +
                      words);
}
inline Part mask() {
    return script("31a19414c41e5ae4aae2af33fee712f6", "m_ShowMaskGraphic: 1");
}
inline Part rect_mask(const std::string& fields = {}) {
    return script("3312d7739989d2b4e91e6319e9a96d76", fields);
}
inline Part canvas(const std::string& fields = "m_RenderMode: 0") {
    return {223, fields};
}
inline Part canvas_group(const std::string& fields) {
    return {225, fields};
}

struct Item {
    std::string name;
    Rect rect; ///< From the parent's top left.
    std::vector<Part> parts;
    std::vector<Item> children;
    std::string transform; ///< Lines that take the place of those made from `rect`.
    bool active = true;
    bool is_plain = false; ///< Has a Transform and no rectangle.
};

class Game {
public:
    MemoryFiles files;

    /// Writes the roots as one scene or prefab, and opens it. Add all other files first.
    unity::Screen& open(const std::vector<Item>& roots, const std::string& extension = ".prefab",
                        const unity::ScreenOptions& options = {}) {
        std::string yaml = yaml_opening;
        for (const Item& root : roots) {
            number(root);
        }
        for (const Item& root : roots) {
            write(root, 0, yaml);
        }
        files.add("/game/Assets/Screen" + extension, yaml);
        screen_.reset();
        project_.emplace(files, "/game");
        const auto hierarchy = project_->hierarchy("/game/Assets/Screen" + extension);
        if (!hierarchy) {
            throw std::runtime_error(hierarchy.error().message);
        }
        return screen_.emplace(*project_, *hierarchy, options);
    }

    const unity::Project& project() const { return *project_; }
    /// The first with this name.
    uint32_t object(const std::string& name) const {
        const auto& objects = screen_->hierarchy().objects;
        const auto found = std::ranges::find(objects, name, &unity::GameObject::name);
        return found != objects.end() ? static_cast<uint32_t>(found - objects.begin()) : throw std::out_of_range(name);
    }
    uint32_t draws() { return screen_->frame({.policy = batch::Policy::Ugui}).stats.draws; }
    uint32_t draws(const Item& root) {
        open({root});
        return draws();
    }

private:
    void number(const Item& item) {
        next_id_ += 100;
        ids_[&item] = by_name_[item.name] = next_id_;
        for (const Item& child : item.children) {
            number(child);
        }
    }

    std::string indented(std::string lines) const {
        for (size_t at = 0; (at = lines.find_first_of("@#", at)) != std::string::npos;) {
            const size_t length = lines.find('\n', at) - at - 1;
            const int64_t id = by_name_.at(lines.substr(at + 1, length)) + (lines[at] == '@' ? 1 : 2);
            lines.replace(at, length + 1, link(id));
        }
        std::string result;
        for (size_t at = 0; at < lines.size();) {
            const size_t end = std::min(lines.find('\n', at), lines.size());
            result += end > at ? "  " + lines.substr(at, end - at) + '\n' : "";
            at = end + 1;
        }
        return result;
    }

    void write(const Item& item, int64_t father, std::string& yaml) {
        const int64_t id = ids_[&item];
        yaml += header(1, id, "GameObject") + "  m_Component:\n";
        for (size_t index = 0; index <= item.parts.size(); ++index) {
            yaml += "  - component: " + link(id + 1 + static_cast<int64_t>(index)) + '\n';
        }
        yaml += fmt::format("  m_Name: {}\n  m_IsActive: {:d}\n", item.name, item.active);
        const std::string owner = "  m_GameObject: " + link(id) + '\n';
        int64_t part_id = id + 2;
        for (const Part& part : item.parts) {
            yaml += header(part.class_id, part_id++, "Component") + owner + indented(part.fields);
        }
        yaml += header(item.is_plain ? 4 : 224, id + 1, "Transform") + owner + "  m_Children:\n";
        for (const Item& child : item.children) {
            yaml += "  - " + link(ids_[&child] + 1) + '\n';
        }
        // Of two equal keys, the first is read.
        const auto [x, y, width, height] = item.rect;
        yaml += indented(fmt::format("m_Father: {}\n{}\nm_AnchorMin: {{x: 0, y: 1}}\nm_AnchorMax: {{x: 0, y: 1}}\n"
                                     "m_AnchoredPosition: {{x: {}, y: {}}}\nm_SizeDelta: {{x: {}, y: {}}}\n"
                                     "m_Pivot: {{x: 0, y: 1}}",
                                     link(father), item.transform, x, -y, width, height));
        for (const Item& child : item.children) {
            write(child, id + 1, yaml);
        }
    }

    std::optional<unity::Project> project_;
    std::optional<unity::Screen> screen_;
    std::map<const Item*, int64_t> ids_;
    std::map<std::string, int64_t> by_name_;
    int64_t next_id_ = 0;
};

} // namespace gesso::test
