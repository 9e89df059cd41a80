#include "scenes.hpp"
#include "support/saved_rects.hpp"
#include "unity/import/layout_components.hpp"

#include <gtest/gtest.h>

namespace gesso::unity {
namespace {

using namespace test;

TEST(Reference, EveryLayoutAgreesWithUnitysOwnCode) {
    SKIP_WITHOUT_SHARED();
    const cli::DiskFiles files;
    const std::string folder = shared_path("reference/layout").string();
    const Project project(files, folder);
    const auto cases = read_json_lines(folder + "/expected.jsonl");
    ASSERT_GE(cases.size(), 300U);
    for (const rapidjson::Document& expected : cases) {
        const std::string file = expected["file"].GetString();
        Screen screen(project, *project.hierarchy(fmt::format("{}/{}", folder, file)));
        screen.lay_out();
        uint32_t shown = 0;
        for (uint32_t object = 0; object < screen.hierarchy().objects.size(); ++object) {
            if (!screen.is_shown(object)) {
                continue;
            }
            ++shown;
            const std::string name = screen.hierarchy().objects[object].name();
            const Json& theirs = expected["rects"][name.c_str()];
            const Rect ours = screen.rect(object);
            unsigned part = 0;
            for (const float value : {ours.x, ours.y, ours.width, ours.height}) {
                EXPECT_NEAR(value, theirs[part].GetFloat(), 0.01) << file << ", " << name << ", part " << part;
                ++part;
            }
        }
        EXPECT_EQ(shown, expected["rects"].MemberCount()) << file;
    }
}

TEST(Reference, EveryScalerAgreesWithUnitysOwnCode) {
    SKIP_WITHOUT_SHARED();
    const auto cases = read_json_lines(shared_path("reference/scaler.jsonl"));
    ASSERT_GE(cases.size(), 31U);
    for (const rapidjson::Document& expected : cases) {
        std::string yaml;
        for (const auto& [key, value] : expected["scaler"].GetObject()) {
            yaml += value.IsArray() ? fmt::format("{}: {{x: {}, y: {}}}\n", key.GetString(), value[0].GetDouble(),
                                                  value[1].GetDouble())
                                    : fmt::format("{}: {}\n", key.GetString(), value.GetDouble());
        }
        const auto file = YamlFile::scan("scaler.meta", yaml);
        const ugui::CanvasScale scale = ugui::scale_canvas(
            read_scaler(*(*file)->fields()), {expected["screen"][0].GetFloat(), expected["screen"][1].GetFloat()},
            expected["dpi"].GetFloat(), expected["render_mode"] == "world");
        EXPECT_NEAR(scale.factor / expected["scale_factor"].GetFloat(), 1, 1e-5) << expected["case"].GetString();
        EXPECT_NEAR(scale.reference_pixels_per_unit / expected["reference_pixels_per_unit"].GetFloat(), 1, 1e-5)
            << expected["case"].GetString();
    }
}

TEST(Reference, EveryRectangleThatUnitySavedWithoutTextAgrees) {
    SKIP_WITHOUT_SHARED();
    const std::vector<SavedRect> results = lay_out_saved_rects(false);
    ASSERT_GE(results.size(), 287U);
    const std::vector<SavedRect> at_saved_sizes = lay_out_saved_rects(false, true);
    for (size_t index = 0; index < results.size(); ++index) {
        const SavedRect& result = results[index];
        // These were switched off in parents that have since changed width: from 216 to 220, and from 800.
        const bool is_stale = result.path.find("/Minted Container/") != std::string::npos ||
                              result.path.find("/ScrollingNoteStreamDisplayer/") != std::string::npos;
        EXPECT_LE((is_stale ? at_saved_sizes[index] : result).error, 0.1) << result.file << ", " << result.path;
    }
}

Item published_item(const Json& node, std::map<std::string, int>& textures) {
    const auto number = [&](unsigned index) { return node["rect"][index].GetFloat(); };
    Item item{node["name"].GetString(), {number(0), number(1), number(2), number(3)}};
    if (node.HasMember("image")) {
        const int asset = textures.try_emplace(node["image"].GetString(), textures.size() + 1).first->second;
        item.parts.push_back(node["image"] == "" ? image() : image(sprite_link(asset)));
    }
    if (node.HasMember("text")) {
        item.parts.push_back(text(node["text"].GetString()));
    }
    for (const auto& [key, part] : {std::pair("mask", mask()), {"rectmask", rect_mask()}, {"canvas", test::canvas()}}) {
        if (node.HasMember(key)) {
            item.parts.push_back(part);
        }
    }
    if (node.HasMember("z")) {
        item.transform = fmt::format("m_LocalPosition: {{x: 0, y: 0, z: {}}}", node["z"].GetDouble());
    }
    if (node.HasMember("children")) {
        for (const Json& child : node["children"].GetArray()) {
            item.children.push_back(published_item(child, textures));
        }
    }
    return item;
}

TEST(Reference, EveryPublishedSceneTakesItsObservedDrawsFromAFile) {
    SKIP_WITHOUT_SHARED();
    const rapidjson::Document cases = parse_json(read_file(shared_path("reference/batches.json")));
    ASSERT_GE(cases.Size(), 21U);
    for (const Json& scene : cases.GetArray()) {
        const std::string name = scene["case"].GetString();
        const uint32_t observed = scene["draws"].GetUint();
        std::map<std::string, int> textures;
        Item root = published_item(scene["root"], textures);
        root.parts.push_back(test::canvas());
        Game game;
        Screen& screen = game.open({root}, ".unity");
        const uint32_t draws = game.draws();
        EXPECT_LE(screen.spread().least, observed) << name;
        EXPECT_GE(screen.spread().greatest, observed) << name;
        // These two differ from B8 and B15b in nothing but run-time ids.
        if (name != "B7" && name != "B15") {
            EXPECT_EQ(draws, observed) << name;
        }
    }
}

} // namespace
} // namespace gesso::unity
