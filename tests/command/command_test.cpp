// The built command, run as a user runs it.

#include "assets/image.hpp"
#include "command/screens.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fcntl.h>
#include <fstream>
#include <spawn.h>
#include <sys/wait.h>

namespace gesso::test {
namespace {

namespace fs = std::filesystem;

class Command : public testing::Test {
protected:
    Command() {
        std::string pattern = (fs::temp_directory_path() / "gesso test XXXXXX").string();
        folder = mkdtemp(pattern.data());
        menu = save("Assets/Menu.prefab", menu_prefab());
        picture = folder + "/out.png";
    }
    ~Command() override {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    std::string save(const std::string& name, const std::string& bytes) const {
        const fs::path path = fs::path(folder) / name;
        fs::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << bytes;
        return path.string();
    }

    /// Returns the exit status, and fills `out` and `err`.
    int run(std::vector<std::string> words) {
        words.insert(words.begin(), GESSO_COMMAND);
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
        const std::string paths[] = {folder + "/stdout", folder + "/stderr"};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (const int stream : {1, 2}) {
            posix_spawn_file_actions_addopen(&actions, stream, paths[stream - 1].c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                             0600);
        }
        pid_t child = 0;
        int status = -1;
        if (posix_spawn(&child, GESSO_COMMAND, &actions, nullptr, pointers.data(), environ) == 0) {
            waitpid(child, &status, 0);
        }
        posix_spawn_file_actions_destroy(&actions);
        out = read_file(paths[0]);
        err = read_file(paths[1]);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    assets::Image render(const std::string& file, std::vector<std::string> options) {
        options.insert(options.begin(), {"render", file, "-o", picture, "--screen", "200x100"});
        EXPECT_EQ(run(options), 0) << err;
        const Result<assets::Image> image = assets::decode_image(read_file(picture));
        return image ? *image : throw std::runtime_error(image.error().message);
    }

    std::string folder;
    std::string menu;
    std::string picture;
    std::string out;
    std::string err;
};

Color pixel(const assets::Image& image, int x, int y) {
    return image.pixels.at(y * image.width + x);
}

TEST_F(Command, CheckWritesTheDesignsKeys) {
    ASSERT_EQ(run({"check", folder, "--format", "json", "--screen", "200x100"}), 1) << err;
    const rapidjson::Document result = parse_json(out);
    const Json& screen = result["screens"][0];
    EXPECT_STREQ(screen["file"].GetString(), "Assets/Menu.prefab");
    EXPECT_EQ(screen["draws"].GetInt(), 2);
    EXPECT_EQ(screen["elements"].GetInt(), 2);
    EXPECT_DOUBLE_EQ(screen["overdraw"].GetDouble(), 0.26);
    EXPECT_TRUE(screen["unknown"][0].IsString());
    EXPECT_STREQ(screen["panels"][0]["path"].GetString(), "Menu/Popup");
    EXPECT_EQ(screen["panels"][0]["draws"].GetInt(), 6);
    EXPECT_STREQ(result["findings"][0]["rule"].GetString(), "bakeable-layers");
    EXPECT_TRUE(result["errors"].Empty());
    EXPECT_EQ(err, "");
}

TEST_F(Command, TreeWritesTheDesignsKeys) {
    ASSERT_EQ(run({"tree", "--activate", "Popup", menu, "--format=json", "--policy", "none"}), 0) << err;
    const rapidjson::Document result = parse_json(out);
    EXPECT_EQ(result["draws"].GetInt(), 6);
    EXPECT_NE(out.find(R"({"name":"Icon","path":"Menu/Icon","rect":[5,8,20,10],"batch":1,"depth":0,"material":0,)"
                       R"("anchored_position":[5,-8],"size_delta":[20,10]})"),
              std::string::npos)
        << out;
    EXPECT_FALSE(result["nodes"][2].HasMember("batch"));

    ASSERT_EQ(run({"tree", menu}), 0);
    EXPECT_TRUE(out.starts_with("Object  X  Y  Width  Height  batch/depth/material\n"
                                "Menu    0  0    100      50  0/0/0\n"
                                "  Icon  5  8     20      10  1/1/0\n"))
        << out;
}

TEST_F(Command, ABadFileIsNamedAndTheRestAreChecked) {
    save("Assets/Merged.prefab", yaml_opening + "<<<<<<< HEAD\n");
    EXPECT_EQ(run({"check", folder, folder + "/Absent.prefab", "--format", "json"}), 2);
    const rapidjson::Document result = parse_json(out);
    EXPECT_EQ(result["screens"].Size(), 1U);
    ASSERT_EQ(result["errors"].Size(), 2U);
    EXPECT_STREQ(result["errors"][1]["file"].GetString(), "Assets/Merged.prefab");
    EXPECT_EQ(result["errors"][1]["line"].GetInt(), 3);
    EXPECT_NE(err.find("Assets/Merged.prefab:3: error: there is an unresolved merge conflict"), std::string::npos);
}

TEST_F(Command, WrongUsageExitsWithTwoAndSaysWhy) {
    const std::pair<std::vector<std::string>, std::string> cases[] = {
        {{}, "Usage"},
        {{"check"}, "PATH"},
        {{"chekc", menu}, "chekc"},
        {{"check", menu, "--screen", "1920"}, "1920x1080"},
        {{"check", menu, "--screen", "0x10"}, "1920x1080"},
        {{"check", menu, "--policy", "best"}, "fewest"},
        {{"check", menu, "--textures", "17"}, "16"},
        {{"check", menu, "-o", folder + "/no/such/folder"}, "cannot be written"},
        {{"tree", save("notes.txt", "")}, "not a .prefab"},
        {{"tree", folder}, "is a folder"},
        {{"tree", menu, "--activate", "Nothing"}, "`Nothing`"},
        {{"tree", save("bad.json", "{\"gesso\": 1,\n\"root\": {\"widht\": 1}}")}, "bad.json:2"},
        {{"render", menu}, "--output"},
        {{"render", menu, "-o", picture, "--background", "red"}, "not a colour"},
    };
    for (const auto& [words, cause] : cases) {
        EXPECT_EQ(run(words), 2) << cause;
        EXPECT_NE(err.find(cause), std::string::npos) << err;
        EXPECT_EQ(out, "") << cause;
    }
}

TEST_F(Command, OutputGoesToAFileButNeverOverAScreen) {
    ASSERT_EQ(run({"check", menu, "-o", folder + "/report.txt"}), 1);
    EXPECT_EQ(out, "");
    EXPECT_NE(read_file(folder + "/report.txt").find("Menu/Popup"), std::string::npos);
    EXPECT_EQ(run({"render", menu, "-o", menu}), 2);
    EXPECT_EQ(read_file(menu), menu_prefab());
}

TEST_F(Command, OutputNeverReplacesAnAssetOrAnotherKindOfFile) {
    for (int time = 0; time < 2; ++time) {
        ASSERT_EQ(run({"render", menu, "--screen", "8x8", "-o", picture}), 0) << err;
    }
    const auto expect_kept = [&](const std::string& command, const std::string& name, const std::string& bytes) {
        const std::string path = save(name, bytes);
        EXPECT_EQ(run({command, menu, "-o", path}), 2) << name;
        EXPECT_NE(err.find("would replace"), std::string::npos) << err;
        EXPECT_EQ(read_file(path), bytes) << name;
    };
    save("Assets/coin.png.meta", "fileFormatVersion: 2\n");
    save("Assets/Menu.cs.meta", "fileFormatVersion: 2\n");
    expect_kept("render", "Assets/coin.png", read_file(picture));
    expect_kept("check", "Assets/Menu.cs", "class Menu {}");
    expect_kept("convert", "Packages/manifest.json", R"({"dependencies": {}})");
    expect_kept("tree", "ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.0f1\n");
    expect_kept("check", "art.png", read_file(picture));
    expect_kept("render", "notes.txt", "Ask about the shop");
}

TEST_F(Command, TheSchemaCanBeWrittenOverItself) {
    for (int time = 0; time < 2; ++time) {
        ASSERT_EQ(run({"schema", "-o", folder + "/schema.json"}), 0) << err;
    }
    EXPECT_TRUE(parse_json(read_file(folder + "/schema.json"))["properties"].HasMember("root"));
}

TEST_F(Command, FilesAsPeopleSaveThemGiveTheSameTree) {
    ASSERT_EQ(run({"tree", menu}), 0);
    const std::string clean = out.substr(0, out.find("Assets/"));
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : menu_prefab()) {
        windows += c == '\n' ? "\r\n" : std::string(1, c);
    }
    ASSERT_EQ(run({"tree", save("Assets/Mön ü/it's $(1) 商.Prefab", windows)}), 0) << err;
    EXPECT_EQ(out.substr(0, out.find("Assets/")), clean);
}

TEST_F(Command, LinksThatLoopAreWalkedOnce) {
    fs::create_directory_symlink(folder + "/Assets", folder + "/Assets/Again");
    ASSERT_EQ(run({"check", folder, menu, "--format", "json"}), 1) << err;
    EXPECT_EQ(parse_json(out)["screens"].Size(), 1U);
}

// The root hangs from the screen's top left corner.
TEST_F(Command, RenderDrawsEachView) {
    const assets::Image color = render(menu, {"--background", "00000000"});
    ASSERT_EQ(std::pair(color.width, color.height), std::pair(200, 100));
    EXPECT_EQ(pixel(color, 99, 49), (Color{255, 0, 0, 255}));
    EXPECT_EQ(pixel(color, 100, 49).a, 0);
    EXPECT_NE(pixel(color, 10, 10), pixel(color, 99, 49));

    const assets::Image batches = render(menu, {"--view", "batches"});
    EXPECT_NE(pixel(batches, 10, 10), pixel(batches, 99, 49));
    const assets::Image joined = render(menu, {"--view", "batches", "--policy", "fewest"});
    EXPECT_EQ(pixel(joined, 99, 49), pixel(batches, 99, 49));
    EXPECT_NE(pixel(joined, 10, 10), pixel(batches, 10, 10));

    const assets::Image heat = render(menu, {"--view", "overdraw"});
    EXPECT_EQ(pixel(heat, 150, 80), (Color{0, 0, 0, 255}));
    EXPECT_EQ(std::ranges::count(heat.pixels, pixel(heat, 10, 10)), 20 * 10);
    EXPECT_EQ(std::ranges::count(heat.pixels, pixel(heat, 99, 49)), 100 * 50 - 20 * 10);

    const assets::Image outline = render(menu, {"--view", "outline"});
    EXPECT_NE(pixel(outline, 50, 49), pixel(outline, 50, 40));
    EXPECT_EQ(pixel(outline, 50, 30), pixel(outline, 50, 40));
}

TEST_F(Command, RenderDrawsADocumentWithItsPicturesAndText) {
    const std::string coin = read_file(source_path("examples/shop/Assets/Sprites/Frames/coin.png"));
    save("art/coin.png", coin);
    const std::string bar = save("bar.json", R"({"gesso": 1, "root": {"layout": "row", "width": 200, "height": 50,
        "color": "#0000ff", "children": [{"image": {"source": "art/coin.png"}},
        {"text": {"value": "H", "size": 40, "color": "#00ff00"}}, {"image": {"source": "absent.png"}}]}})");
    const assets::Image color = render(bar, {});
    EXPECT_NE(out.find("absent.png"), std::string::npos) << out;
    EXPECT_EQ(pixel(color, 199, 49), (Color{0, 0, 255, 255}));
    EXPECT_EQ(pixel(color, 199, 50), (Color{88, 88, 88, 255}));
    EXPECT_EQ(pixel(color, 14, 24), pixel(*assets::decode_image(coin), 14, 24));
    ASSERT_EQ(run({"tree", bar}), 0);
    EXPECT_NE(out.find("white, image page 0, glyph page 0"), std::string::npos) << out;
    EXPECT_GT(std::ranges::count(color.pixels, Color{0, 255, 0, 255}), 100);
    for (const char* policy : {"ugui", "none"}) {
        EXPECT_TRUE(color.pixels == render(bar, {"--policy", policy}).pixels) << policy;
    }
    EXPECT_TRUE(render(bar, {"--view", "batches"}).pixels !=
                render(bar, {"--view", "batches", "--policy", "none"}).pixels);
}

TEST_F(Command, EveryPolicyDrawsTheShopAlike) {
    const std::string town = source_path("examples/shop/Assets/Scenes/Town.unity").string();
    const assets::Image plain = render(town, {"--activate", "Shop", "--policy", "none"});
    EXPECT_TRUE(plain.pixels != render(town, {"--policy", "none"}).pixels);
    for (const char* policy : {"ugui", "fewest"}) {
        EXPECT_TRUE(plain.pixels == render(town, {"--activate", "Shop", "--policy", policy}).pixels) << policy;
    }
}

} // namespace
} // namespace gesso::test
