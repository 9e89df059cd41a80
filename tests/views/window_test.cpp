// The arithmetic that needs no canvas.
#include "gesso/list_window.hpp"
#include "support/counting_memory.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gesso {
namespace {

using Motion = Scroller::Motion;

struct List : ListWindow {
    List(uint32_t rows, float viewport, const WindowDef& def) : ListWindow(def) {
        set_viewport(viewport);
        insert(0, rows);
    }
    double position(uint32_t row) const { return row_start(row) - offset(); }
};

template <class Moving>
void run(Moving& moving, float seconds, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        moving.advance(seconds / static_cast<float>(frames));
    }
}

TEST(Pitfalls, ARowAboveTheViewGrows) {
    List list(100, 200, {.row_size = 50, .variable = true});
    list.scroller().scroll_to(1000);
    list.resize(3, 80);
    EXPECT_EQ(list.offset(), 1030);
    EXPECT_EQ(list.position(20), 0);
}

TEST(Pitfalls, RowsArePutInFront) {
    List list(100, 200, {.row_size = 40});
    list.scroller().scroll_to(1010);
    list.insert(0, 5);
    EXPECT_EQ(list.offset(), 1210);
}

TEST(Pitfalls, TheLastRowIsAlignedToTheEndAboveAPadding) {
    List list(100, 200, {.row_size = 35});
    list.set_viewport(200, 0, 800);
    list.scroll_to_row(99, ScrollAlign::End);
    EXPECT_EQ(list.offset(), 3300);
}

TEST(Pitfalls, TheEndOfAMillionRowsIsExact) {
    for (const bool variable : {false, true}) {
        List list(1'000'000, 510, {.row_size = 17, .variable = variable});
        list.scroll_to_end();
        EXPECT_EQ(list.offset(), 16'999'490);
        EXPECT_EQ(list.rows().front().row, 999'970U);
        EXPECT_EQ(list.rows().back().row, 999'999U);
        EXPECT_EQ(list.rows().back().start - list.offset(), 493);
    }
}

TEST(Window, TenMillionRowsStayExactAndSmall) {
    test::CountingMemory memory;
    constexpr uint32_t rows = 10'000'000;
    {
        const List fixed(rows, 500, {.memory = &memory, .row_size = 17.25F});
        EXPECT_LT(memory.live_bytes, 1000U);
        EXPECT_EQ(fixed.row_start(rows - 1), 172'499'982.75);
    }
    List list(rows, 500, {.memory = &memory, .row_size = 17.25F, .variable = true});
    list.resize(12, 17.375F);
    EXPECT_EQ(list.row_start(rows - 1), 172'499'982.875);
    EXPECT_EQ(list.row_at(172'499'982.8), rows - 2);
    EXPECT_LE(memory.live_bytes, size_t{16} * rows);

    list.remove(20'000, rows - 20'000);
    for (uint32_t row = 0; row < list.count() - 60; row += 2) {
        list.remove(row, 60);
    }
    EXPECT_LE(memory.live_bytes, size_t{16} * list.count()) << "thinning out must not leave blocks nearly empty";
}

/// Every row's size in a plain array, summed afresh for each question.
struct FullList {
    struct Row {
        uint32_t id;
        float size;
    };

    double start(size_t row) const {
        return std::accumulate(rows.begin(), rows.begin() + static_cast<ptrdiff_t>(row), padding,
                               [&](double sum, const Row& each) { return sum + each.size + gap; });
    }
    double high() const { return std::max(0.0, start(rows.size()) - (rows.empty() ? 0 : gap) + padding - viewport); }
    std::vector<uint32_t> in_view(double offset) const {
        std::vector<uint32_t> found;
        double at = padding;
        for (uint32_t row = 0; row < rows.size(); at += rows[row++].size + gap) {
            if (at + rows[row].size > offset && at < offset + viewport) {
                found.push_back(row);
            }
        }
        return found;
    }
    size_t find(uint32_t id) const { return std::ranges::find(rows, id, &Row::id) - rows.begin(); }

    std::vector<Row> rows;
    double gap;
    double padding;
    double viewport;
};

TEST(Window, AgreesWithAListLaidOutInFull) {
    for (uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        test::Random random(seed);
        const bool variable = seed % 4 != 0;
        const auto gap = static_cast<float>(random.below(3) * 3);
        const auto padding = static_cast<float>(random.below(2) * 12);
        FullList full{{}, gap, padding, 300};
        ListWindow window({.row_size = 20, .variable = variable, .gap = gap});
        window.set_viewport(300, padding, padding);
        uint32_t next_id = 0;

        for (int step = 0; step < 300; ++step) {
            const auto count = static_cast<uint32_t>(full.rows.size());
            const std::vector<uint32_t> before = full.in_view(window.offset());
            const uint32_t row = !before.empty() && random.chance(0.4F) ? random.pick(before) : random.below(count + 1);
            const auto at = full.rows.begin() + row;
            const uint32_t action = row == count ? 0 : random.below(7);
            const uint32_t span = 1 + random.below(random.chance(0.2F) ? 200 : 3);
            const uint32_t taken = action == 1 ? std::min(span, count - row) : action == 2 ? 1 : 0;

            // The first row in view that the edit leaves alone must stay where it is.
            const auto kept = std::ranges::find_if(before, [&](uint32_t each) { return each - row >= taken; });
            const uint32_t held = kept != before.end() ? full.rows[*kept].id : no_row;
            const double held_at = kept != before.end() ? full.start(*kept) - window.offset() : 0;
            double expected = -1;

            if (action == 0) {
                const auto added = full.rows.insert(at, span, {0, 20});
                std::for_each(added, added + span, [&](FullList::Row& each) { each.id = next_id++; });
                ASSERT_TRUE(window.insert(row, span));
            } else if (action == 1) {
                full.rows.erase(at, at + taken);
                ASSERT_TRUE(window.remove(row, taken));
            } else if (action == 2) {
                const uint32_t to = random.below(count);
                const FullList::Row moved = *at;
                full.rows.erase(at);
                full.rows.insert(full.rows.begin() + to, moved);
                ASSERT_TRUE(window.move(row, to));
            } else if (action == 3) {
                const float size = static_cast<float>(random.between(8, 800)) / 8;
                at->size = variable ? size : at->size;
                ASSERT_EQ(window.resize(row, size), variable);
            } else if (action == 4) {
                const uint32_t align = random.below(3);
                expected = std::max(0.0, full.start(row) - align * (300.0 - at->size) / 2);
                window.scroll_to_row(row, static_cast<ScrollAlign>(align));
            } else {
                expected = std::max(0.0, window.offset() + random.between(-25, 25));
                window.scroller().scroll_to(expected);
            }
            if (expected < 0 && held != no_row) {
                expected = std::max(0.0, full.start(full.find(held)) - held_at);
            }
            if (expected >= 0) {
                ASSERT_EQ(window.offset(), std::min(expected, full.high())) << "step " << step << ", action " << action;
            }

            ASSERT_EQ(window.scroller().high(), full.high());
            std::vector<uint32_t> listed;
            for (const ShownRow& shown : window.rows()) {
                listed.push_back(shown.row);
                ASSERT_EQ(shown.start, full.start(shown.row));
                ASSERT_EQ(shown.size, full.rows[shown.row].size);
            }
            ASSERT_EQ(listed, full.in_view(window.offset())) << "step " << step;
            window.present();
        }
    }
}

float true_size(uint32_t row) {
    return static_cast<float>(10 + row * 37 % 90);
}

/// One frame, as an adapter that measures its own cells would run it.
void measure(ListWindow& window, float seconds = 0) {
    window.advance(seconds);
    do {
        for (const ShownRow& row : window.rows()) {
            window.resize(row.row, true_size(row.row));
        }
    } while (window.has_changed());
    window.present();
}

TEST(Window, ReachesARowExactlyThroughUnmeasuredOnes) {
    for (const Pace pace : {Pace::Instant, Pace::Smooth}) {
        for (const int align : {0, 1, 2}) {
            List list(5000, 400, {.row_size = 25, .variable = true});
            list.scroll_to_row(3001, static_cast<ScrollAlign>(align), pace);
            for (int frame = 0; frame < (pace == Pace::Smooth ? 120 : 1); ++frame) {
                measure(list, 1 / 60.0F);
            }
            EXPECT_EQ(list.position(3001), static_cast<float>(align) * (400 - true_size(3001)) / 2);
        }
    }
}

TEST(Window, ScrollsUpThroughUnmeasuredRowsWithoutAJump) {
    List list(5000, 400, {.row_size = 25, .variable = true});
    list.scroller().scroll_to(1e9);
    measure(list);
    EXPECT_EQ(list.position(4999), 400 - true_size(4999));
    for (int frame = 0; frame < 50; ++frame) {
        const uint32_t top = list.rows().front().row;
        const double before = list.position(top);
        list.scroller().scroll_to(list.offset() - 130);
        measure(list);
        ASSERT_EQ(list.position(top), before + 130);
    }
}

TEST(Window, SticksToTheEndOnlyWhileItIsThere) {
    List list(2, 200, {.row_size = 30, .variable = true, .stick_to_end = true, .pack_at_end = true});
    EXPECT_EQ(list.position(0), 140);
    list.insert(2, 20);
    list.resize(21, 75);
    EXPECT_EQ(list.position(21), 125);
    list.set_viewport(100);
    EXPECT_EQ(list.position(21), 25);
    list.scroller().scroll_to(list.offset() - 10);
    list.insert(22);
    EXPECT_EQ(list.position(21), 35);
}

TEST(Window, AHeaderSticksUntilTheNextPushesItOff) {
    struct Tens final : Sections {
        uint32_t header_of(uint32_t row) const override { return row - row % 10; }
    } tens;
    List list(100, 200, {.row_size = 20, .sections = &tens});
    EXPECT_EQ(list.sticky().row, no_row);
    list.scroller().scroll_to(270);
    EXPECT_EQ(list.sticky().row, 10U);
    EXPECT_EQ(list.sticky().start, 270);
    list.scroller().scroll_to(393);
    EXPECT_EQ(list.sticky().start, 380);
    list.scroll_to_row(55);
    EXPECT_EQ(list.position(55), 20);
}

TEST(Window, AsksForNoHeaderAmidEdits) {
    struct Tens final : Sections {
        uint32_t header_of(uint32_t row) const override {
            EXPECT_LT(row, count);
            return row - row % 10;
        }
        uint32_t count = 100;
    } data;
    List list(100, 30, {.row_size = 20, .sections = &data});
    list.scroll_to_row(95, ScrollAlign::Start, Pace::Smooth);
    data.count = 80;
    list.remove(30, 10);
    list.remove(0, 10);
    list.rows();
    run(list, 3, 180);
    EXPECT_EQ(list.position(75), 20);
}

TEST(Window, AGridWithHeadersAgreesWithOneFilledRowByRow) {
    struct Flags final : Sections {
        uint32_t header_of(uint32_t row) const override {
            while (row != no_row && is_header.at(row) == 0) {
                --row;
            }
            return row;
        }
        std::vector<int> is_header;
    };
    for (uint32_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        test::Random random(seed);
        Flags flags;
        std::vector<int>& all = flags.is_header;
        List grid(0, 100, {.row_size = 20, .variable = seed % 2 == 0, .sections = &flags, .headers_span = true});
        for (int step = 0; step < 300; ++step) {
            const uint32_t row = random.below(grid.count() + 1);
            const uint32_t action = row == grid.count() ? 0 : random.below(7);
            const uint32_t top = grid.rows().empty() ? no_row : grid.rows()[0].row;
            const double position = grid.position(top);
            RowEdit edit{.count = 0};
            if (action < 3) {
                all.insert(all.begin() + row, random.chance(0.2F) ? 1 : 0);
                edit = {RowEdit::Kind::Insert, row};
            } else if (action < 5) {
                const int flag = all[row];
                all.erase(all.begin() + row);
                edit = {RowEdit::Kind::Remove, row};
                if (action == 4) {
                    edit = {RowEdit::Kind::Move, row, 1, random.below(grid.count())};
                    all.insert(all.begin() + edit.to, flag);
                }
            } else if (action == 5) {
                grid.set_lanes(1 + random.below(5));
            } else {
                grid.scroller().scroll_to(grid.row_start(row) + 7);
            }
            ASSERT_TRUE(grid.edit(edit));
            grid.find_headers();
            if (action < 3 && top != no_row && grid.offset() > 0 && !grid.is_at_end()) {
                // Any row of the top line may be the one that is held.
                bool is_held = false;
                for (uint32_t lane = 0; lane < grid.lanes(); ++lane) {
                    is_held |= grid.position(edit.renumber(top + lane)) == position;
                }
                ASSERT_TRUE(is_held) << step;
            }

            std::vector<std::pair<uint32_t, uint32_t>> in_view;
            uint32_t lane = 0;
            double start = -20;
            for (uint32_t each = 0; each < all.size(); ++each) {
                const bool breaks = each == 0 || all[each] + all[each - 1] != 0 || lane + 1 == grid.lanes();
                lane = breaks ? 0 : lane + 1;
                start += breaks ? 20 : 0;
                ASSERT_EQ(grid.row_start(each), start) << step;
                if (start + 20 > grid.offset() && start < grid.offset() + 100) {
                    in_view.emplace_back(each, lane);
                }
            }
            ASSERT_EQ(grid.content_size(), start + 20);
            ASSERT_TRUE(std::ranges::equal(grid.rows(), in_view, {}, [](const ShownRow& shown) {
                return std::pair(shown.row, shown.lane);
            })) << step;
            grid.present();
        }
    }
}

TEST(Window, LoopsBothWays) {
    List list(3, 100, {.row_size = 20, .gap = 5, .loop = true});
    list.scroller().scroll_to(-75'000 - 10);
    std::vector<std::pair<uint32_t, double>> seen;
    for (const ShownRow& row : list.rows()) {
        seen.emplace_back(row.row, row.start - list.offset());
    }
    EXPECT_EQ(seen, (decltype(seen){{2, -15}, {0, 10}, {1, 35}, {2, 60}, {0, 85}}));
    list.scroll_to_row(2);
    EXPECT_EQ(list.offset(), -75'025);
    list.insert(0);
    EXPECT_EQ(list.rows().front().row, 3U);
    EXPECT_EQ(list.rows().front().start, list.offset());
}

TEST(Window, AGridKeepsItsTopRowThroughAnyLanes) {
    List list(1000, 100, {.row_size = 50});
    list.set_lanes(4);
    list.scroll_to_row(500);
    for (const uint32_t lanes : {3U, 7U, 6U, 4U}) {
        list.present();
        list.set_lanes(lanes);
        EXPECT_EQ(list.offset(), 50 * (500 / lanes));
        EXPECT_EQ(list.rows().size(), 2 * lanes);
    }
}

TEST(Window, RefusesBadEditsAndSurvivesBadNumbers) {
    List list(10, 100, {.row_size = NAN, .variable = true, .gap = -1});
    EXPECT_FALSE(list.insert(11) || list.remove(5, 6) || list.remove(11, 0) || list.move(0, 10) || list.resize(10, 5) ||
                 list.insert(0, max_variable_rows) || list.scroll_to_row(10));
    list.resize(0, INFINITY);
    list.resize(1, -5);
    list.scroller().scroll_to(NAN);
    EXPECT_EQ(list.content_size(), double{max_row_size} + 9 * min_row_size);
    EXPECT_EQ(list.offset(), 0);
    list.remove(0);
    list.insert(0, 1'000'000);
    list.set_viewport(1e5F);
    EXPECT_EQ(list.rows().size(), max_shown_rows);
}

TEST(Window, SnapsToRowsAndPages) {
    List list(100, 100, {.row_size = 100, .snap = ScrollAlign::Start});
    List pages(100, 100, {.row_size = 100, .snap = ScrollAlign::Start, .feel = {.paging = true}});
    for (List* each : {&list, &pages}) {
        each->scroller().grab();
        each->scroller().drag(20);
        each->scroller().release(900); // It would coast to 470.
        run(*each, 4, 240);
    }
    EXPECT_EQ(list.offset(), 500);
    EXPECT_EQ(pages.offset(), 100);
    list.scroller().turn_wheel(-1);
    EXPECT_EQ(list.scroller().target(), 400);
}

TEST(Scroller, CoastsTheSameAtAnyFrameRate) {
    for (const int frames : {1, 30, 240}) {
        Scroller scroller;
        scroller.set_range(0, 10'000, 500);
        scroller.grab();
        scroller.release(1000);
        run(scroller, 1, frames);
        EXPECT_NEAR(scroller.offset(), 500 * (1 - std::exp(-2.0)), 1e-3);
        run(scroller, 5, frames);
        EXPECT_EQ(scroller.motion(), Motion::Still);
    }
}

TEST(Scroller, StretchesAndSpringsBack) {
    Scroller scroller;
    scroller.set_range(0, 1000, 500);
    scroller.grab();
    scroller.drag(-100);
    EXPECT_NEAR(scroller.offset(), -55 / 1.11, 1e-9);
    scroller.drag(130);
    EXPECT_NEAR(scroller.offset(), 30, 1e-9);
    scroller.release(-3000);
    run(scroller, 0.1F, 6);
    EXPECT_LT(scroller.offset(), -10);
    run(scroller, 2, 120);
    EXPECT_EQ(scroller.offset(), 0);

    Scroller rigid({.elastic = false});
    rigid.set_range(0, 1000, 500);
    rigid.grab();
    rigid.drag(-100);
    EXPECT_EQ(rigid.offset(), 0);
}

} // namespace
} // namespace gesso
