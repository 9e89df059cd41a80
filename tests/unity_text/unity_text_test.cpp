#include "support/random.hpp"
#include "text_project.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso::unity {
namespace {

/// TextMeshPro rounds a preferred size up to the next hundredth.
constexpr float rounding = 0.0201F;
/// Around each glyph of a plain material, in texels, which at size 100 are units.
constexpr float padding = 1.25F;

class UnityText : public testing::Test, public test::TextProject {
protected:
    /// How many glyphs each line of the component's own mesh has.
    static std::vector<int> line_lengths(const TextBlock& text, Vec2 size) {
        std::vector<int> lengths;
        float baseline = -unbounded;
        const std::vector<TextMesh> meshes = text.meshes(size);
        for (const TextQuad& quad : meshes[0].quads) {
            if (quad.box.min.y > baseline) {
                lengths.push_back(0);
                baseline = quad.box.max.y;
            }
            ++lengths.back();
        }
        return lengths;
    }

    static bool notes(const TextBlock& text, std::string_view words) {
        return std::ranges::any_of(text.notes(), [&](const auto& note) { return note.find(words) != note.npos; });
    }
};

using Tmp = UnityText;
using Legacy = UnityText;
using Lengths = std::vector<int>;

TEST_F(Tmp, PreferredWidthFollowsTheFields) {
    const std::tuple<const char*, const char*, float> cases[] = {
        {"ab c", "m_fontSize: 10", 17.5F},
        {"ab  ", "m_enableWordWrapping: 1", 100},
        {"ab  ", "m_TextWrappingMode: 2", 150},
        {"ab\\nabc\\na", "m_parseCtrlCharacters: 1", 150},
        {"a\\tb", "m_parseCtrlCharacters: 1", 300},
        {"AV", "m_enableKerning: 0", 120},
        {"AV", "m_enableKerning: 1", 110},
        {"AV", "m_ActiveFontFeatures: 6e72656b", 110},
        {"abc", "m_characterSpacing: 4", 158},
        {"a b", "m_wordSpacing: 30", 155},
        {"abc", "m_fontStyle: 1", 164},
        {"ab", "m_fontStyle: 16", 120},
        {"Ab", "m_fontStyle: 32", 108},
        {"ab", "m_margin: {x: 3, y: 0, z: -9, w: 0}", 103},
        {"ab", "m_enableAutoSizing: 1, m_fontSizeMax: 40", 40},
        {"<b>a", "m_isRichText: 0", 200},
    };
    for (const auto& [text, fields, width] : cases) {
        EXPECT_NEAR(tmp(text, fields).preferred_width(), width, rounding) << text << " with " << fields;
    }
    EXPECT_EQ(tmp("", "m_margin: {x: 3, y: 3, z: 3, w: 3}").preferred_width(), 0);
    EXPECT_FLOAT_EQ(tmp("a", "m_fontSize: 33.33").preferred_width(), 16.67F);
}

TEST_F(Tmp, PreferredHeightWrapsAtTheWidth) {
    const std::tuple<const char*, const char*, float, float> cases[] = {
        {"ab cd", "m_enableWordWrapping: 1", 225, 100},
        {"ab cd", "m_enableWordWrapping: 1", 224, 220},
        {"ab cd", "m_enableWordWrapping: 0", 224, 100},
        {"ab cd", "m_enableWordWrapping: 1", 0, 100},
        {"ab cd", "m_margin: {x: 1, y: 2, z: 0, w: 4}", 225, 226},
        {"ab cd\\ne", "m_lineSpacing: 10, m_paragraphSpacing: 5", 100, 365},
        {"a\\n", "m_enableWordWrapping: 1", 100, 100},
        {"a\\n\\n", "m_enableWordWrapping: 1", 100, 220},
        {"a\\n\\n", "m_TextWrappingMode: 1", 100, 100},
        {"a<size=200>b</size><br>c", "m_isRichText: 1", 500, 320},
        {"<line-height=50%>a<br>b", "m_isRichText: 1", 500, 160},
        {"a<sup>b", "m_isRichText: 1", 500, 100},
        {"a<voffset=1em>b", "m_isRichText: 1", 500, 200},
    };
    for (const auto& [text, fields, width, height] : cases) {
        EXPECT_NEAR(tmp(text, fields).preferred_height(width), height, rounding) << text << " with " << fields;
    }
}

TEST_F(Tmp, LinesBreakAtSpacesHyphensAndChinese) {
    const auto in_250 = [&](const std::string& text, const std::string& fields = "m_overflowMode: 0") {
        return line_lengths(tmp(text, fields), {250, 1000});
    };
    EXPECT_EQ(in_250("ab cd efg"), (Lengths{4, 3}));
    EXPECT_EQ(in_250("ab-cde"), (Lengths{3, 3}));
    EXPECT_EQ(in_250("ab -123"), (Lengths{2, 4}));
    EXPECT_EQ(in_250("abcdefg"), (Lengths{5, 2}));
    EXPECT_EQ(in_250("a b\u00A0cde"), (Lengths{1, 4}));
    EXPECT_EQ(in_250("a <nobr>b cde</nobr>"), (Lengths{1, 4}));
    EXPECT_EQ(in_250("山山。山", "m_fontAsset: " + reference(Extra)), (Lengths{1, 2, 1}));
}

TEST_F(Tmp, TagsChangeTheWidth) {
    const std::pair<const char*, float> cases[] = {
        {"<color=red>a</color><#00ff00>b<link=\"x y\">c</link>", 150},
        {"<size=50>a</size>b", 75},
        {"<size=200%>a<SIZE=-20>b</size>c", 240},
        {"<size=1.5em>a", 75},
        {"<b>ab</b>c", 164},
        {"<cspace=10>ab</cspace>c", 170},
        {"a<space=2em>b", 300},
        {"a<pos=400>b", 450},
        {"<indent=30>a", 80},
        {"<margin=10>a", 70},
        {"a<sup>b</sup>", 75},
        {"<uppercase>a</uppercase>b", 110},
        {"<noparse><b></noparse>", 150},
        {"<zz>", 200},
        {"a<b", 150},
        {"<size=x>", 400},
        {"</b>a", 50},
        {"<sprite=0>a", 210}, // A sprite is as high as the ascent, and this one is twice as wide.
        {"<sprite name=\"coin\">", 160},
        {"★", 160},
    };
    for (const auto& [text, width] : cases) {
        const TextBlock block = tmp(text);
        EXPECT_NEAR(block.preferred_width(), width, rounding) << text;
        EXPECT_TRUE(block.notes().empty()) << text;
    }
}

TEST_F(Tmp, TagsColourGlyphs) {
    const TextMesh mesh = tmp("a<color=#ff000080>b<color=blue>c</color>d</color>e<color=green>f").meshes({900, 100})[0];
    const Color colors[] = {{}, {255, 0, 0, 128}, {0, 0, 255, 255}, {255, 0, 0, 128}, {}, {0, 255, 0, 255}};
    EXPECT_TRUE(std::ranges::equal(mesh.quads, colors, {}, &TextQuad::color));
}

TEST_F(Tmp, TheMeshIsTheGlyphsAndNotTheRectangle) {
    const std::pair<const char*, Vec2> corners[] = {
        {"m_textAlignment: 257", {5, 10}},
        {"m_textAlignment: 65535, m_HorizontalAlignment: 2, m_VerticalAlignment: 512", {205, 110}},
        {"m_textAlignment: 1028", {405, 210}},
        {"m_textAlignment: 5", {205, 110}},
        {"m_textAlignment: 4097", {5, 115}},
        {"m_textAlignment: 2049", {5, 80}},
        {"m_textAlignment: 1028, m_margin: {x: 1, y: 2, z: 30, w: 40}", {375, 170}},
    };
    const Vec2 ink{90, 70};
    for (const auto& [fields, corner] : corners) {
        const Bounds bounds = tmp("ab", fields).meshes({500, 300})[0].bounds;
        for (const int axis : {0, 1}) {
            EXPECT_NEAR(bounds.min[axis], corner[axis] - padding, 1e-3) << fields;
            EXPECT_NEAR(bounds.max[axis], corner[axis] + ink[axis] + padding, 1e-3) << fields;
        }
    }
    EXPECT_NEAR(tmp("a b cdef", "m_textAlignment: 264").meshes({200, 300})[0].quads[1].box.max.x, 195 + padding, 1e-3);
}

TEST_F(Tmp, AnOutlinePadsEachQuad) {
    add(OtherMaterial, "Outline.mat",
        object(21, 2100000,
               "  m_SavedProperties:\n    m_Floats:\n    - _GradientScale: 10\n    - _ScaleRatioA: 1\n"
               "    - _OutlineWidth: 0.5"));
    const TextMesh mesh = tmp("a", "m_sharedMaterial: " + reference(OtherMaterial, 2100000)).meshes({100, 100})[0];
    EXPECT_EQ(mesh.material.guid.text(), guid(OtherMaterial));
    EXPECT_NEAR(mesh.bounds.min.x, 5 - padding - 5, 1e-3);
}

TEST_F(Tmp, AutoSizingTakesTheLargestSizeThatFits) {
    const auto size_in = [&](const std::string& text, Vec2 box) {
        const TextBlock block = tmp(text, "m_enableAutoSizing: 1, m_fontSizeMin: 10, m_fontSizeMax: 72");
        return block.meshes(box)[0].quads[0].box.size().y / (70 + 2 * padding) * 100;
    };
    EXPECT_NEAR(size_in("abcd", {500, 500}), 72, 0.01);
    EXPECT_NEAR(size_in("abcd", {101, 500}), 50.5, 0.01);
    EXPECT_NEAR(size_in("abcd", {500, 30}), 30, 0.01);
    EXPECT_NEAR(size_in("ab cd", {60, 110}), 50, 0.01);
    EXPECT_NEAR(size_in("abcd", {5, 5}), 10, 0.01);
}

TEST_F(Tmp, OverflowIsCutAsItsModeSays) {
    EXPECT_EQ(line_lengths(tmp("abc def ghi", "m_overflowMode: 0"), {200, 220}), (Lengths{3, 3, 3}));
    EXPECT_EQ(line_lengths(tmp("abc def ghi", "m_overflowMode: 3"), {200, 220}), (Lengths{3, 3}));
    EXPECT_EQ(line_lengths(tmp("abc def ghi", "m_overflowMode: 3"), {200, 99}), Lengths{});
    const TextMesh cut = tmp("abcdef", "m_overflowMode: 1, m_enableWordWrapping: 0").meshes({220, 100})[0];
    ASSERT_EQ(cut.quads.size(), 3U);
    EXPECT_EQ(cut.bounds.max.x, 195 + padding);
}

TEST_F(Tmp, FallbacksAndSpritesGetMeshesOfTheirOwn) {
    const std::vector<TextMesh> meshes = tmp("a山b<sprite=0>山<font=\"Extra\">a").meshes({2000, 100});
    ASSERT_EQ(meshes.size(), 4U);
    EXPECT_EQ(meshes[0].quads.size(), 2U);
    EXPECT_EQ(meshes[1].material, (Reference{font_material, Guid::parse(guid(Extra))}));
    EXPECT_TRUE(meshes[2].holds_sprites);
    EXPECT_EQ(meshes[3].quads.size(), 2U);
    EXPECT_EQ(meshes[3].texture, (Reference{font_atlas, Guid::parse(guid(Extra))}));
    EXPECT_NEAR(tmp("Ж").preferred_width(), 100, rounding) << "the missing glyph, though the fallbacks form a ring";
}

TEST_F(Tmp, PicturesUseTheSavedAtlas) {
    const TextMesh mesh = tmp("ab").meshes({100, 100}, TextDetail::Pictures)[0];
    const TextQuad& quad = mesh.quads[0];
    ASSERT_EQ(mesh.looks.size(), 1U);
    ASSERT_NE(mesh.looks[0].glyphs, nullptr);
    EXPECT_EQ(mesh.looks[0].glyphs->texels[0], 0x0C) << "Unity's rows start at the bottom";
    EXPECT_NEAR(quad.uv.min.y + quad.uv.max.y, 0.5, 1e-5);
}

TEST_F(Tmp, ADynamicFontTakesWhatItLacksFromItsFile) {
    add(Other, "Dynamic.asset",
        tmp_font(U"a", "  m_AtlasPopulationMode: 1\n  m_SourceFontFile: " + reference(FontFile)));
    const TextBlock block = tmp("a2", "m_fontAsset: " + reference(Other));
    EXPECT_NEAR(block.preferred_width(), 50 + 100 * 1139 / 2048.0, rounding);
    EXPECT_TRUE(block.notes().empty());
}

TEST_F(Tmp, ANewerDynamicFontTakesItsKerningFromItsFile) {
    add(Other, "Dynamic.asset",
        tmp_font(U"",
                 "  m_AtlasPopulationMode: 1\n  m_GetFontFeatures: 1\n  m_SourceFontFile: " + reference(FontFile)));
    const std::string fields = "m_fontSize: 2048, m_fontAsset: " + reference(Other);
    EXPECT_NEAR(tmp("AV", fields + ", m_enableKerning: 1").preferred_width(), 2 * 1366 - 152, rounding);
    EXPECT_NEAR(tmp("AV", fields).preferred_width(), 2 * 1366, rounding);
}

TEST_F(Tmp, FontAssetsOfTheOldFormatAreRead) {
    add(Other, "Old.asset",
        object(114, 11400000, R"(  m_fontInfo: {PointSize: 50, Scale: 1, LineHeight: 60, Ascender: 45, Descender: -10}
  m_glyphInfoList:
  - {id: 97, width: 20, height: 30, xOffset: 2, yOffset: 30, xAdvance: 24, scale: 1}
  m_kerningInfo:
    kerningPairs:
    - {AscII_Left: 97, AscII_Right: 97, XadvanceOffset: -3})"));
    const TextBlock block = tmp("aa", "m_enableKerning: 1, m_fontAsset: " + reference(Other));
    EXPECT_NEAR(block.preferred_width(), 90, rounding);
    EXPECT_NEAR(block.preferred_height(500), 110, rounding);
}

TEST_F(Tmp, WhatIsMissingIsNotedAndStoodInFor) {
    const TextBlock block = tmp("2", "m_fontAsset: " + reference(Absent));
    EXPECT_NEAR(block.preferred_width(), 100 * 1139 / 2048.0, rounding);
    EXPECT_TRUE(notes(block, guid(Absent)));
    EXPECT_TRUE(notes(tmp("<font=\"Nowhere\">a"), "Fonts/Nowhere.asset"));
    EXPECT_TRUE(notes(tmp("<sprite=7>"), "<sprite>"));
    EXPECT_NEAR(tmp("a", "m_fontAsset: {fileID: 0}").preferred_width(), 50, rounding) << "the project's default";
}

TEST_F(Tmp, AVeryLongTextIsSplitAndThenCutShort) {
    const TextBlock block = tmp(std::string(TextBlock::max_characters + 1, 'a'));
    EXPECT_TRUE(notes(block, "100000 characters"));
    EXPECT_EQ(block.meshes({1000, 100}).size(), 7U); // 16,383 quads to a mesh.
}

// At size 20 a digit advances 11.12, a space 5.56 and a line 23; the ascent is 18.1 and the descent 4.2.
TEST_F(Legacy, AdvancesAreWholePixelsAtTheCanvasScale) {
    EXPECT_EQ(legacy("2345 6").preferred_width(), 5 * 11 + 6);
    EXPECT_EQ(legacy("2345 6", "m_FontStyle: 0", 2).preferred_width(), (5 * 22 + 11) / 2.0F);
    EXPECT_EQ(legacy("A", "m_FontStyle: 1").preferred_width(), 14); // Arial Bold's 1479 units.
    EXPECT_EQ(legacy("2 ").preferred_width(), 17);
}

TEST_F(Legacy, HeightCountsEveryLine) {
    EXPECT_EQ(legacy("").preferred_height(100), 22);
    EXPECT_EQ(legacy("2\\n").preferred_height(100), 45);
    EXPECT_EQ(legacy("23 45").preferred_height(50), 22);
    EXPECT_EQ(legacy("23 45").preferred_height(49), 45);
    EXPECT_EQ(legacy("23 45", "m_LineSpacing: 2").preferred_height(49), 68);
    EXPECT_EQ(legacy("23 45", "m_HorizontalOverflow: 1").preferred_height(49), 22);
}

TEST_F(Legacy, TagsCountOnlyIfAllNest) {
    EXPECT_EQ(legacy("<color=red>2<size=40>3</size></color>").preferred_width(), 11 + 22);
    for (const char* text : {"<b>2", "<b><i>2</b></i>", "<u>2</u>"}) {
        EXPECT_EQ(legacy(text).preferred_width(), legacy(text, "m_RichText: 0").preferred_width()) << text;
        EXPECT_GT(legacy(text).preferred_width(), 40) << text;
    }
}

TEST_F(Legacy, LinesThatDoNotFitAreDropped) {
    EXPECT_EQ(line_lengths(legacy("23 45 67"), {30, 45}), (Lengths{2, 2}));
    EXPECT_EQ(line_lengths(legacy("23 45 67"), {30, 20}), Lengths{});
    EXPECT_EQ(line_lengths(legacy("23 45 67", "m_VerticalOverflow: 1"), {30, 20}), (Lengths{2, 2, 2}));
}

TEST_F(Legacy, BestFitChangesTheMeshAndNotThePreferredSize) {
    const TextBlock fitted = legacy("23", "m_BestFit: 1, m_MinSize: 1, m_MaxSize: 60");
    EXPECT_EQ(fitted.preferred_width(), 22);
    // Size 40 is 36 + 8 high, and 41 is 37 + 9.
    EXPECT_EQ(fitted.meshes({200, 45})[0].bounds, legacy("23", "m_FontSize: 40").meshes({200, 45})[0].bounds);
}

TEST_F(Legacy, ABitmapFontIsRead) {
    add(Other, "Digits.fontsettings", object(128, 12800000, R"(  m_LineSpacing: 30
  m_AsciiStartOffset: 48
  m_CharacterRects:
  - index: 2
    uv: {x: 0, y: 0, width: 1, height: 1}
    vert: {x: 1, y: 0, width: 12, height: -24}
    advance: 15)"));
    const TextBlock block = legacy("22", "m_Font: " + reference(Other, 12800000));
    EXPECT_EQ(block.preferred_width(), 30);
    EXPECT_EQ(block.meshes({100, 100})[0].bounds, (Bounds{{1, 0}, {28, 24}}));
}

TEST_F(Legacy, WhatIsMissingIsNotedAndStoodInFor) {
    add(Other, "Pointer.ttf", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n");
    EXPECT_TRUE(legacy("2", "m_Font: " + reference(FontFile)).notes().empty());
    const TextBlock pointer = legacy("2", "m_Font: " + reference(Other));
    EXPECT_EQ(pointer.preferred_width(), 11);
    EXPECT_TRUE(notes(pointer, "Pointer.ttf") && notes(pointer, "git lfs pull"));
    EXPECT_EQ(legacy("山").preferred_width(), 20);
    EXPECT_TRUE(notes(legacy("山"), "system fonts"));
    EXPECT_TRUE(legacy("2", "m_Font: {fileID: 0}").meshes({100, 100})[0].quads.empty());
}

TEST_F(UnityText, TextFitsItsPreferredSize) {
    const char* words[] = {"ab ", "cdefg ", "1-2 ", "<size=37>2</size> ", "<b>ab</b> ", "\\n2"};
    test::Random random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text = "2";
        for (int count = random.between(0, 8); count > 0; --count) {
            text += random.pick(words);
        }
        const std::string fields =
            fmt::format("m_fontSize: {0}, m_FontSize: {0}, m_overflowMode: 3", random.between(8, 60));
        const TextBlock block = round % 2 == 0 ? tmp(text, fields) : legacy(text, fields, random.real(0.5F, 3));
        const float width = block.preferred_width();
        const float height = block.preferred_height(width);
        ASSERT_EQ(height, block.preferred_height(1e6F)) << text;
        ASSERT_EQ(block.meshes({width, height})[0].quads.size(), block.meshes({1e6F, 1e6F})[0].quads.size()) << text;
    }
}

TEST_F(UnityText, AnyTagsAndNumbersGiveFiniteResults) {
    const char* tags[] = {"size",   "pos",         "space",   "indent", "line-indent", "margin",
                          "width",  "line-height", "voffset", "cspace", "mspace",      "scale",
                          "sprite", "quad size",   "/size",   "u",      "mark",        "font-weight"};
    const char* numbers[] = {"0", "-1", "0.0000001", "32767", "-32767", "1e30", "NaN", "Infinity", "50%", "12"};
    const char* names[] = {"m_fontSize",         "m_FontSize",         "m_lineSpacing", "m_LineSpacing",
                           "m_characterSpacing", "m_enableAutoSizing", "m_BestFit",     "m_fontSizeMin",
                           "m_MaxSize",          "m_textAlignment",    "m_Alignment",   "m_overflowMode",
                           "m_fontStyle",        "m_fontWeight"};
    const float lengths[] = {0, -10, 100, 1e30F, unbounded, std::nanf("")};
    test::Random random(2);
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        std::string fields = "unused: 0";
        for (int count = random.between(1, 5); count > 0; --count) {
            text += fmt::format("<{}={}>a\\t山 \\n", random.pick(tags), random.pick(numbers));
            fields += fmt::format(", {}: {}", random.pick(names), random.pick(numbers));
        }
        const TextBlock block = round % 3 != 0 ? tmp(text, fields) : legacy(text, fields, random.pick(lengths));
        const Vec2 size{random.pick(lengths), random.pick(lengths)};
        ASSERT_TRUE(std::isfinite(block.preferred_width() + block.preferred_height(size.x))) << text << fields;
        for (const TextMesh& mesh : block.meshes(size, TextDetail::Pictures)) {
            ASSERT_TRUE(mesh.quads.empty() || std::isfinite(mesh.bounds.size().x + mesh.bounds.size().y))
                << text << fields;
        }
    }
}

} // namespace
} // namespace gesso::unity
