// The three batching policies on real screens.

#include "audit/screen.hpp"
#include "cli/host/host.hpp"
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
/// Screens are laid out and batched at full size, but painted smaller to keep the test quick.
constexpr float zoom = 0.25F;

raster::Picture small_picture(raster::Renderer& renderer, DrawList list) {
    const Affine shrink{{zoom, 0}, {0, zoom}};
    std::vector<Space> spaces(list.spaces.items.begin(), list.spaces.items.end());
    for (Space& space : spaces) {
        space.transform = shrink * space.transform;
    }
    std::vector<ClipRegion> clips(list.clips.items.begin(), list.clips.items.end());
    for (ClipRegion& clip : clips) {
        clip = {{clip.bounds.min * zoom, clip.bounds.max * zoom},
                {clip.soft_bounds.min * zoom, clip.soft_bounds.max * zoom},
                clip.fade * zoom,
                clip.rounded};
    }
    list.spaces.items = spaces;
    list.clips.items = clips;
    return std::move(
        *renderer.render(list, {static_cast<int>(screen_size.x * zoom), static_cast<int>(screen_size.y * zoom)}));
}

/// Returns whether anything was drawn.
bool expect_one_picture(audit::Screen& screen, const std::string& name) {
    raster::Renderer renderer(&screen);
    const auto picture = [&](const batch::Options& options) {
        return small_picture(renderer, screen.draw_for_picture(options));
    };
    const raster::Picture expected = picture({.policy = Policy::None});
    for (const batch::Options options : {batch::Options{Policy::Ugui}, {Policy::Fewest, 8, 16}, {Policy::Fewest, 1}}) {
        const raster::Difference difference = raster::compare(picture(options), expected);
        EXPECT_EQ(difference.pixels, 0U) << name << (options.policy == Policy::Ugui ? ", ugui" : ", fewest")
                                         << ", by up to " << difference.largest << " near " << difference.box.left
                                         << ',' << difference.box.top;
    }
    return std::ranges::any_of(expected.pixels, &Color::a);
}

TEST(Corpus, EveryPolicyGivesTheSamePixels) {
    SKIP_WITHOUT_SHARED();
    const cli::DiskFiles files;
    std::atomic<int> drawn = 0;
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
        cli::threaded_for()(paths.size(), [&](size_t index) {
            const auto loaded = audit::load_unity_screen(project, paths[index]);
            ASSERT_TRUE(loaded) << paths[index];
            audit::Screen& screen = **loaded;
            screen.open(screen_size, audit::no_object);
            drawn += expect_one_picture(screen, paths[index]) ? 1 : 0;

            bool hides_something = false;
            for (uint32_t object = 0; object < screen.objects.size(); ++object) {
                if (screen.switches(object).hide()) {
                    screen.set_switches(object, {});
                    hides_something = true;
                }
            }
            if (hides_something) {
                expect_one_picture(screen, paths[index] + " with everything on");
            }
        });
    }
    EXPECT_GT(drawn, 700);
}

} // namespace
} // namespace gesso
