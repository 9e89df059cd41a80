// Input, widgets and transitions.
#include "support/random.hpp"
#include "views/fixture.hpp"

#include <deque>

namespace gesso {
namespace {

using Events = test::Desk;
using Widgets = test::Desk;
using Easing = test::Desk;
using Values = std::vector<double>;
using Kind = Event::Kind;

/// Writes down what reaches it, as "node:event" and, on the way down, "node>event".
struct Spy final : Handler {
    explicit Spy(const Ui& spied) : ui(spied) {}

    bool capture(const Event& event) override { return event.kind == Kind::Down && note(event, ">", false); }
    bool handle(const Event& event) override {
        return note(event, ":", event.kind == Kind::Down && event.node == taker);
    }
    bool note(const Event& event, const char* phase, bool takes) {
        constexpr std::array names{"enter", "leave", "down", "move", "up", "click", "cancel"};
        if (event.kind <= Kind::Cancel) {
            log += std::string(ui.name(event.node)) + phase + names[static_cast<size_t>(event.kind)] + " ";
        }
        return takes;
    }
    std::string take() { return std::exchange(log, {}); }

    const Ui& ui;
    NodeId taker;
    std::string log;
};

TEST_F(Events, AreCapturedBubbleAndFollowTheirOwner) {
    const auto outer = build(ui).row("outer").size(200, 100).hit_area();
    const NodeId a = outer.box("a").size(50, 50).hit_area();
    const NodeId b = outer.box("b").size(50, 50).hit_area();
    Spy spy(ui);
    for (const NodeId node : {outer.id(), a, b}) {
        input.set_handler(node, &spy);
    }
    step();
    EXPECT_TRUE(input.pointer_move({10, 10}));
    EXPECT_EQ(spy.take(), "outer:enter a:enter a:move outer:move ");
    spy.taker = a;
    input.pointer_down({10, 10});
    EXPECT_EQ(spy.take(), "outer>down a>down a:down ");
    input.pointer_move({60, 10});
    EXPECT_EQ(spy.take(), "a:leave b:enter a:move outer:move ");
    input.pointer_up({60, 10});
    EXPECT_EQ(spy.take(), "a:up outer:up outer:click ");

    input.pointer_down({10, 10}, finger);
    spy.take();
    input.pointer_cancel(finger);
    EXPECT_FALSE(input.pointer_up({10, 10}, finger));
    EXPECT_EQ(spy.take(), "a:cancel ");

    ui.set_offset(b, {0, 50});
    step(2);
    EXPECT_EQ(spy.take(), "b:leave ") << "it moved away under a mouse at rest";
    EXPECT_FALSE(input.pointer_down({300, 200}));
    EXPECT_FALSE(input.pointer_move({NAN, 0}));
}

TEST_F(Events, AHandlerMayRemoveItsOwnNode) {
    struct Remover final : Handler {
        explicit Remover(Ui& edited) : ui(edited) {}
        bool handle(const Event& event) override { return event.kind == Kind::Down && !ui.remove(event.node); }
        Ui& ui;
    } remover(ui);
    const auto panel = build(ui).box();
    Button button(views, panel, "Gone");
    input.set_handler(build(ui, button).box().absolute().size(fill(), fill()).hit_area(), &remover);
    input.set_handler(button, &remover);
    step();
    click(middle(button));
    EXPECT_FALSE(ui.contains(button));
    EXPECT_EQ(input.focus(), NodeId{});
}

TEST_F(Events, KeysAndSticksMoveTheFocus) {
    const auto grid = build(ui).grid("1fr 1fr 1fr").width(fill()).gap(10);
    std::deque<Button> buttons;
    for (int at = 0; at < 9; ++at) {
        buttons.emplace_back(views, grid, "Go");
    }
    const auto focused = [&] { return std::ranges::find(buttons, input.focus(), &Button::node) - buttons.begin(); };
    buttons[4].set_enabled(false);
    step();
    press(Key::Right, 2);
    EXPECT_EQ(focused(), 1);
    EXPECT_TRUE(ui.visible(buttons[1].focus_ring()));
    press(Key::Down);
    EXPECT_EQ(focused(), 7);
    EXPECT_FALSE(input.key(Key::Down));
    press(Key::Next, 2);
    EXPECT_EQ(focused(), 0);
    press(Key::Previous);
    EXPECT_EQ(focused(), 8);
    input.set_neighbour(buttons[8], Key::Right, buttons[2]);
    press(Key::Right);
    EXPECT_EQ(focused(), 2);

    input.set_stick({0.2F, 0.9F});
    step(20);
    EXPECT_EQ(focused(), 5);
    step(6);
    EXPECT_EQ(focused(), 8);
    input.set_stick({});

    click(middle(buttons[8]));
    EXPECT_FALSE(ui.visible(buttons[8].focus_ring()));
    const auto dialog = build(ui).row();
    Button yes(views, dialog, "Yes");
    step();
    input.set_focus_scope(dialog);
    press(Key::Up);
    press(Key::Next);
    EXPECT_EQ(input.focus(), yes.node());
}

TEST_F(Widgets, AButtonClicksOnlyWhenReleasedOnItself) {
    Button button(views, root, "Buy");
    ui.set_screen({800, 600}, 2);
    step();
    input.pointer_down(middle(button));
    step(20);
    EXPECT_EQ(ui.tint(button), views.theme().pressed);
    input.pointer_up({700, 500});
    input.pointer_down(middle(button), mouse, 1);
    input.pointer_up(middle(button), mouse, 1);
    step();
    EXPECT_EQ(signals.size(), 0U);
    click(middle(button));
    press(Key::Submit);
    EXPECT_EQ(raised(Signal::Kind::Clicked).size(), 2U);
    button.set_enabled(false);
    click(middle(button));
    press(Key::Submit);
    EXPECT_EQ(signals.size(), 2U);
}

TEST_F(Widgets, AToggleFlips) {
    Toggle toggle(views, root, "Music", true);
    step();
    const float on_at = seen(toggle.knob()).x;
    click(middle(toggle.label()));
    step(20);
    EXPECT_EQ(seen(toggle.knob()).x, on_at - 16);
    press(Key::Submit);
    EXPECT_EQ(raised(Signal::Kind::Changed), (Values{0, 1}));
}

TEST_F(Widgets, ASliderStepsAndLetsAFingerScrollPast) {
    ScrollView page(views, root);
    Slider slider(views, page.content(), {.min = 10, .max = 55, .value = 1e9F, .step = 10});
    Slider upright(views, page.content(), {.axis = Axis::Vertical});
    build(ui, page.content()).box().height(900);
    step();
    EXPECT_EQ(slider.value(), 55);
    const Rect track = seen(slider.track());
    click({track.x + track.width * 0.4F, track.y});
    EXPECT_NEAR(middle(slider.knob()).x, track.x + track.width * 20 / 45, 0.01);
    press(Key::Right);
    drag(middle(slider.knob()), {-300, 100}, 10, mouse);
    EXPECT_EQ(raised(Signal::Kind::Changed), (Values{30, 40, 30, 20, 10}));

    drag(middle(upright), {0, -seen(upright.track()).height / 4});
    EXPECT_NEAR(upright.value(), 0.75, 1e-5);
    EXPECT_NEAR(middle(upright.knob()).y, seen(upright.track()).y + seen(upright.track()).height / 4, 0.01);
    drag(middle(slider), {0, -15});
    EXPECT_EQ(slider.value(), 10);
    EXPECT_NEAR(page.offset().y, 15, 1e-4);
}

TEST_F(Widgets, AProgressBarFillsItsShare) {
    ProgressBar bar(views, root, 0.25F);
    step();
    const raster::Picture before = test::Display({400, 300}).show(*frame);
    EXPECT_EQ(before.at(38, 5), views.theme().accent);
    EXPECT_EQ(before.at(42, 5), views.theme().surface);
    bar.set_value(7, {0.5F, Ease::Linear});
    step(16);
    EXPECT_NEAR(seen(bar.fill()).x, -60, 0.01);
}

TEST_F(Widgets, ADropdownChoosesByPointerAndByKeys) {
    Button beneath(views, root, "Other");
    build(ui).spacer();
    const std::vector<std::string_view> options(10'000, "Option");
    Dropdown dropdown(views, build(ui).box().clip(), {.options = options, .selected = 5000, .rows_in_view = 4});
    step();
    click(middle(dropdown));
    EXPECT_LT(seen(dropdown.list().node()).y, seen(dropdown).y) << "there is no room below";
    click(middle(dropdown.list().cell_of(5001)));
    EXPECT_FALSE(dropdown.is_open());

    press(Key::Submit);
    press(Key::Down, 9);
    press(Key::Submit);
    press(Key::Submit);
    press(Key::Home);
    press(Key::Cancel);
    click(middle(dropdown));
    click(middle(beneath));
    EXPECT_FALSE(dropdown.is_open());
    EXPECT_EQ(raised(Signal::Kind::Changed), (Values{5001, 5010}));
    EXPECT_EQ(signals.size(), 2U);
    EXPECT_LT(ui.node_count(), 40U);
}

TEST_F(Widgets, ACarouselTurnsOnePageAtATime) {
    test::Numbers pages(views, 3);
    Carousel carousel(views, root, pages, {.count = 3, .interval = 2});
    step();
    drag({100, 100}, {150, 0}, 0);
    step(60);
    EXPECT_EQ(seen(carousel.cell_of(2)), (Rect{0, 0, 400, 300}));
    drag({100, 100}, {60, 0});
    step(60);
    EXPECT_EQ(carousel.page(), 2U);
    step(150);
    input.set_focus(carousel);
    press(Key::Right);
    step(60);
    EXPECT_EQ(raised(Signal::Kind::Changed), (Values{2, 0, 1}));
    ui.set_screen({250, 300});
    step();
    EXPECT_EQ(seen(carousel.cell_of(1)), (Rect{0, 0, 250, 300}));
    EXPECT_EQ(ui.child_count(carousel.dots()), 3U);
}

TEST_F(Widgets, ComeToRestAfterAnyInput) {
    ScrollView page(views, root, {.horizontal = true, .snap = ScrollAlign::Center});
    const NodeId shelf = build(ui, page.content()).width(420).layout(Arrangement::Row).wrap();
    const Style small{.width = 200, .height = 110, .padding = 3, .gap = 2};
    const std::array<std::string_view, 3> options{"A", "B", "C"};
    test::Numbers rows(views, 0);
    Button button(views, shelf, "Go");
    Toggle toggle(views, shelf, "On");
    Slider slider(views, shelf);
    Dropdown dropdown(views, shelf, {.options = options, .rows_in_view = 2});
    Carousel carousel(views, shelf, rows, {.style = small, .count = 4});
    ListView chat(views, shelf, rows,
                  {.style = small,
                   .count = 30,
                   .sizing = Sizing::Measured,
                   .sticky_headers = true,
                   .stick_to_end = true,
                   .shift = {}});
    ListView wheel(views, shelf, rows,
                   {.style = small, .count = 2, .sizing = Sizing::Given, .loop = true, .snap = ScrollAlign::Center});
    GridView grid(views, shelf, rows, {.style = small, .count = 50, .sizing = Sizing::Measured}, {.min_width = 50});
    const std::array<ListView*, 4> lists{&carousel, &chat, &wheel, &grid};
    const std::array<Control*, 4> controls{&button, &toggle, &slider, &dropdown};

    for (uint32_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        test::Random random(seed);
        for (int turn = 0; turn < 400; ++turn) {
            const Vec2 point{random.real(0, 400), random.real(0, 300)};
            const PointerId pointer = random.below(3);
            ListView& list = *random.pick(lists);
            const uint32_t row = random.below(list.count() + 1);
            switch (random.below(12)) {
            case 0:
                input.pointer_down(point, pointer, random.chance(0.1F) ? 1 : 0);
                break;
            case 1:
                input.pointer_up(point, pointer);
                break;
            case 2:
                input.pointer_move(point, pointer);
                break;
            case 3:
                input.wheel(point, {random.real(-90, 90), random.real(-90, 90)});
                break;
            case 4:
                input.key(static_cast<Key>(random.below(12)));
                break;
            case 5:
                random.chance(0.5F) ? list.insert(row, random.below(4))
                                    : list.remove(row, random.below(list.count() - row + 1));
                list.refresh();
                break;
            case 6:
                random.chance(0.2F) ? list.reload(random.below(40))
                                    : list.scroll_to_row(row, ScrollAlign::Nearest, Pace::Smooth);
                break;
            case 7:
                random.pick(controls)->set_enabled(random.chance(0.8F));
                ui.set_width(list, random.real(90, 210));
                break;
            default:
                step();
            }
        }
        for (const PointerId pointer : {0U, 1U, 2U}) {
            input.pointer_cancel(pointer);
        }
        // The canvas batches once more, sixty frames after the last change.
        for (int second = 0; second < 150; ++second) {
            views.update(1);
            frame = &views.frame();
        }
        EXPECT_FALSE(frame->changed || transitions.is_running());
        for (const Control* control : controls) {
            EXPECT_FALSE(control->is_pressed() || control->is_hovered());
        }
        for (ListView* list : lists) {
            const Scroller& scroller = list->scroller();
            EXPECT_EQ(scroller.motion(), Scroller::Motion::Still);
            EXPECT_EQ(scroller.offset(), std::clamp(scroller.offset(), scroller.low(), scroller.high()));
            const uint32_t row = list->window().row_at(list->offset() + 50);
            EXPECT_EQ(ui.text(ui.child(list->cell_of(row), 1)).value_or(""), row != no_row ? std::to_string(row) : "");
        }
        EXPECT_NEAR(carousel.count() != 0 ? seen(carousel.cell_of(carousel.page())).x - seen(carousel).x : 0, 0, 0.01);
    }
}

constexpr Timing one_second{1, Ease::Linear};

void expect_near(const Rect& actual, const Rect& expected) {
    for (const auto part : {&Rect::x, &Rect::y, &Rect::width, &Rect::height}) {
        EXPECT_NEAR(actual.*part, expected.*part, 0.01);
    }
}

TEST_F(Easing, ANodeGoesToItsNewRectangleWithNoMoreLayout) {
    const NodeId above = build(ui).box().size(10, 0);
    const NodeId node = build(ui).box().size(100, 40).color(rgb(0x808080)).pivot({0.2F, 1});
    transitions.follow_layout(node, one_second);
    step();
    expect_near(seen(node), {0, 0, 100, 40});
    ui.set_height(above, 120);
    ui.set_width(node, 200);
    step();
    expect_near(seen(node), {0, 0, 100, 40});
    step(5);
    const size_t allocations = memory.allocations;
    for (int frames = 0; frames < 25; ++frames) {
        views.update(1 / 60.0F);
        ui.solve();
        ASSERT_EQ(ui.counts().measured + ui.counts().distributed, 0U);
        ASSERT_EQ(views.frame().stats[Stage::Mesh].count, 0U);
    }
    EXPECT_EQ(memory.allocations, allocations);
    expect_near(seen(node), {0, 60, 150, 40});

    ui.set_height(above, 0);
    step(30); // One frame more of the old way, to 62, and 29 of the new.
    EXPECT_NEAR(seen(node).y, 62.0 * 31 / 60, 0.01);
    step(40);
    EXPECT_EQ(seen(node), (Rect{0, 0, 200, 40}));
    EXPECT_FALSE(transitions.is_running());
}

TEST_F(Easing, ColoursAndOpacityBlend) {
    const NodeId node = build(ui).box().size(10, 10).color(transparent);
    transitions.set_color(node, rgb(0xC86400, 200), one_second);
    for (int frames = 0; frames < 45; ++frames) {
        transitions.set_opacity(node, 0, {1, Ease::In, 0.25F});
        step();
    }
    EXPECT_EQ(ui.box(node).value_or(Box{}).color, rgb(0xC86400, 150));
    EXPECT_NEAR(ui.opacity(node), 0.875, 1e-4);
    for (const Ease ease : {Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back}) {
        EXPECT_EQ(eased(ease, 0), 0);
        EXPECT_EQ(eased(ease, 1), 1);
    }
}

TEST_F(Easing, KeysPassOverANodeThatLeaves) {
    const Button first(views, root, "a");
    const Button second(views, root, "b");
    const Button third(views, root, "c");
    step();
    input.set_focus(first);
    transitions.leave(second, {});
    press(Key::Next);
    EXPECT_EQ(input.focus(), third.node());
    transitions.leave(third, {});
    press(Key::Submit);
    EXPECT_TRUE(signals.empty());
}

TEST_F(Easing, NodesEnterAndLeave) {
    build(ui).padding(10).align(Align::Center);
    const NodeId first = build(ui).box().size(100, 20);
    std::optional<Button> button(std::in_place, views, root, "Bye");
    const NodeId second = build(ui, *button).size(100, 40);
    const NodeId third = build(ui).box().size(100, 20);
    transitions.follow_layout(third, one_second);
    transitions.enter(first, {.offset = {-100, 0}}, one_second);
    step(30);
    expect_near(seen(first), {100, 10, 100, 20});
    EXPECT_NEAR(ui.opacity(first), 0.5, 1e-4);

    transitions.leave(second, {.scale = 0}, one_second);
    button.reset();
    views.frame();
    step(30);
    expect_near(seen(second), {175, 40, 50, 20});
    expect_near(seen(third), {150, 50, 100, 20});
    EXPECT_EQ(ui.hit({200, 45}), NodeId{});
    step(32);
    EXPECT_FALSE(ui.contains(second));
    EXPECT_EQ(ui.opacity(first), 1);
}

} // namespace
} // namespace gesso
