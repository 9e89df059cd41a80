// Each rule's cases and near misses. Prices come from counting by hand.
#include "rules/fixture.hpp"

namespace gesso::test {
namespace {

constexpr Rect box{0, 0, 100, 100};
constexpr Rect beside{200, 0, 100, 100};
constexpr Rect further{400, 0, 100, 100};
const std::string clear = "m_Color: {r: 1, g: 1, b: 1, a: 0}";

TEST_F(Rules, BatchBreakByTextureOrMaterial) {
    add_image(1, 8);
    add_image(2, 8);
    const auto stack = [](const Part& middle, Rect rect = box) {
        return screen({{"Frame", box, {sprite(1)}}, {"Middle", rect, {middle}}, {"Icon", box, {sprite(1)}}});
    };
    const Finding found = only("batch-break", stack(sprite(2)));
    EXPECT_EQ(found.path, "Canvas/Middle");
    EXPECT_EQ(found.price.draws, 2);
    EXPECT_EQ(only("batch-break", stack(plain())).price.draws, 2);
    EXPECT_TRUE(
        line_at(only("batch-break", stack(sprite(1, "m_Material: " + link(2100000, 9))))).starts_with("  m_Material"));
    EXPECT_FALSE(fires("batch-break", stack(sprite(2), beside)));
    add_atlas(3, {1, 2});
    EXPECT_FALSE(fires("batch-break", stack(sprite(2))));
}

TEST_F(Rules, BatchBreakByOrder) {
    const auto around = [](Rect first, Rect last) {
        return screen({{"A", first, {plain()}}, {"Nested", beside, {canvas(), plain()}}, {"B", last, {plain()}}});
    };
    EXPECT_EQ(only("batch-break", around(box, further)).price.draws, 1);
    EXPECT_FALSE(fires("batch-break", around(beside, beside)));
}

TEST_F(Rules, LooseSprites) {
    for (const int asset : {1, 2, 3}) {
        add_image(asset, 8);
    }
    const Item icons = screen({{"A", box, {sprite(1)}}, {"B", beside, {sprite(2)}}, {"C", further, {sprite(3)}}});
    EXPECT_EQ(only("loose-sprites", icons).price.draws, 2);
    EXPECT_FALSE(fires("loose-sprites", screen({{"A", box, {sprite(1)}}, {"B", beside, {sprite(1)}}})));
    for (const int asset : {1, 2, 3}) {
        add_atlas(10 + asset, {asset});
    }
    EXPECT_NE(only("loose-sprites", icons).message.find("spread over"), std::string::npos);
    add_atlas(11, {1, 2, 3});
    EXPECT_FALSE(fires("loose-sprites", icons));
    game.files.add("/game/ProjectSettings/EditorSettings.asset",
                   yaml_opening + header(159, 1, "EditorSettings") + "  m_SpritePackerMode: 0\n");
    EXPECT_NE(only("loose-sprites", icons).message.find("Sprite Packer"), std::string::npos);
}

TEST_F(Rules, AtlasSharing) {
    add_image(1, 8);
    add_image(2, 512);
    const Item both = screen({{"Coin", box, {sprite(1)}}, {"Shelf", beside, {sprite(2)}}});
    const Item coin = screen({{"Coin", box, {sprite(1)}}});
    game.open({both}, "Shop.unity");
    EXPECT_EQ(only("atlas-sharing", both).price.draws, 1) << "common and loose";
    add_atlas(10, {1, 2});
    EXPECT_FALSE(fires("atlas-sharing", both));
    const Finding dragged = only("atlas-sharing", coin);
    EXPECT_EQ(dragged.price.bytes, 512 * 512);
    EXPECT_EQ(dragged.screens, Names{"Assets/Screen.unity"});
    add_atlas(11, {1});
    EXPECT_EQ(only("atlas-sharing", both).price.bytes, 8 * 8) << "in two";
}

TEST_F(Rules, MixedAlphaAtlasWeighsMemoryAgainstDraws) {
    add_image(1, 8, "", {0, 0, 4, 4});
    add_image(2, 1024);
    add_atlas(10, {1, 2});
    const Item pair = screen({{"Back", box, {sprite(2)}}, {"Icon", box, {sprite(1)}}});
    const Finding found = only("mixed-alpha-atlas", pair);
    EXPECT_EQ(found.price.bytes, 512 * 1024);
    EXPECT_EQ(found.price.draws, -1);
    Item layered = pair;
    layered.children.insert(layered.children.end(), pair.children.begin(), pair.children.end());
    EXPECT_FALSE(fires("mixed-alpha-atlas", layered));
    add_image(1, 8);
    EXPECT_FALSE(fires("mixed-alpha-atlas", pair));
}

TEST_F(Rules, OversizedTexture) {
    add_image(1, 1024);
    const Item small{"Icon", box, {sprite(1)}};
    const Finding found = only("oversized-texture", screen({small}));
    EXPECT_EQ(found.price.bytes, 1024 * 1024 - 256 * 256);
    EXPECT_EQ(line_at(found), "  maxTextureSize: 2048");
    EXPECT_FALSE(
        fires("oversized-texture",
              screen({small, {.name = "Zoom", .rect = {0, 0, 600, 600}, .parts = {sprite(1)}, .active = false}})));
    EXPECT_FALSE(fires("oversized-texture",
                       screen({small, {"Holder", box, {add_script(5, "MonoBehaviour", "art: " + sprite_link(1))}}})));
}

TEST_F(Rules, TextureFormat) {
    const auto android = [](int format, int overridden = 1) {
        return fmt::format("  platformSettings:\n  - buildTarget: Android\n    textureFormat: {}\n    overridden: {}\n",
                           format, overridden);
    };
    const Item shown = screen({{"Art", {0, 0, 600, 600}, {sprite(1)}}});
    add_image(1, 600, "  isReadable: 1\n");
    EXPECT_EQ(only("texture-format", shown).price.bytes, 600 * 600);
    add_image(1, 600, "  mipmaps:\n    enableMipMap: 1\n");
    EXPECT_NEAR(only("texture-format", shown).price.bytes, 600 * 600 / 3.0, 1);
    EXPECT_FALSE(fires("texture-format", screen({{"Art", box, {sprite(1)}}}))) << "shown small";
    add_image(1, 600, android(4));
    EXPECT_NEAR(only("texture-format", shown).price.bytes, 4 * 600 * 600 - 16 * 100 * 100, 1);
    for (const std::string& fine : {android(50), android(4, 0), std::string()}) {
        add_image(1, 600, fine);
        EXPECT_FALSE(fires("texture-format", shown)) << fine;
    }
}

TEST_F(Rules, TextInterleaving) {
    const Item frame{"Frame", box, {plain()}};
    const Item words{"Words", box, {label()}};
    const Finding found = only("text-interleaving", screen({frame, words, frame, words}));
    EXPECT_EQ(found.price.draws, 2);
    EXPECT_FALSE(fires("text-interleaving", screen({frame, frame, words, words})));
    EXPECT_FALSE(
        fires("text-interleaving", screen({frame, words, {"Frame", beside, {plain()}}, {"Words", beside, {label()}}})));
    EXPECT_EQ(only("text-interleaving", screen({words, {"Odd", box, {label("", link(12800000, 7))}}, words})).path,
              "Canvas/Odd");
}

TEST_F(Rules, BestFit) {
    const auto fitted = [](int on, int least) {
        return screen({{"Title",
                        {0, 0, 300, 100},
                        {label(fmt::format("  m_BestFit: {}\n  m_MinSize: {}\n  m_MaxSize: 41\n", on, least))}}});
    };
    const Finding found = only("best-fit", fitted(1, 10));
    EXPECT_EQ(line_at(found), "    m_BestFit: 1");
    EXPECT_EQ(found.price.rebuilt, 5);
    EXPECT_NE(found.message.find("fits at 41, so unless scripts set longer text"), std::string::npos);
    EXPECT_FALSE(fires("best-fit", fitted(0, 10)));
    EXPECT_FALSE(fires("best-fit", fitted(1, 41)));
}

TEST_F(Rules, TextEffect) {
    const auto outline = [](const std::string& fields = {}) {
        return script("e19747de3f5aca642ab2be37e372fb86", fields);
    };
    EXPECT_EQ(only("text-effect", screen({{"Title", box, {label(), outline()}}})).price.vertices, 3 * 6 * 5 - 3 * 4);
    EXPECT_EQ(only("text-effect", screen({{"Title", box, {label(), script("cfabb0440166ab443bba8876756fdfa9")}}}))
                  .price.vertices,
              3 * 6 * 2 - 3 * 4);
    EXPECT_FALSE(fires("text-effect", screen({{"Title", box, {label(), outline("m_Enabled: 0")}}})));
    EXPECT_FALSE(fires("text-effect", screen({{"Icon", box, {plain(), outline()}}})));
}

Item list_of(int count, std::vector<Part> parts = {}) {
    parts.push_back(scroll("Content"));
    return {"List",
            box,
            parts,
            {{"Content",
              {0, 0, 100, 20.0F * static_cast<float>(count)},
              {},
              rows(count, {"Row", {0, 0, 100, 20}, {plain()}})}}};
}

TEST_F(Rules, PixelPerfect) {
    const std::string on = "m_PixelPerfect: 1";
    const Finding found = only("pixel-perfect", screen({list_of(6)}, on));
    EXPECT_EQ(found.path, "Canvas");
    EXPECT_EQ(found.price.rebuilt, 6);
    EXPECT_FALSE(fires("pixel-perfect", screen({list_of(6)})));
    EXPECT_FALSE(fires("pixel-perfect", screen({{"Still", box, {plain()}}}, on)));
    EXPECT_FALSE(
        fires("pixel-perfect", screen({list_of(6, {canvas("m_OverridePixelPerfect: 1\nm_PixelPerfect: 0")})}, on)));
}

TEST_F(Rules, InvisibleImage) {
    EXPECT_EQ(only("invisible-image", screen({{"Catcher", box, {plain(clear)}}})).price.pixels, 100 * 100);
    EXPECT_FALSE(
        fires("invisible-image", screen({{"Culled", box, {plain(clear), {222, "m_CullTransparentMesh: 1"}}}})));
    EXPECT_FALSE(fires("invisible-image", screen({{"Dim", box, {plain("m_Color: {r: 0, g: 0, b: 0, a: 0.1}")}}})));
    EXPECT_FALSE(fires("invisible-image", screen({{"Shape", box, {plain(clear), mask()}}})));
    add_controller(5, "", "m_Color.a");
    EXPECT_FALSE(fires("invisible-image", screen({{"Flash", box, {plain(clear), animator(5)}}})));
}

TEST_F(Rules, NeedlessRaycast) {
    const Item buy{"Buy", box, {plain(), button()}};
    EXPECT_EQ(paths("needless-raycast", screen({buy, {"Icon", beside, {plain()}}})), Names{"Canvas/Icon"});
    EXPECT_FALSE(fires("needless-raycast", screen({buy, {"Blocker", box, {plain()}}})));
    EXPECT_FALSE(fires("needless-raycast", screen({{"Dimmer", full_screen, {plain()}}})));
    EXPECT_FALSE(fires("needless-raycast", screen({{"Buy", box, {button()}, {{"Face", box, {plain()}}}}})));
    EXPECT_FALSE(fires("needless-raycast", {"Untested", {}, {canvas()}, {{"Icon", box, {plain()}}}}));
    EXPECT_EQ(paths("needless-raycast", screen({{"Window", box, {plain()}, {{"Title", box, {plain()}}}}})),
              Names{"Canvas/Window/Title"});

    EXPECT_FALSE(fires("needless-raycast",
                       screen({{"Icon", box, {plain(), add_script(5, "MonoBehaviour, IPointerClickHandler")}}})));
    EXPECT_TRUE(fires("needless-raycast", screen({{"Icon", box, {plain(), add_script(6, "MonoBehaviour")}}})));
    EXPECT_FALSE(fires("needless-raycast", screen({{"Owner", further, {add_script(8, "MonoBehaviour", "area: @Area")}},
                                                   {"Area", box, {}, {{"Trigger", box, {plain(clear)}}}}})));
    const Item unread = screen({{"Icon", box, {plain(), add_script(7, "Base")}}});
    EXPECT_FALSE(fires("needless-raycast", unread));
    options.rules.scripts = {{"Own7", "nothing"}};
    EXPECT_TRUE(fires("needless-raycast", unread));
}

TEST_F(Rules, NeedlessMask) {
    const auto masked = [](const Part& shape, Rect content = {50, 50, 100, 100}) {
        return Item{"View", box, {shape, mask()}, {{"Content", content, {plain()}}}};
    };
    const Finding found = only("needless-mask", screen({masked(plain())}));
    EXPECT_EQ(found.price.draws, 1);
    EXPECT_EQ(found.price.pixels, 100 * 100);
    EXPECT_EQ(only("needless-mask", screen({masked(plain(), {10, 10, 10, 10})})).price.draws, 2) << "cuts nothing";
    add_image(1, 8, "", {0, 0, 2, 2});
    EXPECT_FALSE(fires("needless-mask", screen({masked(sprite(1))})));
    Item turned = masked(plain());
    turned.transform = "m_LocalRotation: {x: 0, y: 0, z: 0.2588, w: 0.9659}";
    EXPECT_FALSE(fires("needless-mask", screen({turned})));
}

TEST_F(Rules, ManyClips) {
    const Item row{"Row", {0, 0, 100, 20}, {rect_mask()}, {{"Bar", {0, 0, 200, 20}, {plain()}}}};
    const Finding found = only("many-clips", screen(rows(10, row)));
    EXPECT_EQ(found.price.draws, 9);
    EXPECT_EQ(found.price.tests, 20);
    EXPECT_FALSE(fires("many-clips", screen(rows(3, row))));
}

TEST_F(Rules, OffPlane) {
    const auto with = [](const std::string& transform) {
        return screen({{"A", box, {plain()}}, {"Words", beside, {label()}, {}, transform}, {"B", further, {plain()}}});
    };
    const Finding found = only("off-plane", with("m_LocalPosition: {x: 0, y: 0, z: -12}"));
    EXPECT_EQ(found.path, "Canvas/Words");
    EXPECT_EQ(found.price.draws, 1);
    EXPECT_TRUE(fires("off-plane", with("m_LocalRotation: {x: 0.2588, y: 0, z: 0, w: 0.9659}")));
    EXPECT_FALSE(fires("off-plane", with("m_LocalRotation: {x: 0, y: 1, z: 0, w: 0}")));
    EXPECT_FALSE(fires("off-plane", with("m_LocalRotation: {x: 0, y: 0, z: 0.2588, w: 0.9659}")));
    EXPECT_FALSE(fires("off-plane", screen({{"Alone", box, {plain()}, {}, "m_LocalPosition: {x: 0, y: 0, z: 5}"}})));
}

TEST_F(Rules, LayoutCascade) {
    const auto table = [](const std::vector<Part>& row_parts) {
        const Item cell{"Cell", box, {column()}, rows(2, {"Text", box, {label()}})};
        return screen({{"Table", box, {column()}, rows(3, {"Row", box, row_parts, rows(3, cell)})}});
    };
    const Finding found = only("layout-cascade", table({column()}));
    EXPECT_EQ(found.path, "Canvas/Table");
    EXPECT_EQ(found.price.rebuilt, 1 + 3 + 9 + 18);
    EXPECT_FALSE(fires("layout-cascade", table({})));
}

TEST_F(Rules, UnpooledList) {
    const Finding found = only("unpooled-list", screen({list_of(50)}));
    EXPECT_EQ(found.price.rebuilt, 45);
    EXPECT_EQ(found.price.vertices, 45 * 4);
    EXPECT_FALSE(fires("unpooled-list", screen({list_of(8)})));
    Item tall = list_of(50);
    tall.rect.height = 1000;
    EXPECT_FALSE(fires("unpooled-list", screen({tall})));
}

TEST_F(Rules, UnevenItems) {
    const auto cards = [](const std::vector<Part>& parts) {
        return screen(rows(5, {"Card", box, parts, {{"Name", box, {label()}}}}));
    };
    EXPECT_EQ(only("uneven-items", cards({plain(), canvas()})).price.draws, 4 * 2);
    EXPECT_EQ(only("uneven-items", cards({plain(), rect_mask()})).price.draws, 4);
    EXPECT_FALSE(fires("uneven-items", cards({plain()})));
    Item unlike = cards({plain(), canvas()});
    unlike.children.resize(3);
    unlike.children[1].parts.push_back(button());
    EXPECT_FALSE(fires("uneven-items", unlike));
    EXPECT_FALSE(fires("uneven-items", cards({plain(), mask()})));
}

TEST_F(Rules, DynamicInStatic) {
    const auto among = [](int still, const Item& changing) {
        return screen({{"Shop", box, {}, rows(still, {"Tile", {0, 0, 9, 9}, {plain()}})}, changing});
    };
    add_controller(5, "Arm", "localEulerAnglesRaw.z");
    Item spinner{"Spinner", beside, {animator(5)}, {{"Arm", box, {plain()}}}};
    EXPECT_EQ(only("dynamic-in-static", among(60, spinner)).price.rebuilt, 60);
    EXPECT_EQ(only("dynamic-in-static", among(60, list_of(6))).path, "Canvas/List");
    EXPECT_FALSE(fires("dynamic-in-static", among(5, spinner)));
    EXPECT_FALSE(fires("dynamic-in-static",
                       among(60, {"Dropdown", box, {script("0d0b652f32a2cc243917e4028fa0f046")}, {list_of(6)}})));
    add_controller(6, "Elsewhere", "localEulerAnglesRaw.z");
    EXPECT_FALSE(fires("dynamic-in-static", among(60, {"Idle", beside, {animator(6), plain()}})));
    spinner.parts.push_back(canvas());
    EXPECT_FALSE(fires("dynamic-in-static", among(60, spinner)));
}

TEST_F(Rules, AnimatedColor) {
    const Item blinking = screen({{"Hint", box, {animator(5)}, {{"Words", box, {label()}}}}});
    add_controller(5, "Words", "m_Color.a");
    const Finding found = only("animated-color", blinking);
    EXPECT_EQ(line_at(found), "    attribute: m_Color.a");
    EXPECT_EQ(found.price.vertices, 3 * 4);
    add_controller(5, "Words", "m_Color.a", 0);
    EXPECT_FALSE(fires("animated-color", blinking));
    add_controller(5, "Words", "m_Alpha");
    EXPECT_FALSE(fires("animated-color", blinking));
}

TEST_F(Rules, ToggledObject) {
    const auto tabs = [](int graphics, const std::string& method) {
        const Part tab = button(
            "m_OnClick:\n  m_PersistentCalls:\n    m_Calls:\n    - m_Target: @Page\n      m_MethodName: " + method);
        return screen(
            {{"Tab", box, {tab}},
             {.name = "Page", .children = rows(graphics, {"Tile", {0, 0, 9, 9}, {plain()}}), .active = false}});
    };
    EXPECT_EQ(only("toggled-object", tabs(30, "SetActive")).price.rebuilt, 30);
    EXPECT_FALSE(fires("toggled-object", tabs(3, "SetActive")));
    EXPECT_FALSE(fires("toggled-object", tabs(30, "set_enabled")));
}

TEST_F(Rules, CrowdedCanvas) {
    Item half{"Half", box, {}, rows(150, {"Tile", {0, 0, 2, 2}, {plain()}})};
    EXPECT_EQ(only("crowded-canvas", screen({half, half})).price.rebuilt, 300);
    half.parts = {canvas()};
    EXPECT_FALSE(fires("crowded-canvas", screen({half, half})));
    Item deep{"Leaf", box, {plain()}};
    for (int levels = 1; levels <= 20; ++levels) {
        EXPECT_EQ(fires("crowded-canvas", screen({deep})), levels == 20);
        deep = {"Holder", box, {}, {deep}};
    }
}

TEST_F(Rules, DeadObject) {
    EXPECT_TRUE(fires("dead-object", screen({{"A", box, {{114, "m_Script: {fileID: 0}"}}}})));
    const Item lost = screen({{"A", box, {script(guid_of(99))}}});
    EXPECT_FALSE(fires("dead-object", lost)) << "no manifest";
    game.files.add("/game/Packages/manifest.json",
                   R"({"dependencies": {"com.unity.ugui": "1.0.0", "com.acme.tween": "1.0.0"}})");
    EXPECT_FALSE(fires("dead-object", lost)) << "its package is not checked out";
    game.files.add_asset("/game/Library/PackageCache/com.acme.tween@1.0.0/Tween.cs", guid_of(98), "");
    EXPECT_TRUE(fires("dead-object", lost));

    EXPECT_TRUE(fires("dead-object", screen({{"A", box, {animator(0)}}})));
    EXPECT_FALSE(fires("dead-object", screen({{"A", box, {animator(50)}}})));

    const Item old{.name = "Old", .rect = box, .parts = {plain()}, .active = false};
    EXPECT_EQ(paths("dead-object", screen({old})), Names{"Canvas/Old"});
    EXPECT_FALSE(fires("dead-object", screen({old, {"Opener", box, {add_script(5, "MonoBehaviour", "panel: @Old")}}})));
}

TEST_F(Rules, Overdraw) {
    constexpr Rect large{0, 0, 1000, 500};
    const auto under = [&](const Part& cover) {
        return screen({{"Back", large, {plain()}}, {"Cover", large, {cover}}});
    };
    const Finding found = only("overdraw", under(plain()));
    EXPECT_EQ(found.path, "Canvas/Back");
    EXPECT_EQ(found.price.pixels, 1000 * 500);
    EXPECT_FALSE(fires("overdraw", under(plain("m_Color: {r: 0, g: 0, b: 0, a: 0.9}"))));
    EXPECT_FALSE(fires("overdraw", under(sprite(77)))) << "its pixels are unknown";

    add_image(1, 100, "  spriteBorder: {x: 5, y: 5, z: 5, w: 5}\n", {5, 5, 95, 95});
    EXPECT_EQ(only("overdraw", screen({{"Frame", large, {sprite(1, "m_Type: 1\nm_FillCenter: 1")}}})).price.pixels,
              990 * 490);
    EXPECT_FALSE(fires("overdraw", screen({{"Frame", large, {sprite(1, "m_Type: 1\nm_FillCenter: 0")}}})));
    EXPECT_NEAR(only("overdraw", screen({{"Ring", large, {sprite(1)}}})).price.pixels, 0.81 * 1000 * 500, 1);
    EXPECT_FALSE(fires("overdraw", screen({{"Ring", box, {sprite(1)}}})));
}

TEST_F(Rules, BakeableLayers) {
    const Item layer{"Layer", full_screen, {plain("m_Color: {r: 1, g: 1, b: 1, a: 0.5}")}};
    EXPECT_EQ(only("bakeable-layers", screen({layer, layer, layer})).price.pixels, 2 * 1920 * 1080);
    EXPECT_FALSE(fires("bakeable-layers", screen({layer, layer})));
    add_controller(5, "", "m_Color.a");
    Item pulsing = layer;
    pulsing.parts.push_back(animator(5));
    EXPECT_FALSE(fires("bakeable-layers", screen({layer, pulsing, layer})));
}

TEST_F(Rules, HiddenCamera) {
    const auto count = [&](const std::string& camera, const Item& cover) {
        return check("hidden-camera", {{.name = "Camera", .parts = {{20, camera}}, .is_plain = true}, screen({cover})})
            .size();
    };
    const Item cover{"Cover", full_screen, {plain()}};
    EXPECT_EQ(count("m_ClearFlags: 1", cover), 1U);
    EXPECT_EQ(count("m_Enabled: 0", cover), 0U);
    EXPECT_EQ(count("m_CullingMask:\n  m_Bits: 0", cover), 0U);
    EXPECT_EQ(count("m_ClearFlags: 1", {"Cover", {0, 0, 1920, 1000}, {plain()}}), 0U);
    EXPECT_EQ(count("m_ClearFlags: 1", {"Cover", full_screen, {plain(), canvas_group("m_Alpha: 0.9")}}), 0U);
}

} // namespace
} // namespace gesso::test
