#pragma once

#include "gesso/checker.hpp"
#include "raster/picture.hpp"
#include "unity_import/scenes.hpp"

#include <gtest/gtest.h>

namespace gesso::test {

using checker::Finding;
using Findings = std::vector<Finding>;
using Names = std::vector<std::string>;

inline constexpr Rect full_screen{0, 0, 1920, 1080};

inline Part plain(const std::string& fields = {}) {
    return image(link(0), fields + "\nm_RaycastTarget: 1");
}
inline Part sprite(int asset, const std::string& fields = {}) {
    return image(sprite_link(asset), fields);
}
inline Part label(const std::string& font_fields = {},
                  const std::string& font = "{fileID: 10102, guid: 0000000000000000e000000000000000, type: 0}") {
    return script("5f7201a12d95ffc409449d95f23cf332",
                  "m_FontData:\n  m_Font: " + font + "\n  m_FontSize: 14\n" + font_fields + "m_Text: Buy");
}
inline Part button(const std::string& fields = {}) {
    return script("4e29b1a8efbd4b44bb3f3716e73f07ff", fields);
}
inline Part scroll(const std::string& content) {
    return script("1aa08ab6e0800fa44ae55d278d1423e3", "m_Content: @" + content);
}
inline Part column() {
    return script("59f8146938fff824cb5fd77236b75775");
}
inline Part animator(int controller) {
    return {95, "m_Controller: " + (controller != 0 ? link(9100000, controller) : link(0))};
}

/// An overlay canvas with a raycaster.
inline Item screen(std::vector<Item> children, const std::string& fields = {}) {
    return {"Canvas",
            {},
            {canvas("m_RenderMode: 0\n" + fields), script("dc42784cf147c0c48a680349fa168899")},
            std::move(children)};
}

/// Copies of an item, each below the last.
inline std::vector<Item> rows(int count, const Item& row) {
    std::vector<Item> copies(count, row);
    for (int index = 0; index < count; ++index) {
        copies[index].rect.y = row.rect.height * static_cast<float>(index);
    }
    return copies;
}

class Rules : public testing::Test {
protected:
    /// Opaque, except for a clear box. `settings` are lines of its importer.
    void add_image(int asset, int side, const std::string& settings = {}, raster::PixelBox clear = {}) {
        raster::Picture picture{side, side, std::vector(static_cast<size_t>(side) * side, Color{})};
        for (int y = clear.top; y < clear.bottom; ++y) {
            std::fill_n(&picture.at(clear.left, y), clear.right - clear.left, transparent);
        }
        game.files.add_asset(fmt::format("/game/Assets/{}.png", asset), guid_of(asset), *raster::encode_png(picture),
                             "TextureImporter:\n" + settings +
                                 "  spriteMode: 1\n  spriteMeshType: 0\n  maxTextureSize: 2048\n");
    }
    void add_atlas(int asset, const std::vector<int>& images) {
        std::string yaml = yaml_opening + header(687078895, 1, "SpriteAtlas") + "  m_EditorData:\n    packables:\n";
        for (const int image_asset : images) {
            yaml += "    - " + link(2800000, image_asset) + '\n';
        }
        game.files.add_asset(fmt::format("/game/Assets/{}.spriteatlas", asset), guid_of(asset), yaml);
    }
    /// A controller with one looping clip, whose one curve runs from 0 to `end`.
    void add_controller(int asset, const std::string& path, const std::string& attribute, int end = 1) {
        game.files.add_asset(
            fmt::format("/game/Assets/{}.anim", asset), guid_of(asset + 1000),
            yaml_opening + header(74, 7400000, "AnimationClip") +
                fmt::format(
                    "  m_Name: Pulse\n  m_FloatCurves:\n  - curve:\n      m_Curve:\n      - value: 0\n      - value: "
                    "{}\n    attribute: {}\n    path: {}\n  m_AnimationClipSettings:\n    m_LoopTime: 1\n",
                    end, attribute, path));
        game.files.add_asset(fmt::format("/game/Assets/{}.controller", asset), guid_of(asset),
                             yaml_opening + header(1102, 5, "AnimatorState") +
                                 "  m_Motion: " + link(7400000, asset + 1000) + '\n');
    }
    Part add_script(int asset, const std::string& code, const std::string& fields = {}) {
        game.files.add_asset(fmt::format("/game/Assets/Own{}.cs", asset), guid_of(asset),
                             fmt::format("class Own{} : {} {{}}", asset, code));
        return script(guid_of(asset), fields);
    }

    Findings check(std::string_view rule) {
        const std::string folder = "/game/Assets";
        checker::CheckResult result = checker::check({game.files}, {&folder, 1}, options);
        EXPECT_EQ(checker::to_text(result.errors), "");
        std::erase_if(result.findings, [&](const Finding& finding) { return finding.rule != rule; });
        return result.findings;
    }
    /// With the roots written to `Screen.unity`.
    Findings check(std::string_view rule, const std::vector<Item>& roots) {
        game.open(roots, ".unity");
        return check(rule);
    }
    Names paths(std::string_view rule, const Item& root) {
        Names found;
        for (const Finding& finding : check(rule, {root})) {
            found.push_back(finding.path);
        }
        return found;
    }
    bool fires(std::string_view rule, const Item& root) { return !check(rule, {root}).empty(); }
    /// A failure unless there is just one.
    Finding only(std::string_view rule, const Item& root) {
        const Findings found = check(rule, {root});
        EXPECT_EQ(found.size(), 1U) << rule;
        return found.empty() ? Finding{} : found.front();
    }
    std::string line_at(const Finding& finding) const {
        const Result<std::string> read = game.files.read("/game/" + finding.file);
        std::string_view bytes = read ? std::string_view(*read) : "";
        for (int line = 1; line < finding.line; ++line) {
            bytes.remove_prefix(bytes.find('\n') + 1);
        }
        return std::string(bytes.substr(0, bytes.find('\n')));
    }

    Game game;
    checker::Options options;
};

} // namespace gesso::test
