#include "assets/font_face.hpp"
#include "assets/image.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <thread>

namespace gesso::assets {
namespace {

using namespace std::string_literals;

constexpr std::string_view lfs_pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

/// An uncompressed 32-bit TGA header, rows from the top.
std::string tga_header(int width, int height) {
    std::string header = "\0\0\2\0\0\0\0\0\0\0\0\0"s;
    for (const int value : {width, width >> 8, height, height >> 8, 32, 0x28}) {
        header += static_cast<char>(value);
    }
    return header;
}

/// A flat 2 by 1 PSD with three channels, each stored whole.
const std::string psd = "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\2\0\x08\0\3"s + std::string(14, '\0') + "\1\2\3\4\5\6";

TEST(Image, DecodesPixelsFromTheTop) {
    const Result<Image> image = decode_image(tga_header(1, 2) + "\1\2\3\4\5\6\7\x08");
    ASSERT_TRUE(image);
    EXPECT_EQ(image->pixels, (std::vector<Color>{{3, 2, 1, 4}, {7, 6, 5, 8}}));
}

TEST(Image, APsdWithThreeChannelsIsOpaque) {
    const Result<ImageInfo> info = read_image_info(psd);
    ASSERT_TRUE(info);
    EXPECT_FALSE(info->has_alpha);
    EXPECT_EQ(decode_image(psd)->pixels, (std::vector<Color>{{1, 3, 5, 255}, {2, 4, 6, 255}}));
}

TEST(Image, SizeNeedsOnlyTheHeaderAndHugeImagesAreNotDecoded) {
    const std::string header = tga_header(30000, 20000);
    const Result<ImageInfo> info = read_image_info(header);
    ASSERT_TRUE(info);
    EXPECT_EQ(info->width, 30000);
    EXPECT_EQ(info->height, 20000);
    EXPECT_TRUE(info->has_alpha);
    EXPECT_NE(decode_image(header).error().message.find("30000 by 20000"), std::string::npos);
}

TEST(Image, ErrorsNameTheCause) {
    EXPECT_NE(decode_image(lfs_pointer).error().message.find("git lfs pull"), std::string::npos);
    EXPECT_FALSE(read_image_info(""));
    EXPECT_FALSE(read_image_info("plain words, not a picture"));
}

TEST(Image, RealHeadersAgreeWithRealPixels) {
    SKIP_WITHOUT_SHARED();
    int decoded = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(test::shared_path("corpus/runtime-inspector"))) {
        if (entry.path().extension() == ".psd" || entry.path().extension() == ".png") {
            const std::string bytes = test::read_file(entry.path());
            const Result<ImageInfo> info = read_image_info(bytes.substr(0, image_header_bytes));
            const Result<Image> image = decode_image(bytes);
            ASSERT_TRUE(info && image) << entry.path();
            EXPECT_EQ(image->pixels.size(), static_cast<size_t>(info->width * info->height));
            ++decoded;
        }
    }
    EXPECT_GT(decoded, 10);
}

// Arial's published metrics, in 2,048ths of an em, which Liberation Sans shares.
TEST(FontFace, TheStandInHasArialsMetrics) {
    const auto face = std::move(*FontFace::open(stand_in_font()));
    EXPECT_EQ(face->metrics().ascent * 2048, 1854);
    EXPECT_EQ(face->metrics().descent * 2048, 434);
    EXPECT_EQ(face->metrics().line_height * 2048, 1854 + 434 + 67);
    EXPECT_EQ(face->glyph_metrics(face->glyph_of('A')).advance * 2048, 1366);
    EXPECT_FALSE(face->glyph_metrics(face->glyph_of(' ')).ink.has_area());
    EXPECT_EQ(face->glyph_of(U'漢'), 0U);

    const auto bold = std::move(*FontFace::open(stand_in_font(true)));
    EXPECT_EQ(bold->glyph_metrics(bold->glyph_of('A')).advance * 2048, 1479);
}

TEST(FontFace, OutlinesCloseAndFillTheirInk) {
    const auto face = std::move(*FontFace::open(stand_in_font()));
    Array<Segment> segments(std::pmr::get_default_resource());
    face->append_outline(face->glyph_of('g'), 100, 0.05F, segments);
    Vec2 travel;
    Bounds box;
    for (const Segment& segment : segments) {
        travel = travel + (segment.to - segment.from);
        box = box.united({segment.to, segment.to});
    }
    const Bounds ink = face->glyph_metrics(face->glyph_of('g')).ink;
    for (const int axis : {0, 1}) {
        EXPECT_NEAR(travel[axis], 0, 1e-3);
        EXPECT_NEAR(box.min[axis], ink.min[axis] * 100, 0.1);
        EXPECT_NEAR(box.max[axis], ink.max[axis] * 100, 0.1);
    }
}

TEST(FontFace, ThreadsShareOne) {
    const auto face = std::move(*FontFace::open(stand_in_font()));
    const auto repeat = [&](char32_t character, float units) {
        for (int round = 0; round < 2000; ++round) {
            ASSERT_EQ(face->glyph_metrics(face->glyph_of(character)).advance * 2048, units);
        }
    };
    const std::jthread other(repeat, 'i', 455);
    repeat('W', 1933);
}

TEST(FontFace, DamagedFilesAreRefusedOrReadSafely) {
    EXPECT_NE(FontFace::open(lfs_pointer).error().message.find("git lfs pull"), std::string::npos);
    EXPECT_FALSE(FontFace::open(""));
    EXPECT_FALSE(FontFace::open(stand_in_font().substr(0, 100)));
    EXPECT_FALSE(FontFace::open(stand_in_font(), 3));

    test::Random random(1);
    for (int round = 0; round < 30; ++round) {
        std::string bytes(stand_in_font());
        for (int flip = 0; flip < 2000; ++flip) {
            bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
        }
        if (const auto face = FontFace::open(bytes)) {
            EXPECT_TRUE(std::isfinite((*face)->glyph_metrics((*face)->glyph_of('a')).advance));
        }
    }
}

} // namespace
} // namespace gesso::assets
