// What must hold for any tree after any edits.
#include "custom_layouts/masonry.hpp"
#include "custom_layouts/radial.hpp"
#include "gesso/document.hpp"
#include "layout/words.hpp"
#include "support/counting_memory.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <set>

namespace gesso {
namespace {

using Bits = std::array<uint32_t, 4>;

/// A layout under random edits that use every part of the model.
class Subject {
public:
    test::CountingMemory memory;
    Layout layout{&memory};
    test::Words words;

    /// `wildness` is the chance that a number is one that no sane host would give.
    explicit Subject(uint32_t seed, float wildness = 0) : random_(seed), wildness_(wildness) {
        richness_ = random_.real(0.02F, 0.4F);
        for (int count = random_.between(2, 30); count > 0; --count) {
            add();
        }
    }

    void edit() {
        const NodeId node = any_node();
        switch (random_.below(16)) {
        case 0:
        case 1:
            add();
            break;
        case 2:
            layout.remove(node);
            break;
        case 3:
        case 4:
            layout.move(node, any_node(), random_.below(4));
            break;
        case 5:
            layout.set_style(node, style());
            break;
        case 6:
            layout.set_width(node, size());
            break;
        case 7:
            layout.set_height(node, size());
            break;
        case 8:
            layout.set_content(node, {length(80), length(40)});
            break;
        case 9:
            decorate(node);
            break;
        case 10:
            if (node.index < words.counts.size() && words.counts[node.index] != 0) {
                words.set(layout, node, random_.between(1, 12));
            }
            break;
        case 11:
            if (random_.chance(0.2F)) {
                layout.set_pixel_snapping(random_.pick(std::array{0.0F, 1.0F, 1.5F}));
            } else {
                layout.set_viewport({rare() ? unbounded : length(900), rare() ? unbounded : length(700)});
            }
            break;
        default:
            Style changed = layout.style(node);
            vary(changed, random_.below(style_parts));
            layout.set_style(node, changed);
        }
    }

    /// The same tree, built in one go.
    void copy_to(Layout& copy, test::Words& copy_words) const {
        copy.set_viewport(layout.viewport());
        copy.set_pixel_snapping(layout.pixel_snapping());
        std::vector<NodeId> copies(4096);
        for (NodeId node = layout.root(); node; node = layout.next(node)) {
            const NodeId made = node == layout.root() ? copy.root() : copy.add(copies[layout.parent(node).index]);
            copies[node.index] = made;
            copy.set_custom_layout(made, layout.custom_layout(node));
            copy.set_style(made, layout.style(node));
            copy.set_columns(made, layout.columns(node));
            copy.set_rows(made, layout.rows(node));
            if (node.index < words.counts.size() && words.counts[node.index] != 0) {
                copy_words.set(copy, made, words.counts[node.index]);
            }
        }
    }

    /// For a failure's message. A node's name is its count of words.
    std::string describe() {
        for (NodeId node = layout.root(); node; node = layout.next(node)) {
            const int count = node.index < words.counts.size() ? words.counts[node.index] : 0;
            layout.set_name(node, count != 0 ? std::to_string(count) + " words" : "");
        }
        return *write_document(layout, layout.root(), {{"radial", &radial_}, {"masonry", &masonry_}});
    }

private:
    static constexpr uint32_t style_parts = 14;

    bool rare() { return random_.chance(richness_); }

    float length(float most) {
        if (random_.chance(wildness_)) {
            return random_.pick(std::array{unset, unbounded, -unbounded, -7.0F, 1e38F, 1e-40F, -0.0F});
        }
        return random_.chance(0.5F) ? random_.real(0, most) : std::floor(random_.real(0, most));
    }

    Size size() {
        return random_.pick(std::array<Size, 8>{hug(), hug(), hug(), length(300), fill(), fill(length(3)),
                                                percent(length(120)), rare() ? aspect(length(3)) : fill()});
    }

    template <class Enum>
    Enum any(Enum last) {
        return static_cast<Enum>(random_.below(static_cast<size_t>(last) + (random_.chance(wildness_) ? 200 : 1)));
    }

    void vary(Style& style, uint32_t part) {
        const bool reset = random_.chance(0.3F);
        const auto maybe = [&](float value, float otherwise) {
            return reset || random_.chance(0.5F) ? otherwise : value;
        };
        const auto line = [&](int low) { return static_cast<uint16_t>(reset ? low : random_.between(low, 3)); };
        switch (part) {
        case 0:
            style.layout = any(Arrangement::Custom);
            break;
        case 1:
            style.wrap = !style.wrap;
            break;
        case 2:
            style.reverse = !style.reverse;
            break;
        case 3:
            style.justify = any(Justify::Evenly);
            break;
        case 4:
            (reset ? style.align_self : style.align) = any(Align::Baseline);
            break;
        case 5:
            style.placement = any(Placement::Collapsed);
            break;
        case 6:
            style.direction = any(Direction::RightToLeft);
            break;
        case 7:
            style.padding = {maybe(length(9), 0), maybe(length(9), 0), maybe(length(9), 0), maybe(length(9), 0)};
            break;
        case 8:
            style.margin = {maybe(length(9), 0), maybe(length(9), 0), maybe(-length(4), 0), maybe(length(9), 0)};
            break;
        case 9:
            style.gap = {maybe(length(9), 0), maybe(length(9), 0)};
            break;
        case 10:
            style.min_width = maybe(length(90), 0);
            style.min_height = maybe(length(90), 0);
            style.max_width = maybe(length(200), unbounded);
            style.max_height = maybe(length(200), unbounded);
            break;
        case 11:
            style.column = line(0);
            style.row = line(0);
            style.column_span = line(1);
            style.row_span = line(1);
            style.flow = any(GridFlow::ColumnDense);
            break;
        case 12:
            for (float* inset : {&style.top, &style.right, &style.bottom, &style.left}) {
                *inset = maybe(length(30), unset);
            }
            break;
        default:
            style.offset = {maybe(length(9), 0), maybe(-length(9), 0)};
        }
    }

    Style style() {
        Style style{.width = size(), .height = size(), .content = {length(80), length(40)}};
        style.layout = any(Arrangement::Row);
        for (uint32_t part = 0; part < style_parts; ++part) {
            if (rare()) {
                vary(style, part);
            }
        }
        return style;
    }

    void decorate(NodeId node) {
        constexpr std::array tracks{"",
                                    "1fr 2fr",
                                    "auto 50 25%",
                                    "auto auto",
                                    "repeat(auto-fit, minmax(60, 1fr))",
                                    "20 repeat(auto-fill, 45)",
                                    "minmax(30, auto) minmax(auto, 80)"};
        words.counts.resize(4096);
        switch (random_.below(6)) {
        case 0:
            layout.set_custom_layout(node, random_.pick(std::array<CustomLayout*, 3>{&radial_, &masonry_, nullptr}));
            break;
        case 1: {
            Style grid = layout.style(node);
            grid.layout = Arrangement::Grid;
            layout.set_style(node, grid);
            layout.set_columns(node, random_.pick(tracks));
            layout.set_rows(node, random_.pick(tracks));
            break;
        }
        case 2:
            words.counts[node.index] = 0;
            layout.set_measurer(node, nullptr);
            break;
        default:
            words.set(layout, node, random_.between(1, 12));
        }
    }

    void add() {
        const NodeId node = layout.add(any_node(), style(), random_.below(6));
        words.counts.resize(4096);
        words.counts[node.index] = 0;
        if (rare() || rare()) {
            decorate(node);
        }
    }

    NodeId any_node() {
        NodeId node = layout.root();
        for (uint32_t steps = random_.below(layout.node_count()); steps > 0; --steps) {
            node = layout.next(node);
        }
        return node;
    }

    test::Random random_;
    float wildness_;
    float richness_ = 0;
    Radial radial_{30};
    Masonry<2> masonry_{70, 3};
};

std::vector<Bits> rects_in_order(const Layout& layout) {
    std::vector<Bits> rects;
    for (NodeId node = layout.root(); node; node = layout.next(node)) {
        rects.push_back(std::bit_cast<Bits>(layout.rect(node)));
    }
    return rects;
}

/// GESSO_SEEDS asks for a longer run.
uint32_t seeds(uint32_t usual) {
    const char* asked = std::getenv("GESSO_SEEDS");
    return asked != nullptr ? static_cast<uint32_t>(std::stoul(asked)) : usual;
}

void expect_edits_match_fresh_solves(uint32_t seed_count, float wildness) {
    for (uint32_t seed = 0; seed < seed_count; ++seed) {
        Subject subject(seed, wildness);
        for (int round = 0; round < 30; ++round) {
            for (uint32_t edits = 0; edits <= seed % 3; ++edits) {
                subject.edit();
            }
            subject.layout.solve();
            Layout fresh;
            test::Words words;
            subject.copy_to(fresh, words);
            fresh.solve();
            const std::vector<Bits> rects = rects_in_order(subject.layout);
            const std::vector<Bits> expected = rects_in_order(fresh);
            const auto index = std::mismatch(rects.begin(), rects.end(), expected.begin()).first - rects.begin();
            ASSERT_TRUE(rects == expected) << "seed " << seed << ", round " << round << ", node " << index << "\n"
                                           << subject.describe();
            for (const Bits& bits : rects) {
                const Rect rect = std::bit_cast<Rect>(bits);
                ASSERT_TRUE(std::isfinite(rect.x + rect.y + rect.width + rect.height) && rect.width >= 0 &&
                            rect.height >= 0)
                    << "seed " << seed << ", round " << round << "\n"
                    << subject.describe();
            }
        }
    }
}

TEST(LayoutProperty, EditsGiveTheBitsOfAFreshSolve) {
    expect_edits_match_fresh_solves(seeds(1000), 0);
}

TEST(LayoutProperty, SoDoEditsWithSenselessNumbers) {
    expect_edits_match_fresh_solves(seeds(300), 0.1F);
}

TEST(LayoutProperty, TheChangedListIsExactAndInOrder) {
    for (uint32_t seed = 0; seed < seeds(300); ++seed) {
        Subject subject(seed);
        Layout& layout = subject.layout;
        std::map<std::pair<uint32_t, uint32_t>, std::pair<Rect, bool>> known;
        for (int round = 0; round < 30; ++round) {
            subject.edit();
            std::set<uint32_t> listed;
            for (const NodeId node : layout.solve()) {
                ASSERT_TRUE(layout.contains(node));
                ASSERT_TRUE(listed.insert(node.index).second) << "listed twice; seed " << seed;
                for (uint32_t child = 0; child < layout.child_count(node); ++child) {
                    ASSERT_FALSE(listed.contains(layout.child(node, child).index)) << "child first; seed " << seed;
                }
            }
            for (NodeId node = layout.root(); node; node = layout.next(node)) {
                const std::pair now{layout.rect(node), !layout.is_collapsed(node)};
                const auto before = std::exchange(known[{node.index, node.generation}], now);
                ASSERT_EQ(listed.contains(node.index), before != now) << "seed " << seed << ", round " << round;
            }
        }
    }
}

TEST(LayoutProperty, ASecondSolveDoesNothing) {
    for (uint32_t seed = 0; seed < seeds(300); ++seed) {
        Subject subject(seed);
        Layout& layout = subject.layout;
        for (int round = 0; round < 10; ++round) {
            subject.edit();
            layout.solve();
            for (NodeId node = layout.root(); node; node = layout.next(node)) {
                layout.set_style(node, layout.style(node));
            }
            const size_t allocations = subject.memory.allocations;
            const int calls = subject.words.calls;
            ASSERT_TRUE(layout.solve().empty()) << "seed " << seed;
            ASSERT_EQ(layout.counts().measured + layout.counts().distributed, 0U) << "seed " << seed;
            ASSERT_EQ(subject.words.calls, calls);
            ASSERT_EQ(subject.memory.allocations, allocations);
        }
    }
}

TEST(LayoutProperty, ASettledTreeIsResizedWithoutAllocating) {
    for (uint32_t seed = 0; seed < seeds(300); ++seed) {
        Subject subject(seed);
        Layout& layout = subject.layout;
        const auto resize_everything = [&] {
            for (const float size : {100.0F, 350.0F}) {
                layout.set_width(layout.root(), size);
                for (NodeId node = layout.root(); node; node = layout.next(node)) {
                    layout.set_content(node, {size / 5, size / 9});
                    layout.content_changed(node);
                }
                layout.solve();
            }
        };
        resize_everything();
        resize_everything();
        const size_t allocations = subject.memory.allocations;
        resize_everything();
        ASSERT_EQ(subject.memory.allocations, allocations) << "seed " << seed;
    }
}

TEST(LayoutProperty, AllMemoryGoesBackToTheHost) {
    test::CountingMemory memory;
    {
        Layout layout(&memory);
        test::Words words;
        Subject(7).copy_to(layout, words);
        EXPECT_GT(memory.live_bytes, 0U);
    }
    EXPECT_EQ(memory.live_bytes, 0U);
}

} // namespace
} // namespace gesso
