#include "batch/batcher.hpp"
#include "batch/box_tree.hpp"
#include "batch/plain_batcher.hpp"
#include "support/counting_memory.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace gesso::batch {
namespace {

using test::Elements;
using test::PlainBatches;
using test::Random;

std::pmr::memory_resource* const heap = std::pmr::new_delete_resource();

/// Gives ids the default order, so that the plain batcher can sort by them.
Elements with_ids_by_first_use(Elements elements) {
    std::map<uint32_t, uint32_t> materials{{0, 0}};
    std::map<uint32_t, uint32_t> textures{{0, 0}};
    for (Element& element : elements) {
        element.material = materials.try_emplace(element.material, materials.size()).first->second;
        element.texture = textures.try_emplace(element.texture, textures.size()).first->second;
    }
    return elements;
}

void add_clips_and_barriers(Elements& elements, Random& random, float barriers) {
    for (Element& element : elements) {
        element.clip = random.chance(0.1F) ? random.below(3) : 0;
        element.flags |= random.chance(barriers) ? uint32_t{Element::StartsCanvas} : 0;
        element.flags |= random.chance(barriers) ? uint32_t{Element::OffPlane} : 0;
    }
}

/// Whole coordinates on a small board, so that many edges touch.
Elements small_screen(size_t count, uint32_t materials, uint32_t textures, Random& random) {
    Elements elements;
    const auto whole = [&](int low, int high) { return static_cast<float>(random.between(low, high)); };
    while (elements.size() < count) {
        const Rect rect{whole(0, 8), whole(0, 4), whole(1, 5), whole(1, 4)};
        const uint32_t texture = random.below(textures);
        elements.push_back(test::element(rect, texture, random.below(materials)));
    }
    return elements;
}

/// On odd seeds, one texture becomes none.
Elements with_untextured(Elements elements, uint32_t seed) {
    for (Element& element : elements) {
        element.texture = seed % 2 == 1 && element.texture == 1 ? any_texture : element.texture;
    }
    return elements;
}

Elements any_screen(uint32_t seed) {
    Random random(seed);
    const size_t count = seed % 37 == 0 ? 2500 : random.below(seed % 3 == 0 ? 600 : 60);
    Elements elements = seed % 5 == 0   ? test::grid_screen(count, random)
                        : seed % 5 == 1 ? test::scattered_screen(count, random)
                        : seed % 5 == 2 ? test::piled_screen(count, random)
                        : seed % 5 == 3 ? test::awkward_screen(count, random)
                                        : small_screen(count, 3, 20, random);
    add_clips_and_barriers(elements, random, seed % 4 == 1 ? 0.02F : 0);
    return with_ids_by_first_use(elements);
}

/// Checks all that a renderer relies on.
testing::AssertionResult is_valid(const Plan& plan, const Elements& elements, const Options& options) {
    std::vector<uint32_t> positions(elements.size(), UINT32_MAX);
    uint32_t position = 0;
    for (uint32_t index = 0; index < plan.draws.size(); ++index) {
        const Draw& draw = plan.draws[index];
        if (draw.first != position || draw.count == 0 ||
            draw.texture_count > (options.policy == Policy::Fewest ? options.textures : 1)) {
            return testing::AssertionFailure() << "draw " << index << " is malformed";
        }
        for (const uint32_t member : plan.elements_of(draw)) {
            const Placement placed = plan.placements[member];
            const bool needs_slot = options.policy != Policy::Fewest || elements[member].texture != any_texture;
            if (placed.draw != index || elements[member].material != draw.material ||
                (needs_slot && (placed.slot >= draw.texture_count ||
                                plan.textures_of(draw)[placed.slot] != elements[member].texture))) {
                return testing::AssertionFailure() << "element " << member << " does not fit its draw";
            }
            positions[member] = position++;
        }
    }
    if (position != elements.size() || std::ranges::count(positions, UINT32_MAX) != 0) {
        return testing::AssertionFailure() << "not every element is drawn once";
    }
    for (size_t over = 0, canvas = 0; over < elements.size(); ++over) {
        canvas = (elements[over].flags & Element::StartsCanvas) != 0 ? over : canvas;
        for (size_t under = 0; under < over; ++under) {
            if (under < canvas
                    ? plan.placements[under].draw >= plan.placements[over].draw
                    : positions[under] > positions[over] && elements[under].bounds.overlaps(elements[over].bounds)) {
                return testing::AssertionFailure() << over << " is drawn under " << under;
            }
        }
    }
    return testing::AssertionSuccess();
}

TEST(BoxTree, FindsWhatAScanFindsThroughMovesAndRegrouping) {
    for (const size_t count : {0, 1, 16, 17, 256, 257, 5000}) {
        Random random(static_cast<uint32_t>(count));
        Elements elements = test::awkward_screen(count, random);
        const Elements others = test::awkward_screen(60, random);
        BoxTree tree(heap);
        tree.build(count, [&](uint32_t index) { return elements[index].bounds; });
        for (size_t round = 0; round < others.size(); ++round) {
            if (round == others.size() / 2) {
                EXPECT_TRUE(tree.charge(UINT32_MAX));
            }
            if (count != 0) {
                const uint32_t moved = random.below(count);
                elements[moved].bounds = random.pick(others).bounds;
                tree.move(moved, elements[moved].bounds);
            }
            const uint32_t limit = random.below(count + 1);
            std::multiset<uint32_t> expected;
            for (uint32_t index = 0; index < limit; ++index) {
                if (elements[index].bounds.overlaps(others[round].bounds)) {
                    expected.insert(index);
                }
            }
            std::multiset<uint32_t> found;
            tree.find(
                others[round].bounds, [&](uint32_t index) { return found.insert(index) != found.end(); }, limit);
            ASSERT_EQ(found, expected) << count << " boxes, round " << round;
        }
    }
}

TEST(BoxTree, APointOnAnEdgeIsInside) {
    BoxTree tree(heap);
    tree.build(2, [](uint32_t index) { return Bounds::of({10 * static_cast<float>(index), 0, 10, 10}); });
    const auto count_at = [&](Vec2 point) {
        int count = 0;
        tree.find_at(point, [&](uint32_t) { return ++count != 0; });
        return count;
    };
    EXPECT_EQ(count_at({0, 0}), 1);
    EXPECT_EQ(count_at({10, 5}), 2);
    EXPECT_EQ(count_at({20.001F, 5}), 0);
}

TEST(BoxTree, SearchesStayShortOnALargeScatteredScreenWithOutliers) {
    Random random(1);
    Elements elements = test::scattered_screen(50'000, random);
    for (size_t index = 1; index < elements.size(); index += 100) {
        elements[index].bounds = Bounds::of({random.real(-1e9F, 1e9F), random.real(-1e9F, 1e9F), 500, 500});
    }
    BoxTree tree(heap);
    tree.build(elements.size(), [&](uint32_t index) { return elements[index].bounds; });
    uint64_t total = 0;
    for (const Element& element : elements) {
        const uint32_t work = tree.find(element.bounds, [](uint32_t) { return true; });
        tree.charge(work);
        total += work;
    }
    // Groups by index would visit over 3,000 nodes a search.
    EXPECT_LT(total / elements.size(), 60U);
}

TEST(Ugui, EqualsThePlainQuadraticBatcher) {
    Batcher batcher;
    Plan plan(heap);
    for (uint32_t seed = 0; seed < 300; ++seed) {
        const Elements elements = any_screen(seed);
        const Options options{.policy = Policy::Ugui};
        batcher.batch(elements, options, plan);
        const PlainBatches plain(elements);
        ASSERT_EQ(std::vector(plan.order.begin(), plan.order.end()), plain.order) << "seed " << seed;
        for (size_t index = 0; index < elements.size(); ++index) {
            ASSERT_EQ(plan.placements[index].depth, plain.depths[index]) << "seed " << seed;
            ASSERT_EQ(plan.placements[index].draw, plain.draw_of[index]) << "seed " << seed;
        }
        ASSERT_TRUE(is_valid(plan, elements, options)) << "seed " << seed;
    }
}

TEST(Ugui, NoQuirkPutsAnElementUnderOneThatItCovers) {
    Batcher batcher;
    Plan plan(heap);
    for (uint32_t seed = 1; seed < 100; ++seed) {
        Random random(seed);
        Elements elements = any_screen(seed);
        for (Element& element : elements) {
            element.flags |= random.chance(0.2F) ? uint32_t{Element::FontTexture} << random.below(3) : 0;
        }
        const auto flip = [&] { return random.chance(0.5F); };
        const Options options{.policy = Policy::Ugui,
                              .quirks = {flip(), flip(), flip(), flip(), flip(), flip(), flip(), flip()}};
        batcher.batch(elements, options, plan);
        ASSERT_TRUE(is_valid(plan, elements, options)) << "seed " << seed;
    }
}

TEST(Ugui, TheRangeIsThatOfEveryOrderOfIds) {
    Batcher batcher;
    Plan plan(heap);
    int ranges = 0;
    for (uint32_t seed = 0; seed < 250; ++seed) {
        Random random(seed);
        Elements elements = small_screen(3 + random.below(22), 1 + seed % 3, 1 + random.below(4), random);
        add_clips_and_barriers(elements, random, 0.03F);
        const Options options{.policy = Policy::Ugui};
        batcher.batch(elements, options, plan);
        const Spread spread = batcher.spread(elements, options, plan);

        std::set<uint32_t> counts;
        std::array materials{0U, 1U, 2U};
        std::array textures{0U, 1U, 2U, 3U};
        do {
            do {
                Elements renamed = elements;
                for (Element& element : renamed) {
                    element.material = materials[element.material];
                    element.texture = textures[element.texture];
                }
                counts.insert(PlainBatches(renamed).draws);
            } while (std::ranges::next_permutation(textures).found);
        } while (std::ranges::next_permutation(materials).found);
        ASSERT_TRUE(spread.exact) << "seed " << seed;
        ASSERT_EQ(spread.least, *counts.begin()) << "seed " << seed;
        ASSERT_EQ(spread.greatest, *counts.rbegin()) << "seed " << seed;
        ranges += counts.size() > 1 ? 1 : 0;
    }
    EXPECT_GT(ranges, 50);
}

TEST(Ugui, ARangeTooHardToSearchStillHolds) {
    Random random(3);
    Elements elements = test::piled_screen(600, random, 2);
    Batcher batcher;
    Plan plan(heap);
    const Options options{.policy = Policy::Ugui};
    batcher.batch(elements, options, plan);
    const Spread spread = batcher.spread(elements, options, plan);
    EXPECT_FALSE(spread.exact);
    for (int trial = 0; trial < 20; ++trial) {
        const uint32_t factor = 2 * random.below(4) + 1;
        const uint32_t shift = random.below(8);
        for (Element& element : elements) {
            element.texture = (element.texture * factor + shift) % 8;
            element.material ^= 1;
        }
        const uint32_t draws = PlainBatches(elements).draws;
        EXPECT_LE(spread.least, draws);
        EXPECT_GE(spread.greatest, draws);
    }
}

TEST(Fewest, IsValidAndLiesBetweenItsBoundAndUgui) {
    Batcher batcher;
    Plan plan(heap);
    size_t ugui_total = 0;
    std::array<size_t, 2> totals{}; // With one texture, at each effort.
    for (uint32_t seed = 0; seed < 150; ++seed) {
        const Elements elements = with_untextured(any_screen(seed), seed);
        batcher.batch(elements, {.policy = Policy::Ugui}, plan);
        const size_t ugui = plan.draws.size();
        ugui_total += ugui;
        for (const uint32_t textures : {1U, 2 + seed % 15}) {
            for (const uint32_t effort : {1U, 8U}) {
                const Options options{.textures = textures, .effort = effort};
                batcher.batch(elements, options, plan);
                ASSERT_TRUE(is_valid(plan, elements, options)) << "seed " << seed;
                ASSERT_LE(plan.draws.size(), ugui) << "seed " << seed;
                ASSERT_LE(batcher.spread(elements, options, plan).least, plan.draws.size()) << "seed " << seed;
                totals[effort == 1 ? 0 : 1] += textures == 1 ? plan.draws.size() : 0;
            }
        }
    }
    EXPECT_LT(totals[0], ugui_total);
    EXPECT_LT(totals[1], totals[0]);
}

/// The true least count, by breadth-first search over the sets of elements that can have been drawn.
uint32_t optimum(const Elements& elements, uint32_t slots, uint32_t materials, uint32_t textures) {
    std::vector<uint32_t> needs(elements.size());
    for (size_t over = 0; over < elements.size(); ++over) {
        for (size_t under = 0; under < over; ++under) {
            needs[over] |= elements[under].bounds.overlaps(elements[over].bounds) ? 1U << under : 0;
        }
    }
    std::set<uint32_t> reached{0};
    uint32_t draws = 0;
    for (; !reached.contains((1U << elements.size()) - 1); ++draws) {
        for (const uint32_t before : std::set(reached)) {
            for (uint32_t choice = 0; choice < materials << textures; ++choice) {
                const uint32_t bound = choice % (1U << textures);
                uint32_t drawn = before;
                for (size_t index = 0; index < elements.size() && std::popcount(bound) <= int(slots); ++index) {
                    if (elements[index].material == choice >> textures &&
                        (elements[index].texture == any_texture || (bound >> elements[index].texture & 1) != 0) &&
                        (needs[index] & ~drawn) == 0) {
                        drawn |= 1U << index;
                    }
                }
                reached.insert(drawn);
            }
        }
    }
    return draws;
}

TEST(Fewest, TheBoundAndTheBeamBracketTheTrueOptimum) {
    Batcher batcher;
    Plan plan(heap);
    constexpr uint32_t screens = 400;
    uint32_t optimal = 0;
    uint32_t tight = 0;
    for (uint32_t seed = 0; seed < screens; ++seed) {
        Random random(seed);
        const Elements elements =
            with_untextured(small_screen(4 + random.below(10), 1 + seed % 3, 5, random), seed / 4);
        const Options options{.textures = 1 + seed % 4, .effort = 32};
        batcher.batch(elements, options, plan);
        const uint32_t best = optimum(elements, options.textures, 3, 5);
        const uint32_t least = batcher.spread(elements, options, plan).least;
        ASSERT_LE(least, best) << "seed " << seed;
        ASSERT_GE(plan.draws.size(), best) << "seed " << seed;
        optimal += plan.draws.size() == best ? 1 : 0;
        tight += least == best ? 1 : 0;
    }
    EXPECT_GT(optimal, screens * 95 / 100);
    EXPECT_GT(tight, screens / 2);
}

TEST(Batcher, APileOfAHundredThousandIsOneChain) {
    constexpr uint32_t count = 100'000;
    Elements elements;
    for (uint32_t index = 0; index < count; ++index) {
        elements.push_back(test::element({static_cast<float>(index % 7), 0, 100, 100}, index % 4));
    }
    Batcher batcher;
    Plan plan(heap);
    batcher.batch(elements, {.policy = Policy::Ugui}, plan);
    EXPECT_EQ(plan.draws.size(), count);
    EXPECT_EQ(plan.placements.back().depth, count - 1);

    const Options two_slots{.textures = 2, .effort = 64};
    batcher.batch(elements, two_slots, plan);
    EXPECT_EQ(plan.draws.size(), count / 2);
    batcher.batch(elements, {.textures = 1}, plan);
    EXPECT_EQ(batcher.spread(elements, {.textures = 1}, plan).least, count);
}

TEST(Batcher, AllocatesNothingOnceWarmAndFreesAll) {
    test::CountingMemory memory;
    {
        Batcher batcher(&memory);
        Plan plan(&memory);
        size_t warm = 0;
        for (int round = 0; round < 2; ++round) {
            warm = memory.allocations;
            for (const uint32_t seed : {3, 6, 9, 12, 15, 111}) {
                const Elements elements = any_screen(seed);
                for (const Options options :
                     {Options{.policy = Policy::None}, {.policy = Policy::Ugui}, {.effort = 4}}) {
                    batcher.batch(elements, options, plan);
                    batcher.spread(elements, options, plan);
                }
            }
        }
        EXPECT_GT(warm, 0U);
        EXPECT_EQ(memory.allocations, warm);
    }
    EXPECT_EQ(memory.live_bytes, 0U);
}

} // namespace
} // namespace gesso::batch
