#include "canvas/fixture.hpp"
#include "support/counting_memory.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

constexpr Vec2 screen{200, 100};
constexpr Color red = rgb(0xFF0000);
constexpr Color blue = rgb(0x0000FF);

class LiveUi : public testing::Test {
protected:
    LiveUi() { ui.set_screen(screen); }

    Builder<Ui> place(NodeId parent, const Rect& rect) {
        return build(ui, parent).box().absolute().left(rect.x).top(rect.y).size(rect.width, rect.height);
    }
    Builder<Ui> place(const Rect& rect) { return place(ui.root(), rect); }

    /// A clipped list of twenty labelled rows beside a hundred still boxes. Returns the list's content.
    Builder<Ui> busy_screen() {
        for (int at = 0; at < 100; ++at) {
            place({static_cast<float>(100 + at % 10 * 10), static_cast<float>(at - at % 10), 8, 8}).color(blue);
        }
        const auto content = place({0, 0, 90, 100}).clip().column();
        for (int row = 0; row < 20; ++row) {
            label = content.row().color(red).size(80, 6).label("12", {.size = 4});
        }
        return content;
    }

    raster::Picture picture() { return display.show(ui.frame()); }
    std::vector<NodeId> drawn() {
        ui.frame();
        canvas::Report report;
        ui.canvas().report(report);
        std::vector<NodeId> nodes;
        for (const canvas::MeshReport& mesh : report.meshes) {
            nodes.push_back(ui.tree().id(mesh.node));
        }
        return nodes;
    }

    CountingMemory memory;
    BlockText text;
    Ui ui{{.memory = &memory, .text = &text, .atlas_size = 64}};
    Display display{screen};
    NodeId label;
};

TEST_F(LiveUi, DrawsBoxesWhereLayoutAndTheScreensScalePutThem) {
    ui.set_screen(screen, 2);
    const auto card = place({5, 5, 40, 30}).color(red).radius(10).border(2, blue);
    const raster::Picture seen = picture();
    EXPECT_EQ(seen.at(50, 40), red);
    EXPECT_EQ(seen.at(11, 40), blue);
    EXPECT_EQ(seen.at(9, 40), transparent);
    EXPECT_EQ(seen.at(12, 12), transparent); // 24.7 from the centre of an arc of radius 20
    EXPECT_EQ(ui.to_screen(card).apply(Vec2{40, 30}), (Vec2{90, 70}));
}

TEST_F(LiveUi, OpacityAndTintMultiplyDownTheTree) {
    const auto outer = place({0, 0, 50, 50}).opacity(0.5F).tint(rgb(0xFFFF00));
    place(outer, {0, 0, 10, 10}).color(rgb(0x00FFFF)).opacity(0.4F);
    EXPECT_EQ(picture().at(5, 5), (Color{0, 51, 0, 51}));
}

TEST_F(LiveUi, MasksCutToTheirShape) {
    const auto round = place({0, 0, 40, 40}).radius(20).mask({.show_graphic = false});
    place(round, {0, 0, 60, 60}).color(red);
    EXPECT_EQ(picture().at(20, 20), red);
    EXPECT_EQ(picture().at(2, 2), transparent);
    EXPECT_EQ(ui.frame().stats.draws, 1U);

    // The top left quarter of this sprite is clear.
    const auto shaped = place({100, 0, 40, 40}).image(Swatches::sprite(2)).mask({.show_graphic = false});
    place(shaped, {0, 0, 60, 60}).color(blue);
    const raster::Picture seen = picture();
    EXPECT_EQ(seen.at(130, 30), blue);
    EXPECT_EQ(seen.at(105, 5), transparent);
    EXPECT_EQ(seen.at(145, 30), transparent);
}

TEST_F(LiveUi, TextIsMeasuredWrappedAndKeptInsideItsPadding) {
    const auto words = build(ui).label("abcdefgh", {.size = 10}).padding(2);
    const auto icon = build(ui).icon(Swatches::sprite(1));
    picture();
    EXPECT_EQ(words.rect(), (Rect{0, 0, 44, 14}));
    EXPECT_EQ(icon.rect(), (Rect{0, 14, 8, 8}));
    words.width(24);
    EXPECT_GT(picture().at(2, 20).a, 0);
    EXPECT_EQ(words.rect().height, 24);
    words.padding({2, 0, 2, 4});
    EXPECT_EQ(picture().at(2, 20).a, 0);
    words.direction(Direction::RightToLeft);
    EXPECT_GT(picture().at(0, 20).a, 0);
}

TEST_F(LiveUi, PixelSnappingDoesNotWrapALabelThatHugs) {
    ui.set_pixel_snapping(1.055F);
    const auto words = build(ui).label("abcde", {.size = 10});
    const raster::Picture seen = picture();
    ASSERT_LT(words.rect().width, 25); // 26.375 pixels round to 26
    EXPECT_GT(seen.at(23, 5).a, 0);
    EXPECT_EQ(seen.at(2, 15).a, 0);
}

TEST_F(LiveUi, MovingScrollingFadingTintingAndHidingRebuildNoMesh) {
    const auto content = busy_screen();
    content.offset({0, -20});
    ui.frame();
    content.offset({});
    ui.frame();
    for (int step = 1; step <= 42; ++step) {
        const float share = static_cast<float>(step) / 42;
        switch (step % 6) {
        case 0:
            content.offset({0, -20 * share});
            break;
        case 1:
            content.opacity(share);
            break;
        case 2:
            content.tint(rgb(step));
            break;
        case 3:
            content.scale(1 + share).rotation(share);
            break;
        default:
            content.visible(step % 6 == 5);
        }
        const Frame& frame = ui.frame();
        ASSERT_TRUE(frame.changed) << step;
        ASSERT_EQ(frame.stats[Stage::Mesh].count, 0U) << step;
        ASSERT_TRUE(frame.list.vertices.changed.empty()) << step;
    }
}

TEST_F(LiveUi, AnIdleFrameDoesNoWork) {
    const auto content = busy_screen();
    EXPECT_TRUE(ui.frame().changed);
    content.opacity(1).offset({}).visible(true);
    build(ui, label).text("12").font_size(4);
    ui.set_screen(screen);
    const Frame& frame = ui.frame();
    EXPECT_FALSE(frame.changed);
    EXPECT_EQ(frame.stats.draws, 1U);
    EXPECT_TRUE(frame.list.indices.changed.empty());
    for (const FrameStats::StageStats& stage : frame.stats.stages) {
        EXPECT_EQ(stage.count, 0U);
    }
}

TEST_F(LiveUi, AChangedLabelUploadsOnlyItsOwnVertices) {
    busy_screen().offset({0, -20});
    ui.frame();
    ui.set_text(label, "34");
    const Frame& frame = ui.frame();
    EXPECT_EQ(frame.stats[Stage::Mesh].count, 1U);
    EXPECT_EQ(frame.stats[Stage::Batch].count, 0U);
    ASSERT_EQ(frame.list.vertices.changed.size(), 1U);
    EXPECT_EQ(frame.list.vertices.changed[0].count, 8U);
    EXPECT_TRUE(frame.list.indices.changed.empty());
}

TEST_F(LiveUi, HighlightingOneNodeAfterAnotherBatchesNothingAgain) {
    const auto content = busy_screen();
    picture();
    for (uint32_t at = 0; at < 10; ++at) {
        build(ui, ui.child(content, at)).tint(rgb(0x808080)).scale(1.1F);
        const Frame& frame = ui.frame();
        ASSERT_EQ(frame.stats[Stage::Batch].count, 0U);
        ASSERT_EQ(display.show(frame).at(40, static_cast<int>(6 * at + 3)), rgb(0x800000));
    }
}

TEST_F(LiveUi, ATintAddedAroundAnotherMovesWithTheRest) {
    const auto outer = place({0, 0, 10, 10});
    place(outer, {0, 0, 10, 10}).color(Color{}).tint(rgb(0xFF00FF));
    picture();
    outer.tint(rgb(0xFFFF00));
    picture();
    build(ui).offset({50, 0});
    EXPECT_EQ(picture().at(55, 5), red);
}

TEST_F(LiveUi, WhatKeepsMovingIsBatchedApartAndRejoinsWhenItRests) {
    const auto content = busy_screen();
    for (int step = 1; step < 10; ++step) {
        content.offset({0, static_cast<float>(-step)});
        const Frame& frame = ui.frame();
        if (step > 4) {
            ASSERT_EQ(frame.stats.restless, 1U);
            ASSERT_EQ(frame.stats[Stage::Clip].count, 1U);
            ASSERT_EQ(frame.stats[Stage::Batch].count, 0U);
            ASSERT_TRUE(frame.list.elements.changed.empty());
        }
        ASSERT_EQ(frame.stats.draws, 1U);
    }
    for (int idle = 0; idle < 70; ++idle) {
        ui.frame();
    }
    EXPECT_EQ(ui.frame().stats.restless, 0U);
}

TEST_F(LiveUi, AScatteredCrowdCostsFewDrawsAndIsSeldomBatched) {
    ui.set_screen({1280, 720});
    Random random(1);
    std::vector<NodeId> crowd;
    for (int at = 0; at < 400; ++at) {
        const auto node = place({random.real(100, 1100), random.real(100, 600), 24, 24});
        node.icon(Swatches::sprite(1 + random.below(20)));
        if (at % 10 == 0) {
            crowd.push_back(node);
        }
    }
    const uint32_t still_draws = ui.frame().stats.draws;
    int batched = 0;
    for (int step = 1; step <= 100; ++step) {
        for (const NodeId node : crowd) {
            ui.set_offset(node, Vec2{0.5F, node.index % 3 == 0 ? 0.75F : -0.75F} * static_cast<float>(step));
        }
        const FrameStats& stats = ui.frame().stats;
        ASSERT_LE(stats.draws, 2 * still_draws + 10);
        batched += step > 50 && stats[Stage::Batch].count != 0 ? 1 : 0;
    }
    EXPECT_LE(batched, 5);

    // Once the crowd has rested, one of it is split as usual.
    for (int idle = 0; idle < 70; ++idle) {
        ui.frame();
    }
    for (int step = 0; step < 4; ++step) {
        ui.set_visible(crowd[0], step % 2 == 1);
        ui.frame();
    }
    EXPECT_EQ(ui.frame().stats.restless, 1U);
}

TEST_F(LiveUi, EditsLeaveTheLastFramesHitsAloneUntilTheNext) {
    const auto panel = place({0, 0, 50, 50}).color(red).hit_area();
    const auto other = place({100, 0, 50, 50});
    const auto expect_hit_after = [&](const auto& edit) {
        for (int step = 0; step < 4; ++step) {
            panel.visible(step % 2 == 1);
            ui.frame();
        }
        edit();
        EXPECT_EQ(ui.hit({5, 5}), panel.id());
    };
    expect_hit_after([&] { other.sort_order(1); });
    expect_hit_after([&] { ui.move(place({}), other); });
    expect_hit_after([&] { ui.set_screen(screen * 2); });
    expect_hit_after([&] { panel.baked(); });
    expect_hit_after([&] { panel.baked(false); });
}

TEST_F(LiveUi, AnEffectsCopiesHaveItsColourAtTheBorderToo) {
    place({0, 0, 40, 40}).color(red).border(4, red).effect({.color = blue, .distance = {50, 0}});
    const raster::Picture shown = picture();
    EXPECT_EQ(shown.at(2, 20), red);
    EXPECT_EQ(shown.at(52, 20), blue);
    EXPECT_EQ(shown.at(70, 20), blue);
}

TEST_F(LiveUi, NoVertexIsNotANumber) {
    place({0, 0, 40, 40}).color(red).effect({.distance = {std::nanf(""), 1}});
    place({50, 0, 40, 40}).image({.sprite = Swatches::sprite(1), .texels_per_unit = 0}).tiled();
    EXPECT_EQ(picture().at(20, 20), red);
    for (const Vertex& vertex : ui.frame().list.vertices.items) {
        ASSERT_TRUE(canvas::is_finite(vertex.position + vertex.uv));
    }
}

TEST_F(LiveUi, NothingIsAllocatedOnceWarm) {
    const auto content = busy_screen().hit_area();
    const auto play = [&] {
        for (int step = 0; step < 40; ++step) {
            content.offset({0, static_cast<float>(-step)}).opacity(1 - static_cast<float>(step) / 50);
            ui.set_text(label, std::string_view("a number that outgrows a short string").substr(step % 30));
            ui.set_visible(ui.child(ui.root(), 3), step % 2 == 0);
            const NodeId passing = content.label("passing");
            ui.frame();
            ui.hit({5, 5});
            ui.remove(passing);
        }
        ui.invalidate();
        for (int idle = 0; idle < 70; ++idle) {
            ui.frame();
        }
    };
    play();
    play();
    const size_t warm = memory.allocations;
    play();
    EXPECT_EQ(memory.allocations, warm);
}

TEST_F(LiveUi, WhatIsClearClippedOutOrCoveredIsNotDrawn) {
    place({0, 0, 10, 10}).color(rgb(0xFFFFFF, 0));
    place({0, 0, 10, 10}).color(red).opacity(0);
    place({300, 0, 10, 10}).color(red);
    place(place({0, 20, 10, 10}).clip(), {10, 0, 10, 10}).color(red);
    const NodeId covered = place({52, 52, 10, 10}).color(red);
    const NodeId peeping = place({45, 52, 10, 10}).color(red);
    const auto cover = place({50, 50, 20, 20}).image(Swatches::sprite(1));
    EXPECT_EQ(drawn(), (std::vector<NodeId>{peeping, cover}));
    cover.opacity(0.9F);
    EXPECT_EQ(drawn(), (std::vector<NodeId>{covered, peeping, cover}));
}

TEST_F(LiveUi, SaysWhenItCoversTheScreen) {
    const auto sheet = build(ui).box().size(fill(), fill()).color(red);
    EXPECT_TRUE(ui.frame().covers_screen);
    sheet.offset({1, 0});
    EXPECT_FALSE(ui.frame().covers_screen);
    sheet.offset({}).radius(4);
    EXPECT_FALSE(ui.frame().covers_screen);
    sheet.radius(0);
    EXPECT_TRUE(ui.frame().covers_screen);
    sheet.opacity(0.99F);
    EXPECT_FALSE(ui.frame().covers_screen);
}

TEST_F(LiveUi, ABakeIsFilledAgainOnlyWhenItsPictureChanges) {
    const auto panel = place({10, 10, 60, 40}).color(red).radius(5);
    const auto words = panel.label("abc").hit_area();
    const raster::Picture plain = picture();
    panel.baked();
    EXPECT_EQ(raster::compare(picture(), plain, 1).pixels, 0U);
    EXPECT_EQ(ui.frame().list.draws[0].index_count, 6U);

    const auto is_filled_again = [&] { return ui.frame().list.bakes[0].stale; };
    panel.offset({7, 3}).opacity(0.5F);
    EXPECT_FALSE(is_filled_again());
    EXPECT_EQ(ui.hit({18, 14}), words.id());
    words.text("abd");
    EXPECT_TRUE(is_filled_again());
    EXPECT_FALSE(is_filled_again());
}

TEST(Fewest, ADrawHoldsAsManyTexturesAsTheHostAllowsWhateverTheClips) {
    for (const auto& [textures, draws] : {std::pair{1U, 16U}, {3U, 6U}, {8U, 2U}, {16U, 1U}}) {
        Ui ui({.textures = textures});
        for (uint32_t at = 0; at < 64; ++at) {
            build(ui).box().clip().color(red).padding(1).icon(Swatches::sprite(1 + at % 16));
        }
        EXPECT_EQ(ui.frame().stats.draws, draws);
        EXPECT_EQ(ui.fewest_possible_draws(), draws);
    }
}

TEST_F(LiveUi, ACustomMaterialBreaksADrawOnlyWhereOrderMatters) {
    place({0, 0, 10, 10}).color(red);
    const auto shiny = place({20, 0, 10, 10}).color(red).material(7);
    place({40, 0, 10, 10}).color(red);
    EXPECT_EQ(ui.frame().stats.draws, 2U);
    shiny.left(5).width(40);
    ASSERT_EQ(ui.frame().stats.draws, 3U);
    EXPECT_EQ(ui.frame().list.draws[1].material, 7U);
}

TEST_F(LiveUi, SmallImagesShareAPageWithoutBleeding) {
    std::vector<Sprite> sprites;
    for (uint32_t at = 0; at < 20; ++at) {
        sprites.push_back(ui.add_image(2, 3, std::vector(6, rgb(at * 12))));
        place({static_cast<float>(at) * 10, 0, 10, 10}).image(sprites.back());
    }
    const Frame& frame = ui.frame();
    EXPECT_EQ(frame.list.uploads.size(), 1U);
    EXPECT_EQ(frame.list.draws[0].texture_count, 1U);
    const raster::Picture seen = display.show(frame);
    for (int x = 0; x < 200; ++x) {
        ASSERT_EQ(seen.at(x, x % 10), rgb(x / 10 * 12));
    }
    EXPECT_TRUE(ui.frame().list.uploads.empty());

    const Sprite large = ui.add_image(100, 1, std::vector(100, red));
    EXPECT_NE(large.texture, sprites[0].texture);
    EXPECT_TRUE(ui.remove_image(large));
    EXPECT_FALSE(ui.remove_image(large));
    EXPECT_EQ(ui.add_image(100, 1, std::vector(100, blue)).texture, large.texture);
    EXPECT_EQ(ui.add_image(3, 3, std::vector(8, red)).texture, 0U);
}

TEST_F(LiveUi, HitsHonourOrderClipsMasksAndTransforms) {
    const NodeId raised = place({0, 0, 10, 10}).hit_area().sort_order(1);
    const NodeId under = place({0, 0, 100, 100}).hit_area();
    place({0, 0, 100, 100}).color(red);
    const NodeId clipped = place(place({20, 0, 10, 10}).clip(), {0, 0, 30, 30}).hit_area();
    const NodeId masked = place(place({0, 40, 40, 40}).radius(20).mask(), {0, 0, 40, 40}).hit_area();
    const auto turned = place({140, 40, 20, 20}).rotation(45).hit_area();
    ui.frame();
    EXPECT_EQ(ui.hit({5, 5}), raised);
    EXPECT_EQ(ui.hit({25, 5}), clipped);
    EXPECT_EQ(ui.hit({30, 5}), under);
    EXPECT_EQ(ui.hit({20, 60}), masked);
    EXPECT_EQ(ui.hit({2, 42}), under);
    EXPECT_EQ(ui.hit({163, 50}), turned.id());
    EXPECT_EQ(ui.hit({141, 41}), NodeId{});
    ui.remove(raised);
    EXPECT_EQ(ui.hit({5, 5}), under);
    turned.visible(false);
    const NodeId faded =
        place(place({120, 0, 9, 9}).image(Swatches::sprite(2)).mask().opacity(0), {0, 0, 9, 9}).hit_area();
    ui.frame();
    EXPECT_EQ(ui.hit({125, 5}), faded);
    EXPECT_EQ(ui.hit({150, 50}), NodeId{});
}

TEST_F(LiveUi, ProfilingTimesEachStageAndNamesTheCause) {
    struct Hooks final : Profiler {
        void begin(Stage stage) override { EXPECT_FALSE(std::exchange(open, stage)); }
        void end(Stage stage) override {
            EXPECT_EQ(std::exchange(open, std::nullopt), stage);
            seen.at(static_cast<size_t>(stage)) = true;
        }
        std::optional<Stage> open;
        std::array<bool, stage_count> seen{};
    } hooks;
    busy_screen().offset({0, -20});
    ui.set_profiling(true, &hooks);
    for (const FrameStats::StageStats& stage : ui.frame().stats.stages) {
        EXPECT_GT(stage.count, 0U);
        EXPECT_GT(stage.nanoseconds, 0U);
    }
    EXPECT_EQ(hooks.seen, (std::array{true, true, true, true, true}));
    EXPECT_FALSE(hooks.open);

    ui.set_text(label, "123456");
    const std::span<const Rebuild> rebuilds = ui.frame().stats.rebuilds;
    ASSERT_EQ(rebuilds.size(), 2U);
    EXPECT_TRUE(rebuilds[0].node == label && rebuilds[0].stage == Stage::Mesh);
    EXPECT_TRUE(rebuilds[1].node == label && rebuilds[1].stage == Stage::Batch);
}

TEST_F(LiveUi, StaleIdsAndNumbersThatAreNotFiniteAreHarmless) {
    const auto gone = build(ui).label("gone").text_color(red);
    ui.remove(gone);
    const auto heir = place({0, 0, 10, 10}).color(blue);
    gone.color(red).text("x").opacity(0).clip().hit_area().visible(false).effect({}).baked();
    EXPECT_FALSE(ui.text(heir));
    EXPECT_EQ(ui.text_color(heir), Color{});
    EXPECT_FALSE(ui.set_screen({unset, 1}));

    for (const float bad : {unset, unbounded, -unbounded, 1e30F}) {
        const auto odd = [&] { return place({50, 50, 20, 20}).color(red).hit_area({bad}); };
        odd().radius(bad).border(bad, blue).effect({.distance = {bad, bad}}).mask().label("x");
        odd().clip({bad, {bad, bad}}).opacity(bad).rotation(bad).label("x");
        odd().image({.sprite = {.texture = 1, .size = {bad, 4}}, .texels_per_unit = bad, .mode = ImageMode::Tiled});
        odd().image(Swatches::sprite(1)).filled(bad, FillMethod::Radial360);
        odd().scale(bad).pivot({bad, bad}).baked().label("x");
        odd().scale(bad).clip().label("x");
    }
    heir.sort_order(1).hit_area();
    EXPECT_EQ(picture().at(5, 5), blue);
    EXPECT_EQ(ui.hit({5, 5}), heir.id());
    EXPECT_EQ(ui.hit({unset, unset}), NodeId{});
}

TEST_F(LiveUi, DepthCostsNoStack) {
    NodeId node = ui.root();
    for (int depth = 0; depth < 10000; ++depth) {
        node = build(ui, node).box().size(10, 10).color(red).clip().hit_area();
    }
    EXPECT_EQ(drawn(), std::vector{node});
    EXPECT_EQ(ui.hit({5, 5}), node);
}

} // namespace
} // namespace gesso::test
