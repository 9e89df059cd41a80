// Random calls with random arguments, from callbacks too. The `sanitize` preset gets the most out of it, and
// --gtest_repeat=N --gtest_shuffle tries new seeds.
#include "capi/c_host.hpp"
#include "support/random.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace gesso::test {
namespace {

class RandomCalls : public CHost {
protected:
    void run(uint32_t seed) {
        SCOPED_TRACE(seed);
        random = Random(seed);
        wildness = seed % 2 == 0 ? 0.02F : 0.2F;
        nodes = {gesso_root()};
        const gesso_ui_def def{{allocator, measure, arrange, this}, number(17), number(256), measure_text, place_text};
        EXPECT_EQ(gesso_destroy(context), GESSO_OK);
        ASSERT_EQ(gesso_create_ui(GESSO_ABI, &def, &context), GESSO_OK);
        gesso_set_screen(context, 400, 300, 1);
        gesso_destroy_window(window);
        const gesso_window_def window_def{allocator, real(), real(), real(),  byte(), byte(),
                                          byte(),    byte(), byte(), byte(4), feel()};
        ASSERT_EQ(gesso_create_window(GESSO_ABI, &window_def, &window), GESSO_OK);
        for (int step = 0; step < 400 && !HasFailure(); ++step) {
            call();
        }
    }

    int frames_with_draws = 0;

private:
    // Arguments: mostly sound, so that calls get deep, and now and then anything.

    bool is_wild() { return random.chance(wildness); }
    uint32_t number(uint32_t limit) {
        return is_wild() ? random.pick(std::array{limit, 255U, 0x7FFFFFFFU, 0xFFFFFFFFU}) : random.below(limit);
    }
    uint8_t byte(uint32_t limit = 2) { return static_cast<uint8_t>(number(limit)); }
    float real(float high = 100) {
        return is_wild() ? random.pick(std::array{NAN, INFINITY, -INFINITY, -1.0F, 0.0F, 3e38F, -3e38F, 1e-40F, 1e9F})
                         : random.real(0, high);
    }
    gesso_vec2 pair(float high = 100) { return {real(high), real(high)}; }
    gesso_edges edges() { return {real(8), real(8), real(8), real(8)}; }
    gesso_color color() { return {byte(256), byte(256), byte(256), byte(256)}; }
    gesso_timing timing() { return {real(0.3F), byte(5), real(0.1F)}; }
    gesso_scroll_feel feel() { return {byte(), byte(), byte(), byte(), real(), real()}; }
    gesso_node node() { return is_wild() ? gesso_node{number(9), number(4)} : random.pick(nodes); }
    template <class T>
    T* maybe(T* pointer) {
        return is_wild() ? nullptr : pointer;
    }
    gesso_context* ui() { return maybe(context); }

    gesso_style style() {
        gesso_style made = gesso_default_style();
        made.width = {byte(5), real()};
        made.height = {byte(5), real()};
        made.content = pair();
        made.layout = byte(5);
        made.wrap = byte();
        made.align = byte(5);
        made.placement = byte(2);
        made.padding = edges();
        made.gap = pair(8);
        for (int spoiled = is_wild() ? 9 : 0; spoiled > 0; --spoiled) {
            const uint32_t at = random.below(sizeof made);
            reinterpret_cast<uint8_t*>(&made)[at] = byte(256);
        }
        return made;
    }

    // Callbacks

    static RandomCalls& meddle(void* user) {
        auto& self = *static_cast<RandomCalls*>(user);
        if (self.depth < 2 && self.random.chance(0.1F)) {
            ++self.depth;
            self.call();
            EXPECT_EQ(gesso_destroy(self.context), GESSO_ERROR_BUSY);
            --self.depth;
        }
        return self;
    }
    static void measure(void* user, gesso_node, float, gesso_measurement* out) {
        RandomCalls& self = meddle(user);
        *out = {self.pair(), self.real()};
    }
    static void arrange(void* user, gesso_node, uint32_t count, gesso_vec2* room) {
        RandomCalls& self = meddle(user);
        *room = self.pair();
        gesso_size_child(self.ui(), self.number(count), self.maybe(room));
        gesso_place_child(self.ui(), self.number(count), room->x, room->y);
    }
    static void measure_text(void* user, const gesso_text*, const gesso_text_style*, float, gesso_measurement* out) {
        measure(user, {}, 0, out);
    }
    static void place_text(void* user, const gesso_text*, const gesso_text_style*, float, float, gesso_glyphs* out) {
        RandomCalls& self = meddle(user);
        self.quad = {{self.pair(9), self.pair()}, {self.pair(1), self.pair(1)}, self.number(3)};
        *out = {self.maybe(&self.quad), 1, {self.real(4), self.real(2), self.real(2), self.pair(1)}};
    }
    static void fill_cell(void* user, gesso_node cell, uint32_t) {
        RandomCalls& self = meddle(user);
        self.keep(cell);
    }

    void keep(gesso_node added) {
        if (added.generation != 0 && nodes.size() < 100) {
            nodes.push_back(added);
        }
    }

    // Calls

    void call() {
        constexpr std::array calls{&RandomCalls::edit,   &RandomCalls::edit,     &RandomCalls::paint,
                                   &RandomCalls::paint,  &RandomCalls::add_view, &RandomCalls::use_view,
                                   &RandomCalls::scroll, &RandomCalls::batch,    &RandomCalls::frame};
        const gesso_result result = (this->*random.pick(calls))();
        EXPECT_TRUE(result >= GESSO_OK && result <= GESSO_ERROR_BUSY) << result;
    }

    gesso_result edit() {
        constexpr char text[] = "1fr auto\0repeat(auto-fit, 9)\0minmax(";
        const gesso_style styles[] = {style(), style()};
        gesso_edit edits[3];
        for (gesso_edit& each : edits) {
            each = {random.chance(0.3F) ? uint32_t{GESSO_EDIT_ADD} : number(GESSO_EDIT_PIXEL_SNAPPING + 1),
                    node(),
                    node(),
                    number(4),
                    random.chance(0.8F) ? number(2) : number(sizeof text),
                    real(),
                    real()};
        }
        const gesso_edits all{maybe(&edits[0]), maybe(&styles[0]), maybe(&text[0]), 3, 2, sizeof text - 1};
        gesso_changes changes{};
        const gesso_result result = (random.chance(0.5F) ? gesso_update : gesso_apply)(ui(), maybe(&all), &changes);
        for (uint32_t at = 0; at < changes.count; ++at) {
            const gesso_rect& rect = changes.rects[at];
            EXPECT_TRUE(gesso_contains(context, changes.nodes[at]));
            EXPECT_TRUE(std::isfinite(rect.x + rect.y + rect.width + rect.height));
        }
        std::for_each_n(changes.added, changes.added_count, [&](gesso_node added) { keep(added); });
        std::erase_if(nodes, [&](gesso_node each) { return !gesso_contains(context, each) && random.chance(0.3F); });
        return result;
    }

    template <class T>
    gesso_result set(gesso_result (*setter)(gesso_context*, const gesso_node*, const T*, uint32_t), const T& value) {
        const gesso_node target = node();
        return setter(ui(), maybe(&target), maybe(&value), 1);
    }

    gesso_result paint() {
        switch (random.below(15)) {
        case 0:
        case 1:
            return set(gesso_set_boxes, {color(), color(), byte(), {real(), real(), real(), real()}, real(4), color()});
        case 2:
            return set(gesso_set_images, {{number(4), pair(), {pair(1), pair(1)}, edges(), edges(), byte(), byte()},
                                          color(),
                                          real(2),
                                          byte(4),
                                          byte(),
                                          byte(),
                                          byte(5),
                                          byte(4),
                                          byte(),
                                          real(1)});
        case 3:
            return set(gesso_set_texts, {maybe("a\xff"), 2});
        case 4:
            return set(gesso_set_text_styles, {number(2), real(), real(), real(2), byte(), byte(), byte(5), byte(3)});
        case 5:
            return set(gesso_set_transforms, {pair(2), real(360), pair(1)});
        case 6:
            return set(gesso_set_clips, {edges(), pair(9)});
        case 7:
            return set(gesso_set_masks, {byte()});
        case 8:
            return set(gesso_set_sort_orders, {static_cast<int32_t>(number(3)), static_cast<int32_t>(number(3))});
        case 9:
            return set(random.chance(0.5F) ? gesso_set_baked : gesso_set_visible, byte());
        case 10:
            return set(gesso_set_opacities, real(1)), set(gesso_set_materials, number(3));
        case 11:
            return set(gesso_set_hit_areas, {edges()}), set(gesso_set_tints, color());
        case 12: {
            const gesso_effect effect{byte(), color(), pair(4), byte()};
            return gesso_set_effects(ui(), node(), maybe(&effect), random.below(2));
        }
        case 13: {
            const gesso_color texel = color();
            gesso_sprite sprite{};
            gesso_add_image(ui(), random.pick(std::array{0U, 1U, 0x80000000U}), 1, maybe(&texel), maybe(&sprite));
            return gesso_remove_image(ui(), maybe(&sprite));
        }
        default:
            return gesso_invalidate(ui()), gesso_set_screen(ui(), real(900), real(900), real(2));
        }
    }

    gesso_result add_view() {
        const gesso_style shape = style();
        const gesso_scroll_def scrolling{maybe(&shape), byte(), byte(), byte(3), byte(), byte(4), feel()};
        gesso_node added{};
        gesso_result result = GESSO_OK;
        if (random.chance(0.2F)) {
            result = gesso_add_scroll_view(ui(), node(), maybe(&scrolling), maybe(&added), nullptr);
        } else if (random.chance(0.3F) && depth == 0) {
            const gesso_list_def def{scrolling,
                                     maybe(fill_cell),
                                     maybe(fill_cell),
                                     [](void* user, uint32_t) { return meddle(user).number(2); },
                                     [](void* user, uint32_t) { return meddle(user).real(); },
                                     [](void* user, uint32_t row) { return meddle(user).number(row + 1); },
                                     this,
                                     random.below(30),
                                     real(),
                                     real(4),
                                     real(),
                                     number(3),
                                     real(),
                                     real(2),
                                     timing(),
                                     byte(3),
                                     0,
                                     byte(),
                                     byte()};
            result = gesso_add_list(ui(), node(), maybe(&def), maybe(&added));
        } else {
            const gesso_text text{maybe("ab"), 2};
            const gesso_widget_def def{maybe(&text), 1, number(5), real(2), real(), real(), real(), byte()};
            result = gesso_add_widget(ui(), node(), maybe(&def), maybe(&added));
        }
        keep(added);
        return result;
    }

    gesso_result use_view() {
        const gesso_node view = node();
        gesso_view_act(ui(), view, number(2), number(7), real(), nullptr);
        gesso_scroll_into_view(ui(), view, node(), number(4), number(2));
        gesso_list_edit(ui(), view, number(3), number(9), random.below(4));
        gesso_list_scroll_to_row(ui(), view, number(9), number(4), number(2));
        gesso_list_refresh(ui(), view, number(9), number(9));
        gesso_list_row_of(ui(), view, node());
        gesso_set_value(ui(), view, real(2));
        gesso_set_enabled(ui(), view, byte());
        gesso_set_focus(ui(), view);
        if (random.chance(0.3F)) {
            const gesso_transition transition{number(8), view, timing(), color(), real(1), pair(), pair(2)};
            return gesso_start_transitions(ui(), maybe(&transition), 1);
        }
        gesso_input inputs[4];
        for (gesso_input& input : inputs) {
            input = {number(7), number(2), number(random.chance(0.5F) ? 1 : 12), pair(), pair()};
        }
        uint8_t used[4];
        return gesso_send_input(ui(), maybe(&inputs[0]), maybe(&used[0]), 4);
    }

    gesso_result scroll() {
        const float size = real();
        const uint32_t header = number(9);
        gesso_window_set_viewport(maybe(window), real(), real(), real());
        gesso_window_set_lanes(maybe(window), number(3));
        gesso_window_set_headers(maybe(window), maybe(&header), 1);
        gesso_window_edit(maybe(window), number(3), number(9), number(9));
        gesso_window_resize(maybe(window), number(9), maybe(&size), 1);
        if (is_wild()) {
            gesso_window_set_row_size(maybe(window), real());
            gesso_window_reset(maybe(window), number(99), number(9), real());
            gesso_window_scroll_to_row(maybe(window), number(9), number(4), number(2));
        }
        gesso_window_act(maybe(window), number(7), real(), nullptr);
        gesso_window_row_at(maybe(window), real());
        gesso_window_state state{};
        gesso_window_rows(maybe(window), maybe(&state));
        EXPECT_TRUE(std::isfinite(state.scroll.offset));
        EXPECT_TRUE(state.shown_count == 0 || state.rows[state.shown_count - 1].row < state.row_count);
        return gesso_window_present(maybe(window));
    }

    gesso_result batch() {
        gesso_batch_element elements[9];
        for (gesso_batch_element& element : elements) {
            element = {{pair(50), pair()}, number(3), number(3), number(2), number(32)};
        }
        gesso_batch_placement placements[9] = {};
        uint32_t batches = 1;
        const gesso_result result =
            gesso_batch_ugui(maybe(&allocator), maybe(&elements[0]), maybe(&placements[0]), 9, &batches);
        EXPECT_TRUE(std::ranges::all_of(placements, [&](const auto& placed) { return placed.batch < batches; }));
        return result;
    }

    /// A renderer must be able to follow every index.
    gesso_result frame() {
        gesso_advance(ui(), real(0.2F), nullptr, nullptr);
        gesso_hit(ui(), real(), real());
        gesso_draw_list list{};
        const gesso_result result = gesso_frame(ui(), maybe(&list));
        const auto is_sound = [&](uint32_t index) {
            const auto* vertices = static_cast<const gesso_vertex*>(list.vertices.items);
            return index < list.vertices.count && (index == 0 || vertices[index].element < list.elements.count);
        };
        for (const gesso_draw& draw : std::span(list.draws, list.draw_count)) {
            const uint32_t* first = static_cast<const uint32_t*>(list.indices.items) + draw.first_index;
            EXPECT_TRUE(draw.first_index + draw.index_count <= list.indices.count &&
                        std::all_of(first, first + draw.index_count, is_sound));
        }
        frames_with_draws += list.draw_count != 0 ? 1 : 0;
        return result;
    }

    Random random{0};
    float wildness = 0;
    int depth = 0;
    std::vector<gesso_node> nodes;
    gesso_glyph_quad quad{};
};

TEST_F(RandomCalls, NeitherCrashNorLeak) {
    constexpr uint32_t seeds = 60;
    const uint32_t first = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() * seeds : 0;
    for (uint32_t seed = first; seed < first + seeds && !HasFailure(); ++seed) {
        run(seed);
    }
    EXPECT_GT(frames_with_draws, 500);
}

} // namespace
} // namespace gesso::test
