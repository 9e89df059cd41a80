#include "support/files.hpp"
#include "support/memory_files.hpp"
#include "support/prefab_text.hpp"
#include "support/random.hpp"
#include "unity/files/project.hpp"

#include <gtest/gtest.h>

#include <optional>

namespace gesso::unity {
namespace {

using namespace test;

constexpr int card = 1;
constexpr int64_t card_object = 10;
constexpr int64_t card_script = 12;
constexpr int64_t icon_object = 20;
constexpr int64_t icon_image = 22;
constexpr int64_t label_object = 30;

/// Card(Icon Label), with the children written out of order.
std::string card_text() {
    return text_of({label_object, "Label", 11}) +
           text_of({card_object, "Card", 0, {21, 31}, {"  target: {fileID: 22}\n  items:\n  - {x: 1, y: 2}\n"}}) +
           text_of({icon_object, "Icon", 11, {}, {image_script + "  m_Color: {r: 1, g: 1, b: 1, a: 1}\n"}});
}

/// Such as "Card(Icon Label)".
std::string shape_of(const Hierarchy& hierarchy, uint32_t first = 0, uint32_t end = no_object) {
    std::string text;
    end = std::min(end, static_cast<uint32_t>(hierarchy.objects.size()));
    for (uint32_t object = first; object < end; object = hierarchy.objects[object].subtree_end) {
        const std::string below = shape_of(hierarchy, object + 1, hierarchy.objects[object].subtree_end);
        text += (object != first ? " " : "") + hierarchy.objects[object].name();
        text += below.empty() ? "" : '(' + below + ')';
    }
    return text;
}

class Prefabs : public testing::Test {
protected:
    Prefabs() { add(card, card_text()); }

    static std::string path_of(int asset) { return "/game/Assets/P" + std::to_string(asset) + ".prefab"; }
    void add(int asset, const std::string& objects) {
        files.add_asset(path_of(asset), guid_of(asset), yaml_opening + objects);
    }
    Result<std::shared_ptr<const Hierarchy>> read(const std::string& path) {
        return project.emplace(files, "/game").hierarchy(path);
    }
    /// Throws for an error.
    std::shared_ptr<const Hierarchy> expand(const std::string& objects, const std::string& name = "Top.prefab") {
        files.add("/game/Assets/" + name, yaml_opening + objects);
        const auto hierarchy = read("/game/Assets/" + name);
        return hierarchy ? *hierarchy : throw std::runtime_error(hierarchy.error().message);
    }
    void expect_error(int asset, const std::string& cause) {
        const auto hierarchy = read(path_of(asset));
        ASSERT_FALSE(hierarchy) << cause;
        EXPECT_EQ(hierarchy.error().file, path_of(asset));
        EXPECT_GT(hierarchy.error().line, 0);
        EXPECT_NE(hierarchy.error().message.find(cause), std::string::npos) << hierarchy.error().message;
    }
    static const Component& script_of(const Hierarchy& hierarchy, uint32_t object) {
        return hierarchy.components_of(hierarchy.objects[object])[1];
    }

    MemoryFiles files;
    std::optional<Project> project;
};

TEST_F(Prefabs, ChildrenFollowTheirParentsListAndInstancesDoNotShareOverrides) {
    const auto top =
        expand(text_of({100, "Shop", 0, {61, 201, 51}}) + text_of({200, "Title", 101}) +
               instance_text(5, card, 101, {{card_object, "m_Name", "Sword"}, {icon_image, "m_Color.a", "0.5"}}) +
               stand_in_text(224, 51, 11, card, 5) +
               instance_text(6, card, 101, {{label_object, "m_IsActive", "0"}, {999, "m_Name", "Stale"}}) +
               stand_in_text(224, 61, 11, card, 6));
    ASSERT_EQ(shape_of(*top), "Shop(Card(Icon Label) Title Sword(Icon Label))");
    EXPECT_FALSE(top->objects[3].active);
    EXPECT_TRUE(top->objects[7].active);
    EXPECT_EQ(script_of(*top, 2).script, Script::Image);
    EXPECT_EQ(script_of(*top, 2).fields["m_Color"].to_rgba(), (std::array<float, 4>{1, 1, 1, 1}));
    const Value color = script_of(*top, 6).fields["m_Color"];
    EXPECT_EQ(color.to_rgba(), (std::array<float, 4>{1, 1, 1, 0.5F}));
    EXPECT_EQ(color["a"].file()->path(), "/game/Assets/Top.prefab");
    EXPECT_EQ(color["r"].file()->path(), path_of(card));
    EXPECT_EQ(top->resolve(script_of(*top, 5), script_of(*top, 5).fields["target"]).object, 6U);
}

TEST_F(Prefabs, OuterOverridesWinAndReachThroughVariantsByXoredIds) {
    constexpr int64_t inner = -0x1234567812345678;
    constexpr int64_t middle = 0x0FEDCBA987654321;
    add(2, instance_text(inner, card, 0, {{icon_object, "m_Name", "Gem"}, {label_object, "m_Name", "Price"}}));
    const auto once = [&](int64_t id) { return (id ^ inner) & INT64_MAX; };
    add(3, instance_text(middle, 2, 0, {{once(label_object), "m_Name", "Sale"}}));
    const auto scene = expand(instance_text(7, 3, 0, {{once(card_object) ^ middle, "m_Name", "Offer"}}), "Top.unity");
    EXPECT_EQ(shape_of(*scene), "Offer(Gem Sale)");
}

TEST_F(Prefabs, ObjectsAndComponentsAreAddedAndRemoved) {
    const std::string lists = "    m_RemovedComponents:\n    - " + link(card_script, card) +
                              "\n    m_RemovedGameObjects:\n    - " + link(icon_object, card) +
                              "\n    m_AddedGameObjects:\n"
                              "    - insertIndex: -1\n      addedObject: {fileID: 201}\n"
                              "    - insertIndex: 0\n      addedObject: {fileID: 101}\n";
    const auto top = expand(text_of({100, "Glow", 51}) + text_of({200, "Badge", 51}) +
                            instance_text(5, card, 0, {}, lists) + stand_in_text(224, 51, 11, card, 5) +
                            stand_in_text(1, 52, label_object, card, 5) + script_text(300, 52, image_script));
    ASSERT_EQ(shape_of(*top), "Card(Glow Label Badge)");
    EXPECT_EQ(top->objects[0].component_count, 1U);
    ASSERT_EQ(top->objects[2].component_count, 2U);
    EXPECT_EQ(script_of(*top, 2).script, Script::Image);
}

TEST_F(Prefabs, OverridesResizeArraysAndRedirectReferences) {
    const auto top = expand(text_of({100, "Shop", 0, {51}}) + stand_in_text(224, 51, 11, card, 5) +
                            instance_text(5, card, 101,
                                          {{card_script, "items.Array.data[2].y", "9"},
                                           {card_script, "items.Array.data[7].y", "9"},
                                           {card_script, "items.Array.size", "3"},
                                           {card_script, "target", "", 100}}));
    const Component& script = script_of(*top, 1);
    ASSERT_EQ(script.fields["items"].size(), 3U);
    EXPECT_EQ(script.fields["items"].at(1).to_vec2(), (Vec2{1, 2}));
    EXPECT_EQ(script.fields["items"].at(2).to_vec2(), (Vec2{1, 9}));
    EXPECT_EQ(top->resolve(script, script.fields["target"]).object, 0U);
}

TEST_F(Prefabs, SceneRootsOrRootOrderSortAScene) {
    const std::string objects = text_of({.id = 10, .name = "A", .transform = "  m_RootOrder: 1\n"}) +
                                text_of({.id = 20, .name = "B", .transform = "  m_RootOrder: 0\n"});
    EXPECT_EQ(shape_of(*expand(objects, "Old.unity")), "B A");
    const std::string roots =
        header(1660057539, INT64_MAX, "SceneRoots") + "  m_Roots:\n  - {fileID: 21}\n  - {fileID: 11}\n";
    EXPECT_EQ(shape_of(*expand(text_of({10, "A"}) + text_of({20, "B"}) + roots, "New.unity")), "B A");
}

TEST_F(Prefabs, TheFormatBefore2018IsRead) {
    add(2, "--- !u!1 &10\nGameObject:\n  m_PrefabInternal: {fileID: 100100000}\n  m_Component:\n"
           "  - 224: {fileID: 11}\n  - 114: {fileID: 12}\n  m_Name: Old\n"
           "--- !u!114 &12\nMonoBehaviour:\n  m_GameObject: {fileID: 10}\n"
           "  m_Script: {fileID: 708705254, guid: f5f67c52d1564df4a8936ccd202a3bd8, type: 3}\n"
           "--- !u!224 &11\nRectTransform:\n  m_GameObject: {fileID: 10}\n  m_Father: {fileID: 0}\n"
           "--- !u!1001 &100100000\nPrefab:\n  m_ParentPrefab: {fileID: 0}\n  m_IsPrefabParent: 1\n");
    const auto scene =
        expand(text_of({100, "Canvas", 0, {51}}) +
                   "--- !u!1001 &5\nPrefab:\n  m_Modification:\n    m_TransformParent: {fileID: 101}\n"
                   "  m_ParentPrefab: " +
                   link(100100000, 2) + "\n--- !u!224 &51\nRectTransform:\n  m_PrefabParentObject: " + link(11, 2) +
                   "\n  m_PrefabInternal: {fileID: 5}\n",
               "Top.unity");
    ASSERT_EQ(shape_of(*scene), "Canvas(Old)");
    EXPECT_EQ(script_of(*scene, 1).script, Script::Text);
}

TEST_F(Prefabs, AMissingSourceIsListedAndItsAddedChildrenAreKept) {
    const auto top = expand(text_of({100, "Shop", 0, {51}}) + instance_text(5, 77, 101, {{10, "m_Name", "Lost"}}) +
                            stand_in_text(224, 51, 11, 77, 5) + text_of({200, "Extra", 51}));
    EXPECT_EQ(shape_of(*top), "Shop(Extra)");
    ASSERT_EQ(top->missing_prefabs.size(), 1U);
    EXPECT_EQ(top->missing_prefabs[0].name, "Lost");
    EXPECT_EQ(top->missing_prefabs[0].guid.text(), guid_of(77));
}

TEST_F(Prefabs, BrokenStructureIsRefusedWithItsCause) {
    add(2, instance_text(5, 3, 0));
    add(3, instance_text(5, 2, 0));
    expect_error(2, "cycle: P2.prefab > P3.prefab > P2.prefab");
    add(3, "<<<<<<< HEAD\n");
    expect_error(2, "Assets/P3.prefab:3: there is an unresolved merge conflict");
    add(2, text_of({10, "A", 21, {21}}) + text_of({20, "B", 11, {11}}));
    expect_error(2, "parents form a cycle");
    add(2, text_of({10, "A"}) + text_of({10, "B"}));
    expect_error(2, "duplicate id 10");
    add(2, text_of({10, "A", 0, {21}}));
    expect_error(2, "object 21 is named here but is not in the file");
    files.add(path_of(2), "");
    expect_error(2, "empty");
}

TEST_F(Prefabs, SmallFilesCannotAskForEndlessWork) {
    add(2, instance_text(5, card, 0, {{card_script, "items.Array.size", "2000000000"}}));
    expect_error(2, "1,000,000 array items");
    for (int asset = 2; asset <= 40; ++asset) {
        add(asset, text_of({100, "Twice"}) + instance_text(5, asset - 1, 101) + instance_text(6, asset - 1, 101));
    }
    expect_error(40, "2,000,000 objects");
    for (int asset = 2; asset <= 101; ++asset) {
        add(asset, instance_text(5, asset - 1, 0));
    }
    expect_error(101, "more than 100 deep");
    EXPECT_EQ(shape_of(**read(path_of(100))), "Card(Icon Label)");
}

TEST_F(Prefabs, ACutAtAnyByteIsNoticed) {
    const std::string whole = read_file(source_path("examples/shop/Assets/Prefabs/Wallet.prefab"));
    for (size_t cut = 0; cut < whole.rfind("m_FillOrigin"); ++cut) {
        files.add(path_of(2), whole.substr(0, cut));
        ASSERT_FALSE(read(path_of(2))) << whole.substr(0, cut);
    }
}

TEST_F(Prefabs, RandomNestingEqualsPlainSubstitution) {
    Random random(3);
    std::vector<std::string> shapes{"", "Card(Icon Label)"};
    std::vector<int64_t> root_objects{0, card_object};
    for (int asset = 2; asset < 12; ++asset) {
        ObjectText root{.id = random.between(1, 1 << 30) * int64_t{1024}, .name = "R" + std::to_string(asset)};
        std::vector<std::string> pieces;
        std::string below;
        for (int child = random.between(1, 3); child > 0; --child) {
            const int source = random.between(1, asset - 1);
            const int64_t id = random.between(1, 1 << 30) * int64_t{1 << 30};
            const std::string name = "I" + std::to_string(random.below(100));
            pieces.push_back(instance_text(id, source, root.id + 1, {{root_objects[source], "m_Name", name}}));
            pieces.push_back(stand_in_text(224, child, root_objects[source] + 1, source, id));
            root.children.push_back(child);
            below += (below.empty() ? "" : " ") + name + shapes[source].substr(shapes[source].find('('));
        }
        std::string objects = text_of(root);
        for (const std::string& piece : pieces) {
            objects.insert(random.chance(0.5F) ? 0 : objects.size(), piece);
        }
        add(asset, objects);
        shapes.push_back(root.name + '(' + below + ')');
        root_objects.push_back(root.id);
        EXPECT_EQ(shape_of(**read(path_of(asset))), shapes.back());
    }
}

TEST(Projects, MetasAreIndexedHoweverTheyWereSaved) {
    MemoryFiles files;
    const std::string odd = "/game/Assets/Ünï 商店/it's #1.PREFAB";
    files.add(odd, yaml_opening + card_text());
    files.add(odd + ".meta", "\xEF\xBB\xBF"
                             "fileFormatVersion: 2\r\nguid: " +
                                 guid_of(1) + "\r\n");
    files.add("/game/Packages/kit/Skin.cs.meta", "fileFormatVersion: 2\nguid: " + guid_of(2));
    files.add_asset("/game/Assets/Samples~/Hidden.prefab", guid_of(3), "");
    files.add_asset("/game/Library/PackageCache/kit@1/Copy.prefab", guid_of(1), "");
    const Project project(files, "/game");
    EXPECT_EQ(project.find(Guid::parse(guid_of(1)))->path, odd);
    EXPECT_EQ(project.script_name({11500000, Guid::parse(guid_of(2))}), "Skin");
    EXPECT_EQ(project.find(Guid::parse(guid_of(3))), nullptr);
    EXPECT_EQ(shape_of(**project.hierarchy(odd)), "Card(Icon Label)");
}

TEST(Projects, TheRootIsFoundByWalkingUpward) {
    MemoryFiles files;
    files.add("/game/ProjectSettings/ProjectVersion.txt", "");
    files.add("/game/Assets/Pack/Assets/A.prefab", "");
    files.add("/game/Packages/kit/B.prefab", "");
    files.add("/kit/UI.meta", "");
    files.add("/kit/UI/C.prefab", "");
    files.add("/home/D.prefab", "");
    EXPECT_EQ(find_project_root(files, "/game/Assets/Pack/Assets/A.prefab"), "/game");
    EXPECT_EQ(find_project_root(files, "/game/Packages/kit/B.prefab"), "/game");
    EXPECT_EQ(find_project_root(files, "/kit/UI/C.prefab"), "/kit");
    EXPECT_EQ(find_project_root(files, "/home/D.prefab"), "/home");
}

TEST(Projects, APackageIsReadWithItsSamplesAndAProjectWithItsLocalPackages) {
    MemoryFiles files;
    files.add_asset("/kit/package.json", guid_of(1), "{}");
    files.add_asset("/kit/Icon.png", guid_of(2), "");
    files.add_asset("/kit/Samples~/Demo/Cell.prefab", guid_of(3), "");
    files.add_asset("/other/Icon.png", guid_of(4), "");
    files.add("/game/Assets/A.prefab", "");
    files.add("/game/Packages/manifest.json", R"({"dependencies": {"kit": "file:../../kit", "x": "file:/other"}})");
    const auto finds = [&](const std::string& file, int asset) {
        return Project(files, find_project_root(files, file)).find(Guid::parse(guid_of(asset))) != nullptr;
    };
    EXPECT_TRUE(finds("/kit/Samples~/Demo/Cell.prefab", 2));
    EXPECT_TRUE(finds("/kit/Samples~/Demo/Cell.prefab", 3));
    EXPECT_TRUE(finds("/game/Assets/A.prefab", 2));
    EXPECT_FALSE(finds("/game/Assets/A.prefab", 3));
    EXPECT_FALSE(finds("/game/Assets/A.prefab", 4));
}

} // namespace
} // namespace gesso::unity
