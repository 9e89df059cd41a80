// What holds for the findings of every rule.
#include "audit/rule_options.hpp"
#include "cli/host/host.hpp"
#include "rules/fixture.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <set>

namespace gesso::test {
namespace {

constexpr Rect box{0, 0, 100, 100};

class SharedPrefab : public Rules {
protected:
    /// Its root's transform is 101, and the first part of its first child 202.
    void write_card(const Item& card) {
        Game writer;
        writer.open({card});
        game.files.add_asset("/game/Assets/Card.prefab", guid_of(40), *writer.files.read("/game/Assets/Screen.prefab"));
    }
    void write_user(const std::string& name, int cards, const std::vector<std::string>& scripts = {},
                    const std::string& overrides = {}) {
        ObjectText root{.id = 10, .name = name, .scripts = scripts};
        std::string instances;
        for (int64_t id = 1000; id < 1000 + 10 * cards; id += 10) {
            root.children.push_back(id + 1);
            instances += header(1001, id, "PrefabInstance") + "  m_Modification:\n    m_TransformParent: " + link(11) +
                         "\n    m_Modifications:\n" +
                         fmt::format("    - target: {}\n      propertyPath: m_AnchoredPosition.x\n      value: {}\n",
                                     link(101, 40), 20 * (id - 1000)) +
                         overrides + "  m_SourcePrefab: " + link(100100000, 40) + '\n' +
                         header(224, id + 1, "RectTransform", true) +
                         "  m_CorrespondingSourceObject: " + link(101, 40) + "\n  m_PrefabInstance: " + link(id) + '\n';
        }
        game.files.add("/game/Assets/" + name + ".prefab", yaml_opening + text_of(root) + instances);
    }
};

TEST_F(SharedPrefab, FaultIsReportedOnceAtItsLineWithItsScreens) {
    write_card({"Card", box, {}, {{"Catcher", box, {plain("m_Color: {r: 1, g: 1, b: 1, a: 0}")}}}});
    write_user("Shop", 3);
    write_user("Bag", 1);
    const Findings found = check("invisible-image");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].file, "Assets/Card.prefab");
    EXPECT_EQ(found[0].path, "Card/Catcher");
    EXPECT_TRUE(line_at(found[0]).starts_with("  m_Color"));
    EXPECT_EQ(found[0].screens, (Names{"Assets/Bag.prefab", "Assets/Card.prefab", "Assets/Shop.prefab"}));
    EXPECT_EQ(found[0].price.pixels, 3 * 100 * 100);
}

TEST_F(SharedPrefab, FaultMadeByAnOverrideIsReportedAtTheOverride) {
    write_card({"Card", box, {}, {{"Face", box, {plain("m_Color: {r: 1, g: 1, b: 1, a: 1}")}}}});
    write_user("Shop", 1, {}, "    - target: " + link(202, 40) + "\n      propertyPath: m_Color.a\n      value: 0\n");
    const Findings found = check("invisible-image");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].file, "Assets/Shop.prefab");
    EXPECT_EQ(line_at(found[0]), "      value: 0");
}

TEST_F(SharedPrefab, OneScreenThatNeedsALineSparesIt) {
    write_card({"Card", box, {}, {{"Face", box, {plain()}}}});
    EXPECT_EQ(check("needless-raycast").size(), 1U);
    write_user("Buy", 1, {"  m_Script: {fileID: 11500000, guid: 4e29b1a8efbd4b44bb3f3716e73f07ff}\n"});
    EXPECT_TRUE(check("needless-raycast").empty());

    write_card({"Card", box, {plain(), mask()}, {{"Art", {50, 50, 80, 80}, {plain()}}}});
    EXPECT_EQ(check("needless-mask").size(), 1U);
    write_user("Shop", 6); // Masks share 3 draws, and RectMask2Ds would take 7.
    EXPECT_TRUE(check("needless-mask").empty());
}

TEST_F(Rules, KeySurvivesMovedLinesAndNewNames) {
    const Finding before = only("needless-raycast", screen({{"Icon", box, {plain()}}}));
    std::string bytes = *game.files.read("/game/Assets/Screen.unity");
    bytes.replace(bytes.find("m_Name: Icon"), 12, "m_Layer: 5\n  m_Name: Coin");
    game.files.add("/game/Assets/Screen.unity", bytes);
    const Finding after = check("needless-raycast").at(0);
    EXPECT_EQ(after.line, before.line + 1);
    EXPECT_EQ(after.path, "Canvas/Coin");
    EXPECT_EQ(after.key, before.key);
}

TEST_F(Rules, LevelsAndIgnores) {
    const Item hud = screen({{"Icon", box, {plain()}}});
    const std::string folder = "/game";
    const auto run = [&] { return checker::check({game.files}, {&folder, 1}, options); };
    EXPECT_EQ(only("needless-raycast", hud).level, checker::Level::Warning);
    EXPECT_TRUE(run().fails());
    options.rules = {.levels = {{"needless-raycast", checker::Level::Note}}};
    EXPECT_TRUE(fires("needless-raycast", hud) && !run().fails());
    options.rules = {.levels = {{"needless-raycast", checker::Level::Off}}};
    EXPECT_FALSE(fires("needless-raycast", hud));
    options.rules = {.ignores = {{.file = "Assets/*.unity", .path = "**/Icon"}}};
    EXPECT_FALSE(fires("needless-raycast", hud));
    options.rules = {.ignores = {{.rule = "best-fit"}, {.file = "*.unity"}}};
    EXPECT_TRUE(fires("needless-raycast", hud));
    options.rules = {.levels = {{"needles", checker::Level::Off}}};
    EXPECT_EQ(run().errors.size(), 1U);
    options.rules = {.scripts = {{"Own", "Picture"}}};
    EXPECT_EQ(run().errors.size(), 1U);
}

TEST_F(Rules, AbsurdDepthIsSaidAndPassedOver) {
    Item deep{"Icon", box, {plain()}};
    for (int level = 0; level < 300; ++level) {
        Item holder{"Holder", box};
        holder.children.push_back(std::move(deep));
        deep = std::move(holder);
    }
    EXPECT_TRUE(fires("crowded-canvas", screen({deep})));
    const std::string folder = "/game";
    EXPECT_NE(checker::to_text(checker::check({game.files}, {&folder, 1})).find("256 levels"), std::string::npos);
}

TEST_F(Rules, EditingTheFileSavesAtLeastTheDrawsPromised) {
    Random random(5);
    int promises = 0;
    for (int round = 0; round < 150; ++round) {
        std::vector<Item> tiles;
        for (int index = 0; index < 10; ++index) {
            const Rect rect{50.0F * static_cast<float>(random.below(5)), 50.0F * static_cast<float>(random.below(3)),
                            70, 70};
            const bool is_clear = random.below(6) == 0;
            tiles.push_back(
                {std::to_string(index),
                 rect,
                 {sprite(1 + static_cast<int>(random.below(3)), is_clear ? "m_Color: {r: 1, g: 1, b: 1, a: 0}" : "")},
                 {},
                 random.below(8) == 0 ? "m_LocalPosition: {x: 0, y: 0, z: 3}" : ""});
        }
        const int64_t before = game.draws(screen(tiles));
        for (const std::string_view rule : {"off-plane", "invisible-image"}) {
            for (const Finding& finding : check(rule)) {
                std::vector<Item> edited = tiles;
                for (Item& tile : edited) {
                    if (finding.path.ends_with(tile.name) && rule == "invisible-image") {
                        tile.parts.push_back({222, "m_CullTransparentMesh: 1"});
                    } else if (finding.path.ends_with(tile.name) ||
                               finding.message.find("others") != std::string::npos) {
                        tile.transform.clear();
                    }
                }
                EXPECT_GE(before - Game().draws(screen(edited)), finding.price.draws) << round << finding.message;
                promises += finding.price.draws > 0 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(promises, 50);
}

TEST(Patterns, Match) {
    for (const char* fits :
         {"Assets", "Assets/", "Assets/UI/*.prefab", "**/Shop.prefab", "**/Assets/**", "*/U?", "**.prefab"}) {
        EXPECT_TRUE(audit::matches(fits, "Assets/UI/Shop.prefab")) << fits;
    }
    for (const char* misses : {"Asset", "*.prefab", "Assets/*.prefab", "UI", "**/hop.prefab", "Assets?UI"}) {
        EXPECT_FALSE(audit::matches(misses, "Assets/UI/Shop.prefab")) << misses;
    }
}

TEST(Manual, IsWhatExplainWrites) {
    EXPECT_EQ(read_file(source_path("docs/rules.md")), checker::to_markdown(checker::rules()))
        << "run: gesso explain --format markdown -o docs/rules.md";
    EXPECT_TRUE(std::ranges::is_sorted(checker::rules(), {}, &checker::RulePage::name));
}

TEST(Example, ShowsTheMistakesThatItLists) {
    const std::string shop = source_path("examples/shop").string();
    const cli::DiskFiles files;
    const checker::CheckResult result = checker::check({files}, {&shop, 1});
    for (const char* rule : {"loose-sprites", "needless-mask", "off-plane", "invisible-image", "text-effect",
                             "best-fit", "needless-raycast"}) {
        EXPECT_NE(std::ranges::count(result.findings, rule, &Finding::rule), 0) << rule;
    }
}

TEST(Corpus, FindingsAreUniqueRankedAndTheSameOnAnyThreads) {
    SKIP_WITHOUT_SHARED();
    const Names projects{shared_path("corpus/techmania").string(), shared_path("corpus/ultrastar-play").string()};
    const cli::DiskFiles files;
    const checker::CheckResult result = checker::check({files}, projects);
    std::set<std::string> keys;
    for (const Finding& finding : result.findings) {
        EXPECT_TRUE(keys.insert(finding.key).second && finding.line > 0 && !finding.screens.empty()) << finding.key;
    }
    EXPECT_GT(keys.size(), 20U);
    EXPECT_TRUE(std::ranges::is_sorted(result.findings, std::greater(),
                                       [](const Finding& finding) { return finding.price.weight(); }));
    EXPECT_TRUE(checker::to_json(checker::check({files, cli::threaded_for(3)}, projects)) == checker::to_json(result));
}

} // namespace
} // namespace gesso::test
