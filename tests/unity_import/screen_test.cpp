#include "raster/picture.hpp"
#include "scenes.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso::unity {
namespace {

using namespace test;

constexpr Rect whole{0, 0, 800, 600};
const std::string stretched = "m_AnchorMin: {x: 0, y: 0}\nm_AnchorMax: {x: 1, y: 1}\n";
const std::string no_scale = "m_LocalScale: {x: 0, y: 0, z: 0}\n";
const Part fitter = script("3245ec927659c4140ac4f8d17403cc18", "m_HorizontalFit: 2\nm_VerticalFit: 2");

Rect cell(int column) {
    return {static_cast<float>(column) * 110, 0, 100, 100};
}

Item row_of(const std::vector<Part>& graphics) {
    Item row{"Row", whole};
    for (const Part& graphic : graphics) {
        row.children.push_back({"Cell", cell(static_cast<int>(row.children.size())), {graphic}});
    }
    return row;
}

/// A picture that is clear outside `visible`.
std::string png(int width, int height, raster::PixelBox visible = {0, 0, 9999, 9999}) {
    raster::Picture picture{width, height, std::vector(static_cast<size_t>(width) * height, transparent)};
    for (int y = visible.top; y < std::min(height, visible.bottom); ++y) {
        for (int x = visible.left; x < std::min(width, visible.right); ++x) {
            picture.at(x, y) = {128, 0, 0, 128};
        }
    }
    return *raster::encode_png(picture);
}

void add_sprite(Game& game, const std::string& name, int asset, std::string bytes, const std::string& settings = {}) {
    game.files.add_asset("/game/Assets/" + name, guid_of(asset), std::move(bytes),
                         "TextureImporter:\n" + settings + "  spriteMode: 1\n");
}

void set_packer_mode(Game& game, int mode) {
    game.files.add("/game/ProjectSettings/EditorSettings.asset",
                   yaml_opening + header(159, 1, "EditorSettings") + fmt::format("  m_SpritePackerMode: {}\n", mode));
}

void expect_near(const Rect& ours, const Rect& expected) {
    EXPECT_NEAR(ours.x, expected.x, 0.01);
    EXPECT_NEAR(ours.y, expected.y, 0.01);
    EXPECT_NEAR(ours.width, expected.width, 0.01);
    EXPECT_NEAR(ours.height, expected.height, 0.01);
}

/// The box of a mesh of the present state, in pixels.
Rect mesh_box(Screen& screen, size_t mesh = 0) {
    screen.frame({.policy = batch::Policy::Ugui});
    const auto& meshes = screen.report().meshes;
    const Bounds box = mesh < meshes.size() ? meshes[mesh].bounds : throw std::out_of_range("no such mesh");
    return {box.min.x, box.min.y, box.size().x, box.size().y};
}

bool mentions(const Screen& screen, const std::string& words) {
    return std::ranges::any_of(screen.unknown(),
                               [&](const Unknown& item) { return item.message.find(words) != std::string::npos; });
}

TEST(Roots, AScaledCanvasFillsTheScreenWhateverLiesAboveIt) {
    const Part scaler = script("0cd44c1031e13a943bb63640046fad76",
                               "m_UiScaleMode: 1\nm_ReferenceResolution: {x: 960, y: 100}\nm_MatchWidthOrHeight: 0");
    const Item ui{"Canvas", {}, {test::canvas(), scaler}, {{"Icon", {10, 20, 30, 40}, {image()}}}, no_scale};
    for (const std::string extension : {".unity", ".prefab"}) {
        for (const bool is_plain : {false, true}) {
            Game game;
            Screen& screen = game.open(
                {{"Holder", {5, 5, 9, 9}, {}, {ui}, "m_LocalScale: {x: 3, y: 3}", true, is_plain}}, extension);
            expect_near(mesh_box(screen), {20, 40, 60, 80});
            expect_near(screen.rect(game.object("Canvas")), {0, 0, 960, 540});
            expect_near(screen.rect(game.object("Icon")), {10, 20, 30, 40});
            EXPECT_TRUE(screen.unknown().empty());
        }
    }
}

TEST(Roots, AStretchedPrefabTakesTheScreensSizeAndSaysSo) {
    Game game;
    Screen& screen = game.open({{"Panel", {0, 0, -20, 0}, {image()}, {}, stretched}}, ".prefab", {.size = {640, 480}});
    screen.lay_out();
    expect_near(screen.rect(0), {0, 0, 620, 480});
    EXPECT_TRUE(mentions(screen, "640x480"));
}

TEST(Roots, AListItemSavedWithNoSizeTakesItsPreferredOneAndSaysSo) {
    const Part element = script("306cc8c2b49d7114eaa3623786fc2126", "m_PreferredHeight: 30");
    const Part row = script("30649d3a9faa99c48a7b1166b86bf2a0", "m_ChildControlWidth: 0");
    const Item back{"Back", {}, {image()}, {}, stretched};
    const std::pair<Item, Rect> cases[] = {
        {{"Cell", {}, {}, {back}}, {0, 0, 320, 100}},
        {{"Stated", {}, {image(), element}}, {0, 0, 320, 30}},
        {{"Wide", {0, 0, 0, 40}, {row}, {{"Icon", {0, 0, 500, 40}, {image()}}}}, {0, 0, 500, 40}}};
    for (const auto& [item, rect] : cases) {
        Game game;
        Screen& screen = game.open({item});
        EXPECT_EQ(game.draws(), 1U) << item.name;
        expect_near(screen.rect(0), rect);
        EXPECT_TRUE(mentions(screen, "preferred size stands in")) << item.name;
    }
}

TEST(Roots, APointStaysOneAndIsMovedInWithWhatHangsFromIt) {
    Game game;
    Screen& screen = game.open({{"Dialog", {}, {}, {{"Window", {-200, -250, 400, 500}, {image()}}}}});
    expect_near(mesh_box(screen), {0, 0, 400, 500});
    expect_near(screen.rect(0), {});
}

TEST(Roots, APrefabIsShownHoweverItsRootWasHidden) {
    const Item card{"Card", {-500, 5000, 100, 50}, {image()}};
    std::vector hidden(4, card);
    hidden[0].active = false;
    hidden[1].transform = no_scale;
    hidden[2].parts.push_back(canvas_group("m_Alpha: 0"));
    hidden[3].parts.push_back(test::canvas("m_Enabled: 0\nm_RenderMode: 2"));
    for (const Item& root : hidden) {
        Game game;
        expect_near(mesh_box(game.open({root})), {0, 1030, 100, 50});
    }
}

TEST(Roots, ASceneDrawsCanvasesBySortOrderAndNothingOutsideThem) {
    const auto layer = [](const std::string& name, const std::string& fields) {
        return Item{name, cell(0), {test::canvas(fields), image()}};
    };
    Game game;
    Screen& screen = game.open({layer("Top", "m_SortingOrder: 2"),
                                layer("Middle", "m_SortingOrder: -1"),
                                layer("World", "m_RenderMode: 2\nm_SortingOrder: 9"),
                                {"Stray", cell(0), {image()}}},
                               ".unity");
    ASSERT_EQ(game.draws(), 3U);
    const canvas::Report& report = screen.report();
    EXPECT_EQ(report.batches[0].first, node_of(game.object("World")));
    EXPECT_EQ(report.batches[2].first, node_of(game.object("Top")));
    EXPECT_TRUE(mentions(screen, "no Canvas"));
    EXPECT_TRUE(mentions(screen, "world-space"));
}

TEST(Roots, APlainTransformIsAPointThatGroupsPassOver) {
    const Item point{"Point", {}, {}, {{"Icon", {0, 0, 8, 8}}}, "m_LocalPosition: {x: 5, y: -7, z: 0}", true, true};
    Game game;
    Screen& screen = game.open({{"Row", whole, {script("30649d3a9faa99c48a7b1166b86bf2a0")}, {point, {"Rest"}}}});
    screen.lay_out();
    expect_near(screen.rect(game.object("Icon")), {5, 7, 8, 8});
    expect_near(screen.rect(game.object("Rest")), whole);
}

TEST(States, SwitchingPanelsOnAndOffGivesTheSameCountsEachTime) {
    Game game;
    Screen& screen = game.open({{"Menu",
                                 whole,
                                 {image()},
                                 {{"Off", cell(0), {}, {{"Deep", cell(0), {image(built_in(10905))}}}, "", false},
                                  {"Clear", cell(1), {canvas_group("m_Alpha: 0"), image(built_in(10907))}}}}});
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(game.draws(), 1U);
        screen.activate(game.object("Deep"));
        EXPECT_EQ(game.draws(), 2U);
        EXPECT_TRUE(screen.is_faded(game.object("Clear")));
        screen.activate(game.object("Clear"));
        EXPECT_EQ(game.draws(), 3U);
        screen.set_active(game.object("Off"), false);
        screen.set_faded(game.object("Clear"), true);
    }
    EXPECT_EQ(path_of(screen.hierarchy(), game.object("Deep")), "Menu/Off/Deep");
    EXPECT_EQ(find_objects(screen.hierarchy(), "Menu/Off/Deep"), std::vector{game.object("Deep")});
    EXPECT_TRUE(find_objects(screen.hierarchy(), "Menu/Deep").empty());
}

TEST(States, AChosenRootIsLaidOutInPlaceAndDrawnAlone) {
    const Item half{"Half", {}, {image()}, {{"Dot", {4, 6, 2, 2}}}, "m_AnchorMin: {x: 0.5, y: 0}\n" + stretched, false};
    Game game;
    Screen& screen = game.open({{"Menu", whole, {image(sprite_link(7))}, {half}}}, ".prefab", {.root = 1});
    EXPECT_EQ(game.draws(), 1U);
    EXPECT_FALSE(screen.is_shown(0));
    expect_near(screen.rect(1), {0, 0, 400, 600});
    expect_near(screen.rect(2), {4, 6, 2, 2});
    EXPECT_TRUE(screen.unknown().empty());
}

TEST(Sprites, PreferredSizesFollowPixelsPerUnitAndBorders) {
    Game game;
    add_sprite(game, "a.png", 1, png(40, 20), "  spritePixelsToUnits: 50\n  spriteBorder: {x: 1, y: 2, z: 3, w: 4}\n");
    for (const auto& [type, size] : {std::pair("m_Type: 0", Vec2{80, 40}), {"m_Type: 1", {8, 12}}}) {
        Screen& screen = game.open({{"Icon", {}, {image(sprite_link(1), type), fitter}}});
        screen.lay_out();
        EXPECT_EQ(screen.rect(0).size(), size);
    }
}

TEST(Sprites, ATightSpriteLosesItsClearMargins) {
    Game game;
    add_sprite(game, "tight.png", 1, png(50, 50, {10, 5, 30, 50}));
    add_sprite(game, "full.png", 2, png(50, 50, {10, 5, 30, 50}), "  spriteMeshType: 0\n");
    Screen& screen = game.open({row_of({image(sprite_link(1)), image(sprite_link(2))})});
    expect_near(mesh_box(screen, 0), {20, 10, 40, 90});
    expect_near(mesh_box(screen, 1), cell(1));
    const TexturePixels pixels = pixels_of(game.project(), screen.texture(screen.report().meshes[0].texture));
    EXPECT_EQ(pixels.width, 50U);
}

TEST(Sprites, TheSpritesOfASheetShareItInEveryFormat) {
    const auto cut = [](const std::string& name, int x, const std::string& id) {
        return fmt::format("    - name: {}\n      rect:\n        x: {}\n        y: 0\n        width: 16\n"
                           "        height: 8\n{}",
                           name, x, id.empty() ? "" : "      internalID: " + id + '\n');
    };
    const std::string sheet = "  spriteMode: 2\n  spriteSheet:\n    sprites:\n";
    for (const std::string& meta :
         {sheet + cut("a", 0, "-5") + cut("b", 16, "21300004"),
          "  fileIDToRecycleName:\n    -5: a\n    21300004: b\n" + sheet + cut("a", 0, "") + cut("b", 16, "")}) {
        Game game;
        add_sprite(game, "sheet.png", 1, png(32, 32), meta);
        Screen& screen =
            game.open({row_of({image(sprite_link(1, -5), "m_PreserveAspect: 1"), image(sprite_link(1, 21300004))})});
        EXPECT_EQ(game.draws(), 1U);
        expect_near(mesh_box(screen), {0, 0, 100, 50});
        EXPECT_TRUE(screen.unknown().empty());
    }
}

/// Two sprites of 40 by 40 in a folder, one of them a Git LFS pointer if asked, and one outside it.
Item add_three_sprites(Game& game, const std::string& settings = {}, bool lfs = false) {
    game.files.add("/game/Assets/Art.meta", "guid: " + guid_of(9) + "\nfolderAsset: yes\n");
    add_sprite(game, "Art/a.png", 1, png(40, 40), settings);
    add_sprite(game, "Art/Sub/b.png", 2,
               lfs ? "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n" : png(40, 40), settings);
    add_sprite(game, "Art2/c.png", 3, png(40, 40));
    return row_of({image(sprite_link(1)), image(sprite_link(2)), image(sprite_link(3))});
}

void add_atlas(Game& game, const std::string& name, int asset, const std::string& settings = {}) {
    const bool is_v2 = name.ends_with("v2");
    game.files.add_asset("/game/Assets/" + name, guid_of(asset),
                         yaml_opening + header(is_v2 ? 612988286 : 687078895, 1, "SpriteAtlas") +
                             (is_v2 ? "  m_ImporterData:\n" : "  m_EditorData:\n") + settings +
                             "    packables:\n    - " + link(102900000, 9) + '\n');
}

TEST(Atlases, PackOnlyInTheirOwnPackerModes) {
    for (int mode = 0; mode <= 5; ++mode) {
        for (const std::string kind : {"tag", "UI.spriteatlas", "UI.spriteatlasv2"}) {
            Game game;
            set_packer_mode(game, mode);
            const Item row = add_three_sprites(game, kind == "tag" ? "  spritePackingTag: UI\n" : "", true);
            if (kind != "tag") {
                add_atlas(game, kind, 20);
            }
            const bool packs = kind == "tag" ? mode == 1 || mode == 2 : mode >= (kind.ends_with("v2") ? 5 : 3);
            EXPECT_EQ(game.draws(row), packs ? 2U : 3U) << kind << " in mode " << mode;
        }
    }
}

TEST(Atlases, OneThatOverflowsItsPageSplitsAndSaysSo) {
    Game game;
    add_atlas(game, "UI.spriteatlas", 20, "    textureSettings:\n      maxTextureSize: 64\n");
    Screen& screen = game.open({add_three_sprites(game)});
    EXPECT_EQ(game.draws(), 3U);
    EXPECT_TRUE(mentions(screen, "2 pages"));
    EXPECT_TRUE(mentions(screen, "sprite packer"));
    EXPECT_EQ(name_of(game.project(), screen.texture(screen.report().meshes[0].texture)), "UI.spriteatlas, page 2");
}

TEST(Atlases, ASpriteInTwoIsReported) {
    Game game;
    add_atlas(game, "A.spriteatlas", 20);
    add_atlas(game, "B.spriteatlas", 21);
    Screen& screen = game.open({add_three_sprites(game)});
    EXPECT_EQ(game.draws(), 2U);
    EXPECT_TRUE(mentions(screen, "A.spriteatlas and B.spriteatlas"));
}

TEST(Graphics, ARawImageJoinsAnImageOfItsTextureUnlessThatIsPacked) {
    const Part raw = script("1344c3c82d62a2a41a3576d8abb8e3ea", "m_Texture: " + link(2800000, 1));
    Game game;
    add_three_sprites(game);
    EXPECT_EQ(game.draws(row_of({raw, image(sprite_link(1))})), 1U);
    add_atlas(game, "UI.spriteatlas", 20);
    EXPECT_EQ(game.draws(row_of({raw, image(sprite_link(1))})), 2U);
}

TEST(Graphics, EqualMaterialsStillDifferAndOneWithoutStencilEscapesMasks) {
    Game game;
    for (const int asset : {1, 2}) {
        game.files.add_asset(fmt::format("/game/Assets/M{}.mat", asset), guid_of(asset),
                             yaml_opening + header(21, 2100000, "Material") +
                                 "  m_SavedProperties:\n    m_Floats:\n    - _Glow: 1\n");
    }
    const auto painted = [](int asset) { return image(link(0), "m_Material: " + link(2100000, asset)); };
    Screen& screen = game.open({row_of({painted(1), painted(2), painted(1), image()})});
    EXPECT_EQ(game.draws(), 3U);
    EXPECT_EQ(screen.material_name(screen.report().meshes[1]), "M2.mat");

    const Item masked{"Mask", cell(1), {image(), mask()}, {{"Inside", cell(0), {painted(1)}}}};
    Screen& other = game.open({{"Root", whole, {}, {{"Outside", cell(0), {painted(1)}}, masked}}});
    game.draws();
    EXPECT_EQ(other.report().meshes[0].material, other.report().meshes[2].material);
}

TEST(Graphics, AClearImageIsDroppedOnlyIfItsRendererCulls) {
    const Part clear = image(link(0), "m_Color: {r: 1, g: 1, b: 1, a: 0}");
    Game game;
    EXPECT_EQ(game.draws({"Clear", whole, {clear, {222, "m_CullTransparentMesh: 0"}}}), 1U);
    EXPECT_EQ(game.draws({"Clear", whole, {clear, {222, "m_CullTransparentMesh: 1"}}}), 0U);
    EXPECT_EQ(game.draws({"Disabled", whole, {image(link(0), "m_Enabled: 0"), mask()}, {{"In", whole, {image()}}}}),
              1U);
}

TEST(Graphics, AShadowReachesDownAndARectMaskCullsByItsPadding) {
    Game game;
    const Part shadow = script("cfabb0440166ab443bba8876756fdfa9", "m_EffectDistance: {x: 3, y: -5}");
    expect_near(mesh_box(game.open({{"Card", cell(0), {image(), shadow}}})), {0, 0, 103, 105});

    const Item low{"Low", {0, 590, 10, 10}, {image()}};
    EXPECT_EQ(game.draws({"Clip", whole, {rect_mask("m_Padding: {x: 0, y: 0, z: 0, w: 20}")}, {low}}), 1U);
    EXPECT_EQ(game.draws({"Clip", whole, {rect_mask("m_Padding: {x: 0, y: 20, z: 0, w: 0}")}, {low}}), 0U);
}

TEST(Graphics, AShortTextInAWideRectangleDoesNotTouchItsNeighbour) {
    const auto label = [](const std::string& words) {
        return Item{"Root",
                    whole,
                    {},
                    {{"Left", cell(0), {image()}}, {"Label", whole, {text(words)}}, {"Right", cell(2), {image()}}}};
    };
    Game game;
    EXPECT_EQ(game.draws(label("Short")), 2U);
    EXPECT_EQ(game.draws(label(std::string(40, 'W'))), 3U);
}

// Published as B19 and B20: the rows that lie below the view are drawn under a Mask and culled under a RectMask2D.
TEST(Graphics, AScrollViewTakesItsPublishedDraws) {
    const auto popup = [](const Part& masking) {
        Item viewport{"Viewport", {0, 0, 443, 320}, {image(built_in(10917), "m_Type: 1"), masking}};
        for (const float y : {0.F, 110.F, 220.F, 330.F, 440.F, 550.F}) {
            for (const float x : {100.F, 230.F}) {
                viewport.children.push_back({"Item", {x, y, 100, 100}, {image(sprite_link(1))}});
            }
        }
        const Part background = image(built_in(10907), "m_Type: 1");
        const Item bar{"Bar", {440, 0, 20, 320}, {background}, {{"Handle", {0, 0, 20, 160}, {image(built_in(10905))}}}};
        const Item view{"View", {90, 80, 460, 320}, {background}, {viewport, bar}};
        return Item{"Dimmer", whole, {image()}, {{"Popup", {80, 60, 640, 480}, {image(sprite_link(1))}, {view}}}};
    };
    Game game;
    EXPECT_EQ(game.draws(popup(rect_mask())), 7U);
    Screen& screen = game.open({popup(mask())});
    EXPECT_EQ(screen.frame({.policy = batch::Policy::Ugui, .quirks = {.mask_orders_children = true}}).stats.draws, 8U);
}

TEST(Graphics, APictureOfTextSamplesGlyphsAndLeavesTheCountsAlone) {
    Game game;
    Screen& screen = game.open({{"Label", whole, {text("Hi")}}});
    const Rect box = mesh_box(screen);
    const DrawList& list = screen.frame({.policy = batch::Policy::Ugui}, Detail::Picture).list;
    ASSERT_EQ(list.draws.size(), 1U);
    EXPECT_EQ(pixels_of(game.project(), screen.texture(list.draws[0].textures[0])).format, TexelFormat::R8);
    EXPECT_EQ(mesh_box(screen), box);
    EXPECT_EQ(name_of(game.project(), screen.texture(screen.report().meshes[0].texture)), "built-in font");
}

TEST(Widgets, AnOffToggleHidesItsCheckmarkAndAClearTintHidesAButton) {
    const auto widget = [](const std::string& guid, const std::string& fields) {
        return Item{"Widget", whole, {script(guid, fields)}, {{"Face", cell(0), {image()}}}};
    };
    const std::string toggle = "9085046f02f69544eb97fd06b6048fe2";
    const std::string button = "4e29b1a8efbd4b44bb3f3716e73f07ff";
    const std::string tinted = "m_Transition: 1\nm_TargetGraphic: #Face\nm_Colors:\n  m_NormalColor: {a: 0}\n";
    Game game;
    EXPECT_EQ(game.draws(widget(toggle, "graphic: #Face\nm_IsOn: 1")), 1U);
    EXPECT_EQ(game.draws(widget(toggle, "graphic: #Face\nm_IsOn: 0")), 0U);
    EXPECT_EQ(game.draws(widget(button, tinted)), 0U);
    EXPECT_EQ(game.draws(widget(button, tinted + "m_Interactable: 0")), 1U);
}

TEST(Widgets, ASliderSetsAFilledImagesAmount) {
    const Part slider = script("67db9e8f0e2ae9c40bc1e2b64352a6b4", "m_FillRect: @Fill\nm_MaxValue: 8\nm_Value: 2");
    const Part fill = image(built_in(10905), "m_Type: 3\nm_FillMethod: 0\nm_FillAmount: 1");
    Game game;
    Screen& screen = game.open({{"Slider", cell(0), {slider}, {{"Fill", {}, {fill}}}}});
    expect_near(mesh_box(screen), {0, 0, 25, 100});
    expect_near(screen.rect(1), cell(0));
}

// The cases of aspect and of absolute and collapsed children that other engines got wrong, in uGUI's terms.
TEST(Pitfalls, IgnoredAndInactiveChildrenTakeNoRoomAndNoSpacing) {
    const Part row = script("30649d3a9faa99c48a7b1166b86bf2a0", "m_Spacing: 10\nm_ChildControlWidth: 0");
    const Part ignored = script("306cc8c2b49d7114eaa3623786fc2126", "m_IgnoreLayout: 1");
    const Rect fifty{0, 0, 50, 10};
    Game game;
    Screen& screen =
        game.open({{"Row",
                    {},
                    {row, fitter},
                    {{"A", {0, 0, 20, 10}, {ignored}}, {"B", fifty, {}, {}, "", false}, {"C", fifty}, {"D", fifty}}}});
    screen.lay_out();
    EXPECT_EQ(screen.rect(game.object("C")).x, 0);
    EXPECT_EQ(screen.rect(game.object("D")).x, 60);
    EXPECT_EQ(screen.rect(0).width, 110);
}

TEST(Pitfalls, AspectFollowsTheSizeThatAGroupFinallyGives) {
    const Part column = script("59f8146938fff824cb5fd77236b75775", "m_ChildControlHeight: 0");
    const Part aspect = script("86710e43de46f6f4bac7c8e50813a599", "m_AspectMode: 1\nm_AspectRatio: 2");
    Game game;
    Screen& screen = game.open({{"Column", cell(0), {column}, {{"Wide", {0, 0, 400, 1}, {aspect}}}}});
    screen.lay_out();
    expect_near(screen.rect(1), {0, 0, 100, 50});
}

TEST(Pitfalls, AnchorsDeepInASubtreeFollowItsAncestor) {
    const Item tenth{"Tenth", {}, {}, {}, "m_AnchorMax: {x: 0.1, y: 1}"};
    Game game;
    Screen& screen = game.open({{"Root", cell(0), {}, {{"Between", {}, {}, {tenth}, stretched}}}});
    for (const float width : {100.F, 200.F}) {
        screen.solver().set_anchoring(node_of(0), {.size_delta = {width, 100}});
        screen.lay_out();
        EXPECT_NEAR(screen.rect(2).width, width / 10, 1e-4);
    }
}

TEST(Unknowns, NameMissingAssetsOnceAndOnlyWhenShown) {
    Game game;
    Item row = row_of({image(sprite_link(1)), image(sprite_link(1, 21300002)), image(sprite_link(2))});
    row.children[2].active = false;
    Screen& screen = game.open({row});
    EXPECT_EQ(game.draws(), 1U);
    ASSERT_EQ(screen.unknown().size(), 1U);
    EXPECT_TRUE(mentions(screen, guid_of(1)));
    EXPECT_EQ(screen.unknown()[0].count, 2U);
}

TEST(Unknowns, ScriptsAreJudgedByTheirFieldsAndTheirCode) {
    Game game;
    int asset = 0;
    const auto add = [&](const std::string& name, const std::string& code, const std::string& fields = {}) {
        game.files.add_asset("/game/Assets/" + name + ".cs", guid_of(++asset), code);
        return script(guid_of(asset), fields);
    };
    Item root = row_of({add("FancyImage", "", "m_Sprite: {fileID: 0}\nm_Type: 0"),
                        add("Radar", "", "m_Material: {fileID: 0}\nm_Color: {a: 1}"),
                        add("Wobble", "class Wobble : MonoBehaviour, IMeshModifier {}"),
                        add("Clicker", "class Clicker : MonoBehaviour { int clicks; }"),
                        add("Derived", "class Derived : Wobble {}"), script(guid_of(77))});
    root.parts = {add("Stack", "class Stack : VerticalLayoutGroup {}", "m_Spacing: 0\nm_ChildForceExpandWidth: 1")};
    Screen& screen = game.open({root});
    EXPECT_EQ(game.draws(), 1U);
    expect_near(screen.rect(2), {0, 100, 800, 100});
    for (const char* words : {"FancyImage is treated as the Image", "Radar is a Graphic", "`IMeshModifier`", "Derived",
                              "Stack is treated as the VerticalLayoutGroup"}) {
        EXPECT_TRUE(mentions(screen, words)) << words;
    }
    EXPECT_TRUE(mentions(screen, guid_of(77)));
    EXPECT_FALSE(mentions(screen, "Clicker"));
}

TEST(Unknowns, AScriptIsJudgedWithItsBaseClasses) {
    Game game;
    int asset = 0;
    const auto add = [&](const std::string& name, const std::string& code, const std::string& fields = {}) {
        game.files.add_asset("/game/Assets/" + name + ".cs", guid_of(++asset), code);
        return script(guid_of(asset), fields);
    };
    add("Single", "class Single<T, U>\r\n  : UnityEngine.MonoBehaviour where T : Single<T, U> {}");
    add("Mover", "class Mover : MonoBehaviour { void Go() { rect.sizeDelta = size; } }");
    add("Stack", "class Stack : VerticalLayoutGroup {}");
    Item root = row_of({add("Quiet", "// The class Quiet is\nclass QuietData : Data {} class Quiet : Single<A, B> {}"),
                        add("Drawer", "class Drawer : Mover {}"), add("Foreign", "class Foreign : MonoBehaviourPun {}"),
                        add("Endless", "class Endless : Endless {}")});
    root.parts = {add("Menu", "class Menu : Stack {}", "m_Spacing: 0\nm_ChildForceExpandWidth: 1")};
    Screen& screen = game.open({root});
    screen.lay_out();
    for (const char* words : {"Drawer may draw or lay out: its code has `sizeDelta`", "Foreign", "Endless",
                              "Menu is treated as the VerticalLayoutGroup"}) {
        EXPECT_TRUE(mentions(screen, words)) << words;
    }
    EXPECT_FALSE(mentions(screen, "Quiet"));
}

TEST(BadValues, NumbersThatAreNotFiniteLeaveFiniteRectangles) {
    for (const std::string bad : {"NaN", "Infinity", "-Infinity", "3e38"}) {
        const std::string both = fmt::format("{{x: {0}, y: {0}, z: {0}, w: {0}}}\n", bad);
        const Item child{"Child",
                         cell(0),
                         {image(built_in(10905), "m_Type: 2"), rect_mask("m_Padding: " + both)},
                         {{"Label", cell(0), {text("Hi")}, {}, "m_SizeDelta: " + both}},
                         fmt::format("m_LocalScale: {0}m_LocalRotation: {0}m_Pivot: {0}", both)};
        const Part scaler = script("0cd44c1031e13a943bb63640046fad76", "m_ScaleFactor: " + bad);
        Game game;
        Screen& screen = game.open({{"Root", whole, {test::canvas(), scaler}, {child}}});
        EXPECT_LE(game.draws(), 2U);
        for (uint32_t object = 0; object < 3; ++object) {
            const Rect rect = screen.rect(object);
            EXPECT_TRUE(std::isfinite(rect.x + rect.y + rect.width + rect.height)) << bad << ", object " << object;
        }
    }
}

} // namespace
} // namespace gesso::unity
