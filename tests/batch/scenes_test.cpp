// Scenes whose counts were published or can be worked out by hand. docs/batching.md lists the numbered ones.

#include "batch/batcher.hpp"
#include "batch/screens.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

#include <gtest/gtest.h>

#include <map>

namespace gesso::batch {
namespace {

using test::element;
using test::Elements;

// Materials.
constexpr uint32_t push = 1;
constexpr uint32_t content = 2;
constexpr uint32_t pop = 3;
// Textures.
constexpr uint32_t white = 0;
constexpr uint32_t atlas = 1;
constexpr uint32_t font = 2;
constexpr uint32_t other = 3;

struct Batched {
    explicit Batched(const Elements& elements, const Options& options) {
        Batcher batcher;
        batcher.batch(elements, options, plan);
        spread = batcher.spread(elements, options, plan);
    }
    std::vector<uint32_t> order() const { return {plan.order.begin(), plan.order.end()}; }
    size_t draws() const { return plan.draws.size(); }

    Plan plan{std::pmr::new_delete_resource()};
    Spread spread;
};

Batched ugui(const Elements& elements, Quirks quirks = {}) {
    return Batched(elements, {.policy = Policy::Ugui, .quirks = quirks});
}

/// A square in column `column` of a row, apart from the other columns.
Rect cell(int column) {
    return {200 * static_cast<float>(column), 0, 100, 100};
}

Element text(Rect rect, uint32_t flags = 0) {
    return element(rect, font, 0, Element::FontTexture | flags);
}

Element clipped(Element plain, uint32_t clip) {
    plain.clip = clip;
    return plain;
}

/// Flattens a published scene. None nests masks, and none depends on the widths of glyphs.
class PublishedScene {
public:
    explicit PublishedScene(const test::Json& root) { add(root, {}); }
    Elements elements;

private:
    struct Inherited {
        Vec2 origin;
        Bounds clip_box{{-unbounded, -unbounded}, {unbounded, unbounded}};
        uint32_t clip = 0;
        uint32_t material = 0;
        uint32_t flags = 0;
    };

    uint32_t id_of(const std::string& name) { return ids_.try_emplace(name, ids_.size()).first->second; }

    void add(const test::Json& node, Inherited state) {
        const auto number = [&](unsigned index) { return node["rect"][index].GetFloat(); };
        const Rect rect{state.origin.x + number(0), state.origin.y + number(1), number(2), number(3)};
        const bool is_text = node.HasMember("text");
        const bool is_mask = node.HasMember("mask");
        const uint32_t texture = id_of(is_text ? "font" : node.HasMember("image") ? node["image"].GetString() : "");
        const auto draw = [&](uint32_t material, uint32_t flags) {
            flags |= state.flags | std::exchange(pending_flags_, 0);
            elements.push_back(clipped(element(rect, texture, material, flags), state.clip));
        };

        state.origin = rect.position();
        state.flags |= node.HasMember("z") ? uint32_t{Element::OffPlane} : 0;
        pending_flags_ |= node.HasMember("canvas") ? uint32_t{Element::StartsCanvas} : 0;
        if (is_mask) {
            draw(push, Element::MaskPush);
            state.material = content;
        } else if ((is_text || node.HasMember("image")) && state.clip_box.overlaps(Bounds::of(rect))) {
            draw(state.material, is_text ? uint32_t{Element::FontTexture} : 0);
        }
        if (node.HasMember("rectmask")) {
            state.clip_box = Bounds::of(rect);
            state.clip = id_of(testing::PrintToString(std::vector{rect.x, rect.y, rect.width, rect.height}));
        }
        if (node.HasMember("children")) {
            for (const test::Json& child : node["children"].GetArray()) {
                add(child, state);
            }
        }
        if (is_mask) {
            draw(pop, Element::MaskPop);
        }
        pending_flags_ |= node.HasMember("canvas") ? uint32_t{Element::StartsCanvas} : 0;
    }

    std::map<std::string, uint32_t> ids_{{"", white}};
    uint32_t pending_flags_ = 0;
};

TEST(Published, EveryObservedCountIsMet) {
    SKIP_WITHOUT_SHARED();
    const rapidjson::Document cases = test::parse_json(test::read_file(test::shared_path("reference/batches.json")));
    ASSERT_GE(cases.Size(), 21U);
    for (const test::Json& scene : cases.GetArray()) {
        const std::string name = scene["case"].GetString();
        const uint32_t observed = scene["draws"].GetUint();
        for (const bool mask_orders_children : {false, true}) {
            const Batched batched =
                ugui(PublishedScene(scene["root"]).elements, {.mask_orders_children = mask_orders_children});
            EXPECT_LE(batched.spread.least, observed) << name;
            EXPECT_GE(batched.spread.greatest, observed) << name;
            // These two differ from B8 and B15b in nothing but run-time ids.
            if (name != "B7" && name != "B15") {
                EXPECT_EQ(batched.draws(), observed) << name;
            }
        }
    }
}

TEST(Published, B5AStarOverTextCostsADraw) {
    Elements dialog{element({0, 0, 900, 100}, atlas), element(cell(0), atlas), element(cell(1), atlas)};
    EXPECT_EQ(ugui(dialog).draws(), 1U);
    dialog.push_back(text(cell(1)));
    EXPECT_EQ(ugui(dialog).draws(), 2U);
    dialog.push_back(element(cell(1), atlas));
    EXPECT_EQ(ugui(dialog).draws(), 3U);
}

TEST(Published, B7AndB8DifferInIdOrderAlone) {
    const Elements scene{element(cell(0), atlas), element(cell(1), other), element(cell(0), other)};
    const Batched batched = ugui(scene);
    EXPECT_EQ(batched.order(), (std::vector<uint32_t>{0, 1, 2}));
    EXPECT_EQ(batched.draws(), 2U);
    EXPECT_EQ(batched.spread.least, 2U);
    EXPECT_EQ(batched.spread.greatest, 3U);
    EXPECT_EQ(ugui(scene, {.texture_ids_descend = true}).order(), (std::vector<uint32_t>{1, 0, 2}));
}

TEST(Published, B9AndB10TextComesAfterWhiteAndBeforeSprites) {
    const Elements scene{element(cell(0), atlas), text(cell(1)), element(cell(2), white)};
    EXPECT_EQ(ugui(scene).order(), (std::vector<uint32_t>{2, 1, 0}));
    EXPECT_EQ(ugui(scene, {.fonts_sort_by_first_use = true}).order(), (std::vector<uint32_t>{2, 0, 1}));
}

TEST(Published, B15AnImageUnderOneOfTwoMasks) {
    Elements scene{element(cell(0), white)};
    for (const int column : {0, 1}) {
        scene.insert(scene.end(),
                     {element(cell(column), white, push, Element::MaskPush), element(cell(column), white, content),
                      element(cell(column), white, pop, Element::MaskPop)});
    }
    const Batched batched = ugui(scene);
    EXPECT_EQ(batched.draws(), 6U);
    EXPECT_EQ(batched.spread.least, 4U);
    EXPECT_EQ(batched.spread.greatest, 7U);
}

TEST(Published, B19IsMetIfAMaskOrdersChildrenThatMissIt) {
    const Rect viewport{410, 250, 443, 320};
    Elements scene{element({0, 0, 1280, 720}, white), element({320, 170, 640, 480}, atlas),
                   element({410, 250, 460, 320}, 4), element(viewport, 5, push, Element::MaskPush)};
    for (int row = 0; row < 6; ++row) {
        for (const float x : {510.F, 640.F}) {
            scene.push_back(element({x, 250 + 110 * static_cast<float>(row), 100, 100}, atlas, content));
        }
    }
    scene.insert(scene.end(), {element(viewport, 5, pop, Element::MaskPop), element({850, 250, 20, 320}, 4),
                               element({850, 250, 20, 160}, 6)});

    const Batched batched = ugui(scene, {.mask_orders_children = true});
    ASSERT_EQ(batched.draws(), 8U);
    EXPECT_EQ(batched.plan.draws[4].count, 12U);
    // The hidden rows fall to depths 0, 1 and 2.
    EXPECT_EQ(ugui(scene).draws(), 11U);
}

TEST(Published, B21AndB22ButtonsOffThePlane) {
    const auto buttons = [](uint32_t off_plane_bits) {
        Elements scene;
        for (int button = 0; button < 4; ++button) {
            const uint32_t flags = (off_plane_bits >> button & 1) != 0 ? uint32_t{Element::OffPlane} : 0;
            scene.insert(scene.end(), {element(cell(button), atlas, 0, flags), text(cell(button), flags)});
        }
        return scene;
    };
    EXPECT_EQ(ugui(buttons(0b00)).draws(), 2U);
    EXPECT_EQ(ugui(buttons(0b10)).draws(), 6U);
    EXPECT_EQ(ugui(buttons(0b11)).draws(), 6U);
    EXPECT_EQ(ugui(buttons(0b10), {.plane_is_ignored = true}).draws(), 2U);
}

TEST(Published, B24MixedZSplitsOnlyMixedMaterials) {
    Elements two_materials;
    Elements one_material;
    for (int column = 0; column < 6; ++column) {
        const uint32_t flags = column % 2 == 1 ? uint32_t{Element::OffPlane} : 0;
        two_materials.push_back(element(cell(column), white, column % 2, flags));
        one_material.push_back(element(cell(column), white, 0, flags));
    }
    EXPECT_EQ(ugui(two_materials).draws(), 6U);
    EXPECT_EQ(ugui(one_material).draws(), 1U);
    EXPECT_EQ(ugui(one_material, {.off_plane_draws_alone = true}).draws(), 6U);
}

TEST(Ugui, EachBreakHasTheProfilersReason) {
    const Rect same = cell(0);
    const Batched batched =
        ugui({element(same, atlas), element(same, other), clipped(element(same, atlas), 1),
              clipped(element(same, atlas), 2), element(same, other, 1), element(same, other, 1, Element::StartsCanvas),
              element(same, atlas, 0, Element::OffPlane)});
    std::vector<std::string_view> reasons;
    for (const Draw& draw : batched.plan.draws) {
        reasons.push_back(describe(draw.reason));
    }
    EXPECT_EQ(reasons, (std::vector<std::string_view>{"No Breaking", "Different Texture", "Different Rect Clipping",
                                                      "Different Clip Rect", "Different Material Instance",
                                                      "Canvas Injection Index", "Not Coplanar With Canvas"}));
}

TEST(Ugui, ClipsAreInTheKeyButNotInTheSort) {
    const Elements scene{element(cell(0), atlas), clipped(element(cell(1), atlas), 1), element(cell(2), atlas)};
    EXPECT_EQ(ugui(scene).draws(), 3U);
    EXPECT_EQ(ugui(scene, {.clips_sort_together = true}).draws(), 2U);
    EXPECT_EQ(ugui(scene, {.clips_sort_together = true, .clip_is_barrier = true}).draws(), 3U);
    EXPECT_EQ(Batched(scene, {.textures = 1}).draws(), 1U);
}

TEST(Ugui, ACountThatHangsOnAHairIsFlagged) {
    const auto with_gap = [](float gap) {
        return Elements{element(cell(0), atlas), text(cell(0)), element({100 + gap, 0, 100, 100}, atlas)};
    };
    EXPECT_EQ(ugui(with_gap(0)).draws(), 2U);
    EXPECT_EQ(ugui(with_gap(0), {.touching_edges_overlap = true}).draws(), 3U);
    for (const float gap : {-0.005F, 0.F, 0.005F}) {
        EXPECT_TRUE(ugui(with_gap(gap)).spread.hangs_on_rounding) << gap;
    }
    for (const float gap : {-0.02F, 0.02F}) {
        EXPECT_FALSE(ugui(with_gap(gap)).spread.hangs_on_rounding) << gap;
    }
    EXPECT_FALSE(ugui({element(cell(0), atlas), element({100, 0, 100, 100}, atlas)}).spread.hangs_on_rounding);
}

TEST(Policies, NoneDrawsEachElementAloneAndNothingNeedsNoDraw) {
    const Elements scene{element(cell(0), atlas), element(cell(1), atlas), element(cell(2), white)};
    const Batched batched(scene, {.policy = Policy::None});
    EXPECT_EQ(batched.order(), (std::vector<uint32_t>{0, 1, 2}));
    EXPECT_EQ(batched.draws(), 3U);
    for (const Policy policy : {Policy::None, Policy::Ugui, Policy::Fewest}) {
        EXPECT_EQ(Batched({}, {.policy = policy}).draws(), 0U);
    }
}

TEST(Policies, FewestFillsItsSlotsAndClampsTheirNumber) {
    Elements scene;
    for (int column = 0; column < 80; ++column) {
        scene.push_back(element(cell(column), column % 40));
    }
    for (const auto& [textures, draws] : {std::pair{0U, 40U}, {1U, 40U}, {8U, 5U}, {16U, 3U}, {1000U, 3U}}) {
        const Batched batched(scene, {.textures = textures});
        EXPECT_EQ(batched.draws(), draws);
        EXPECT_EQ(batched.spread.least, draws);
    }
}

} // namespace
} // namespace gesso::batch
