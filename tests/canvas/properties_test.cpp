#include "canvas/fixture.hpp"
#include "support/counting_memory.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

constexpr Vec2 screen{96, 64};
/// A subtree that is batched apart adds its offsets in another order, which can move a blend by a step.
constexpr int tolerance = 2;

uint32_t seed_count(uint32_t usual) {
    const char* more = std::getenv("GESSO_SEEDS");
    return more != nullptr ? static_cast<uint32_t>(std::strtoul(more, nullptr, 10)) : usual;
}

/// Makes every kind of edit that a Ui has.
class Editor {
public:
    Editor(Ui& ui, uint32_t seed) : ui_(ui), random_(seed), nodes_{ui.root()} {}

    /// Small icons of many textures, which cost too many draws to be batched apart.
    void scatter(int count) {
        for (; count > 0; --count) {
            const auto icon = build(ui_).icon(Swatches::sprite(1 + random_.below(12))).absolute().size(5, 5);
            nodes_.push_back(icon.left(whole(0, 90)).top(whole(0, 60)).hit_area());
        }
    }

    /// Moves many nodes a little.
    void drift() {
        for (size_t at = 1; at < nodes_.size(); at += 2) {
            ui_.set_offset(nodes_[at], ui_.style(nodes_[at]).offset + Vec2{whole(-5, 5), whole(-5, 5)});
        }
    }

    void grow(int count) {
        for (; count > 0; --count) {
            add();
        }
    }

    /// Most edits repeat a recent one, as an animation does, so that subtrees grow restless. Gentle ones are of the
    /// kinds that are patched in, where a mistake is not soon wiped out by batching again.
    void edit(bool gently = false) {
        Habit& habit = habits_[random_.below(habits_.size())];
        if (!ui_.contains(habit.node) || random_.chance(0.15F)) {
            habit = {any_node(), gently ? random_.pick(std::array{4U, 4U, 5U, 7U, 17U, 22U}) : random_.below(25)};
        }
        apply(habit.node, habit.kind);
    }

private:
    struct Habit {
        NodeId node;
        uint32_t kind = 0;
    };

    float whole(int low, int high) { return static_cast<float>(random_.between(low, high)); }
    Color color() {
        return rgb(random_.below(1 << 24), random_.pick(std::array<uint8_t, 6>{255, 255, 255, 255, 140, 0}));
    }
    template <class T>
    std::optional<T> maybe(const T& value) {
        return random_.chance(0.75F) ? std::optional(value) : std::nullopt;
    }

    NodeId any_node() {
        std::erase_if(nodes_, [&](NodeId node) { return !ui_.contains(node); });
        return random_.pick(nodes_);
    }

    void add() {
        const NodeId parent = random_.chance(0.2F) ? ui_.root() : any_node();
        Style style{.width = whole(4, 60), .height = whole(4, 44)};
        style.layout = random_.pick(std::array{Arrangement::Row, Arrangement::Column, Arrangement::Absolute});
        if (random_.chance(0.6F)) {
            const int reach = parent == ui_.root() ? 60 : 14;
            style.placement = Placement::Absolute;
            style.left = whole(-6, reach);
            style.top = whole(-6, reach * 2 / 3);
        }
        const NodeId node = nodes_.emplace_back(ui_.add(parent, style, random_.below(6)));
        apply(node, random_.below(3));
        apply(node, 3);
        ui_.set_recycling(node, random_.chance(0.25F));
        apply(node, random_.below(17));
    }

    void apply(NodeId node, uint32_t kind) {
        const auto it = build(ui_, node);
        switch (kind) {
        case 0:
            ui_.set_box(node,
                        maybe(Box{.color = color(), .radius = whole(0, 1) * 6, .border = whole(0, 3) > 2 ? 2.0F : 0}));
            break;
        case 1:
            ui_.set_image(node, maybe(Image{.sprite = Swatches::sprite(1 + random_.below(12)),
                                            .color = color(),
                                            .mode = static_cast<ImageMode>(random_.below(4)),
                                            .fill_amount = whole(0, 4) / 4}));
            break;
        case 2:
            it.font_size(whole(2, 4) * 2).text_color(color());
            ui_.set_text(node, maybe(std::string_view("the quick brown fox").substr(random_.below(20))));
            break;
        case 3:
            ui_.set_hit_area(node, maybe(HitArea{whole(-2, 2)}));
            break;
        case 4:
        case 5:
            it.offset(Vec2{whole(-60, 60), whole(-60, 60)} * (kind == 4 ? 0.25F : 1));
            break;
        case 6:
            it.opacity(whole(0, 4) / 4);
            break;
        case 7:
            it.tint(color());
            break;
        case 8:
            it.scale(random_.pick(std::array{1.0F, 1.0F, 2.0F, 0.5F, -1.0F, 0.0F})).rotation(whole(0, 2) * 90);
            break;
        case 9:
            ui_.set_clip(node, maybe(Clip{.padding = whole(0, 2), .softness = Vec2{6, 6} * whole(0, 1)}));
            break;
        case 10:
        case 11:
            ui_.set_mask(node, maybe(Mask{.show_graphic = kind == 10}));
            break;
        case 12:
            ui_.set_sort_order(node, random_.chance(0.4F) ? std::optional(SortOrder{0, random_.between(-1, 2)})
                                                          : std::nullopt);
            break;
        case 13:
            it.baked(random_.chance(0.5F));
            break;
        case 23:
            ui_.set_recycling(node, random_.chance(0.8F));
            break;
        case 14:
            it.material(random_.below(3));
            break;
        case 15:
            it.effect({.kind = static_cast<Effect::Kind>(random_.below(2)), .distance = {2, whole(-3, 3)}});
            break;
        case 16:
            it.padding({0, 0, whole(0, 2), whole(0, 4)}).direction(static_cast<Direction>(random_.below(3)));
            break;
        case 17:
            it.size(random_.chance(0.2F) ? hug() : whole(0, 80), random_.chance(0.2F) ? hug() : whole(0, 60));
            break;
        case 18:
            it.visible(!ui_.visible(node) || random_.chance(0.3F));
            break;
        case 19:
            it.placement(static_cast<Placement>(random_.below(3)));
            break;
        case 20:
            ui_.move(node, any_node(), random_.below(4));
            break;
        case 21:
            ui_.remove(node);
            break;
        case 22:
            it.text(std::string_view("0123456789").substr(random_.below(3), 1 + random_.below(3)));
            break;
        default:
            add();
        }
    }

    Ui& ui_;
    Random random_;
    std::vector<NodeId> nodes_;
    std::array<Habit, 6> habits_;
};

/// A Ui built in one go from what another's getters say.
struct Afresh {
    Afresh(const Ui& from, const UiDef& def) : ui(def), twins(from.tree().index_limit()) {
        ui.set_screen(screen);
        for (NodeId node = from.root(); node; node = from.next(node)) {
            const NodeId twin = node == from.root() ? ui.root() : ui.add(twins[from.parent(node).index]);
            twins[node.index] = twin;
            ui.set_box(twin, from.box(node));
            ui.set_image(twin, from.image(node));
            ui.set_style(twin, from.style(node));
            ui.set_text(twin, from.text(node));
            ui.set_text_style(twin, from.text_style(node));
            ui.set_text_color(twin, from.text_color(node));
            ui.set_effects(twin, from.effects(node));
            ui.set_material(twin, from.material(node));
            ui.set_visible(twin, from.visible(node));
            ui.set_opacity(twin, from.opacity(node));
            ui.set_tint(twin, from.tint(node));
            ui.set_transform(twin, from.transform(node));
            ui.set_clip(twin, from.clip(node));
            ui.set_mask(twin, from.mask(node));
            ui.set_sort_order(twin, from.sort_order(node));
            ui.set_baked(twin, from.baked(node));
            ui.set_hit_area(twin, from.hit_area(node));
        }
    }

    NodeId twin_of(NodeId node) const { return node ? twins[node.index] : NodeId{}; }

    Ui ui;
    std::vector<NodeId> twins;
};

testing::AssertionResult look_alike(const raster::Picture& first, const raster::Picture& second, int most) {
    const raster::Difference difference = raster::compare(first, second, most);
    return testing::AssertionResult(difference.pixels == 0)
           << difference.pixels << " pixels differ by up to " << difference.largest << " in " << difference.box.left
           << ',' << difference.box.top << " to " << difference.box.right << ',' << difference.box.bottom;
}

TEST(CanvasProperties, EveryPolicyGivesThePixelsOfOneDrawAnElement) {
    uint32_t plain_draws = 0;
    uint32_t fewest_draws = 0;
    for (uint32_t seed = 0; seed < seed_count(150); ++seed) {
        SCOPED_TRACE(seed);
        BlockText text;
        const uint32_t textures = std::array{1U, 2U, 8U}[seed % 3];
        Ui ui({.text = &text, .textures = textures});
        ui.set_screen(screen);
        Editor(ui, seed).grow(60);
        Display display(screen);

        const Frame& frame = ui.frame();
        const raster::Picture fewest = display.show(frame);
        for (const Draw& draw : frame.list.draws) {
            ASSERT_LE(draw.texture_count, textures);
        }
        ASSERT_LE(ui.fewest_possible_draws(), frame.stats.draws);
        fewest_draws += frame.stats.draws;

        set_policy(ui, batch::Policy::Ugui);
        const raster::Picture ugui = display.show(ui.frame());
        set_policy(ui, batch::Policy::None);
        const raster::Picture plain = display.show(ui.frame());
        plain_draws += frame.stats.draws;
        ASSERT_TRUE(look_alike(ugui, plain, 0));
        ASSERT_TRUE(look_alike(fewest, plain, 1));
    }
    EXPECT_LT(fewest_draws, plain_draws / 2);
}

TEST(CanvasProperties, AfterAnyEditsAFrameHasThePixelsAndHitsOfOneBuiltAfresh) {
    uint32_t frames_with_restless = 0;
    uint32_t frames_patched = 0;
    for (uint32_t seed = 0; seed < seed_count(60); ++seed) {
        BlockText text;
        const UiDef def{.text = &text, .textures = std::array{1U, 2U, 8U}[seed % 3]};
        Ui ui(def);
        ui.set_screen(screen);
        Editor editor(ui, seed);
        editor.grow(seed % 2 == 0 ? 20 : 60);
        const bool is_crowded = seed % 5 == 0;
        editor.scatter(is_crowded ? 70 : 0);
        Display display(screen);
        Random random(seed);

        for (int step = 0; step < 50; ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            for (int edits = random.between(1, 2); edits > 0; --edits) {
                editor.edit(seed % 4 == 3);
            }
            if (is_crowded) {
                editor.drift();
            }
            for (int idle = random.chance(0.04F) ? random.between(55, 65) : 0; idle > 0; --idle) {
                display.receive(ui.frame());
            }
            const Frame& frame = ui.frame();
            frames_with_restless += frame.stats.restless != 0 ? 1 : 0;
            frames_patched += frame.changed && frame.stats[Stage::Batch].count == 0 ? 1 : 0;
            const raster::Picture live = display.show(frame);

            Afresh afresh(ui, def);
            set_policy(afresh.ui, batch::Policy::None);
            ASSERT_TRUE(look_alike(live, Display(screen).show(afresh.ui.frame()), tolerance));
            for (int probe = 0; probe < 30; ++probe) {
                const Vec2 point{random.real(0, screen.x), random.real(0, screen.y)};
                ASSERT_EQ(afresh.twin_of(ui.hit(point)), afresh.ui.hit(point)) << point.x << ", " << point.y;
            }
            if (frame.covers_screen) {
                ASSERT_TRUE(std::ranges::all_of(live.pixels, [](Color pixel) { return pixel.a == 255; }));
            }
        }
    }
    EXPECT_GT(frames_with_restless, 200U);
    EXPECT_GT(frames_patched, 100U);
}

TEST(CanvasProperties, AllMemoryIsTheHostsAndGoesBack) {
    CountingMemory memory;
    {
        std::pmr::memory_resource* usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
        BlockText text;
        Ui ui({.memory = &memory, .text = &text, .atlas_size = 64});
        ui.add_image(1, 1, std::array{Color{}});
        Editor editor(ui, 1);
        editor.grow(50);
        for (int step = 0; step < 200; ++step) {
            editor.edit();
            ui.frame();
        }
        std::pmr::set_default_resource(usual);
        EXPECT_GT(memory.live_bytes, 0U);
    }
    EXPECT_EQ(memory.live_bytes, 0U);
}

} // namespace
} // namespace gesso::test
