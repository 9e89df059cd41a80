#include "assets/font_face.hpp"
#include "gesso/fonts.hpp"
#include "support/counting_memory.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "text/distance_field.hpp"

#include <gtest/gtest.h>
#include <hb.h>

#include <cmath>
#include <map>

namespace gesso {
namespace {

// At this size a layout unit is a font unit, so that lengths are Arial's published ones, which Liberation Sans shares.
constexpr float em = 2048;
constexpr float digit = 1139;
constexpr float space = 569;
constexpr float line = 1854 + 434 + 67;
constexpr float baseline = 1888; // The ascent and half the line gap, to the nearest pixel.
constexpr Vec2 no_limit{unbounded, unbounded};

const std::string& dejavu() {
    static const std::string bytes = test::read_file(DEJAVU_FONT);
    return bytes;
}

const std::string& cjk() {
    static const std::string bytes = test::read_file(CJK_FONT);
    return bytes;
}

std::string utf8(char32_t code) {
    const auto part = [&](int lead, int shift) { return static_cast<char>(lead | (code >> shift & 0x3F)); };
    return code < 0x80    ? std::string{static_cast<char>(code)}
           : code < 0x800 ? std::string{part(0xC0, 6), part(0x80, 0)}
                          : std::string{part(0xE0, 12), part(0x80, 6), part(0x80, 0)};
}

Vec2 centre(const Bounds& box) {
    return (box.min + box.max) * 0.5F;
}

/// In ems, from FreeType, which the shaper does not use for lengths.
assets::GlyphMetrics metrics_of(std::string_view font, char32_t character) {
    const auto face = std::move(*assets::FontFace::open(font));
    return face->glyph_metrics(face->glyph_of(character));
}

class Text : public testing::Test {
protected:
    Fonts fonts;
    TextStyle style{.size = em};

    Vec2 size_of(std::string_view text, float width = unbounded) { return fonts.measure(text, style, width).size; }

    std::vector<GlyphQuad> quads_of(std::string_view text, Vec2 box = no_limit) {
        const std::span<const GlyphQuad> quads = fonts.place(text, style, box).quads;
        return {quads.begin(), quads.end()};
    }

    /// What is on screen, from left to right, with `/` between lines and no spaces. A glyph is known by its uvs, and
    /// may be any of `alphabet`.
    std::string shown(std::string_view text, Vec2 box, std::u32string_view alphabet = U"0123456789-…") {
        std::map<std::pair<int, int>, std::pair<char32_t, float>> known;
        const auto key = [](const GlyphQuad& quad) {
            return std::pair<int, int>(centre(quad.uv).x * 200, centre(quad.uv).y * 200);
        };
        for (const char32_t code : alphabet) {
            const GlyphQuad quad = fonts.place(utf8(code), {.font = style.font, .size = em}, no_limit).quads[0];
            known[key(quad)] = {code, centre(quad.box).y};
        }
        std::string result;
        float top = 0;
        for (const GlyphQuad& quad : quads_of(text, box)) {
            const auto [code, first_line_y] = known.at(key(quad));
            while (centre(quad.box).y - first_line_y > top + em / 2) {
                top += line;
                result += '/';
            }
            result += utf8(code);
        }
        return result;
    }

    std::string wrapped(std::string_view text, float width) { return shown(text, {width, unbounded}); }
};

TEST_F(Text, MeasuresByTheFontsMetrics) {
    EXPECT_EQ(size_of("20 48"), (Vec2{4 * digit + space, line}));
    EXPECT_EQ(fonts.measure("2", style, unbounded).baseline, baseline);
    EXPECT_EQ(size_of("AV").x, 1366 * 2 - 152);
    EXPECT_EQ(size_of("2   ").x, digit);
    EXPECT_EQ(size_of("\t2").x, 4 * space + digit);
    EXPECT_EQ(size_of(""), (Vec2{0, line}));
    style.line_spacing = 2;
    EXPECT_EQ(size_of("2\n34\n"), (Vec2{2 * digit, 6 * line}));
}

TEST_F(Text, RoundsUpToWholePixels) {
    style.size = 16;
    EXPECT_EQ(size_of("2"), (Vec2{9, 19})); // 8.9 by 18.4
    EXPECT_EQ(Fonts({.pixels_per_unit = 2}).measure("2", style, unbounded).size, (Vec2{9, 18.5F}));
}

TEST_F(Text, TextSavedOnWindowsIsTheSame) {
    EXPECT_EQ(size_of("\uFEFF23\r\n4"), (Vec2{2 * digit, 2 * line}));
    EXPECT_EQ(wrapped("\uFEFF23\r\n4", unbounded), "23/4");
}

TEST_F(Text, WrapsWhereUnicodeAllows) {
    const float two_words = 4 * digit + space;
    EXPECT_EQ(wrapped("23 45 67", two_words), "2345/67");
    EXPECT_EQ(wrapped("23 45 67", two_words - 1), "23/45/67");
    EXPECT_EQ(size_of("23 45 67", two_words + 500), (Vec2{two_words, 2 * line}));
    EXPECT_EQ(wrapped("2 3\u00A045", 3 * digit + space * 2), "2/345");
    EXPECT_EQ(wrapped("23\u200B456", 4 * digit), "23/456");
    EXPECT_EQ(wrapped("2\u20283", unbounded), "2/3");
    EXPECT_EQ(shown("ab-ad", {4 * digit, unbounded}, U"abd-"), "ab-/ad");
    style.wrap = false;
    EXPECT_EQ(wrapped("23 45 67", digit), "234567");
}

TEST_F(Text, BreaksAWordOnlyWhenItIsTooLongForALine) {
    EXPECT_EQ(wrapped("2 34567", 3 * digit), "2/345/67");
    EXPECT_EQ(wrapped("234", 0), "2/3/4");
    EXPECT_EQ(size_of("x\u0301\u0323x\u0301", 0).y, 2 * line) << "marks stay with their letter";
}

TEST_F(Text, EndsWhatDoesNotFitWithAnEllipsis) {
    style.ellipsis = true;
    style.wrap = false;
    EXPECT_EQ(wrapped("23456", 5 * digit), "23456");
    EXPECT_EQ(wrapped("23456", 5 * digit - 1), "234…"); // The ellipsis is an em wide.
    EXPECT_EQ(wrapped("23456", 3 * digit + em - 1), "23…");
    EXPECT_EQ(size_of("23456", 3000).x, 3000);
    EXPECT_NEAR(centre(quads_of("23 456", {2 * digit + space + em, line}).back().box).x, 2 * digit + em / 2, 1)
        << "no space before it";
    style.wrap = true;
    EXPECT_EQ(shown("234 567 890", {3 * digit, 3 * line}), "234/567/890");
    EXPECT_EQ(shown("234 567 890", {3 * digit, 3 * line - 1}), "234/5…");
    EXPECT_EQ(shown("2\n3", {9 * digit, 0}), "2…");
    EXPECT_EQ(shown("2\n", {9 * digit, line}), "2");
}

TEST_F(Text, AlignsEachLineAndTheBlock) {
    const Vec2 box{10 * digit, 5 * line};
    const Vec2 ink = centre(metrics_of(assets::stand_in_font(), '0').ink) * em + Vec2{0, baseline};
    const std::pair<TextAlign, float> shares[] = {{TextAlign::Start, 0},
                                                  {TextAlign::Left, 0},
                                                  {TextAlign::Center, 0.5F},
                                                  {TextAlign::End, 1},
                                                  {TextAlign::Right, 1}};
    for (const auto& [align, share] : shares) {
        for (const int row : {0, 1, 2}) {
            style.align = align;
            style.vertical_align = static_cast<VerticalAlign>(row);
            const std::vector<GlyphQuad> quads = quads_of("0  \n000", box);
            EXPECT_NEAR(centre(quads[0].box).x, ink.x + 9 * digit * share, 1);
            EXPECT_NEAR(centre(quads[1].box).x, ink.x + 7 * digit * share, 1);
            EXPECT_NEAR(centre(quads[0].box).y, ink.y + 3 * line * row / 2, 1.5);
            EXPECT_NEAR(quads[1].box.min.y - quads[0].box.min.y, line, 0.01);
        }
    }
}

TEST_F(Text, BestFitTakesTheLargestSizeThatFits) {
    const float ink = metrics_of(assets::stand_in_font(), '0').ink.size().y;
    const auto size_in = [&](std::string_view text, Vec2 box) {
        return (quads_of(text, box)[0].box.size().y - 1) / ink;
    };
    style.size = 100;
    style.min_size = 10;
    EXPECT_NEAR(size_in("0000", {1000, 1000}), 100, 0.1);
    EXPECT_NEAR(size_in("0000", {100, 1000}), 44.75, 0.1); // 100 * 2048 / 4556 is 44.95, and a word is not broken.
    EXPECT_NEAR(size_in("0000", {1000, 50}), 43.25, 0.1);  // 50 * 2048 / 2355 is 43.48.
    EXPECT_NEAR(size_in("00 00", {100, 150}), 65, 0.1);    // Two lines: 150 * 2048 / 4710 is 65.22.
    EXPECT_NEAR(size_in("0000", {1, 1}), 10, 0.1);
}

TEST_F(Text, FallbacksAreTriedInOrderAndThenTheBuiltInFont) {
    const FontId wide = *fonts.add(dejavu());
    const FontId chinese = *fonts.add(cjk());
    EXPECT_EQ(size_of("漢").x, 1536) << "the box of a missing glyph";
    ASSERT_TRUE(fonts.add_fallback(0, wide));
    ASSERT_TRUE(fonts.add_fallback(0, chinese));
    EXPECT_EQ(size_of("2漢★").x, digit + em + metrics_of(dejavu(), U'★').advance * em);
    style.font = wide;
    EXPECT_EQ(size_of("2").x, 1303);
    style.font = chinese;
    EXPECT_EQ(size_of("Ж").x, metrics_of(assets::stand_in_font(), U'Ж').advance * em);
    style.font = 99;
    EXPECT_EQ(size_of("2").x, digit);
    EXPECT_FALSE(fonts.add_fallback(0, 99));
    EXPECT_FALSE(fonts.add("not a font"));
}

TEST_F(Text, ChineseBreaksBetweenCharactersButNotAtPunctuation) {
    fonts.add_fallback(0, *fonts.add(cjk()));
    const auto in_three = [&](std::string_view text) { return shown(text, {3 * em, unbounded}, U"山川日月。「」"); };
    EXPECT_EQ(in_three("山川日月山"), "山川日/月山");
    EXPECT_EQ(in_three("山川日。月"), "山川/日。月");
    EXPECT_EQ(in_three("山川「日」"), "山川/「日」");
}

// The expected strings spell their characters out, so that an editor does not reorder them.
TEST_F(Text, RightToLeftFollowsTheBidirectionalAlgorithm) {
    const auto order = [&](std::string_view text, float width = unbounded) {
        return shown(text, {width, unbounded}, U"\u05D0\u05D1\u05D2\u05D3ab23()…");
    };
    EXPECT_EQ(order("\u05D0\u05D1 \u05D2"), "\u05D2\u05D1\u05D0");
    EXPECT_EQ(order("a \u05D0\u05D1 b"), "a\u05D1\u05D0b");
    EXPECT_EQ(order("\u05D0 23 ab \u05D1"), "\u05D1ab23\u05D0");
    EXPECT_EQ(order("\u05D0(\u05D1)"), "(\u05D1)\u05D0") << "brackets are mirrored";
    EXPECT_EQ(order("\u05D0\u05D1 \u05D2\u05D3", 3000), "\u05D1\u05D0/\u05D3\u05D2") << "lines break before reordering";
    EXPECT_EQ(order("a \u05D0"), "a\u05D0");
    style.direction = TextDirection::RightToLeft;
    EXPECT_EQ(order("a \u05D0"), "\u05D0a");
    style = {.size = em, .wrap = false, .ellipsis = true};
    EXPECT_EQ(order("\u05D0\u05D1\u05D2\u05D3\u05D0\u05D1", 3500), "…\u05D0");
}

TEST_F(Text, EachParagraphStartsAtItsOwnSide) {
    const std::vector<GlyphQuad> quads = quads_of("a\n\u05D0", {10 * em, unbounded});
    EXPECT_LT(quads[0].box.max.x, em);
    EXPECT_GT(quads[1].box.min.x, 9 * em);
}

TEST_F(Text, ArabicLettersJoin) {
    style.font = *fonts.add(dejavu());
    // Unicode's presentation forms of beh: final, medial and initial; then lam and alef as one.
    EXPECT_EQ(shown("\u0628\u0628\u0628", no_limit, U"\uFE90\uFE92\uFE91"), "\uFE90\uFE92\uFE91");
    EXPECT_EQ(shown("\u0644\u0627", no_limit, U"\uFEFB"), "\uFEFB");
}

TEST_F(Text, ShapingWordByWordEqualsHarfBuzzOnTheWholeText) {
    test::Random random(1);
    for (const std::string_view bytes : {assets::stand_in_font(), std::string_view(dejavu())}) {
        style.font = *fonts.add(bytes);
        hb_blob_t* blob = hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
        hb_face_t* face = hb_face_create(blob, 0);
        hb_font_t* font = hb_font_create(face);
        for (int round = 0; round < 500; ++round) {
            std::string text = "T";
            for (int count = random.between(0, 20); count > 0; --count) {
                text +=
                    utf8(random.chance(0.5F) ? random.between(' ', '~') : random.pick(std::u32string(U"AVTfil1 .é")));
            }
            text += 'o';
            hb_buffer_t* buffer = hb_buffer_create();
            hb_buffer_add_utf8(buffer, text.c_str(), -1, 0, -1);
            hb_buffer_guess_segment_properties(buffer);
            hb_shape(font, buffer, nullptr, 0);
            float width = 0;
            for (unsigned index = 0; index < hb_buffer_get_length(buffer); ++index) {
                width += hb_buffer_get_glyph_positions(buffer, nullptr)[index].x_advance;
            }
            hb_buffer_destroy(buffer);
            ASSERT_EQ(size_of(text).x, width) << text;
        }
        hb_font_destroy(font);
        hb_face_destroy(face);
        hb_blob_destroy(blob);
    }
}

TEST_F(Text, BytesThatAreNotUtf8AreReplacementCharacters) {
    style.font = *fonts.add(dejavu());
    for (const std::string_view text : {"2\xFF"
                                        "3",
                                        "2\x80"
                                        "3",
                                        "2\xD7"
                                        "3"}) {
        EXPECT_EQ(shown(text, no_limit, U"23\uFFFD"), "2\uFFFD3");
    }
    EXPECT_EQ(shown(std::string_view("2\0"
                                     "3",
                                     3),
                    no_limit),
              "23");
}

TEST_F(Text, AnyBytesAndNumbersGiveFiniteResults) {
    const float odd[] = {0, -5, 1e-30F, 12, 300, 1e30F, unbounded, -unbounded, std::nanf("")};
    const std::string_view pieces[] = {"\u05D0", "\u0644", "\u202E", "\u2067", "\u0301", " ", "\n", "漢", "ab"};
    test::Random random(2);
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (int count = random.between(0, 12); count > 0; --count) {
            text += random.chance(0.3F) ? std::string(1, static_cast<char>(random.below(256))) : random.pick(pieces);
        }
        style = {.size = random.pick(odd),
                 .min_size = random.pick(odd),
                 .line_spacing = random.pick(odd),
                 .wrap = random.chance(0.7F),
                 .ellipsis = random.chance(0.5F),
                 .align = TextAlign::Center,
                 .vertical_align = VerticalAlign::Middle,
                 .outline_width = random.pick(odd),
                 .shadow_offset = {random.pick(odd), 1},
                 .shadow_blur = random.pick(odd),
                 .shadow_color = {}};
        const Vec2 box{random.pick(odd), random.pick(odd)};
        const Vec2 size = size_of(text, box.x);
        ASSERT_TRUE(size.x >= 0 && size.y >= 0 && std::isfinite(size.x + size.y)) << round;
        for (const GlyphQuad& quad : quads_of(text, box)) {
            ASSERT_TRUE(std::isfinite(quad.box.size().x + quad.box.size().y)) << round;
            ASSERT_TRUE(quad.uv.min.x >= -1e-6F && quad.uv.min.y >= -1e-6F && quad.uv.max.x <= 1) << round;
        }
    }
}

// Other engines wrap a last word, or cut it, when rounding leaves the box a hair narrower than it was measured.
TEST_F(Text, TextFitsTheBoxItWasMeasuredFor) {
    fonts.add_fallback(0, *fonts.add(cjk()));
    const std::string_view words[] = {"Buy ", "now ", "WAVE ", "1,250 ", "office-", "漢字。", "\u05D0\u05D1 ", "\n"};
    test::Random random(3);
    for (int round = 0; round < 1000; ++round) {
        std::string text;
        for (int count = random.between(1, 15); count > 0; --count) {
            text += random.pick(words);
        }
        style = {.size = random.real(6, 60), .align = TextAlign::Left};
        const float width = random.real(1.1F, 20) * style.size;
        const Vec2 size = size_of(text, width);
        ASSERT_LE(size.x, width);
        ASSERT_EQ(size_of(text, size.x).y, size.y) << text;
        const std::vector<GlyphQuad> free = quads_of(text, {width, unbounded});
        style.ellipsis = true;
        const std::vector<GlyphQuad> boxed = quads_of(text, size);
        ASSERT_TRUE(std::ranges::equal(free, boxed, {}, &GlyphQuad::box, &GlyphQuad::box)) << text;
    }
}

TEST_F(Text, SizeOutlineAndShadowAddNoQuadsAndNoTexels) {
    style.size = 12;
    ASSERT_EQ(quads_of("Game Over").size(), 8U);
    ASSERT_EQ(fonts.take_uploads().size(), 1U);
    style.size = 200;
    const Bounds plain = fonts.place("Game Over", style, no_limit).bounds;

    style.outline_width = 4;
    style.shadow_offset = {5, -3};
    style.shadow_blur = 2;
    style.shadow_color = {0, 0, 0, 255};
    const Glyphs glyphs = fonts.place("Game Over", style, no_limit);
    EXPECT_EQ(glyphs.quads.size(), 8U);
    EXPECT_EQ(glyphs.shading.outline_width, 4);
    EXPECT_NEAR(glyphs.bounds.min.x, plain.min.x - 6, 1e-3);
    EXPECT_NEAR(glyphs.bounds.max.x, plain.max.x + 11, 1e-3);
    EXPECT_NEAR(glyphs.bounds.min.y, plain.min.y - 9, 1e-3);
    const GlyphQuad quad = glyphs.quads[0];
    EXPECT_NEAR(glyphs.shading.shadow_uv_offset.x, 5 * quad.uv.size().x / quad.box.size().x, 1e-6);
    EXPECT_TRUE(fonts.take_uploads().empty());
}

TEST_F(Text, TexelsAreDistancesToTheGlyphsEdge) {
    style.outline_width = unbounded;
    const Glyphs glyphs = fonts.place("I", style, no_limit); // A plain rectangle.
    const GlyphQuad quad = glyphs.quads[0];
    const GlyphUpload page = fonts.take_uploads()[0];
    const Bounds ink = metrics_of(assets::stand_in_font(), 'I').ink;
    const auto side = static_cast<float>(page.texture_width);
    const float range = glyphs.shading.distance_range;
    int checked = 0;
    for (int y = std::lround(quad.uv.min.y * side); y + 0.5F < quad.uv.max.y * side; ++y) {
        for (int x = std::lround(quad.uv.min.x * side); x + 0.5F < quad.uv.max.x * side; ++x, ++checked) {
            const Vec2 uv = Vec2{x + 0.5F, y + 0.5F} * (1 / side);
            const Vec2 point = quad.box.min + (uv - quad.uv.min) * (quad.box.size().x / quad.uv.size().x);
            const float dx = std::abs(point.x - centre(ink).x * em) - ink.size().x * em / 2;
            const float dy = std::abs(point.y - baseline - centre(ink).y * em) - ink.size().y * em / 2;
            const float outside = dx > 0 && dy > 0 ? std::hypot(dx, dy) : std::max(dx, dy);
            ASSERT_NEAR((page.texels[y * page.texture_width + x] / 255.0F - 0.5F) * range,
                        std::max(-outside, -range / 2), range / 255);
        }
    }
    EXPECT_GT(checked, 1000);
}

TEST(DistanceField, OverlappingStrokesLeaveNoSeam) {
    std::vector<assets::Segment> outline;
    for (const Bounds& box : {Bounds{{4, 4}, {20, 20}}, Bounds{{12, 8}, {30, 16}}}) {
        const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        for (int corner = 0; corner < 4; ++corner) {
            outline.push_back({corners[corner], corners[(corner + 1) % 4]});
        }
    }
    std::vector<uint8_t> texels(32 * 24);
    text::DistanceField(std::pmr::get_default_resource()).draw(outline, 8, {texels.data(), 32, 24, 32});
    EXPECT_NEAR(texels[11 * 32 + 11], 127.5 + 127.5 * 7.5 / 8, 1);
    EXPECT_NEAR(texels[11 * 32 + 20], 127.5 + 127.5 * 3.5 / 8, 1);
}

TEST(Atlas, AFullPageIsFollowedByAnotherAndNoGlyphMoves) {
    Fonts fonts({.first_texture = 100, .page_size = 256});
    const TextStyle style{.font = *fonts.add(cjk()), .outline_width = unbounded};
    std::map<uint32_t, std::vector<uint8_t>> uploaded;
    std::map<uint32_t, const uint8_t*> pages;
    std::vector<GlyphQuad> placed;
    for (char32_t code = 0x4E00; code < 0x4E40; ++code) {
        const GlyphQuad quad = fonts.place(utf8(code), style, no_limit).quads[0];
        const Bounds inner{quad.uv.min + Vec2{1e-4F, 1e-4F}, quad.uv.max - Vec2{1e-4F, 1e-4F}};
        for (const GlyphQuad& other : placed) {
            ASSERT_FALSE(other.texture == quad.texture && other.uv.overlaps(inner));
        }
        placed.push_back(quad);
        for (const GlyphUpload& upload : fonts.take_uploads()) {
            std::vector<uint8_t>& copy = uploaded.try_emplace(upload.texture, 256 * 256, 0xAB).first->second;
            std::copy_n(upload.texels + upload.first_row * 256, upload.row_count * 256, &copy[upload.first_row * 256]);
            pages[upload.texture] = upload.texels;
        }
    }
    EXPECT_GE(pages.size(), 64U / 9); // At most nine such glyphs fit a page.
    EXPECT_EQ(pages.begin()->first, 100U);
    for (const auto& [texture, copy] : uploaded) {
        EXPECT_TRUE(std::equal(copy.begin(), copy.end(), pages[texture])) << "uploads cover every change";
    }
    EXPECT_EQ(fonts.place(utf8(0x4E00), style, no_limit).quads[0].uv, placed[0].uv);
}

TEST_F(Text, ACacheThatKeepsFillingChangesNothing) {
    Fonts forgetful({.cache_bytes = 0});
    test::Random random(4);
    style = {.size = 20, .ellipsis = true};
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (int count = random.between(1, round % 30 == 0 ? 200 : 6); count > 0; --count) {
            text += "fié" + std::to_string(random.below(50)) + " ";
        }
        const std::vector<GlyphQuad> expected = quads_of(text, {150, 50});
        ASSERT_TRUE(std::ranges::equal(forgetful.place(text, style, {150, 50}).quads, expected, {}, &GlyphQuad::box,
                                       &GlyphQuad::box));
    }
}

TEST(Memory, AChangedLabelAllocatesNothingOnceWarm) {
    test::CountingMemory memory;
    {
        Fonts fonts({.memory = &memory, .cache_bytes = 1 << 16});
        const auto show = [&](int score) {
            const std::string text = "Trésor: " + std::to_string(score) + " gold";
            return fonts.place(text, {}, fonts.measure(text, {}, 90).size).quads.size();
        };
        show(1234567890);
        fonts.take_uploads();
        const size_t warm = memory.allocations;
        for (int score = 10'000; score < 20'000; ++score) {
            ASSERT_EQ(show(score), 16U);
        }
        EXPECT_EQ(memory.allocations, warm);
    }
    EXPECT_EQ(memory.live_bytes, 0U);
}

TEST_F(Text, TextBeyondTheLimitIsLeftOut) {
    style.size = 1;
    EXPECT_EQ(quads_of(std::string(Fonts::max_text_bytes + 10, '2'), {100, unbounded}).size(), Fonts::max_text_bytes);
}

} // namespace
} // namespace gesso
