#include "assets/image.hpp"
#include "raster/lists.hpp"
#include "raster/overdraw.hpp"
#include "raster/renderer.hpp"
#include "raster/views.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numbers>
#include <numeric>

namespace gesso::raster {
namespace {

using test::ListMaker;

constexpr Color red = rgb(0xFF0000);
constexpr Color green = rgb(0x00FF00);
constexpr Color blue = rgb(0x0000FF);
constexpr Color white = rgb(0xFFFFFF);
constexpr Color black = rgb(0x000000);

Picture rendered(ListMaker& maker, int width, int height, Textures* textures = nullptr, View view = View::Color) {
    return *Renderer(textures).render(maker.list(), {width, height, view});
}

std::vector<int> row_of(const Picture& picture, int y, uint8_t Color::*channel) {
    std::vector<int> row(picture.width);
    for (int x = 0; x < picture.width; ++x) {
        row[x] = picture.at(x, y).*channel;
    }
    return row;
}

double covered_area(const Picture& picture) {
    return std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0.0,
                           [](double sum, Color pixel) { return sum + pixel.a / 255.0; });
}

Difference painted(const Picture& picture) {
    return compare(picture, {picture.width, picture.height, std::vector(picture.pixels.size(), transparent)});
}

/// The top-left rule by edge functions, in whole 256ths of a pixel.
bool holds(std::array<Vec2, 3> corners, int column, int row) {
    const auto side = [&](Vec2 from, Vec2 to, double x, double y) {
        const auto fine = [](double length) { return static_cast<int64_t>(length * 256); };
        return fine(to.x - from.x) * fine(y - from.y) - fine(to.y - from.y) * fine(x - from.x);
    };
    const int64_t area = side(corners[0], corners[1], corners[2].x, corners[2].y);
    if (area < 0) {
        std::swap(corners[1], corners[2]);
    }
    bool inside = area != 0;
    for (int edge = 0; edge < 3; ++edge) {
        const Vec2 from = corners[edge];
        const Vec2 to = corners[(edge + 1) % 3];
        const bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
        inside = inside && side(from, to, column + 0.5, row + 0.5) >= (top_or_left ? 0 : 1);
    }
    return inside;
}

TEST(Coverage, AQuadHoldsTheCentresOnItsTopAndLeftEdges) {
    ListMaker maker;
    maker.start().quad({{1.5F, 2.5F}, {4.5F, 4.51F}});
    const Difference marks = painted(rendered(maker, 8, 8));
    EXPECT_EQ(marks.box, (PixelBox{1, 2, 4, 5}));
    EXPECT_EQ(marks.pixels, 9U);
}

TEST(Coverage, PaintingAndCountingAgreeWithEdgeFunctions) {
    test::Random random(1);
    constexpr int width = 37;
    constexpr int height = 41;
    for (int round = 0; round < 400; ++round) {
        // Half pixels put many centres exactly on an edge.
        const int steps = round % 2 == 0 ? 2 : 256;
        const auto coordinate = [&] { return static_cast<float>(random.between(-10 * steps, 50 * steps)) / steps; };
        const auto point = [&] { return Vec2{coordinate(), coordinate()}; };
        ListMaker maker;
        maker.start().triangle(point(), point(), point());
        maker.quad({point(), point()});

        std::vector<uint32_t> expected(width * height);
        for (size_t first = 0; first < maker.indices.size(); first += 3) {
            const auto corner = [&](int index) { return maker.vertices[maker.indices[first + index]].position; };
            for (int at = 0; at < width * height; ++at) {
                expected[at] += holds({corner(0), corner(1), corner(2)}, at % width, at / width) ? 1 : 0;
            }
        }
        ASSERT_EQ(overdraw_map(maker.list(), width, height), expected) << round;
        ASSERT_EQ(count_overdraw(maker.list(), width, height).fragments,
                  std::accumulate(expected.begin(), expected.end(), 0U));
        ASSERT_TRUE(
            std::ranges::equal(rendered(maker, width, height).pixels, expected,
                               [](Color pixel, uint32_t count) { return pixel == (count > 0 ? white : transparent); }))
            << round;
    }
}

TEST(Coverage, OffsetAndShiftComeBeforeTheTransform) {
    ListMaker maker;
    maker.spaces.push_back({.transform = {{0, 2}, {-2, 0}, {20, 0}}, .shift = {1, 0}});
    maker.start().quad({{0, 0}, {3, 1}});
    maker.elements[0].offset = {0, 4};
    // x from 1 to 4 and y from 4 to 5, doubled and turned a quarter clockwise about (20, 0).
    EXPECT_EQ(painted(rendered(maker, 24, 24)).box, (PixelBox{10, 2, 12, 8}));
}

TEST(Coverage, WildCornersDrawTheirPartOfTheScreenOrNothing) {
    for (const float far : {1e6F, 1e30F, unbounded, std::nanf("")}) {
        ListMaker maker;
        maker.start({Shading::Image}).quad({{-far, -far}, {far, far}});
        maker.triangle({-far, -far}, {3 * far, -far}, {-far, 3 * far});
        EXPECT_EQ(count_overdraw(maker.list(), 9, 7).ratio, std::isfinite(far) ? 2 : 0) << far;
        EXPECT_EQ(covered_area(rendered(maker, 9, 7)), std::isfinite(far) ? 63 : 0) << far;
    }
}

TEST(Shading, BlendsOverWithPremultipliedAlpha) {
    ListMaker maker;
    maker.start().quad({{0, 0}, {1, 1}}, blue);
    maker.quad({{0, 0}, {2, 1}}, rgb(0xFF0000, 51));
    maker.spaces.push_back({.tint = {1, 0.5F, 0, 0.4F}});
    maker.start().quad({{2, 0}, {3, 1}});
    EXPECT_EQ(rendered(maker, 3, 1).pixels, (std::vector<Color>{{51, 0, 204, 255}, {51, 0, 0, 51}, {102, 51, 0, 102}}));
}

TEST(Shading, VertexColoursAreInterpolatedOverEachTriangle) {
    ListMaker maker;
    maker.start().quad({{0, 0}, {4, 4}}, black);
    maker.vertices[1].color = maker.vertices[2].color = {200, 0, 0, 255};
    EXPECT_EQ(row_of(rendered(maker, 4, 4), 3, &Color::r), (std::vector{25, 75, 125, 175}));
    // One bright corner reaches only its own triangle, where its weight is (x - y) / 4.
    maker.vertices[2].color = black;
    EXPECT_EQ(row_of(rendered(maker, 4, 4), 1, &Color::r), (std::vector{0, 0, 50, 100}));
}

TEST(Shading, TexturesAreBilinearAndClampOrRepeat) {
    test::PictureTextures textures;
    textures.pictures[1] = {2, 1, {black, {200, 0, 0, 255}}};
    ListMaker maker;
    maker.start({Shading::Image}, 1).quad({{0, 0}, {4, 1}});
    EXPECT_EQ(row_of(rendered(maker, 4, 1, &textures), 0, &Color::r), (std::vector{0, 50, 150, 200}));
    textures.repeating = 1;
    EXPECT_EQ(row_of(rendered(maker, 4, 1, &textures), 0, &Color::r), (std::vector{50, 50, 150, 150}));
}

TEST(Shading, AnElementSamplesItsSlotAndAMissingTextureIsOpaque) {
    test::PictureTextures textures;
    textures.pictures[7] = {1, 1, {green}};
    ListMaker maker;
    maker.draw({.texture_count = 3, .textures = {0, 7, 9}});
    for (uint32_t slot = 0; slot < 3; ++slot) {
        maker.elements.push_back({.slot = slot, .shape = {Shading::Image}});
        maker.quad(Bounds::of({1.F * slot, 0, 1, 1}));
    }
    const Picture picture = rendered(maker, 3, 1, &textures);
    EXPECT_EQ(picture.at(0, 0), white);
    EXPECT_EQ(picture.at(1, 0), green);
    EXPECT_EQ(picture.at(2, 0).a, 255);
    EXPECT_NE(picture.at(2, 0), white);
}

TEST(Shading, AGlyphHasAFillAnOutlineAndAShadow) {
    // The distance falls by a pixel at each texel: 2.5, 1.5, 0.5, -0.5, -1.5, -2.5.
    struct Field final : Textures {
        Texels texels(TextureId) override { return {.width = 6, .height = 1, .reds = reds.data()}; }
        std::array<uint8_t, 6> reds{255, 204, 153, 102, 51, 0};
    } field;
    ListMaker maker;
    maker
        .start({.shading = Shading::Glyph,
                .edge_color = green,
                .edge_width = 1,
                .shadow_uv_offset = {1 / 6.F, 0},
                .shadow_color = blue,
                .distance_range = 5},
               1)
        .quad({{0, 0}, {6, 1}}, red);
    EXPECT_EQ(rendered(maker, 6, 1, &field).pixels, (std::vector{red, red, red, green, blue, transparent}));
}

TEST(Shading, ARoundedBoxHasTheAreaOfItsShape) {
    ListMaker maker;
    maker
        .start({.shading = Shading::Box,
                .edge_color = blue,
                .edge_width = 2,
                .radius = {20, 0, 10, 0},
                .half_size = {30, 20}})
        .quad({{0, 0}, {60, 40}}, red, {{-30, -20}, {30, 20}});
    const Picture picture = rendered(maker, 60, 40);
    EXPECT_NEAR(covered_area(picture), 60 * 40 - (1 - std::numbers::pi / 4) * (20 * 20 + 10 * 10), 1);
    EXPECT_EQ(picture.at(0, 0), transparent);
    EXPECT_EQ(picture.at(59, 0), blue);
    EXPECT_EQ(picture.at(30, 1), blue);
    EXPECT_EQ(picture.at(30, 2), red);
}

TEST(Clips, CutFadeAndRound) {
    ListMaker maker;
    const Bounds bounds{{0.5F, -9}, {7.5F, 9}};
    maker.clips.push_back({bounds, bounds, {2.5F, 0}});
    maker.start().quad({{0, 0}, {9, 1}});
    EXPECT_EQ(row_of(rendered(maker, 9, 1), 0, &Color::a), (std::vector{0, 102, 204, 255, 255, 204, 102, 0, 0}));
    EXPECT_EQ(count_overdraw(maker.list(), 9, 1).fragments, 7U);

    // A circle of radius 20 pixels, given at half that scale, chained to a box over its left half.
    maker = {};
    maker.rounded_clips = {{{{0.5F, 0}, {0, 0.5F}, {-12, -12}}, {10, 10}, 10, 2, 1}, {{}, {24, 99}}};
    maker.clips.push_back({.bounds = test::unclipped, .rounded = 0});
    maker.start().quad({{0, 0}, {48, 48}});
    EXPECT_NEAR(covered_area(rendered(maker, 48, 48)), std::numbers::pi * 20 * 20 / 2, 1);
}

/// Unity's stencil states for a mask from x = 0 to 4 that holds one from 2 to 6.
ListMaker nested_masks() {
    const auto mask = [](Stencil stencil) {
        return Draw{.stencil = stencil, .write_color = false, .discard_clear = true};
    };
    ListMaker maker;
    maker.start({Shading::Image}, 1, mask({1, 0, 255})).quad({{0, 0}, {4, 1}});
    maker.start({}, 0, {.stencil = {1, 1, 0}}).quad({{0, 0}, {8, 1}}, red);
    maker.start({}, 0, mask({3, 1, 3})).quad({{2, 0}, {6, 1}});
    maker.start({}, 0, {.stencil = {3, 3, 0}}).quad({{0, 0}, {8, 1}}, green);
    maker.start({}, 0, mask({1, 1, 3})).quad({{2, 0}, {6, 1}});
    maker.start({Shading::Image}, 1, mask({0, 0, 255})).quad({{0, 0}, {4, 1}});
    maker.start({}, 0, {.stencil = {1, 1, 0}}).quad({{0, 0}, {8, 1}}, blue);
    return maker;
}

TEST(Masks, NestAndLetNothingThroughClearTexelsOrAfterThePop) {
    test::PictureTextures textures;
    textures.pictures[1] = {4, 1, {transparent, white, white, white}};
    ListMaker maker = nested_masks();
    EXPECT_EQ(rendered(maker, 6, 1, &textures).pixels,
              (std::vector{transparent, red, green, green, transparent, transparent}));
}

TEST(Overdraw, CountsPushesPopsAndWhatLiesInsideTheMasksBox) {
    ListMaker maker = nested_masks();
    std::vector<uint64_t> by_element;
    EXPECT_EQ(count_overdraw(maker.list(), 8, 1, &by_element).ratio, 18.0 / 8);
    EXPECT_EQ(by_element, (std::vector<uint64_t>{4, 4, 2, 2, 2, 4, 0}));
}

TEST(Textures, UploadsAndBakesLastFromFrameToFrame) {
    constexpr TextureId page = first_library_texture;
    constexpr TextureId layer = page + 1;
    std::array<uint8_t, 2> coverage{255, 51};
    ListMaker maker;
    maker.start({Shading::Coverage}, page).quad({{5, 7}, {6, 9}}, red);
    const std::vector<Draw> inside = std::exchange(maker.draws, {});
    maker.start({Shading::Baked}, layer).quad({{0, 0}, {1, 2}});
    maker.uploads = {{page, TexelFormat::R8, 1, 2, coverage.data(), 0, 2}};
    maker.bakes = {{layer, 1, 2, {5, 7}, inside}};

    Renderer renderer;
    const auto pixels = [&] { return renderer.render(maker.list(), {1, 2})->pixels; };
    EXPECT_EQ(pixels(), (std::vector<Color>{red, {51, 0, 0, 51}}));

    coverage = {0, 102};
    maker.uploads = {{page, TexelFormat::R8, 1, 2, coverage.data(), 1, 1}};
    maker.bakes[0].stale = false;
    EXPECT_EQ(pixels(), (std::vector<Color>{red, {51, 0, 0, 51}}));

    maker.uploads.clear();
    maker.bakes[0].stale = true;
    EXPECT_EQ(pixels(), (std::vector<Color>{red, {102, 0, 0, 102}}));
}

TEST(Views, ShowOverdrawBatchesAndOutlines) {
    ListMaker maker;
    maker.start().quad({{0, 0}, {6, 6}});
    maker.start().quad({{3, 0}, {9, 6}});

    const Picture heat = rendered(maker, 10, 6, nullptr, View::Overdraw);
    EXPECT_EQ((std::array{heat.at(9, 0), heat.at(0, 0), heat.at(4, 0)}),
              (std::array{black, heat_color(1), heat_color(2)}));

    const Picture batches = rendered(maker, 10, 6, nullptr, View::Batches);
    EXPECT_EQ(batches.at(0, 0), batch_color(0));
    EXPECT_EQ(batches.at(4, 0), batch_color(1));
    EXPECT_NE(batch_color(0), batch_color(1));

    const Picture outlines = rendered(maker, 10, 6, nullptr, View::Outline);
    EXPECT_EQ(outlines.at(5, 2), batch_color(0));
    EXPECT_EQ(outlines.at(3, 2), batch_color(1));
    EXPECT_EQ(outlines.at(4, 2), rgb(0x555555));
}

TEST(Pictures, AreTheSameWithEveryInstructionSetAndOrderOfWork) {
    const ParallelFor backwards = [](size_t count, const auto& work) {
        while (count > 0) {
            work(--count);
        }
    };
    for (uint32_t seed = 0; seed < 10; ++seed) {
        test::Random random(seed);
        test::PictureTextures textures = test::random_textures(random);
        ListMaker maker = test::random_list(random, seed % 2 == 0, 8);
        const Picture expected = rendered(maker, 101, 99, &textures);
        ASSERT_GT(painted(expected).pixels, 1000U);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Picture picture = *Renderer(&textures, backwards).render(maker.list(), {101, 99});
            hwy::SetSupportedTargetsForTest(0);
            EXPECT_EQ(compare(picture, expected).pixels, 0U) << hwy::TargetName(target) << ", seed " << seed;
        }
    }
}

TEST(Pictures, AreSavedWithStraightAlpha) {
    const Result<assets::Image> image = assets::decode_image(*encode_png({1, 3, {red, {51, 0, 17, 51}, transparent}}));
    ASSERT_TRUE(image);
    EXPECT_EQ(image->height, 3);
    EXPECT_EQ(image->pixels, (std::vector<Color>{red, {255, 0, 85, 51}, transparent}));
}

TEST(Pictures, OfNoSizeOrTooLargeAreRefused) {
    EXPECT_FALSE(Renderer().render({}, {0, 10}));
    EXPECT_FALSE(Renderer().render({}, {10, max_picture_side + 1}));
    EXPECT_EQ(Renderer().render({}, {.width = 1, .height = 1, .background = blue})->at(0, 0), blue);
}

} // namespace
} // namespace gesso::raster
