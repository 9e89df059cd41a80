// Converted screens, read back as documents and compared with their sources.

#include "cli/host/host.hpp"
#include "command/screens.hpp"
#include "gesso/converter.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/memory_files.hpp"
#include "support/random.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace gesso::test {
namespace {

const std::string row_script = "  m_Script: {fileID: 11500000, guid: 30649d3a9faa99c48a7b1166b86bf2a0}\n";
const std::string element_script = "  m_Script: {fileID: 11500000, guid: 306cc8c2b49d7114eaa3623786fc2126}\n";
const std::string fitter_script = "  m_Script: {fileID: 11500000, guid: 3245ec927659c4140ac4f8d17403cc18}\n";
const std::string scaler_script = "  m_Script: {fileID: 11500000, guid: 0cd44c1031e13a943bb63640046fad76}\n";

std::string anchored(Vec2 min, Vec2 max, Vec2 position, Vec2 delta) {
    const auto line = [](const char* key, Vec2 value) {
        return fmt::format("  {}: {{x: {}, y: {}}}\n", key, value.x, value.y);
    };
    return line("m_AnchorMin", min) + line("m_AnchorMax", max) + line("m_AnchoredPosition", position) +
           line("m_SizeDelta", delta);
}
const std::string stretched = anchored({0, 0}, {1, 1}, {}, {});

class Convert : public testing::Test {
protected:
    /// Also compares the two trees, at a size that the converter never tried.
    rapidjson::Document convert(const std::string& objects) {
        files.add_asset("/game/Assets/A.prefab", guid_of(100), yaml_opening + objects);
        const Result<converter::Conversion> result = converter::convert({files}, "/game/Assets/A.prefab", "/game");
        files.add("/game/a.json", result ? result->document : throw std::runtime_error(result.error().message));
        const auto source = checker::tree({files}, "/game/Assets/A.prefab", {.screen = {1444, 777}});
        const auto copy = checker::tree({files}, "/game/a.json", {.screen = {1444, 777}});
        EXPECT_EQ(source->nodes.size(), copy->nodes.size());
        for (size_t index = 0; index < source->nodes.size(); ++index) {
            const checker::Node& wanted = source->nodes[index];
            EXPECT_EQ(copy->nodes.at(index).path, wanted.path);
            for (const auto side : {&Rect::x, &Rect::y, &Rect::width, &Rect::height}) {
                EXPECT_NEAR(copy->nodes[index].rect.*side, wanted.rect.*side, 0.1) << wanted.path << result->document;
            }
        }
        return parse_json(result->document);
    }

    MemoryFiles files;
};

TEST_F(Convert, AGroupBecomesARowThatFillsAndHugs) {
    const std::string row =
        row_script + "  m_Spacing: 8\n  m_ChildForceExpandWidth: 0\n  m_ChildForceExpandHeight: 0\n";
    const std::string fixed = element_script + "  m_PreferredWidth: 50\n  m_PreferredHeight: 30\n";
    const rapidjson::Document document =
        convert(text_of({10, "Bar", 0, {21, 31, 41}, {row, fitter_script + "  m_VerticalFit: 2\n"}, stretched}) +
                text_of({20, "Back", 11, {}, {fixed, red_image}}) +
                text_of({30, "Title", 11, {}, {element_script + "  m_FlexibleWidth: 2\n"}}) +
                text_of({40, "Off", 11, {}, {fixed}, "", false}));
    const Json& bar = document["root"];
    EXPECT_STREQ(bar["layout"].GetString(), "row");
    EXPECT_STREQ(bar["width"].GetString(), "fill");
    EXPECT_FALSE(bar.HasMember("height"));
    EXPECT_EQ(bar["gap"].GetFloat(), 8);
    EXPECT_STREQ(bar["children"][0]["color"].GetString(), "#ff0000");
    EXPECT_STREQ(bar["children"][1]["width"].GetString(), "fill 2");
    EXPECT_STREQ(bar["children"][2]["placement"].GetString(), "collapsed");
    EXPECT_EQ(bar["children"][2]["width"].GetFloat(), 50);
}

TEST_F(Convert, ACanvasKeepsItsScaler) {
    std::string canvas =
        text_of({10, "Canvas", 0, {21}, {scaler_script + "  m_UiScaleMode: 1\n  m_MatchWidthOrHeight: 0.5\n"}});
    canvas.insert(canvas.find("  m_Name"), "  - component: " + link(19) + '\n');
    canvas += header(223, 19, "Canvas") + "  m_GameObject: " + link(10) + "\n  m_RenderMode: 0\n";
    const rapidjson::Document document =
        convert(canvas + text_of({20, "Corner", 11, {}, {}, anchored({1, 0}, {1, 0}, {}, {40, 40})}));
    EXPECT_EQ(document["scaler"]["reference"][0].GetFloat(), 800);
}

TEST_F(Convert, AnyAnchorsKeepTheirRectangles) {
    Random random(5);
    const auto share = [&] { return random.pick(std::array{0.0F, 0.0F, 0.2F, 0.5F, 0.5F, 0.75F, 1.0F, 1.0F}); };
    const auto length = [&] { return static_cast<float>(random.below(3)) * 15; };
    for (int round = 0; round < 60; ++round) {
        std::string objects = text_of({10, "Root", 0, {21, 31}, {}, stretched});
        for (const int id : {20, 30}) {
            const Vec2 one{share(), share()};
            const Vec2 other{share(), share()};
            const Bounds ordered = Bounds{one, one}.united({other, other});
            objects += text_of({id,
                                std::to_string(id),
                                11,
                                {},
                                {},
                                anchored(ordered.min, ordered.max, {length(), -length()}, {length(), length()})});
        }
        convert(objects);
    }
}

TEST_F(Convert, WhatDiffersIsListed) {
    files.add_asset("/game/Assets/A.prefab", guid_of(100),
                    yaml_opening + text_of({10, "Root", 0, {21}, {}, placed(0, 0, 10, 10)}) +
                        text_of({20, "Inside out", 11, {}, {sprite_image(1)}, placed(0, 0, -5, 5)}));
    const Result<converter::Conversion> result = converter::convert({files}, "/game/Assets/A.prefab", "/game");
    ASSERT_EQ(result->trials.size(), 3U);
    EXPECT_EQ(result->trials[0].matching, 1U);
    EXPECT_EQ(result->unexpressed.at(0).path, "Root/Inside out");
    EXPECT_NE(converter::to_text(*result).find("plain colour"), std::string::npos);
}

TEST(ConvertExample, TheShopIsTheSameAtEverySize) {
    const cli::DiskFiles files;
    const std::string shop = source_path("examples/shop").string();
    const auto result = converter::convert({files}, shop + "/Assets/Scenes/Town.unity", shop, {.activate = {"Shop"}});
    ASSERT_TRUE(result);
    for (const converter::Trial& trial : result->trials) {
        EXPECT_EQ(trial.matching, trial.nodes) << converter::to_text(*result);
    }
    EXPECT_NE(result->document.find("\"Assets/Sprites/Items/bomb.png"), std::string::npos);
}

} // namespace
} // namespace gesso::test
