#include "cli/host/host.hpp"
#include "support/files.hpp"
#include "unity/files/project.hpp"

#include <gtest/gtest.h>

#include <map>

namespace gesso::unity {
namespace {

// The expected counts are those of the corpus's own census.
TEST(Corpus, EveryProjectHoldsTheUiThatItsCensusCounts) {
    SKIP_WITHOUT_SHARED();
    const std::map<std::string, std::pair<int, int>> prefabs_and_scenes = {
        {"debug-sheet", {23, 4}},      {"decentraland", {377, 0}}, {"material-ui", {48, 8}},
        {"mechahamster", {43, 1}},     {"nova", {42, 1}},          {"runtime-inspector", {27, 0}},
        {"screen-navigator", {17, 9}}, {"techmania", {69, 7}},     {"ultrastar-play", {55, 22}},
        {"xsolla-store", {214, 4}}};
    const std::map<std::string, int> graphics = {
        {"Editor.unity", 1438}, {"Main Menu.unity", 1003}, {"SingingResultsScene.unity", 360}, {"UILayout.unity", 239}};
    const cli::DiskFiles files;
    for (const auto& [name, expected] : prefabs_and_scenes) {
        const std::string root = test::shared_path("corpus/" + name).string();
        const Project project(files, root, cli::threaded_for());
        std::pair<int, int> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
            if (entry.path().extension() != ".prefab" && entry.path().extension() != ".unity") {
                continue;
            }
            EXPECT_EQ(find_project_root(files, entry.path().string()), root) << entry.path();
            const auto read = project.hierarchy(entry.path().string());
            if (!read) {
                ADD_FAILURE() << read.error().file << ':' << read.error().line << ": " << read.error().message;
                continue;
            }
            const Hierarchy& hierarchy = **read;
            const auto rects = std::ranges::count(hierarchy.components, ClassId::RectTransform, &Component::class_id);
            (hierarchy.is_scene ? found.second : found.first) += rects != 0 ? 1 : 0;
            if (const auto count = graphics.find(entry.path().filename().string()); count != graphics.end()) {
                const auto is_graphic = [](const Component& c) { return bool(c.fields["m_RaycastTarget"]); };
                EXPECT_EQ(std::ranges::count_if(hierarchy.components, is_graphic), count->second) << entry.path();
            }
        }
        EXPECT_EQ(found, expected) << name;
    }
}

TEST(Corpus, EveryObjectOfEveryTextAssetParses) {
    SKIP_WITHOUT_SHARED();
    int objects = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::shared_path("corpus"))) {
        const std::string bytes = entry.is_regular_file() ? test::read_file(entry.path()) : "";
        if (!bytes.starts_with("%YAML") && entry.path().extension() != ".meta") {
            continue;
        }
        const auto file = YamlFile::scan(entry.path().string(), bytes);
        ASSERT_TRUE(file) << entry.path() << ':' << file.error().line << ": " << file.error().message;
        for (const YamlObject& object : (*file)->objects()) {
            const Result<Value> fields = (*file)->fields(object);
            ASSERT_TRUE(fields) << entry.path() << ':' << fields.error().line << ": " << fields.error().message;
            ++objects;
        }
    }
    EXPECT_GT(objects, 40'000);
}

} // namespace
} // namespace gesso::unity
