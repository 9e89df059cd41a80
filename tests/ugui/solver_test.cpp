#include "support/counting_memory.hpp"
#include "support/random.hpp"
#include "ugui/solver.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso::ugui {
namespace {

Anchoring sized(float width, float height) {
    return {.anchor_min = {0, 1}, .anchor_max = {0, 1}, .size_delta = {width, height}, .pivot = {0, 1}};
}

constexpr Anchoring stretched{.anchor_min = {0, 0}, .anchor_max = {1, 1}};
constexpr LayoutGroup tight_column{.arrangement = Arrangement::Vertical, .expands = {false, false}};

std::array<float, 4> rect_of(const Solver& solver, NodeIndex node) {
    const Rect& rect = solver.tree().rect(node);
    return {rect.x, rect.y, rect.width, rect.height};
}

void expect_rect(const Solver& solver, NodeIndex node, std::array<float, 4> expected) {
    for (size_t part = 0; part < 4; ++part) {
        EXPECT_NEAR(rect_of(solver, node)[part], expected[part], 0.001) << "node " << node << ", part " << part;
    }
}

/// A paragraph 600 long in lines 20 high.
struct Paragraph final : ContentSizes {
    int calls = 0;

    float preferred_width(NodeIndex /*node*/) override {
        ++calls;
        return 600;
    }
    float preferred_height(NodeIndex /*node*/, float width) override {
        ++calls;
        return 20 * std::ceil(600 / std::max(width, 1.0F));
    }
};

TEST(Solver, AnchorsPlaceARectangleWithYDown) {
    Solver solver;
    solver.set_anchoring(Tree::root, sized(400, 200));
    const NodeIndex bar = solver.add(Tree::root, {.anchor_min = {0.25F, 0},
                                                  .anchor_max = {1, 0},
                                                  .position = {0, 10},
                                                  .size_delta = {-20, 30},
                                                  .pivot = {1, 0}});
    solver.solve();
    expect_rect(solver, bar, {120, 160, 280, 30});
}

TEST(Solver, TextWrapsAtTheWidthItsGroupGivesAndIsOtherwiseNotMeasured) {
    Solver solver;
    const NodeIndex column = solver.add(Tree::root, sized(250, 0));
    solver.set_group(column, tight_column);
    solver.set_fitter(column, Fit::Unconstrained, Fit::Preferred);
    solver.set_content(solver.add(column, {}));
    const NodeIndex overruled = solver.add(column, {});
    solver.set_content(overruled);
    solver.add_element(overruled, {.preferred = {10, 5}});
    solver.set_content(solver.add(Tree::root, sized(10, 10)));

    Paragraph paragraph;
    solver.solve(&paragraph);
    expect_rect(solver, column, {0, 0, 250, 65});
    EXPECT_EQ(paragraph.calls, 2);
    EXPECT_EQ(solver.anchoring(overruled).position, (Vec2{5, -62.5F}));
    EXPECT_EQ(solver.authored(overruled), Anchoring{});
}

TEST(Solver, TenThousandNestedFittersSettleAtOnce) {
    Solver solver;
    NodeIndex node = Tree::root;
    for (int depth = 0; depth < 10'000; ++depth) {
        solver.set_group(node, {.padding = 1, .controls_size = {false, false}, .expands = {false, false}});
        solver.set_fitter(node, Fit::Preferred, Fit::Min);
        node = solver.add(node, sized(7, 3));
    }
    solver.solve();
    EXPECT_EQ(solver.unsettled(), no_node);
    EXPECT_EQ(solver.tree().rect(Tree::root).size(), (Vec2{20'007, 20'003}));
}

TEST(Solver, ReportsALayoutThatGrowsForEver) {
    // The row is as high as its child, which is twice as high as wide, and as wide as the row is high.
    Solver solver;
    const NodeIndex row = solver.add(Tree::root, sized(10, 10));
    solver.set_group(row, {.controls_size = {true, false}});
    solver.set_fitter(row, Fit::Unconstrained, Fit::Preferred);
    solver.set_aspect(row, AspectMode::HeightControlsWidth, 1);
    solver.set_aspect(solver.add(row, sized(10, 10)), AspectMode::WidthControlsHeight, 0.5F);
    solver.solve();
    EXPECT_EQ(solver.unsettled(), row);
}

TEST(Solver, OverflowingNumbersLeaveFiniteRectangles) {
    Solver solver;
    solver.set_anchoring(Tree::root, sized(3e38F, 3e38F));
    const NodeIndex grid = solver.add(Tree::root, {.anchor_min = {-9, -9}, .anchor_max = {9, 9}});
    solver.set_group(grid, {.arrangement = Arrangement::Grid, .cell_size = {0, 0}, .constraint_count = -5});
    const NodeIndex cell = solver.add(grid, {});
    solver.solve();
    for (const NodeIndex node : {grid, cell}) {
        EXPECT_TRUE(std::ranges::all_of(rect_of(solver, node), [](float value) { return std::isfinite(value); }));
    }
}

TEST(Widgets, ASliderDrivesItsFillAndHandle) {
    Solver solver;
    const NodeIndex track = solver.add(Tree::root, sized(200, 20));
    const NodeIndex fill = solver.add(track, {});
    const NodeIndex handle = solver.add(track, {.size_delta = {10, 0}});
    Slider slider{.fill = fill, .handle = handle, .min = 2, .max = 6, .value = 3.2F, .whole_numbers = true};
    solver.set_slider(track, slider);
    solver.solve();
    expect_rect(solver, fill, {0, 0, 50, 20});
    expect_rect(solver, handle, {45, 0, 10, 20});

    slider.direction = Direction::TopToBottom;
    solver.set_slider(track, slider);
    solver.solve();
    expect_rect(solver, fill, {0, 0, 200, 5});

    slider.fills_by_amount = true;
    solver.set_slider(track, slider);
    solver.solve();
    expect_rect(solver, fill, {0, 0, 200, 20});
}

/// Unity's stock scroll view, 200 by 200 with bars 20 thick that overlap the viewport by 3.
struct ScrollView {
    Solver solver;
    NodeIndex view = solver.add(Tree::root, sized(200, 200));
    NodeIndex viewport = solver.add(view, {.pivot = {0, 1}});
    NodeIndex content = solver.add(viewport, {});
    NodeIndex across =
        solver.add(view, {.anchor_min = {0, 0}, .anchor_max = {0, 0}, .size_delta = {0, 20}, .pivot = {0, 0}});
    NodeIndex down =
        solver.add(view, {.anchor_min = {1, 0}, .anchor_max = {1, 0}, .size_delta = {20, 0}, .pivot = {1, 1}});
    NodeIndex handle = solver.add(down, {});

    explicit ScrollView(const Anchoring& content_anchoring) {
        constexpr auto expand = BarVisibility::AutoHideAndExpandViewport;
        solver.set_anchoring(content, content_anchoring);
        solver.set_scrollbar(down, {.handle = handle, .direction = Direction::BottomToTop});
        solver.set_scroll_rect(
            view,
            {.content = content, .viewport = viewport, .axes = {{true, across, expand, -3}, {true, down, expand, -3}}});
        solver.solve();
        EXPECT_EQ(solver.unsettled(), no_node);
    }
};

TEST(Widgets, ContentThatFitsHidesBothBarsAndRestsAtItsPivot) {
    Anchoring content = sized(100, 50);
    content.position = {30, -40};
    const ScrollView scroll(content);
    expect_rect(scroll.solver, scroll.viewport, {0, 0, 200, 200});
    expect_rect(scroll.solver, scroll.content, {0, 0, 100, 50});
    EXPECT_FALSE(scroll.solver.is_shown(scroll.across));
    EXPECT_FALSE(scroll.solver.is_shown(scroll.handle));
}

TEST(Widgets, TallContentGetsABarAndIsPulledBackToItsEnd) {
    const ScrollView scroll(
        {.anchor_min = {0, 1}, .anchor_max = {1, 1}, .position = {0, 900}, .size_delta = {0, 800}, .pivot = {0, 1}});
    expect_rect(scroll.solver, scroll.viewport, {0, 0, 183, 200});
    expect_rect(scroll.solver, scroll.content, {0, -600, 183, 800});
    expect_rect(scroll.solver, scroll.down, {180, 0, 20, 200});
    expect_rect(scroll.solver, scroll.handle, {0, 150, 20, 50});
    EXPECT_FALSE(scroll.solver.is_shown(scroll.across));
}

TEST(Widgets, OneBarCanMakeTheOtherNeeded) {
    for (const Vec2 size : {Vec2{190, 366}, Vec2{366, 190}}) {
        const ScrollView scroll(sized(size.x, size.y));
        expect_rect(scroll.solver, scroll.viewport, {0, 0, 183, 183});
        expect_rect(scroll.solver, scroll.across, {0, 180, 183, 20});
        expect_rect(scroll.solver, scroll.handle, {0, 0, 20, 183 * 183 / size.y});
    }
}

TEST(Widgets, TwoViewsThatShareABarComeToRest) {
    Solver solver;
    const NodeIndex bar = solver.add(Tree::root, sized(10, 100));
    for (const float height : {300.F, 50.F}) {
        const NodeIndex view = solver.add(Tree::root, sized(100, 100));
        solver.set_scroll_rect(view, {.content = solver.add(view, sized(100, height)),
                                      .axes = {{}, {true, bar, BarVisibility::AutoHide}}});
    }
    solver.solve();
    EXPECT_EQ(solver.unsettled(), no_node);
    EXPECT_TRUE(solver.is_shown(bar));
}

void add_random_nodes(Solver& solver, uint32_t seed, uint32_t count) {
    test::Random random(seed);
    solver.set_anchoring(Tree::root, sized(800, 600));
    const auto any_node = [&] { return 1 + random.below(count - 1); };
    const auto coin = [&] { return random.chance(0.5F); };
    for (uint32_t added = 1; added < count; ++added) {
        const NodeIndex node =
            solver.add(random.below(added), coin() ? stretched : sized(random.real(0, 300), random.real(0, 300)));
        if (coin()) {
            solver.set_group(node, {.arrangement = static_cast<Arrangement>(random.below(3)),
                                    .controls_size = {coin(), coin()},
                                    .expands = {coin(), coin()}});
        }
        switch (random.below(10)) {
        case 0:
            solver.set_fitter(node, static_cast<Fit>(random.below(3)), Fit::Preferred);
            break;
        case 1:
            solver.set_aspect(node, static_cast<AspectMode>(random.below(5)), random.real(0.5F, 2));
            break;
        case 2:
            solver.set_slider(node, {.fill = any_node(), .handle = any_node(), .value = 0.3F});
            break;
        case 3:
            solver.set_scroll_rect(node, {.content = any_node(), .axes = {{}, {true, any_node()}}});
            break;
        case 4:
            solver.set_content(node);
            break;
        default:
            solver.add_element(node, {.preferred = {random.real(-20, 90), 30}, .ignore_layout = random.chance(0.1F)});
        }
    }
}

TEST(Solver, SwitchingAndSolvingAgainEqualsAFreshSolve) {
    constexpr uint32_t count = 60;
    Paragraph paragraph;
    for (uint32_t seed = 0; seed < 100; ++seed) {
        test::Random random(seed);
        Solver reused;
        add_random_nodes(reused, seed, count);
        for (int step = 0; step < 8; ++step) {
            reused.set_active(1 + random.below(count - 1), random.chance(0.4F));
            reused.solve(&paragraph);
        }
        Solver fresh;
        add_random_nodes(fresh, seed, count);
        for (NodeIndex node = 0; node < count; ++node) {
            fresh.set_active(node, reused.is_active(node));
        }
        fresh.solve(&paragraph);
        for (NodeIndex node = 0; node < count; ++node) {
            ASSERT_EQ(fresh.is_shown(node), reused.is_shown(node)) << "seed " << seed;
            if (fresh.is_shown(node)) {
                ASSERT_EQ(rect_of(fresh, node), rect_of(reused, node)) << "seed " << seed;
            }
        }
    }
}

TEST(Solver, AllocatesNothingOnceWarm) {
    test::CountingMemory memory;
    Paragraph paragraph;
    Solver solver(&memory);
    add_random_nodes(solver, 1, 500);
    solver.solve(&paragraph);
    const size_t warm = memory.allocations;
    solver.solve(&paragraph);
    EXPECT_EQ(memory.allocations, warm);
}

} // namespace
} // namespace gesso::ugui
