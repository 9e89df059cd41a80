// The batching policies and the renderers on real screens.

#include "audit/screen.hpp"
#include "cli/host/host.hpp"
#include "gesso/opengl.hpp"
#include "opengl/headless.hpp"
#include "raster/lists.hpp"
#include "raster/renderer.hpp"
#include "support/files.hpp"
#include "unity/files/project.hpp"

#include <gtest/gtest.h>

#include <atomic>

namespace gesso {
namespace {

using batch::Policy;

std::vector<checker::ScreenSummary> corpus_screens(checker::Policy policy, uint32_t textures = 8) {
    const cli::DiskFiles files;
    const std::string corpus = test::shared_path("corpus").string();
    std::vector<checker::ScreenSummary> screens =
        checker::check({files, cli::threaded_for()}, {&corpus, 1}, {.policy = policy, .textures = textures}).screens;
    std::ranges::sort(screens, {}, &checker::ScreenSummary::file);
    return screens;
}

TEST(Corpus, FewestNeedsAQuarterOfUnitysDraws) {
    SKIP_WITHOUT_SHARED();
    const auto unity = corpus_screens(checker::Policy::Ugui);
    const auto fewest = corpus_screens(checker::Policy::Fewest);
    ASSERT_EQ(unity.size(), fewest.size());
    for (const bool costliest : {false, true}) {
        const auto draws = [&](const checker::ScreenSummary& screen) {
            return (costliest ? screen.costliest() : screen.cost).draws;
        };
        uint32_t unity_total = 0;
        uint32_t fewest_total = 0;
        for (size_t index = 0; index < unity.size(); ++index) {
            if (draws(unity[index]) >= 5) {
                unity_total += draws(unity[index]);
                fewest_total += draws(fewest[index]);
            }
        }
        EXPECT_GT(fewest_total, 0U);
        EXPECT_LE(fewest_total * 4, unity_total);
    }
}

TEST(Corpus, FewestWithOneTextureIsNeverWorseThanUnity) {
    SKIP_WITHOUT_SHARED();
    const auto unity = corpus_screens(checker::Policy::Ugui);
    const auto fewest = corpus_screens(checker::Policy::Fewest, 1);
    ASSERT_EQ(unity.size(), fewest.size());
    ASSERT_GT(unity.size(), 900U);
    for (size_t index = 0; index < unity.size(); ++index) {
        EXPECT_LE(fewest[index].cost.draws, unity[index].cost.draws) << unity[index].file;
        EXPECT_LE(fewest[index].costliest().draws, unity[index].costliest().draws) << unity[index].file;
    }
}

constexpr Vec2 screen_size{1920, 1080};
/// Screens are laid out and batched at full size, but painted smaller to keep the tests quick.
constexpr float zoom = 0.25F;
constexpr raster::RenderOptions small{static_cast<int>(screen_size.x * zoom), static_cast<int>(screen_size.y* zoom)};

test::ListMaker shrunk(const DrawList& list) {
    test::ListMaker copy(list);
    for (Space& space : copy.spaces) {
        space.transform = Affine{{zoom, 0}, {0, zoom}} * space.transform;
    }
    for (ClipRegion& clip : copy.clips) {
        clip = {{clip.bounds.min * zoom, clip.bounds.max * zoom},
                {clip.soft_bounds.min * zoom, clip.soft_bounds.max * zoom},
                clip.fade * zoom,
                clip.rounded};
    }
    return copy;
}

using Visit = std::function<void(audit::Screen& screen, const std::string& name)>;

/// Visits each screen as saved, and again with everything switched on if anything was off.
void visit_corpus(const ParallelFor& parallel_for, const Visit& visit) {
    const cli::DiskFiles files;
    for (const auto& folder : std::filesystem::directory_iterator(test::shared_path("corpus"))) {
        if (!folder.is_directory()) {
            continue;
        }
        std::vector<std::string> paths;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".prefab" || entry.path().extension() == ".unity") {
                paths.push_back(entry.path().string());
            }
        }
        const unity::Project project(files, folder.path().string(), cli::threaded_for());
        parallel_for(paths.size(), [&](size_t index) {
            const auto loaded = audit::load_unity_screen(project, paths[index]);
            ASSERT_TRUE(loaded) << paths[index];
            audit::Screen& screen = **loaded;
            screen.open(screen_size, audit::no_object);
            visit(screen, paths[index]);

            bool hid_something = false;
            for (uint32_t object = 0; object < screen.objects.size(); ++object) {
                if (screen.switches(object).hide()) {
                    screen.set_switches(object, {});
                    hid_something = true;
                }
            }
            if (hid_something) {
                visit(screen, paths[index] + " with everything on");
            }
        });
    }
}

TEST(Corpus, EveryPolicyGivesTheSamePixels) {
    SKIP_WITHOUT_SHARED();
    std::atomic<int> drawn = 0;
    visit_corpus(cli::threaded_for(), [&](audit::Screen& screen, const std::string& name) {
        const auto picture = [&](const batch::Options& options) {
            return std::move(*raster::Renderer(&screen).render(shrunk(screen.draw_for_picture(options)).list(), small));
        };
        const raster::Picture expected = picture({Policy::None});
        drawn += std::ranges::any_of(expected.pixels, &Color::a) ? 1 : 0;
        EXPECT_EQ(raster::compare(picture({Policy::Ugui}), expected).pixels, 0U) << name;
        EXPECT_EQ(raster::compare(picture({Policy::Fewest, 8, 16}), expected).pixels, 0U) << name;
        EXPECT_EQ(raster::compare(picture({Policy::Fewest, 1}), expected).pixels, 0U) << name;
    });
    EXPECT_GT(drawn, 900);
}

TEST(Corpus, OpenGlMatchesTheSoftwareRenderer) {
    SKIP_WITHOUT_SHARED();
    const test::Headless context(test::Api::Desktop, small.width, small.height);
    Result<opengl::Renderer> card = opengl::Renderer::create(test::Headless::find);
    ASSERT_TRUE(card);
    int drawn = 0;
    visit_corpus(serial_for, [&](audit::Screen& screen, const std::string& name) {
        test::ListMaker copy = shrunk(screen.draw_for_picture({Policy::Ugui}));
        const raster::Picture expected = std::move(*raster::Renderer(&screen).render(copy.list(), small));
        drawn += std::ranges::any_of(expected.pixels, &Color::a) ? 1 : 0;
        const test::CardTextures textures(screen, copy.draws);
        EXPECT_FALSE(card->render(copy.list(), small.width, small.height));
        const raster::Picture picture = context.take_picture();
        // Mesa filters to 8 bits, which shows along the edges of large glyphs.
        EXPECT_LE(raster::compare(picture, expected, test::card_levels).pixels, picture.pixels.size() / 100) << name;
        EXPECT_EQ(raster::compare(picture, expected, 32).pixels, 0U) << name;
    });
    EXPECT_GT(drawn, 900);
}

} // namespace
} // namespace gesso
