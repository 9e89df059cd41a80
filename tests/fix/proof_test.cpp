// The proof is offered bad edits, and the fixes are run on screens whose answer can be worked out by hand.

#include "assets/image.hpp"
#include "batch/plain_batcher.hpp"
#include "fix/project.hpp"
#include "fix/session.hpp"
#include "support/random.hpp"
#include "unity/import/pointer.hpp"

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

using Kind = fix::Fault::Kind;
using Verdict = std::optional<Kind>;
constexpr Verdict kept;

/// Offers the edit that replaces the first `from` in the screen's file.
Verdict offer(const Workshop& shop, const std::string& from, const std::string& to) {
    fix::Session session(shop.host(), "/game", {screen_path}, {1920, 1080});
    const auto at = static_cast<uint32_t>(shop.disk.contents.at(screen_path).find(from));
    EXPECT_NE(at, UINT32_MAX) << from;
    const fix::Session::Outcome outcome =
        session.attempt({{.splices = {{screen_path, {at, at + static_cast<uint32_t>(from.size())}, to}}}});
    EXPECT_EQ(outcome.kept.size() + outcome.refused.size(), 1U);
    EXPECT_EQ(session.files().contents().size(), outcome.kept.size());
    return outcome.refused.empty() ? kept : outcome.refused.front().second;
}

/// Of the root's first two children, if the first has none of its own.
Verdict offer_swap(const Workshop& shop) {
    return offer(shop, "- {fileID: 201}\n  - {fileID: 301}", "- {fileID: 301}\n  - {fileID: 201}");
}
Verdict swap_of(const Item& first, const Item& second, const std::vector<Part>& on_root = {}) {
    Workshop shop;
    shop.add_sprite(1);
    shop.add_sprite(2, 16, {}, {2, 2, 14, 14});
    shop.add_screen(screen_of({first, second}, on_root));
    return offer_swap(shop);
}

const Item left{"Left", {0, 0, 50, 50}, {picture()}};
const Item right{"Right", {100, 0, 50, 50}, {picture(1)}};

TEST(Proof, RefusesAChangedPixel) {
    EXPECT_EQ(swap_of(left, right), kept);
    EXPECT_EQ(swap_of(left, {"Over", {49, 49, 50, 50}, {picture(1)}}), Kind::Pixels);
    EXPECT_EQ(swap_of(left, {.name = "Off", .rect = {9, 9, 9, 9}, .parts = {picture(1)}, .active = false}),
              Kind::Pixels);

    Workshop shop;
    shop.add_sprite(1);
    shop.add_screen(screen_of({left, right}));
    EXPECT_EQ(offer(shop, "g: 0.5", "g: 0.51"), Kind::Pixels);
    EXPECT_EQ(offer(shop, "m_Enabled: 1", "m_Enabled: 0"), Kind::Pixels);
    EXPECT_EQ(offer(shop, "m_Sprite: " + link(0), "m_Sprite: " + sprite_link(1)), Kind::Pixels);
}

TEST(Proof, LooksAtOtherScreenSizes) {
    // 800 units from the right edge of a canvas that fills the screen, so it reaches the other only on a narrow one.
    Item anchored{"Far", {-800, 0, 200, 50}, {picture(1)}};
    anchored.transform = "m_AnchorMin: {x: 1, y: 1}\nm_AnchorMax: {x: 1, y: 1}";
    EXPECT_EQ(swap_of(left, anchored, {canvas()}), Kind::Pixels);
    anchored.rect.x = -300;
    EXPECT_EQ(swap_of(left, anchored, {canvas()}), kept);
}

TEST(Proof, TrustsOnlyPixelsThatItKnows) {
    const Item inside{"Inside", {30, 30, 40, 40}, {picture(1)}};
    const auto frame = [](int sprite, const std::string& more = {}) {
        return Item{"Frame", {0, 0, 100, 100}, {picture(sprite, more)}};
    };
    EXPECT_EQ(swap_of(inside, frame(2)), kept);
    EXPECT_EQ(swap_of(inside, frame(55)), Kind::Pixels);
    EXPECT_EQ(swap_of(inside, frame(2, "m_Material: " + link(2100000, 56))), Kind::Pixels);
}

TEST(Proof, RefusesAChangedClick) {
    const Part reaching = picture(0, as_target + "m_RaycastPadding: {x: 0, y: 0, z: -60, w: 0}");
    EXPECT_EQ(swap_of({"A", left.rect, {reaching, button()}}, {"B", right.rect, {picture(0, as_target), button()}}),
              Kind::Click);

    const auto clear_label = [](Rect rect, const std::vector<Part>& on_button) {
        Workshop shop;
        shop.add_screen(
            screen_of({{"Button", {0, 0, 80, 40}, on_button, {{"Label", rect, {picture(0, "m_RaycastTarget:  1")}}}}}));
        return offer(shop, "m_RaycastTarget:  1", "m_RaycastTarget: 0");
    };
    EXPECT_EQ(clear_label({5, 5, 70, 30}, {picture(0, as_target), button()}), kept);
    EXPECT_EQ(clear_label({5, 5, 76, 30}, {picture(0, as_target), button()}), Kind::Click);
    EXPECT_EQ(clear_label({5, 5, 70, 30}, {picture(), button()}), Kind::Click);
    EXPECT_EQ(clear_label({5, 5, 70, 30}, {}), Kind::Click) << "a target with no handler still blocks";

    Workshop shop;
    shop.add_screen(screen_of({{"Area", left.rect, {picture(0, as_target + as_clear), renderer(), button()}}}));
    EXPECT_EQ(offer(shop, "m_CullTransparentMesh: 0", "m_CullTransparentMesh: 1"), Kind::Click);
}

TEST(Proof, RefusesAChangedLayout) {
    EXPECT_EQ(swap_of(left, right, {script("30649d3a9faa99c48a7b1166b86bf2a0", "m_ChildControlWidth: 0")}),
              Kind::Layout);
    Workshop shop;
    shop.add_screen(screen_of({{"Empty", {0, 0, 51, 50}}}));
    EXPECT_EQ(offer(shop, "x: 51", "x: 52"), Kind::Layout);
}

TEST(Proof, RefusesAChangedAnimationPath) {
    const Part animator{95, "m_Controller: " + link(9100000, 60)};
    Item twin = right;
    twin.name = left.name;
    EXPECT_EQ(swap_of(left, twin), kept);
    EXPECT_EQ(swap_of(left, twin, {animator}), Kind::Animation);
    Workshop shop;
    shop.add_screen(screen_of({left}, {animator}));
    EXPECT_EQ(offer(shop, "m_Name: Left", "m_Name: Port"), Kind::Animation);
}

TEST(Proof, RefusesWhatChangesAVariant) {
    const auto with_variant = [](const std::string& x) {
        Workshop shop;
        shop.add_sprite(1);
        shop.add_screen(screen_of({left, right}));
        shop.add_asset("/game/Assets/Elsewhere/Variant.prefab", 901,
                       yaml_opening + instance_text(7, screen_asset, 0, {{301, "m_AnchoredPosition.x", x}}));
        return offer_swap(shop);
    };
    EXPECT_EQ(with_variant("60"), kept);
    EXPECT_EQ(with_variant("40"), Kind::Pixels);
}

TEST(Proof, RefusesMoreDraws) {
    const Item clipped{"Clip", {200, 0, 50, 50}, {rect_mask()}, {left}};
    Workshop shop;
    shop.add_screen(screen_of({left, {"Next", right.rect, {picture()}}, clipped}));
    EXPECT_EQ(offer(shop, "- {fileID: 301}\n  - {fileID: 401}", "- {fileID: 401}\n  - {fileID: 301}"), Kind::Draws);
}

TEST(Proof, NeverMoreHoldsUnderEveryOrderOfIds) {
    Random random(5);
    fix::DrawCounter counter;
    int close_calls = 0;
    for (int round = 0; round < 400; ++round) {
        Elements before(8);
        for (batch::Element& element : before) {
            element = {Bounds::of({random.real(0, 30), random.real(0, 30), 10, 10}), random.below(2), random.below(3)};
        }
        Elements after = before;
        std::swap(after[random.below(8)], after[random.below(8)]);
        const std::vector<uint64_t> names(8);
        const fix::DrawCount old = counter.count(before, names);
        const fix::DrawCount now = counter.count(after, names);
        if (!fix::never_more(old, now)) {
            continue;
        }
        close_calls += now.greatest > old.least ? 1 : 0;
        std::array<uint32_t, 3> ids{0, 1, 2};
        do {
            for (const uint32_t flip : {0, 1}) {
                const auto draws = [&](Elements elements) {
                    for (batch::Element& element : elements) {
                        element = {element.bounds, element.material ^ flip, ids[element.texture]};
                    }
                    return PlainBatches(elements).draws;
                };
                ASSERT_LE(draws(after), draws(before)) << round;
            }
        } while (std::ranges::next_permutation(ids).found);
    }
    EXPECT_GT(close_calls, 20);
}

// Textures 1 and 2 become the atlas 9. One of their two places must serve for every order of the ids.
TEST(Proof, AnAtlasCostsNoMoreInThePlaceOfOneOfItsTextures) {
    Random random(6);
    fix::DrawCounter counter;
    int close_calls = 0;
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        Elements before(9);
        std::vector<uint64_t> names;
        for (batch::Element& element : before) {
            element = {Bounds::of({random.real(0, 30), random.real(0, 30), 10, 10}), 0, random.below(4)};
            names.push_back(names.size());
        }
        const auto packed_as = [&](uint32_t atlas) {
            Elements elements = before;
            for (batch::Element& element : elements) {
                element.texture = element.texture == 1 || element.texture == 2 ? atlas : element.texture;
            }
            return elements;
        };
        const auto serves = [&](uint32_t place) {
            std::array<uint32_t, 4> ids{0, 1, 2, 3};
            const auto draws = [&](Elements elements) {
                for (batch::Element& element : elements) {
                    element.texture = ids[element.texture];
                }
                return PlainBatches(elements).draws;
            };
            while (draws(packed_as(place)) <= draws(before)) {
                if (!std::ranges::next_permutation(ids).found) {
                    return true;
                }
            }
            return false;
        };
        const fix::DrawCount old = counter.count(before, names);
        const fix::DrawCount now = counter.count(packed_as(9), names);
        if (fix::never_more(old, now)) {
            ASSERT_TRUE(serves(1) || serves(2)) << round;
            close_calls += now.greatest > old.least ? 1 : 0;
        } else {
            ++refused;
        }
    }
    EXPECT_GT(close_calls, 20);
    EXPECT_GT(refused, 0);
}

TEST(Proof, MergesThatExcludeEachOtherAreNotBothLost) {
    // Before: 4 draws less one of the two merges, so always 3. With the second pair of merges it may be 2.
    fix::DrawCount before{.expected = 3, .least = 2, .greatest = 4, .unmerged = 4, .conditions = {{{1, 2}}, {{2, 1}}}};
    const fix::DrawCount after{.expected = 3, .least = 3, .greatest = 3, .unmerged = 3};
    EXPECT_TRUE(fix::never_more(before, after));
    before.conditions = {{{1, 2}}, {{2, 3}}};
    EXPECT_FALSE(fix::never_more(before, after));
}

Item clipped(const std::string& name, float x) {
    return {name, {x, 100, 20, 20}, {canvas()}, {{"Inner", {0, 0, 9, 9}, {picture(1)}}}};
}
std::vector<Item> split_row() {
    return {left,
            clipped("One", 0),
            {"Mid", right.rect, {picture()}},
            clipped("Two", 50),
            {"End", {200, 0, 9, 9}, {picture()}}};
}

TEST(Fixes, ReorderIsSafeUnlessAScriptIsNear) {
    Workshop shop;
    shop.add_sprite(1);
    shop.add_screen(screen_of(split_row(), {canvas(), own_script()}));
    ASSERT_EQ(shop.draws(), 5U);
    const fixer::Plan held = shop.fix(false);
    EXPECT_TRUE(held.edits.empty());
    ASSERT_EQ(held.held_back.size(), 1U);
    EXPECT_NE(held.held_back[0].check.find("by index"), std::string::npos);

    std::vector<Item> row = split_row();
    for (size_t index = 0; index < row.size(); ++index) {
        row[index].transform = fmt::format("m_RootOrder: {}", index);
    }
    Item root = screen_of(row, {canvas()});
    root.transform = "m_RootOrder: 0";
    shop.add_screen(root);
    shop.fix(false);
    EXPECT_EQ(shop.draws(), 3U);
    const unity::Project project(shop.disk, "/game");
    const auto hierarchy = *project.hierarchy(screen_path);
    int index = 0;
    for (const uint32_t child : fix::children_of(*hierarchy, 0)) {
        EXPECT_EQ(hierarchy->transform_of(hierarchy->objects[child]).fields["m_RootOrder"].to_int(), index++);
    }
}

TEST(Fixes, AtlasAndWhiteSpriteInEachFormat) {
    struct Case {
        const char* version;
        int packer, packer_after;
        const char* file;
        uint32_t draws;
    };
    for (const Case& test : {Case{"2021.3.4f1", 0, 4, "GessoAtlases/ScreenAtlas.spriteatlas", 2},
                             Case{"2017.4.1f1", 3, 3, "GessoAtlases/ScreenAtlas.spriteatlas", 2},
                             Case{"6000.0.1f1", 0, 5, "GessoAtlases/ScreenAtlas.spriteatlasv2", 2},
                             Case{"5.6.0f3", 0, 2, "2.png.meta", 4}}) {
        Workshop shop(test.version, test.packer);
        add_pile(shop);
        EXPECT_TRUE(shop.plan(false).edits.empty());
        shop.fix(true);
        EXPECT_EQ(shop.draws(), test.draws) << test.version;
        EXPECT_TRUE(shop.text(settings_path).ends_with(fmt::format("Mode: {}\n", test.packer_after)));
        EXPECT_EQ(shop.text(std::string("/game/Assets/") + test.file).find(guid_of(4)), std::string::npos);
        EXPECT_TRUE(shop.plan(true).edits.empty());
    }
    const Result<assets::Image> white = assets::decode_image(unity::white_png());
    EXPECT_EQ(std::ranges::count(white->pixels, Color()), 64);
}

TEST(Fixes, WhiteSpriteIsSlicedWhereALayoutWouldReadItsSize) {
    const Part fitter = script("3245ec927659c4140ac4f8d17403cc18", "m_HorizontalFit: 0\nm_VerticalFit: 0");
    for (const bool is_scripted : {false, true}) {
        Workshop shop;
        add_pile(shop);
        Item plain{"Plain", {0, 0, 30, 30}, {picture(), fitter}};
        if (is_scripted) {
            plain.parts.push_back(own_script());
        }
        shop.add_screen(screen_of({{"Back", {0, 0, 90, 90}, {picture(4)}},
                                   {"A", {0, 0, 40, 40}, {picture(1)}},
                                   plain,
                                   {"B", {0, 0, 20, 20}, {picture(2)}}}));
        shop.fix(true);
        EXPECT_EQ(shop.draws(), is_scripted ? 4U : 2U);
        EXPECT_EQ(shop.text().find("m_Type: 1") == std::string::npos, is_scripted);
    }
}

TEST(Fixes, AnAtlasNeverDragsMemoryIntoAnotherScreen) {
    Workshop shop;
    add_pile(shop);
    shop.add_screen(screen_of({{"Alone", left.rect, {picture(3)}}}), "/game/Assets/Small.prefab", 901);
    shop.fix(true);
    for (const auto& [path, bytes] : shop.disk.project()) {
        EXPECT_FALSE(path.ends_with(".spriteatlas") && bytes.find(guid_of(3)) != std::string::npos);
    }
}

TEST(Fixes, PriceAScreenOfSmallHiddenPartsAsCheckDoes) {
    Workshop shop;
    shop.add_sprite(1);
    Item hidden{"Hidden", left.rect, {picture()}, {{"Icon", {0, 0, 9, 9}, {picture(1)}}}};
    hidden.active = false;
    shop.add_screen(screen_of({hidden}));
    EXPECT_EQ(shop.plan(false).screens.at(0).before.draws, 2U);
}

TEST(Fixes, LeaveExcludedFilesAlone) {
    Workshop shop;
    for (const char* path : {"/game/Assets/Ours.prefab", "/game/Assets/Theirs.prefab"}) {
        shop.add_screen(screen_of({{"A", left.rect, {picture(0, as_clear), renderer()}}}), path, path[13]);
    }
    const std::string root = "/game";
    const fixer::Plan plan = fixer::plan(shop.host(), {&root, 1}, {.exclude = {"Assets/Theirs.prefab"}});
    ASSERT_EQ(plan.edits.size(), 1U);
    EXPECT_EQ(plan.edits[0].file, "Assets/Ours.prefab");
}

TEST(Fixes, EachFieldFix) {
    const Part masking = script("31a19414c41e5ae4aae2af33fee712f6", "m_Enabled: 1\nm_ShowMaskGraphic: 0");
    const Item wide{"Wide", {-10, 10, 100, 10}, {picture(1)}};
    const Item small{"Small", {10, 10, 10, 10}, {picture(1)}};
    Item raised = left;
    raised.transform = "m_LocalPosition: {x: 0, y: 0, z: 3}";
    const Part fitted =
        script("5f7201a12d95ffc409449d95f23cf332",
               "m_FontData:\n  m_Font: {fileID: 10102, guid: 0000000000000000e000000000000000, type: 0}\n"
               "  m_FontSize: 9\n  m_BestFit: 1\n  m_MinSize: 5\n  m_MaxSize: 14\nm_Text: Hi");
    struct Case {
        std::string rule;
        Item item;
        std::string sign; ///< Empty if it must be left alone.
        uint32_t draws;
        bool is_safe = false;
    };
    const Case cases[] = {
        {"off-plane", raised, "z: 0}", 1},
        {"invisible-image", {"A", left.rect, {picture(0, as_clear), renderer()}}, "m_CullTransparentMesh: 1", 0, true},
        {"invisible-image", {"A", left.rect, {picture(0, as_clear + as_target), renderer()}}, "m_FillAmount: 0", 0},
        {"invisible-image", {"A", left.rect, {picture(0, as_clear + as_target), own_script()}}, "", 1},
        {"needless-mask", {"A", left.rect, {picture(), masking}, {wide}}, "3312d7739989d2b4e91e6319e9a96d76", 1},
        {"needless-mask", {"A", left.rect, {picture(0, as_target), masking}, {wide}}, "m_FillAmount: 0", 1},
        {"needless-mask", {"A", left.rect, {picture(), masking}, {small}}, "m_Enabled: 0\n  m_Show", 1},
        {"needless-mask", {"A", left.rect, {picture(2), masking}, {wide}}, "", 3},
        {"needless-mask", {"A", left.rect, {picture(55), masking}, {small}}, "", 3},
        {"best-fit", {"A", left.rect, {fitted}}, "m_FontSize: 14\n    m_BestFit: 0", 1},
        {"best-fit",
         {"A", left.rect, {{fitted.class_id, replaced(fitted.fields, "m_MinSize: 5", "m_MinSize: 14")}}},
         "",
         1},
        {"best-fit", {"A", {0, 0, 10, 10}, {fitted}}, "", 1},
        {"overdraw", {"A", left.rect, {picture(2, "m_Type: 1")}}, "m_FillCenter: 0", 1, true},
        {"overdraw", {"A", left.rect, {picture(3, "m_Type: 1")}, {small}}, "", 2},
        {"overdraw",
         {"A", left.rect, {picture(3, "m_Type: 1")}, {{"Lid", {2, 2, 46, 46}, {picture()}}}},
         "m_FillCenter: 0",
         2,
         true},
    };
    for (const Case& test : cases) {
        SCOPED_TRACE(&test - cases);
        const std::string border = "  spriteBorder: {x: 4, y: 4, z: 4, w: 4}\n";
        Workshop shop;
        shop.add_sprite(1);
        shop.add_sprite(2, 16, border, {2, 2, 14, 14});
        shop.add_sprite(3, 16, border);
        shop.add_screen(screen_of({test.item}));
        shop.text() = replaced(shop.text(), "\n", "\r\n");
        EXPECT_EQ(shop.plan(false).edits.size(), test.is_safe ? 1U : 0U);
        EXPECT_EQ(shop.fix(true, {test.rule}).edits.size(), test.sign.empty() ? 0U : 1U);
        EXPECT_NE(shop.text().find(replaced(test.sign, "\n", "\r\n")), std::string::npos);
        EXPECT_EQ(std::ranges::count(shop.text(), '\r'), std::ranges::count(shop.text(), '\n'));
        EXPECT_EQ(shop.draws(), test.draws);
    }
}

TEST(Fixes, LeaveWhatAnUnreadableFileMayUse) {
    for (const std::string& scene :
         {std::string("\0\0\1binary", 9), yaml_opening + "<<<<<<< HEAD\n" + guid_of(screen_asset) + '\n'}) {
        Workshop shop;
        add_pile(shop);
        shop.add_screen(screen_of({{"A", left.rect, {picture(0, as_clear), renderer()}}}));
        shop.add_asset("/game/Assets/Broken.unity", 902, scene);
        const fixer::Plan plan = shop.plan(true, {}, screen_path);
        EXPECT_TRUE(plan.projects.empty());
        EXPECT_EQ(plan.errors.size(), 1U);
    }
}

Item random_item(Random& random, int depth, int& number) {
    const auto length = [&](int low, int high) { return static_cast<float>(random.between(low, high)); };
    const int side = depth == 0 ? 60 : 25;
    Item item{fmt::format("N{}", ++number),
              {length(0, side * 2 / (depth * 2 + 1)), length(0, side / (depth + 1)), length(5, side), length(5, side)}};
    item.active = !random.chance(0.1F);
    item.transform = random.chance(0.1F) ? "m_LocalPosition: {x: 0, y: 0, z: 2}" : "";
    item.parts = {picture(random.between(0, 4), (random.chance(0.5F) ? as_target : "") +
                                                    (random.chance(0.12F) ? as_clear : "") +
                                                    (random.chance(0.3F) ? "m_Type: 1" : "")),
                  renderer()};
    const Part extras[] = {button(), button(), rect_mask("m_Enabled: 1"), canvas(),
                           script("31a19414c41e5ae4aae2af33fee712f6",
                                  fmt::format("m_Enabled: 1\nm_ShowMaskGraphic: {}", random.below(2)))};
    if (random.chance(0.5F)) {
        item.parts.push_back(random.pick(extras));
    }
    for (int count = depth < 2 ? random.between(0, 2) : 0; count > 0; --count) {
        item.children.push_back(random_item(random, depth + 1, number));
    }
    return item;
}

/// What a player could tell of a screen, found by drawing and clicking it, and what it costs by the plain algorithm.
struct Observed {
    std::vector<Color> pixels;
    std::vector<std::string> handlers;
    std::map<std::string, Rect> rects;
    uint32_t least_draws = UINT32_MAX;
    uint32_t most_draws = 0;
};

Observed observe(const Workshop& shop, bool shows_all) {
    constexpr Vec2 size{200, 120};
    const unity::Project project(shop.disk, "/game");
    const auto hierarchy = *project.hierarchy(screen_path);
    unity::Screen screen(project, hierarchy, {.size = size});
    checker::Options options{.screen = size, .policy = checker::Policy::None};
    for (uint32_t object = 0; shows_all && object < hierarchy->objects.size(); ++object) {
        screen.activate(object);
        options.activate.push_back(hierarchy->objects[object].name());
    }
    Observed seen{assets::decode_image(checker::render(shop.host(), screen_path, options)->png)->pixels};
    screen.frame({.policy = batch::Policy::Ugui});
    for (uint32_t object = 0; object < hierarchy->objects.size(); ++object) {
        seen.rects[hierarchy->objects[object].name()] = screen.is_shown(object) ? screen.rect(object) : Rect();
    }
    const std::span<const batch::Element> elements = screen.canvas().elements();
    Elements copy(elements.begin(), elements.end());
    const batch::Spread spread = screen.spread();
    const uint32_t plain = PlainBatches(copy).draws;
    EXPECT_TRUE(spread.least <= plain && plain <= spread.greatest);
    seen.least_draws = spread.least;
    seen.most_draws = spread.greatest;
    const std::vector<uint32_t> handlers = unity::find_handlers(screen.roles());
    for (int y = 0; y < 120; y += 2) {
        for (int x = 0; x < 200; x += 2) {
            const NodeIndex hit = screen.canvas().hit({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
            const uint32_t handler = hit != no_node ? handlers[unity::object_of(hit)] : unity::no_object;
            seen.handlers.push_back(handler != unity::no_object ? hierarchy->objects[handler].name()
                                    : hit != no_node            ? "blocked"
                                                                : "");
        }
    }
    return seen;
}

TEST(Fixes, RandomScreensLookAndClickAsBefore) {
    std::set<std::string> rules;
    for (uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Workshop shop;
        const std::string border = "  spriteBorder: {x: 4, y: 4, z: 4, w: 4}\n";
        shop.add_sprite(1);
        shop.add_sprite(2, 16, border, {2, 2, 14, 14});
        shop.add_sprite(3, 16, border);
        shop.add_sprite(4, 200, "  textureSettings:\n    filterMode: 0\n");
        int number = 0;
        std::vector<Item> items(6);
        std::ranges::generate(items, [&] { return random_item(random, 0, number); });
        shop.add_screen(screen_of(items, {canvas()}));
        const Disk::Contents original = shop.disk.project();
        const Observed before[] = {observe(shop, false), observe(shop, true)};

        for (const fixer::Edit& edit : shop.fix(true).edits) {
            rules.insert(edit.rule);
        }
        for (const bool shows_all : {false, true}) {
            const Observed after = observe(shop, shows_all);
            ASSERT_TRUE(after.pixels == before[shows_all].pixels);
            ASSERT_TRUE(after.handlers == before[shows_all].handlers);
            ASSERT_TRUE(after.rects == before[shows_all].rects);
            ASSERT_LE(after.least_draws, before[shows_all].least_draws);
            ASSERT_LE(after.most_draws, before[shows_all].most_draws);
        }
        ASSERT_TRUE(shop.plan(true).edits.empty());
        shop.undo();
        ASSERT_TRUE(shop.disk.project() == original);
    }
    EXPECT_EQ(rules.size(), fixer::rules().size() - 1) << "all but Best Fit, as there is no text";
}

} // namespace
} // namespace gesso::test
