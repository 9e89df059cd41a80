#include "support/saved_rects.hpp"

#include <gtest/gtest.h>

namespace gesso::unity {
namespace {

// Some of these values are stale and some need a font that the corpus lacks, so not all can agree.
TEST(SavedByUnity, FourInFiveRectanglesWithTextAgreeWithinTwoUnits) {
    SKIP_WITHOUT_SHARED();
    const std::vector<test::SavedRect> rects = test::lay_out_saved_rects(true);
    ASSERT_EQ(rects.size(), 221U);
    const auto close = std::ranges::count_if(rects, [](const test::SavedRect& rect) { return rect.error <= 2; });
    EXPECT_GE(close * 5, std::ssize(rects) * 4) << close << " agree";
}

} // namespace
} // namespace gesso::unity
