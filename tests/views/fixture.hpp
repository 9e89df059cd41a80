#pragma once

#include "canvas/fixture.hpp"
#include "gesso/widgets.hpp"
#include "support/counting_memory.hpp"

#include <gtest/gtest.h>

namespace gesso::test {

/// A screen of 400 by 300, and a user.
class Desk : public testing::Test {
public:
    static constexpr PointerId finger = 1;

    Desk() { ui.set_screen({400, 300}); }

    /// Sixty frames make a second.
    void step(int frames = 1) {
        for (; frames > 0; --frames) {
            for (const Signal& signal : views.update(1 / 60.0F)) {
                signals.push_back(signal);
            }
            frame = &views.frame();
        }
    }
    /// On the screen, transforms included.
    Rect seen(NodeId node) const {
        const Bounds box = ui.to_screen(node).apply(Bounds{{}, ui.rect(node).size()});
        return {box.min.x, box.min.y, box.size().x, box.size().y};
    }
    Vec2 middle(NodeId node) const { return seen(node).position() + seen(node).size() * 0.5F; }

    void click(Vec2 point, PointerId pointer = mouse) {
        input.pointer_down(point, pointer);
        step();
        input.pointer_up(point, pointer);
        step();
    }
    /// Moves for ten frames, and rests for some more before letting go.
    void drag(Vec2 from, Vec2 by, int rest = 10, PointerId pointer = finger) {
        input.pointer_down(from, pointer);
        for (int part = 1; part <= 10; ++part) {
            input.pointer_move(from + by * (static_cast<float>(part) / 10), pointer);
            step();
        }
        step(rest);
        input.pointer_up(from + by, pointer);
        step();
    }
    void press(Key key, int times = 1) {
        for (; times > 0; --times) {
            input.key(key);
            step();
        }
    }
    /// The values of the signals of one kind so far.
    std::vector<double> raised(Signal::Kind kind) const {
        std::vector<double> values;
        for (const Signal& signal : signals) {
            if (signal.kind == kind) {
                values.push_back(signal.value);
            }
        }
        return values;
    }

    CountingMemory memory;
    BlockText text;
    Ui ui{{.memory = &memory, .text = &text}};
    Views views{ui};
    Input& input = views.input();
    Transitions& transitions = views.transitions();
    NodeId root = ui.root();
    const Frame* frame = nullptr;
    std::vector<Signal> signals;
};

/// Rows of an icon and a number. Each has its own height and colour, and multiples of ten are headers.
struct Numbers final : ListSource {
    Numbers(Views& owner, uint32_t count) : views(owner), ui(owner.ui()) {
        for (uint32_t id = 0; id < count; ++id) {
            ids.push_back(id);
        }
    }

    static float height(uint32_t id) { return static_cast<float>(14 + id * 7 % 40); }
    static void fill_cell(Builder<Ui> cell) {
        cell.layout(Arrangement::Row).hit_area().box().width(12);
        cell.label("", {.size = 10, .wrap = false});
    }
    static void show(Ui& ui, NodeId cell, uint32_t id) {
        build(ui, cell).color(rgb(id * 0x9E3779B1U >> 8));
        build(ui, ui.child(cell, 0)).image(Swatches::sprite(1 + id % 3)).height(height(id));
        ui.set_text(ui.child(cell, 1), std::to_string(id));
    }

    uint32_t id(uint32_t row) const { return ids.empty() ? row : ids.at(row); }
    void create(NodeId cell, uint32_t kind) override {
        fill_cell(build(ui, cell).name(std::to_string(kind)));
        views.input().set_focusable(cell, kind == 0);
    }
    void bind(NodeId cell, uint32_t row) override {
        EXPECT_EQ(ui.name(cell), std::to_string(kind_of(row)));
        show(ui, cell, id(row));
        ++binds;
    }
    uint32_t kind_of(uint32_t row) const override { return id(row) % 10 == 0 ? 1 : 0; }
    float size_of(uint32_t row) const override { return height(id(row)); }
    uint32_t header_of(uint32_t row) const override { return row - row % 10; }
    RowKey key_of(uint32_t row) const override { return RowKey{id(row)}; }
    uint32_t row_of(RowKey key) const override {
        const auto found = std::ranges::find(ids, static_cast<uint32_t>(key));
        return found != ids.end() ? static_cast<uint32_t>(found - ids.begin()) : no_row;
    }

    Views& views;
    Ui& ui;
    std::vector<uint32_t> ids; ///< While it is empty, a row's id is its number.
    int binds = 0;
};

} // namespace gesso::test
