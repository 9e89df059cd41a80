// Single layouts whose rectangles are known: from a browser, or by arithmetic.
#include "custom_layouts/masonry.hpp"
#include "custom_layouts/radial.hpp"
#include "gesso/builder.hpp"
#include "gesso/document.hpp"
#include "layout/words.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

#include <gtest/gtest.h>
#include <rapidjson/writer.h>

namespace gesso {
namespace {

testing::AssertionResult is_at(const Layout& layout, std::string_view name, Rect expected, float tolerance = 1e-3F) {
    const NodeId node = layout.find(name);
    const Rect rect = layout.absolute_rect(node);
    if (node && std::abs(rect.x - expected.x) <= tolerance && std::abs(rect.y - expected.y) <= tolerance &&
        std::abs(rect.width - expected.width) <= tolerance && std::abs(rect.height - expected.height) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << name << " is at " << rect.x << ", " << rect.y << ", " << rect.width << " x "
                                       << rect.height << ", not " << expected.x << ", " << expected.y << ", "
                                       << expected.width << " x " << expected.height;
}

struct Named {
    std::string_view name;
    Rect rect;
};

class LayoutCase : public testing::Test {
protected:
    void expect(std::initializer_list<Named> rects) {
        layout.solve();
        for (const Named& named : rects) {
            EXPECT_TRUE(is_at(layout, named.name, named.rect));
        }
    }
    Builder<Layout> text(Builder<Layout> parent, std::string_view name, int count) {
        const auto node = parent.box(name);
        words.set(layout, node, count);
        return node;
    }

    Layout layout;
    Builder<Layout> root = build(layout).name("root");
    test::Words words;
};
using Pitfall = LayoutCase;
using Cycle = LayoutCase;
using Incremental = LayoutCase;

TEST(Reference, AgreesWithChromium) {
    SKIP_WITHOUT_SHARED();
    const auto cases = test::read_json_lines(test::shared_path("reference/model.jsonl"));
    ASSERT_EQ(cases.size(), 360U);
    for (const auto& each : cases) {
        SCOPED_TRACE(each["case"].GetString());
        rapidjson::StringBuffer json;
        rapidjson::Writer<rapidjson::StringBuffer> writer(json);
        each["document"].Accept(writer);
        Layout layout;
        const auto read = read_document(json.GetString(), "case", layout, layout.root());
        ASSERT_TRUE(read) << read.error().message;
        layout.solve();
        for (const auto& [name, rect] : each["rects"].GetObject()) {
            const Rect expected{rect[0].GetFloat(), rect[1].GetFloat(), rect[2].GetFloat(), rect[3].GetFloat()};
            EXPECT_TRUE(is_at(layout, name.GetString(), expected, 0.1F));
        }
    }
}

TEST_F(Pitfall, AspectFollowsTheLimitedWidth) {
    root.box("a").width(400).max_width(100).height(aspect(2));
    expect({{"a", {0, 0, 100, 50}}});
}

TEST_F(Pitfall, PercentageOfAHuggingParent) {
    root.padding(10).box().size(250, 60);
    root.box("half").size(percent(50), 30);
    expect({{"root", {0, 0, 270, 110}}, {"half", {10, 70, 125, 30}}});
}

TEST_F(Pitfall, FillsAllReachTheirMaximum) {
    root.layout(Arrangement::Row).width(540);
    root.box("a").width(fill()).min_width(60).max_width(180);
    root.box("b").width(fill()).min_width(30).max_width(180);
    root.box("c").width(fill()).min_width(30).max_width(180);
    expect({{"a", {0, 0, 180, 0}}, {"b", {180, 0, 180, 0}}, {"c", {360, 0, 180, 0}}});
}

TEST_F(Pitfall, AbsoluteAndCollapsedTakeNoGap) {
    root.layout(Arrangement::Row).gap(10).box().absolute().width(20);
    root.box().placement(Placement::Collapsed).width(50);
    root.box("a").width(50);
    root.box("b").width(50);
    expect({{"a", {0, 0, 50, 0}}, {"b", {60, 0, 50, 0}}, {"root", {0, 0, 110, 0}}});
}

TEST_F(Pitfall, WrapGrowsPastItsMinimum) {
    root.layout(Arrangement::Row).wrap().width(200).min_height(120);
    for (const char* name : {"a", "b", "c"}) {
        root.box(name).size(100, 100);
    }
    expect({{"root", {0, 0, 200, 200}}, {"c", {0, 100, 100, 100}}});
}

TEST_F(Pitfall, SnappedNeighboursShareAnEdge) {
    layout.set_pixel_snapping(1);
    const auto row = root.width(350).align(Align::Center).row().width(percent(50));
    row.box("a").width(fill());
    row.box("b").width(fill());
    expect({{"a", {88, 0, 87, 0}}, {"b", {175, 0, 88, 0}}});
}

TEST_F(Pitfall, DeepPercentageFollowsItsAncestor) {
    root.width(100).box().width(percent(100)).box().width(fill()).box("a").width(percent(10));
    expect({{"a", {0, 0, 10, 0}}});
    root.width(200);
    expect({{"a", {0, 0, 20, 0}}});
}

TEST_F(Pitfall, HugHoldsAChildWhoseWidthFollowsItsHeight) {
    root.size(100, 100).box("a").height(percent(100)).box("b").size(aspect(1), percent(100));
    expect({{"a", {0, 0, 100, 100}}, {"b", {0, 0, 100, 100}}});
}

TEST_F(LayoutCase, Toolbar) {
    layout.set_viewport({800, 600});
    const auto bar = root.width(fill()).row("bar").width(fill()).padding(8).gap(8).align(Align::Center);
    bar.box("back").content({64, 24}).padding(8);
    bar.spacer();
    bar.box("price").size(120, 32);
    expect({{"bar", {0, 0, 800, 56}}, {"back", {8, 8, 80, 40}}, {"price", {672, 12, 120, 32}}});
}

TEST_F(LayoutCase, RightToLeftMirrorsAllBelow) {
    root.size(300, 100).direction(Direction::RightToLeft).padding({0, 0, 0, 10});
    const auto row = root.row("row").width(200).gap(5);
    row.box("a").size(50, 10);
    row.box("b").size(30, 10);
    row.box("badge").absolute().left(4).top(0).size(8, 8);
    root.row().width(100).direction(Direction::LeftToRight).box("c").size(10, 10);
    expect({{"row", {90, 0, 200, 10}},
            {"a", {240, 0, 50, 10}},
            {"b", {205, 0, 30, 10}},
            {"badge", {278, 0, 8, 8}},
            {"c", {190, 10, 10, 10}}});
}

TEST_F(LayoutCase, BaselinesMeet) {
    root.layout(Arrangement::Row).align(Align::Baseline);
    text(root, "plain", 1);
    text(root.box("button").padding(10), "label", 1);
    root.box("icon").size(32, 32);
    expect({{"plain", {0, 17, 40, 20}},
            {"button", {40, 7, 60, 40}},
            {"icon", {100, 0, 32, 32}},
            {"root", {0, 0, 132, 47}}});
}

TEST_F(LayoutCase, OffsetMovesNoSibling) {
    const auto moved = root.box("a").size(10, 10);
    moved.box("inside").size(5, 5);
    root.box("b").size(10, 10);
    layout.solve();
    moved.offset({3, 40});
    const auto changed = layout.solve();
    EXPECT_EQ(std::vector(changed.begin(), changed.end()), std::vector{moved.id()});
    EXPECT_EQ(layout.counts().distributed, 0U);
    expect({{"inside", {3, 40, 5, 5}}, {"b", {0, 10, 10, 10}}, {"root", {0, 0, 10, 20}}});
}

TEST_F(LayoutCase, WrappedTextGrowsItsAncestorsAndIsAskedOnce) {
    const auto row = root.width(250).row("row").width(fill());
    row.box().size(50, 10);
    const auto body = text(row.column().width(fill()).padding(10), "text", 9).width(fill());
    expect({{"text", {60, 10, 180, 60}}, {"root", {0, 0, 250, 80}}});
    EXPECT_EQ(words.calls, 1);

    row.box().size(0, 5);
    root.padding({7, 0, 0, 0});
    expect({{"text", {60, 17, 180, 60}}});
    EXPECT_EQ(words.calls, 1);

    words.set(layout, body, 10);
    EXPECT_TRUE(layout.solve().empty());
    EXPECT_EQ(words.calls, 2);
    EXPECT_EQ(layout.counts().distributed, 0U);
}

TEST_F(LayoutCase, HuggingTextWrapsAtItsMaximum) {
    text(root, "short", 2).max_width(130);
    text(root, "long", 7).max_width(130);
    expect({{"short", {0, 0, 80, 20}}, {"long", {0, 20, 130, 60}}});
    EXPECT_EQ(words.calls, 3);
}

TEST_F(LayoutCase, TextInGridCellsSetsTheRow) {
    const auto grid = root.width(300).grid("100 1fr").name("grid").width(fill());
    text(grid, "a", 5).width(fill());
    text(grid, "b", 5).width(fill());
    grid.box("c").size(fill(), aspect(2));
    expect({{"a", {0, 0, 100, 60}}, {"b", {100, 0, 200, 20}}, {"c", {0, 60, 100, 50}}, {"root", {0, 0, 300, 110}}});
}

TEST_F(LayoutCase, Radial) {
    Radial radial(100);
    const auto wheel = root.custom(radial).name("wheel").padding(10);
    for (const char* name : {"north", "east", "south", "west"}) {
        wheel.box(name).size(40, 20);
    }
    expect({{"wheel", {0, 0, 260, 240}},
            {"north", {110, 10, 40, 20}},
            {"east", {210, 110, 40, 20}},
            {"south", {110, 210, 40, 20}},
            {"west", {10, 110, 40, 20}}});
}

TEST_F(LayoutCase, Masonry) {
    Masonry<2> masonry(50, 10);
    const auto wall = root.width(210).custom(masonry).name("wall").width(fill());
    wall.box("a").size(fill(), aspect(1));
    text(wall, "b", 3).width(fill());
    wall.box("c").size(percent(50), 70);
    expect({{"b", {110, 0, 100, 40}}, {"c", {110, 50, 50, 70}}, {"root", {0, 0, 210, 120}}});
    root.width(hug());
    expect({{"b", {60, 0, 50, 60}}, {"c", {0, 60, 25, 70}}, {"root", {0, 0, 110, 130}}});
}

// The rows of docs/layout-cycles.md.

TEST_F(Cycle, FillInHugCountsItsContentAndThenShares) {
    root.layout(Arrangement::Row).box("a").width(fill()).content({90, 10});
    root.box("b").width(fill(2)).content({30, 10});
    expect({{"a", {0, 0, 40, 10}}, {"b", {40, 0, 80, 10}}});
}

TEST_F(Cycle, PercentageInHugCountsItsMinimum) {
    root.box("a").width(percent(50)).min_width(20).content({90, 10});
    expect({{"root", {0, 0, 20, 10}}, {"a", {0, 0, 20, 10}}});
}

TEST_F(Cycle, AspectOnBothAxesHugsTheWidth) {
    root.box("a").size(aspect(3), aspect(2)).content({80, 10});
    expect({{"a", {0, 0, 80, 40}}});
}

TEST_F(Cycle, WidthThatFollowsAHuggedHeightCountsItsMinimum) {
    root.layout(Arrangement::Row).box("icon").size(aspect(1), fill());
    root.box("label").content({100, 30});
    expect({{"icon", {0, 0, 30, 30}}, {"label", {30, 0, 100, 30}}, {"root", {0, 0, 130, 30}}});
}

TEST_F(Cycle, WrapThatHugsIsOneLine) {
    root.width(100);
    const auto row = root.row("row").wrap();
    row.box().size(80, 10);
    row.box().size(80, 10);
    expect({{"row", {0, 0, 160, 10}}});
    row.max_width(100);
    expect({{"row", {0, 0, 100, 20}}});
}

TEST_F(Cycle, FractionTracksInHug) {
    const auto grid = root.grid("1fr 2fr").name("grid");
    grid.box("a").width(fill()).content({30, 10});
    grid.box("b").width(fill()).content({30, 10});
    expect({{"a", {0, 0, 30, 10}}, {"b", {30, 0, 60, 10}}});
}

TEST_F(Incremental, AnIslandBoundsAChange) {
    const auto island = root.row("island").size(200, 50);
    const auto first = island.box().content({10, 10});
    const auto second = island.box().content({10, 10});
    root.box().content({5, 5});
    layout.solve();

    layout.set_tracing(true);
    first.content({20, 10});
    const auto changed = layout.solve();
    EXPECT_EQ(std::vector(changed.begin(), changed.end()), (std::vector{first.id(), second.id()}));
    ASSERT_EQ(layout.dirtied().size(), 1U);
    const Dirtied work = layout.dirtied()[0];
    EXPECT_EQ(work.node, island.id());
    EXPECT_EQ(work.cause, first.id());
    EXPECT_EQ(work.phase, Dirtied::Phase::Distribute);
    EXPECT_EQ(work.reason, Dirtied::Reason::Content);
}

TEST_F(Incremental, MeasuringStopsWhereASizeComesOutTheSame) {
    const auto column = root.box().box().column();
    column.box().content({100, 10});
    const auto narrow = column.box().content({10, 10});
    layout.solve();
    narrow.content({20, 10});
    EXPECT_EQ(layout.solve().size(), 1U);
    EXPECT_EQ(layout.counts().measured, 1U);
    EXPECT_EQ(layout.counts().distributed, 1U);
}

TEST_F(LayoutCase, StaleIdsDoNothing) {
    const auto gone = root.box("gone").size(10, 10);
    const auto below = gone.box();
    ASSERT_TRUE(layout.remove(gone));
    root.box("reuses the index").size(5, 5);
    for (const NodeId stale : {gone.id(), below.id(), NodeId{}, NodeId{9999, 1}, NodeId{gone.id().index, 2}}) {
        EXPECT_FALSE(layout.add(stale));
        EXPECT_FALSE(layout.remove(stale));
        EXPECT_FALSE(layout.move(stale, root));
        EXPECT_FALSE(layout.set_width(stale, 99));
        EXPECT_FALSE(layout.set_columns(stale, "1fr"));
        EXPECT_EQ(layout.rect(stale), Rect{});
        EXPECT_EQ(layout.name(stale), "");
    }
    EXPECT_FALSE(layout.remove(root));
    EXPECT_FALSE(layout.move(root, layout.find("reuses the index")));
    expect({{"root", {0, 0, 5, 5}}});
}

TEST_F(LayoutCase, OddNumbersHaveAMeaning) {
    root.layout(Arrangement::Row).gap(-5).padding(unset);
    root.box("nan").size(unset, aspect(0)).content({7, 9});
    root.box("negative").size(-10, percent(-50)).content({7, 9});
    root.box("huge").size(unbounded, 1).max_width(unset);
    expect({{"nan", {0, 0, 7, 9}}, {"negative", {7, 0, 0, 0}}, {"huge", {7, 0, max_length, 1}}});
}

TEST_F(LayoutCase, EditsInsideACallbackAreRefused) {
    struct Meddler final : Measurer {
        Layout* layout = nullptr;
        bool edited = false;
        Measurement measure(NodeId node, float /*max_width*/) override {
            edited = layout->remove(node) || layout->add(node) || !layout->solve().empty();
            return {{10, 10}};
        }
    } meddler;
    meddler.layout = &layout;
    root.box("a").measurer(meddler);
    expect({{"a", {0, 0, 10, 10}}});
    EXPECT_FALSE(meddler.edited);
}

TEST_F(LayoutCase, DepthTakesNoStackAndLinearWork) {
    constexpr int depth = 100'000;
    auto node = root.width(2 * depth + 80);
    for (int level = 0; level < depth; ++level) {
        node = node.box().width(fill()).padding({0, 1, 0, 1});
    }
    text(node, "text", 4).width(fill());
    expect({{"text", {depth, 0, 80, 40}}, {"root", {0, 0, 2 * depth + 80, 40}}});
    EXPECT_EQ(words.calls, 1);
    EXPECT_TRUE(layout.remove(layout.child(root, 0)));
    EXPECT_EQ(layout.node_count(), 1U);
}

TEST(Tracks, FaultsAreNamed) {
    for (const char* valid : {"", "120 25% auto 2fr minmax(80, 1fr) repeat(3, 1fr)", "repeat(auto-fill, 90) 10"}) {
        EXPECT_EQ(track_list_error(valid), "") << valid;
    }
    for (const char* faulty : {"1fr,", "-5", "minmax(1)", "repeat(0, 1fr)", "repeat(2000, 1)", "repeat(2, 1", "nan",
                               "repeat(2, repeat(2, 1))", "repeat(auto-fit, 9) repeat(auto-fit, 9)"}) {
        EXPECT_NE(track_list_error(faulty), "") << faulty;
    }
}

} // namespace
} // namespace gesso
