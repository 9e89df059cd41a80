// Settings, budgets, baselines and the reports for CI. The Menu has 2 draws, and 6 with its Popup.

#include "command/screens.hpp"
#include "gesso/gate.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/memory_files.hpp"

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

using checker::CheckResult;
using checker::Finding;

class Gate : public testing::Test {
protected:
    Gate() { files.add_asset("/game/Assets/Menu.prefab", guid_of(100), menu_prefab()); }

    Result<gate::Settings> read(const std::string& toml) {
        files.add("/game/gesso.toml", toml);
        return gate::read_settings(files, "/game/gesso.toml");
    }
    CheckResult check(const std::string& toml = "") {
        const Result<gate::Settings> found = read(toml);
        settings = found ? *found : throw std::runtime_error(found.error().message);
        return gate::check({files}, std::vector<std::string>{"/game"}, settings);
    }
    void accept(const std::string& toml = "") {
        const CheckResult result = check(toml);
        files.add("/baseline.json", gate::write_baseline(files, result, settings));
    }
    std::vector<Finding> worse(const std::string& toml = "") {
        CheckResult result = check(toml);
        if (const auto error = gate::apply_baseline({files}, "/baseline.json", settings, result)) {
            throw std::runtime_error(error->message);
        }
        return result.findings;
    }
    static std::vector<Finding> of_rule(std::vector<Finding> findings, std::string_view rule) {
        std::erase_if(findings, [&](const Finding& finding) { return finding.rule != rule; });
        return findings;
    }

    MemoryFiles files;
    gate::Settings settings;
};

TEST_F(Gate, SettingsErrorsHaveTheirLineAndTheNearestSpelling) {
    const std::tuple<std::string, int, std::string> cases[] = {
        {"\nscreen = \"1x1\"", 2, "\"screens\""},
        {"screens = [\n\"1x1\",\n\"wide\"]", 3, "1920x1080"},
        {"[rules]\nbest-fot = \"off\"", 2, "best-fit"},
        {"[rules]\nbest-fit = \"eror\"", 2, "Did you mean \"error\""},
        {"[[budget]]\ndrows = 3", 2, "\"draws\""},
        {"[[budget]]\ndraws = \"3\"", 2, "number"},
        {"[[budget]]\nfiles = \"Assets\"", 1, "limits nothing"},
        {"[[ignore]]\nreason = \"why\"", 1, "leave out"},
        {"[scripts]\nMine = \"Picture\"", 2, "Picture"},
        {"textures = 17", 1, "16"},
        {"version = 2\nnew_key = 1", 1, "version"},
        {"\n\n[rules", 3, "TOML"},
    };
    for (const auto& [toml, line, words] : cases) {
        const Result<gate::Settings> result = read(toml);
        ASSERT_FALSE(result) << toml;
        EXPECT_EQ(result.error().line, line) << toml;
        EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
    }
}

TEST_F(Gate, SettingsAsWindowsSavesThemAreRead) {
    const CheckResult result = check("\xEF\xBB\xBFversion = 1\r\nexclude = ['Assets\\Menu.prefab']\r\n");
    EXPECT_TRUE(result.screens.empty());
    EXPECT_TRUE(result.errors.empty());
}

TEST_F(Gate, SettingsAreFoundAboveAndInAProjectBelow) {
    files.add("/game/gesso.toml", "");
    for (const std::string path : {"/game/Assets/Menu.prefab", "/game", "/"}) {
        EXPECT_EQ(*gate::find_settings({files}, {&path, 1}), "/game/gesso.toml") << path;
    }
    files.add_asset("/other/Assets/Plain.prefab", guid_of(101), plain_prefab());
    EXPECT_FALSE(gate::find_settings({files}, std::vector<std::string>{"/game", "/other"}));
}

TEST_F(Gate, TheLastBudgetHoldsInEveryStateAndAtEverySize) {
    EXPECT_TRUE(of_rule(check("[[budget]]\ndraws = 6").findings, "budget").empty());
    EXPECT_TRUE(
        of_rule(check("[[budget]]\ndraws = 1\n[[budget]]\nfiles = 'Assets/M*'\ndraws = 6").findings, "budget").empty());
    const CheckResult over = check("[[budget]]\ndraws = 4");
    ASSERT_TRUE(over.fails());
    EXPECT_EQ(over.findings[0].rule, "budget");
    EXPECT_EQ(over.findings[0].path, "Menu/Popup");
    EXPECT_EQ(over.findings[0].price.draws, 2);

    // 5,000 + 200 + 400 pixels on a screen of 10,000.
    const CheckResult sized = check("screens = ['1000x1000', '100x100']\n[[budget]]\noverdraw = 0.5");
    EXPECT_EQ(sized.screens.size(), 1U);
    EXPECT_EQ(sized.findings.at(0).price.pixels, 600);
    EXPECT_EQ(check("\n[[budget]]\nfiles = 'Asets/**'\ndraws = 1").errors.at(0).line, 2);
}

TEST_F(Gate, ABudgetMustFitAScreenOfTheWholeProject) {
    files.add_asset("/game/Assets/Plain.prefab", guid_of(101), plain_prefab());
    EXPECT_EQ(check("\n[[budget]]\nfiles = 'Assets/**/Meun*.prefab'\ndraws = 1").errors.at(0).line, 2);
    EXPECT_TRUE(check("[[budget]]\nfiles = 'Assets/Menu*.prefab'\ndraws = 1").errors.empty());
    EXPECT_TRUE(gate::check({files}, std::vector<std::string>{"/game/Assets/Plain.prefab"}, settings).errors.empty());
}

TEST_F(Gate, ABaselineSurvivesMovedLinesNamesAndFiles) {
    const std::string toml = "[[budget]]\ndraws = 4";
    accept(toml);
    EXPECT_TRUE(worse(toml).empty());

    std::string edited = menu_prefab("Renamed");
    edited.insert(edited.find("  m_Name: Menu"), "  m_Layer: 5\n  m_TagString: Untagged\n");
    files = {};
    files.add_asset("/game/Assets/Moved/Main.prefab", guid_of(100), edited);
    accept(toml);
    files = [&] {
        MemoryFiles back;
        back.add_asset("/game/Assets/Menu.prefab", guid_of(100), menu_prefab());
        back.add("/baseline.json", *files.read("/baseline.json"));
        return back;
    }();
    EXPECT_TRUE(worse(toml).empty());
    EXPECT_EQ(worse("[[budget]]\ndraws = 3").size(), 1U);
}

TEST_F(Gate, AScreenGetsWorseThroughAPrefabThatItUses) {
    files.add_asset("/game/Assets/Part.prefab", guid_of(101), plain_prefab());
    files.add_asset("/game/Assets/User.prefab", guid_of(102),
                    yaml_opening + text_of({10, "User", 0, {51}, {}, placed(0, 0, 100, 100)}) +
                        instance_text(50, 101, 11) + stand_in_text(224, 51, 11, 101, 50));
    accept();
    files.add("/game/Assets/Part.prefab", menu_prefab());
    const std::vector<Finding> found = of_rule(worse(), "regression");
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(std::ranges::count(found, "Assets/User.prefab", &Finding::file), 1);
    EXPECT_EQ(found[0].price.draws, 5);

    accept();
    files.add("/game/Assets/Part.prefab", plain_prefab());
    EXPECT_TRUE(worse().empty());
}

TEST_F(Gate, EachScreenAlonePassesTheBaselineOfAll) {
    files = {};
    const std::filesystem::path shop = source_path("examples/shop");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(shop)) {
        if (entry.is_regular_file()) {
            files.add("/game/" + entry.path().lexically_relative(shop).generic_string(), read_file(entry.path()));
        }
    }
    accept();
    for (const std::string path : {"/game/Assets/Prefabs/Hud.prefab", "/game/Assets/Prefabs/ItemCard.prefab"}) {
        CheckResult result = gate::check({files}, {&path, 1}, settings);
        ASSERT_FALSE(gate::apply_baseline({files}, "/baseline.json", settings, result));
        EXPECT_TRUE(result.findings.empty()) << checker::to_text(result);
        EXPECT_GT(result.known_findings, 0U);
    }
}

TEST_F(Gate, ABaselineThatCannotBeTrustedIsRefused) {
    accept();
    EXPECT_THROW(worse("screens = '800x600'"), std::runtime_error);
    EXPECT_THROW(worse("policy = 'fewest'"), std::runtime_error);
    for (const char* json : {"", "{}", R"({"gesso_baseline": 2})", R"({"gesso_baseline": 1, "screens": 3})",
                             "{\"gesso_baseline\": 1,\n<<<<<<< HEAD"}) {
        files.add("/baseline.json", json);
        EXPECT_THROW(worse(), std::runtime_error) << json;
    }
}

CheckResult odd_result() {
    return {.base = "/repo/Game",
            .screens = {{.file = "A|B.prefab"}},
            .findings = {{.rule = "best-fit",
                          .file = "Assets/a b#é.prefab",
                          .path = "Menu",
                          .message = "`x`<img> @team [a](b) {0}`` is slow.",
                          .price = {.draws = 2}}},
            .errors = {{"", 0, "no file"}}};
}

TEST(Reports, SarifHasEscapedPathsFromTheRepository) {
    const rapidjson::Document log = parse_json(checker::to_sarif(odd_result(), "/repo"));
    const Json& run = log["runs"][0];
    const Json& result = run["results"][0];
    const Json& place = result["locations"][0]["physicalLocation"];
    EXPECT_STREQ(place["artifactLocation"]["uri"].GetString(), "Game/Assets/a%20b%23%C3%A9.prefab");
    EXPECT_EQ(place["region"]["startLine"].GetInt(), 1);
    EXPECT_STREQ(run["tool"]["driver"]["rules"][result["ruleIndex"].GetUint()]["id"].GetString(), "best-fit");
    EXPECT_FALSE(run["invocations"][0]["executionSuccessful"].GetBool());
}

TEST(Reports, MarkdownKeepsNamesAsCode) {
    const std::string markdown = checker::to_markdown(odd_result());
    EXPECT_NE(markdown.find("`x<img>` `@team` `[a](b)` {0} is slow."), std::string::npos) << markdown;
    EXPECT_NE(markdown.find("| `A\\|B.prefab` |"), std::string::npos) << markdown;
}

} // namespace
} // namespace gesso::test
