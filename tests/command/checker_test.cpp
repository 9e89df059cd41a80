#include "cli/host/host.hpp"
#include "command/screens.hpp"
#include "gesso/checker.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/memory_files.hpp"

#include <gtest/gtest.h>

namespace gesso::checker {
namespace {

using namespace test;

class Checker : public testing::Test {
protected:
    Checker() {
        files.add(menu, menu_prefab());
        files.add("/game/Assets/A.prefab", plain_prefab());
    }

    CheckResult check_game() const { return check({files}, std::vector<std::string>{"/game"}, options); }
    /// Throws for an error.
    TreeResult tree_of(const std::string& file) const {
        const Result<TreeResult> result = tree({files}, file, options);
        return result ? *result : throw std::runtime_error(result.error().message);
    }

    const std::string menu = "/game/Assets/Menu.prefab";
    MemoryFiles files;
    Options options{.screen = {200, 100}};
};

TEST_F(Checker, ScreensAreRankedByTheirCostliestState) {
    files.add("/game/Assets/NoUi.prefab", yaml_opening + header(21, 1, "Material") + "  m_Name: M\n");
    files.add("/game/Assets/other.json", R"({"not": "ours"})");
    const CheckResult result = check_game();
    EXPECT_EQ(result.file_count, 3U);
    ASSERT_EQ(result.screens.size(), 2U);
    const ScreenSummary& first = result.screens[0];
    EXPECT_EQ(first.file, "Assets/Menu.prefab");
    EXPECT_EQ(first.cost.draws, 2U);
    EXPECT_FLOAT_EQ(first.cost.overdraw, (5000 + 200) / 20000.0F);
    ASSERT_EQ(first.panels.size(), 1U);
    EXPECT_EQ(first.panels[0].path, "Menu/Popup");
    EXPECT_EQ(first.panels[0].cost.draws, 6U);
    EXPECT_EQ(first.panels[0].cost.elements, 6U);
    EXPECT_FLOAT_EQ(first.panels[0].cost.overdraw, (5000 + 200 + 400) / 20000.0F);
    EXPECT_FALSE(first.unknown.empty()) << "its sprites are missing";
}

TEST_F(Checker, ATreeGivesPlacesAndNamesBothSidesOfEachBreak) {
    const TreeResult result = tree_of(menu);
    ASSERT_EQ(result.nodes.size(), 2U);
    const Node& icon = result.nodes[1];
    EXPECT_EQ(icon.path, "Menu/Icon");
    EXPECT_EQ(icon.rect, (Rect{5, 8, 20, 10}));
    EXPECT_EQ(icon.anchored.value().position, (Vec2{5, -8}));
    EXPECT_EQ(icon.meshes.at(0).batch, 1U);
    EXPECT_EQ(icon.meshes.at(0).depth, 1U);
    const Batch& second = result.batches.at(1);
    EXPECT_EQ(second.first, 1U);
    EXPECT_EQ(second.broke.value().before, 0U);
    EXPECT_EQ(second.broke.value().reason, "Different Texture");
    EXPECT_EQ(result.panels, std::vector<std::string>{"Menu/Popup"});
}

TEST_F(Checker, PoliciesAndTexturesSetTheCount) {
    options.activate = {"Menu/Popup/Layer"};
    EXPECT_EQ(tree_of(menu).cost.draws, 6U);
    options.policy = Policy::Fewest;
    EXPECT_EQ(tree_of(menu).cost.draws, 1U);
    options.textures = 3;
    EXPECT_EQ(tree_of(menu).cost.draws, 2U);
    options.textures = 0;
    EXPECT_FALSE(tree({files}, menu, options));
}

TEST_F(Checker, ARootIsSwitchedOnAndMeasuredFrom) {
    options.root = "Popup";
    const TreeResult popup = tree_of(menu);
    ASSERT_EQ(popup.nodes.size(), 5U);
    EXPECT_EQ(popup.nodes[0].path, "Menu/Popup");
    EXPECT_EQ(popup.nodes[0].rect, (Rect{0, 0, 10, 10}));
    EXPECT_EQ(popup.cost.draws, 4U);
    EXPECT_EQ(check_game().screens.size(), 1U) << "among many files, a root need fit only one";

    options.root = "Layer[4]";
    EXPECT_EQ(tree_of(menu).cost.elements, 1U);
    options.root = "Layer[5]";
    EXPECT_FALSE(tree({files}, menu, options));
    EXPECT_EQ(check_game().errors.size(), 1U);
}

TEST_F(Checker, AnEndThatFitsTwoPathsIsRefused) {
    files.add(menu, menu_prefab("Layer"));
    options.activate = {"Layer"};
    const Result<TreeResult> result = tree({files}, menu, options);
    ASSERT_FALSE(result);
    EXPECT_NE(result.error().message.find("`Menu/Layer` and `Menu/Popup/Layer`"), std::string::npos);
}

TEST_F(Checker, APanelsPathNamesItAloneAmongNamesakes) {
    files.add(menu, menu_prefab("Popup"));
    const Panel panel = check_game().screens.at(0).panels.at(0);
    EXPECT_EQ(panel.path, "Menu/Popup[2]");
    options.activate = {panel.path};
    EXPECT_EQ(tree_of(menu).cost.draws, panel.cost.draws);
}

TEST_F(Checker, SmallPartsArePricedWhereNothingElseDraws) {
    files.add(menu, yaml_opening + text_of({10, "Pad"}) +
                        text_of({.id = 20, .name = "Part", .father = 11, .active = false}) +
                        text_of({30, "Stick", 21, {}, {red_image}, placed(0, 0, 5, 5)}));
    const ScreenSummary pad = check({files}, std::vector{menu}, options).screens.at(0);
    EXPECT_EQ(pad.cost.draws, 0U);
    EXPECT_EQ(pad.costliest().draws, 1U);
}

TEST_F(Checker, PanelsThatAreNotPricedAreReported) {
    std::string text = yaml_opening + text_of({10, "List"});
    for (int row = 100; row <= 13000; row += 100) {
        text += text_of({.id = row, .name = "Row", .father = 11, .active = false});
        for (int cell = 10; cell <= 40; cell += 10) {
            text += text_of({row + cell, "Cell", row + 1, {}, {red_image}, placed(0, 0, 5, 5)});
        }
    }
    files.add(menu, text);
    const ScreenSummary list = check_game().screens.at(0);
    EXPECT_EQ(list.panels.size(), 128U);
    EXPECT_EQ(list.unknown.back().message, "only the 128 largest switched-off panels are priced");
    EXPECT_EQ(list.unknown.back().objects, 2U);
}

TEST_F(Checker, AFileOfMissingPrefabsIsAScreenWithAnUnknown) {
    files.add(menu, yaml_opening + instance_text(5, 77, 0, {{11, "m_AnchorMin.x", "0"}}));
    const CheckResult result = check_game();
    ASSERT_EQ(result.screens.size(), 2U);
    EXPECT_NE(result.screens[1].unknown.at(0).message.find(guid_of(77)), std::string::npos);
    EXPECT_TRUE(result.errors.empty());
}

TEST_F(Checker, DocumentsTakeTheSameOptions) {
    const std::string bar = "/game/bar.json";
    files.add(bar, R"({"gesso": 1, "root": {"name": "Bar", "width": "fill", "layout": "row", "children": [
        {"name": "Back", "width": 30, "height": 20, "placement": "collapsed"}, {"width": "fill", "height": 20}]}})");
    EXPECT_EQ(tree_of(bar).policy, Policy::Fewest);
    EXPECT_EQ(tree_of(bar).nodes.at(1).path, "Bar/#2");
    EXPECT_EQ(tree_of(bar).nodes.at(1).rect, (Rect{0, 0, 200, 20}));
    EXPECT_EQ(check_game().screens.size(), 3U);
    options.activate = {"Back"};
    EXPECT_EQ(tree_of(bar).nodes.at(2).rect, (Rect{30, 0, 170, 20}));
}

TEST_F(Checker, NamesStayTextInEveryFormat) {
    files.add(menu, menu_prefab(R"("\e[2J\"\n\u202E\u5546")"));
    const TreeResult result = tree_of(menu);
    EXPECT_STREQ(parse_json(to_json(result))["nodes"][1]["name"].GetString(), "\x1b[2J\"\n\xE2\x80\xAE商"); // NOLINT
    const std::string text = to_text(result);
    EXPECT_NE(text.find(R"(\x1b[2J"\n\u202e商)"), std::string::npos) << text;
    EXPECT_EQ(text.find('\x1b'), std::string::npos);
    EXPECT_NE(to_text(result, {.color = true}).find("\x1b[1m"), std::string::npos);
}

TEST_F(Checker, ColumnsAllowForWideAndCombiningCharacters) {
    files.add(menu, menu_prefab(R"("\u5546e\u0301")"));
    const std::string text = to_text(tree_of(menu));
    EXPECT_NE(text.find("\nMenu    0  0"), std::string::npos) << text;
    EXPECT_NE(text.find("\n  商e\u0301   5  8"), std::string::npos) << text;
}

TEST_F(Checker, AReportOnADeepChainStaysSmall) {
    constexpr int depth = 3000;
    std::string text = yaml_opening;
    for (int level = 1; level <= depth; ++level) {
        text += text_of({level * 10,
                         std::string(100, 'n'),
                         level > 1 ? level * 10 - 9 : 0,
                         {},
                         {sprite_image(level)},
                         placed(0, 0, 9, 9)});
    }
    files.add(menu, text);
    const ScreenSummary deep = check_game().screens.at(0);
    EXPECT_EQ(deep.cost.draws, depth);
    const auto path_size = [](const Unknown& unknown) { return unknown.path.size(); };
    EXPECT_EQ(path_size(std::ranges::max(deep.unknown, {}, path_size)), 64 * 101 - 1U);
    const Result<TreeResult> listed = tree({files}, menu);
    ASSERT_FALSE(listed);
    EXPECT_NE(listed.error().message.find("256 MiB"), std::string::npos);
}

TEST_F(Checker, TextFitsAPageUnlessAllIsAsked) {
    for (int copy = 0; copy < 60; ++copy) {
        files.add("/game/Assets/" + std::string(100, 'x') + std::to_string(copy) + ".prefab", plain_prefab());
    }
    const CheckResult result = check_game();
    const std::string page = to_text(result, {.width = 80});
    EXPECT_LT(std::ranges::count(page, '\n'), 30);
    EXPECT_EQ(page.find(std::string(80, 'x')), std::string::npos);
    EXPECT_GT(std::ranges::count(to_text(result, {.all = true, .width = 80}), '\n'), 62);
}

TEST(CheckerOnDisk, APanelCostsWhatActivatingItCosts) {
    const cli::DiskFiles files;
    const CheckResult result = check({files}, std::vector{source_path("examples/shop").string()});
    size_t panels = 0;
    for (const ScreenSummary& screen : result.screens) {
        for (const Panel& panel : screen.panels) {
            const Result<TreeResult> alone = tree({files}, result.base + '/' + screen.file, {.activate = {panel.path}});
            ASSERT_TRUE(alone);
            EXPECT_EQ(alone->cost.draws, panel.cost.draws) << panel.path;
            EXPECT_EQ(alone->cost.overdraw, panel.cost.overdraw) << panel.path;
            ++panels;
        }
    }
    EXPECT_EQ(panels, 3U);
}

TEST(CheckerOnDisk, TheCorpusGivesNoErrorAndOneResultOnAnyThreads) {
    SKIP_WITHOUT_SHARED();
    const cli::DiskFiles files;
    const std::vector paths{shared_path("corpus").string()};
    const CheckResult result = check({files, cli::threaded_for(7)}, paths);
    EXPECT_EQ(to_text(result.errors), "");
    EXPECT_GE(result.screens.size(), 971U) << "the census's count";
    EXPECT_TRUE(to_json(result) == to_json(check({files}, paths)));
}

TEST(CheckerOnDisk, TreesOfDocumentsHoldTheBrowsersRectangles) {
    SKIP_WITHOUT_SHARED();
    std::istringstream lines(read_file(shared_path("reference/model.jsonl")));
    for (std::string line; std::getline(lines, line);) {
        const size_t begin = line.find(R"({"gesso")");
        MemoryFiles files;
        files.add("/case.json", line.substr(begin, line.find(R"(,"rects")") - begin));
        const Result<TreeResult> result = tree({files}, "/case.json");
        ASSERT_TRUE(result) << result.error().message;
        const rapidjson::Document expected = parse_json(line);
        const rapidjson::Document written = parse_json(to_json(*result));
        ASSERT_EQ(written["nodes"].Size(), expected["rects"].MemberCount()) << expected["case"].GetString();
        for (const Json& node : written["nodes"].GetArray()) {
            for (unsigned part = 0; part < 4; ++part) {
                ASSERT_NEAR(node["rect"][part].GetDouble(), expected["rects"][node["name"]][part].GetDouble(), 0.1)
                    << expected["case"].GetString() << ' ' << node["name"].GetString();
            }
        }
    }
}

} // namespace
} // namespace gesso::checker
