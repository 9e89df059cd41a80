#include "support/random.hpp"
#include "views/fixture.hpp"

namespace gesso {
namespace {

using test::Numbers;
using Lists = test::Desk;
using Scrolling = test::Desk;
using Values = std::vector<double>;

TEST_F(Lists, LookLikeTheSameRowsLaidOutInFull) {
    constexpr Vec2 screen{60, 160};
    ui.set_screen(screen);
    test::Display display(screen);
    for (uint32_t seed = 0; seed < 9; ++seed) {
        SCOPED_TRACE(seed);
        test::Random random(seed);
        const auto sizing = static_cast<Sizing>(seed % 3);
        const Style style{.width = fill(), .height = fill(), .padding = 4, .gap = 3};
        Numbers rows(views, 60);
        std::vector<uint32_t>& ids = rows.ids;
        ListView list(views, root, rows,
                      {.style = style, .count = 60, .sizing = sizing, .row_size = 56, .scrollbars = Scrollbars::Never});
        uint32_t next_id = 60;

        for (int turn = 0; turn < 80; ++turn) {
            const uint32_t row = random.chance(0.5F) ? list.window().row_at(list.offset() + random.below(160))
                                                     : random.below(ids.size());
            const uint32_t to = random.below(ids.size());
            const RowKey key = rows.key_of(row);
            switch (random.below(8)) {
            case 0:
                ids.insert(ids.begin() + row, next_id);
                ASSERT_TRUE(list.insert(RowKey{next_id++}));
                break;
            case 1:
                ASSERT_TRUE(list.remove(key));
                ids.erase(ids.begin() + row);
                break;
            case 2:
                ASSERT_TRUE(list.move(key, to));
                ids.erase(ids.begin() + row);
                ids.insert(ids.begin() + to, static_cast<uint32_t>(key));
                break;
            case 3:
                ids[row] = next_id++;
                list.refresh(row, 1);
                break;
            case 4:
                std::rotate(ids.begin(), ids.begin() + to, ids.end());
                ASSERT_TRUE(list.reload(list.count()));
                break;
            case 5:
                list.scroll_to_row(to, static_cast<ScrollAlign>(2 * random.below(2)));
                break;
            default:
                list.scroller().scroll_to(list.offset() + random.between(-70, 70));
            }
            step();

            // Rows out of view may still be estimates, so the two lists are lined up by the top row.
            Ui full({.text = &text});
            full.set_screen(screen);
            const auto column = build(full).add(style).height(hug());
            for (const uint32_t id : ids) {
                const auto cell = column.box().size(fill(), sizing == Sizing::Fixed ? 56 : hug());
                Numbers::fill_cell(cell);
                Numbers::show(full, cell, id);
            }
            full.solve();
            const uint32_t top = list.window().row_at(list.offset());
            column.offset({0, seen(list.cell_of(top)).y - full.rect(full.child(column, top)).y});
            ASSERT_EQ(seen(list.cell_of(top)).y, list.window().row_start(top) - list.offset());
            ASSERT_EQ(raster::compare(display.show(*frame), test::Display(screen).show(full.frame())).pixels, 0U)
                << "turn " << turn;
        }
        EXPECT_LE(list.cell_count(), 20U);
    }
}

TEST_F(Lists, ScrollTenMillionRowsExactlyInOneDrawWithoutAllocating) {
    Numbers rows(views, 0);
    ListView list(views, root, rows, {.count = 10'000'000, .row_size = 17});
    list.scroll_to_row(9'900'000);
    const auto scroll = [&](int frames) {
        for (; frames > 0; --frames) {
            list.scroller().scroll_to(list.offset() + 7.25);
            step();
        }
    };
    scroll(1500);
    const size_t allocations = memory.allocations;
    const size_t nodes = ui.node_count();
    rows.binds = 0;
    scroll(1700);
    EXPECT_EQ(memory.allocations, allocations);
    EXPECT_EQ(ui.node_count(), nodes);
    EXPECT_EQ(rows.binds, 725);
    EXPECT_LE(frame->stats.draws, 2U);

    list.scroll_to_end();
    step();
    EXPECT_EQ(seen(list.cell_of(9'999'999)), (Rect{0, 283, 400, 17}));
    EXPECT_EQ(list.row_of(ui.hit({50, 282.5F})), 9'999'998U);
    step(100);
    EXPECT_FALSE(frame->changed);
}

TEST_F(Lists, AChatFollowsItsLastMessageAndLoadsOlderOnes) {
    Numbers rows(views, 40);
    ListView list(views, root, rows, {.count = 40, .sizing = Sizing::Measured, .stick_to_end = true, .load_margin = 3});
    step();
    rows.ids.push_back(41);
    list.insert(40);
    step();
    EXPECT_EQ(seen(list.cell_of(40)).y, 300 - Numbers::height(41));
    ui.set_height(ui.child(list.cell_of(40), 0), 90);
    step();
    EXPECT_EQ(seen(list.cell_of(40)).y, 210);
    EXPECT_EQ(raised(Signal::Kind::NearStart), Values{});

    list.scroll_to_row(1);
    step(5);
    EXPECT_EQ(raised(Signal::Kind::NearStart), Values{41});
    const NodeId top = list.cell_of(1);
    rows.ids.insert(rows.ids.begin(), 20, 77);
    list.insert(0, 20);
    step();
    EXPECT_EQ(list.cell_of(21), top);
    EXPECT_EQ(seen(top).y, 0);
    list.scroll_to_row(0);
    step(2);
    EXPECT_EQ(raised(Signal::Kind::NearStart), (Values{41, 61}));
}

TEST_F(Lists, ReloadKeepsTheKeyInViewWhereItIs) {
    Numbers rows(views, 500);
    ListView list(views, root, rows, {.count = 500, .sizing = Sizing::Measured});
    list.scroll_to_row(201);
    step();
    const NodeId cell = list.cell_of(202);
    std::erase_if(rows.ids, [](uint32_t id) { return id % 2 == 1; });
    list.reload(250);
    step();
    EXPECT_EQ(list.cell_of(101), cell);
    EXPECT_EQ(seen(cell).y, Numbers::height(201));
}

TEST_F(Lists, ReloadKeepsARowThatIsTallerThanItsEstimate) {
    for (const uint32_t row : {45U, 85U}) { // Both are 49 high, and the second is near the end.
        Numbers source(views, 100);
        ListView list(views, root, source, {.count = 100, .sizing = Sizing::Given, .row_size = 10});
        list.scroll_to_row(row);
        step();
        list.scroller().scroll_to(list.offset() + 40);
        step();
        source.ids.erase(source.ids.begin());
        list.reload(99);
        step();
        EXPECT_EQ(seen(list.cell_of(row - 1)).y, -40) << row;
    }
}

TEST_F(Lists, KeepTheirLastPageAsTheViewShrinks) {
    Numbers source(views, 5);
    Carousel carousel(views, root, source, {.count = 5, .loop = false});
    carousel.show_page(4, Pace::Instant);
    for (const float width : {400.0F, 200.0F, 0.0F, 400.0F}) {
        ui.set_width(carousel, width);
        step();
        EXPECT_EQ(carousel.page(), 4U) << width;
    }
    EXPECT_TRUE(raised(Signal::Kind::Changed).empty());
}

TEST_F(Lists, MakeFewCellsWhenSqueezedOrGivenNoEstimate) {
    Numbers source(views, 0);
    const GridView grid(views, root, source, {.style = {.width = 0, .height = 100}, .count = 1000}, {.aspect = 1});
    const ListView list(views, root, source, {.count = 1000, .sizing = Sizing::Measured, .row_size = 0});
    step();
    EXPECT_LT(grid.cell_count(), 20U);
    EXPECT_LT(list.cell_count(), 20U);
}

TEST_F(Lists, ReplaceCellsThatTheHostTakesAway) {
    Numbers source(views, 0);
    ListView list(views, root, source, {.count = 100, .row_size = 30});
    step();
    const NodeId fading = list.cell_of(2);
    transitions.leave(fading, {});
    ui.remove(list.cell_of(3));
    list.remove(2, 2);
    step();
    EXPECT_EQ(seen(fading).y, 60);
    step(60);
    EXPECT_FALSE(ui.contains(fading));
    for (uint32_t row = 0; row < 10; ++row) {
        EXPECT_EQ(seen(list.cell_of(row)), (Rect{0, 30.0F * static_cast<float>(row), 400, 30})) << row;
    }
}

TEST_F(Lists, CanBeDerivedFromByAHostWithRtti) {
    struct Counted final : ListView {
        using ListView::ListView;
        void present() override {
            ListView::present();
            ++frames;
        }
        int frames = 0;
    };
    Numbers source(views, 0);
    Counted list(views, root, source, {.count = 1});
    step(2);
    EXPECT_EQ(list.frames, 2);
    EXPECT_TRUE(list.cell_of(0));
}

TEST_F(Lists, ColumnsFollowTheWidth) {
    Numbers rows(views, 0);
    GridView grid(views, root, rows,
                  {.style = {.width = fill(), .height = fill(), .padding = 5, .gap = 10}, .count = 1001},
                  {.min_width = 80, .aspect = 2});
    step();
    EXPECT_EQ(seen(grid.cell_of(6)), (Rect{205, 60, 90, 45}));
    grid.scroll_to_row(400);
    step();
    ui.set_screen({300, 300});
    step();
    EXPECT_EQ(seen(grid.cell_of(400)), (Rect{105, 0, 90, 45}));
}

TEST_F(Lists, RunSidewaysAndLoop) {
    Numbers rows(views, 3);
    ListView list(views, root, rows, {.axis = Axis::Horizontal, .count = 3, .row_size = 50, .loop = true});
    step();
    drag({100, 100}, {70, 0});
    std::vector<uint32_t> found;
    for (int x = 10; x < 400; x += 50) {
        found.push_back(list.row_of(ui.hit({static_cast<float>(x), 100})));
    }
    EXPECT_EQ(found, (std::vector<uint32_t>{1, 2, 0, 1, 2, 0, 1, 2}));
}

TEST_F(Lists, AreMirroredRightToLeft) {
    Numbers rows(views, 0);
    const Style style{.width = fill(), .height = 100, .padding = {0, 0, 0, 10}};
    ListView shelf(views, root, rows, {.style = style, .axis = Axis::Horizontal, .count = 100, .row_size = 50});
    GridView grid(views, root, rows, {.style = style, .count = 100}, {.count = 3});
    step();
    build(ui).direction(Direction::RightToLeft);
    step();
    EXPECT_EQ(seen(shelf.cell_of(1)).x, 290);
    EXPECT_EQ(seen(grid.cell_of(3)), (Rect{260, 132, 130, 32}));
    drag({100, 50}, {70, 0});
    EXPECT_EQ(seen(shelf.cell_of(1)).x, 360);
    shelf.focus_row(2);
    press(Key::Left, 10);
    EXPECT_EQ(shelf.row_of(input.focus()), 13U);
    EXPECT_EQ(seen(input.focus()).x, 0);
}

TEST_F(Lists, ScrollByWholePixelsWhenTheLayoutSnaps) {
    ui.set_screen({400, 300}, 1.3F);
    ui.set_pixel_snapping(1.3F);
    Numbers rows(views, 0);
    ListView list(views, root, rows, {.count = 100, .sizing = Sizing::Measured, .scrollbars = Scrollbars::Never});
    step(2);
    for (int nudge = 1; nudge < 20; ++nudge) {
        rows.binds = 0;
        list.scroller().scroll_to(0.37 * nudge);
        step();
        EXPECT_TRUE(rows.binds != 0 || frame->stats[Stage::Mesh].count == 0) << nudge;
    }
}

TEST_F(Lists, AHeaderSticksAboveItsRows) {
    Numbers rows(views, 100);
    ListView list(views, root, rows, {.count = 100, .sizing = Sizing::Measured, .sticky_headers = true});
    list.scroll_to_row(55);
    step();
    EXPECT_EQ(seen(list.cell_of(50)), (Rect{0, 0, 400, Numbers::height(50)}));
    EXPECT_EQ(seen(list.cell_of(55)).y, Numbers::height(50));
    EXPECT_EQ(list.row_of(ui.hit({50, 5})), 50U);
    list.scroller().scroll_to(list.window().row_start(60) - 10);
    step();
    EXPECT_EQ(seen(list.cell_of(50)).y, 10 - Numbers::height(50));
    list.scroll_to_row(50, ScrollAlign::Center);
    step();
    EXPECT_EQ(list.row_of(ui.hit({50, 150})), 50U);
}

TEST_F(Lists, AGridGivesEachStickyHeaderALine) {
    Numbers rows(views, 100);
    GridView grid(views, root, rows, {.count = 100, .row_size = 40, .sticky_headers = true}, {.count = 4});
    grid.scroll_to_row(56);
    step();
    EXPECT_EQ(grid.window().content_size(), 10 * 4 * 40) << "a header and nine rows take four lines";
    EXPECT_EQ(seen(grid.cell_of(50)), (Rect{0, 0, 400, 40}));
    EXPECT_EQ(seen(grid.cell_of(56)), (Rect{100, 40, 100, 40}));
    EXPECT_EQ(seen(grid.cell_of(60)), (Rect{0, 120, 400, 40}));
    EXPECT_EQ(seen(grid.cell_of(61)), (Rect{0, 160, 100, 40}));
    grid.focus_row(67);
    step();
    press(Key::Up, 2);
    EXPECT_EQ(grid.row_of(input.focus()), 59U);
}

TEST_F(Lists, KeysTakeTheFocusThroughRowsThatHaveNoCells) {
    Button above(views, root, "Up");
    Numbers rows(views, 1000);
    ListView list(views, root, rows, {.count = 1000, .row_size = 40});
    step();
    press(Key::Down, 2);
    EXPECT_EQ(list.row_of(input.focus()), 1U) << "row 0 is a header";
    press(Key::Down, 27);
    EXPECT_EQ(list.row_of(input.focus()), 31U);
    EXPECT_EQ(seen(input.focus()).y, 260);

    list.scroller().scroll_to(20'000);
    step();
    EXPECT_EQ(input.focus(), list.node());
    press(Key::Up);
    EXPECT_EQ(list.row_of(input.focus()), 29U);
    rows.ids.erase(rows.ids.begin() + 28);
    list.remove(28);
    press(Key::End);
    EXPECT_EQ(list.row_of(input.focus()), 998U);
    press(Key::Home);
    EXPECT_EQ(list.row_of(input.focus()), 1U);
    press(Key::Up);
    EXPECT_EQ(input.focus(), above.node());
}

TEST_F(Lists, CellsEaseToTheirNewPlaces) {
    Numbers rows(views, 100);
    ListView list(views, root, rows, {.count = 100, .row_size = 30, .shift = {0.5F, Ease::Linear}});
    list.scroll_to_row(20);
    step();
    std::swap(rows.ids[22], rows.ids[23]);
    list.move(22, 23);
    rows.ids.erase(rows.ids.begin());
    list.remove(0);
    step(16);
    EXPECT_EQ(seen(list.cell_of(19)).y, 0);
    EXPECT_NEAR(seen(list.cell_of(22)).y, 75, 0.01);
    step(20);
    EXPECT_EQ(seen(list.cell_of(22)).y, 90);
}

TEST_F(Lists, SurviveTheirNodeAndAnEmptySource) {
    Numbers rows(views, 0);
    ListView list(views, root, rows, {.sizing = Sizing::Measured, .sticky_headers = true});
    step(2);
    EXPECT_EQ(raised(Signal::Kind::NearEnd), Values{0});
    list.insert(0, 30);
    list.scroll_to_end();
    step();
    list.remove(0, 30);
    step();
    EXPECT_EQ(ui.hit({50, 5}), list.node());
    ui.remove(list.node());
    list.insert(0, 5);
    step();
    EXPECT_EQ(ui.node_count(), 1U);
}

TEST_F(Scrolling, FollowsDragsFlingsTheWheelAndItsBar) {
    ScrollView view(views, root);
    build(ui, view.content()).box().size(fill(), 3000);
    step();
    drag({100, 250}, {0, -100});
    EXPECT_EQ(view.offset(), (Vec2{0, 100}));
    EXPECT_EQ(seen(view.content()).y, -100);

    drag({100, 250}, {0, -100}, 0); // 600 a second, which coasts for 300
    step(240);
    EXPECT_NEAR(view.offset().y, 500, 2.5);

    view.scroll_to({0, 0});
    step();
    input.wheel({100, 100}, {0, 60});
    input.wheel({100, 100}, {0, 60});
    step(60);
    EXPECT_EQ(view.offset().y, 120);

    drag(middle(view.thumb(Axis::Vertical)), {-50, 400}, 0, mouse);
    step(10);
    EXPECT_EQ(view.offset().y, 2700);
    EXPECT_EQ(seen(view.thumb(Axis::Vertical)).y + seen(view.thumb(Axis::Vertical)).height, 298);
}

TEST_F(Scrolling, ADragOrACatchIsNoClick) {
    ScrollView view(views, root);
    Button button(views, view.content(), "Tall");
    ui.set_height(button, 3000);
    step();
    drag({20, 250}, {0, -100}, 0);
    EXPECT_FALSE(button.is_pressed());
    click({20, 100}, finger);
    const Vec2 caught = view.offset();
    step(30);
    EXPECT_EQ(view.offset(), caught);
    EXPECT_EQ(raised(Signal::Kind::Clicked).size(), 0U);
    click({20, 100}, finger);
    EXPECT_EQ(raised(Signal::Kind::Clicked).size(), 1U);
}

TEST_F(Scrolling, NestedViewsShareGesturesByAxisAndRoom) {
    ScrollView page(views, root);
    ScrollView shelf(views, page.content(),
                     {.style = {.width = fill(), .height = 100}, .horizontal = true, .vertical = false});
    ScrollView inner(views, page.content(), {.style = {.width = fill(), .height = 150}});
    for (const NodeId content : {shelf.content(), page.content()}) {
        build(ui, content).box().size(1000, 1000);
    }
    build(ui, inner.content()).box().size(10, 180);
    step();
    drag({200, 50}, {-80, -10});
    drag({200, 50}, {-10, -20});
    EXPECT_EQ(shelf.offset().x, 80);
    EXPECT_EQ(page.offset().y, 20);

    drag({200, 200}, {0, -60});
    step(60);
    EXPECT_EQ(inner.offset().y, 30);
    EXPECT_EQ(page.offset().y, 20);
    drag({200, 200}, {0, -40});
    input.wheel({200, 100}, {0, 15});
    step(60);
    EXPECT_EQ(page.offset().y, 75);
}

TEST_F(Scrolling, SnapsToChildrenAndBringsThemIntoView) {
    ScrollView view(views, root, {.snap = ScrollAlign::Start});
    for (int child = 0; child < 20; ++child) {
        input.set_focusable(build(ui, view.content()).box().size(fill(), 70), true);
    }
    view.scroll_into_view(ui.child(view.content(), 10), ScrollAlign::Center);
    step();
    EXPECT_EQ(view.offset().y, 585);
    drag({100, 200}, {0, -90});
    step(60);
    EXPECT_EQ(view.offset().y, 700);
    input.set_focus(ui.child(view.content(), 13));
    press(Key::Down, 3);
    step(60);
    EXPECT_EQ(seen(ui.child(view.content(), 16)).y, 230);
}

TEST_F(Scrolling, HomeAndEndFollowTheOrderOfReading) {
    build(ui, root).direction(Direction::RightToLeft);
    const ScrollView view(views, root, {.horizontal = true, .vertical = false});
    const NodeId wide = build(ui, view.content()).box().size(1000, 50);
    input.set_focusable(view, true);
    step();
    input.set_focus(view);
    press(Key::End);
    EXPECT_EQ(seen(wide).x, 0);
    press(Key::Home);
    EXPECT_EQ(seen(wide).x, -600);
}

TEST_F(Scrolling, RightToLeftContentStartsAtTheRight) {
    build(ui).direction(Direction::RightToLeft);
    ScrollView view(views, root, {.horizontal = true, .vertical = false});
    const NodeId wide = build(ui, view.content()).box().size(1000, 50);
    step();
    EXPECT_EQ(seen(wide).x, -600);
    view.scroll_to({-1e6F, 0});
    step(2);
    EXPECT_EQ(seen(wide).x, 0);
}

} // namespace
} // namespace gesso
