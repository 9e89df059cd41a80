#include "capi/c_host.hpp"

#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace gesso::test {
namespace {

using namespace std::string_view_literals;
using Four = std::array<float, 4>;

Four four(const gesso_rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

gesso_style sized(float width, float height) {
    gesso_style style = gesso_default_style();
    style.width = {GESSO_UNIT_PIXELS, width};
    style.height = {GESSO_UNIT_PIXELS, height};
    return style;
}

class CApi : public CHost {
public:
    static CApi& self(void* user) { return *static_cast<CApi*>(user); }

    gesso_result update(const std::vector<gesso_edit>& edits, const std::vector<gesso_style>& styles = {},
                        std::string_view text = {}) {
        const gesso_edits all{edits.data(),
                              styles.data(),
                              text.data(),
                              static_cast<uint32_t>(edits.size()),
                              static_cast<uint32_t>(styles.size()),
                              static_cast<uint32_t>(text.size())};
        return gesso_update(context, &all, &changes);
    }

    gesso_node add(gesso_node parent, const gesso_style& style) {
        gesso_node node{};
        EXPECT_EQ(gesso_add(context, parent, &style, &node), GESSO_OK);
        return node;
    }

    Four rect(gesso_node node) {
        gesso_rect found{};
        EXPECT_EQ(gesso_get_absolute_rects(context, &node, &found, 1), GESSO_OK);
        return four(found);
    }

    void start_layout(gesso_layout_def def = {}) {
        def.allocator = allocator;
        def.user = this;
        ASSERT_EQ(gesso_create_layout(GESSO_ABI, &def, &context), GESSO_OK);
    }

    void start_ui(gesso_ui_def def = {}) {
        def.layout = {.allocator = allocator, .user = this};
        ASSERT_EQ(gesso_create_ui(GESSO_ABI, &def, &context), GESSO_OK);
        gesso_set_screen(context, 400, 300, 1);
    }

    using CHost::context;
    const gesso_node root = gesso_root();
    gesso_changes changes{};
    gesso_draw_list list{};
    std::vector<uint32_t> bound;
};

TEST_F(CApi, OneCallBuildsATreeAndTheNextGivesOnlyWhatMoved) {
    start_layout();
    ASSERT_EQ(update({{.kind = GESSO_EDIT_ADD, .parent = root, .value = 0},
                      {.kind = GESSO_EDIT_COLUMNS, .node = {1, 0}, .value = 5},
                      {.kind = GESSO_EDIT_ADD, .parent = {1, 0}, .position = GESSO_AT_END, .value = 1},
                      {.kind = GESSO_EDIT_ADD, .parent = {1, 0}, .position = GESSO_AT_END, .value = 1},
                      {.kind = GESSO_EDIT_NAME, .node = {3, 0}, .value = 0}},
                     {[] {
                          gesso_style grid = sized(300, 100);
                          grid.layout = GESSO_LAYOUT_GRID;
                          return grid;
                      }(),
                      sized(20, 10)},
                     "last\0001fr 2fr\0"sv),
              GESSO_OK);
    ASSERT_EQ(changes.added_count, 3U);
    ASSERT_EQ(changes.count, 4U);
    const gesso_node last = gesso_find(context, "last");
    EXPECT_EQ(last.index, changes.added[2].index);
    EXPECT_EQ(rect(last), (Four{100, 0, 20, 10}));

    update({{.kind = GESSO_EDIT_WIDTH, .node = last, .value = GESSO_UNIT_PIXELS, .x = 30}});
    const size_t allocations = memory.allocations;
    update({{.kind = GESSO_EDIT_WIDTH, .node = last, .value = GESSO_UNIT_PERCENTAGE, .x = 25}});
    ASSERT_EQ(changes.count, 1U);
    EXPECT_EQ(changes.nodes[0].index, last.index);
    EXPECT_EQ(four(changes.rects[0]), (Four{100, 0, 50, 10}));
    EXPECT_EQ(memory.allocations, allocations);
}

TEST_F(CApi, EachMistakeHasItsErrorAndTheOtherEditsGoAhead) {
    EXPECT_EQ(gesso_create_layout(GESSO_ABI + 1, nullptr, &context), GESSO_ERROR_VERSION);
    gesso_layout_def def{.allocator = {.allocate = [](void*, size_t, size_t) -> void* { return nullptr; }}};
    EXPECT_EQ(gesso_create_layout(GESSO_ABI, &def, &context), GESSO_ERROR_ARGUMENT);
    def.allocator.release = allocator.release;
    EXPECT_EQ(gesso_create_layout(GESSO_ABI, &def, &context), GESSO_ERROR_MEMORY);
    EXPECT_EQ(context, nullptr);

    start_layout();
    const gesso_node child = add(root, sized(1, 1));
    const gesso_node gone = add(root, sized(1, 1));
    gesso_remove(context, gone);
    const std::pair<gesso_edit, gesso_result> mistakes[] = {
        {{.kind = 99}, GESSO_ERROR_ARGUMENT},
        {{.kind = GESSO_EDIT_ADD, .parent = root, .value = 0}, GESSO_ERROR_ARGUMENT}, // All zeroes.
        {{.kind = GESSO_EDIT_STYLE, .node = root, .value = 2}, GESSO_ERROR_ARGUMENT},
        {{.kind = GESSO_EDIT_NAME, .node = root, .value = 4}, GESSO_ERROR_ARGUMENT}, // Not ended.
        {{.kind = GESSO_EDIT_MEASURED, .node = root, .value = 1}, GESSO_ERROR_ARGUMENT},
        {{.kind = GESSO_EDIT_ADD, .parent = {1, 0}, .value = 1}, GESSO_ERROR_NODE},
        {{.kind = GESSO_EDIT_CONTENT, .node = gone}, GESSO_ERROR_NODE},
        {{.kind = GESSO_EDIT_REMOVE, .node = root}, GESSO_ERROR_HIERARCHY},
        {{.kind = GESSO_EDIT_MOVE, .node = root, .parent = child}, GESSO_ERROR_HIERARCHY},
        {{.kind = GESSO_EDIT_ROWS, .node = root, .value = 0}, GESSO_ERROR_TRACKS}};
    float width = 1;
    for (const auto& [mistake, error] : mistakes) {
        const gesso_edit good{.kind = GESSO_EDIT_WIDTH, .node = child, .value = GESSO_UNIT_PIXELS, .x = ++width};
        EXPECT_EQ(update({{.kind = GESSO_EDIT_OFFSET, .node = root}, mistake, good}, {{}, sized(1, 1)}, {"1fx\0ab", 6}),
                  error);
        EXPECT_EQ(changes.failed_count, 1U);
        EXPECT_EQ(changes.first_failed, 1U);
        EXPECT_EQ(rect(child)[2], width);
    }
    EXPECT_STREQ(gesso_track_list_error("repeat(3"), "repeat needs a comma after its count, as in repeat(3, 1fr)");
    EXPECT_EQ(gesso_frame(context, &list), GESSO_ERROR_NOT_UI);
}

TEST_F(CApi, CallbacksMeasureAndArrangeButMayNotEdit) {
    start_layout({.measure =
                      [](void* user, gesso_node node, float max_width, gesso_measurement* out) {
                          const float width = std::min(max_width, 120.0F);
                          out->size = {width, 1200 / width};
                          EXPECT_EQ(gesso_remove(self(user).context, node), GESSO_ERROR_BUSY);
                          EXPECT_EQ(gesso_destroy(self(user).context), GESSO_ERROR_BUSY);
                          EXPECT_EQ(gesso_place_child(self(user).context, 0, 0, 0), GESSO_ERROR_ARGUMENT);
                      },
                  .arrange =
                      [](void* user, gesso_node, uint32_t count, gesso_vec2* room) {
                          *room = {0, 0};
                          for (uint32_t child = 0; child < count; ++child) { // A staircase.
                              gesso_vec2 size{40, INFINITY};
                              gesso_size_child(self(user).context, child, &size);
                              gesso_place_child(self(user).context, child, room->x, room->y);
                              *room = {room->x + size.x, room->y + size.y};
                          }
                      }});
    const gesso_node text = add(root, gesso_default_style());
    const gesso_node box = add(root, sized(5, 6));
    update({{.kind = GESSO_EDIT_CUSTOM, .node = root, .value = 1},
            {.kind = GESSO_EDIT_MEASURED, .node = text, .value = 1},
            {.kind = GESSO_EDIT_WIDTH, .node = text, .value = GESSO_UNIT_FILL, .x = 1}});
    EXPECT_EQ(rect(box), (Four{40, 30, 5, 6}));
    EXPECT_EQ(rect(root), (Four{0, 0, 45, 36}));
}

TEST_F(CApi, BatchesTwoCardsAsUnityWould) {
    // Two cards side by side, each a background under a label, and a glow with a material of its own over both.
    const gesso_batch_element elements[] = {{{{0, 0}, {10, 10}}, 0, 7},
                                            {{{1, 1}, {9, 9}}, 0, 8},
                                            {{{20, 0}, {30, 10}}, 0, 7},
                                            {{{21, 1}, {29, 9}}, 0, 8},
                                            {{{0, 0}, {30, 10}}, 0xFFFFFF00, 8}};
    gesso_batch_placement placed[5];
    uint32_t batches = 0;
    ASSERT_EQ(gesso_batch_ugui(&allocator, elements, placed, 5, &batches), GESSO_OK);
    EXPECT_EQ(batches, 3U);
    std::string labels;
    for (const gesso_batch_placement& each : placed) {
        labels += std::to_string(each.batch) + "/" + std::to_string(each.depth) + "/" + std::to_string(each.material) +
                  (each.reason != GESSO_BREAK_NONE ? std::string(" ") + gesso_break_text(each.reason) : "") + ", ";
    }
    EXPECT_EQ(labels, "0/0/0, 1/1/0 Different Texture, 0/0/0, 1/1/0, 2/2/1 Different Material Instance, ");
}

TEST_F(CApi, DrawsBoxesImagesAndTheHostsText) {
    start_ui({.measure_text =
                  [](void*, const gesso_text* text, const gesso_text_style* style, float, gesso_measurement* out) {
                      out->size = {8.0F * text->size, style->size};
                  },
              .place_text =
                  [](void*, const gesso_text*, const gesso_text_style*, float, float, gesso_glyphs* out) {
                      static const gesso_glyph_quad quad{{{0, 0}, {8, 16}}, {{0, 0}, {1, 1}}, 5};
                      *out = {&quad, 1};
                  }});
    const gesso_node label = add(root, gesso_default_style());
    const gesso_node icon = add(root, gesso_default_style());
    const gesso_text text{"Buy", 3};
    gesso_set_texts(context, &label, &text, 1);
    gesso_image image = gesso_default_image();
    const gesso_color texels[6] = {};
    ASSERT_EQ(gesso_add_image(context, 3, 2, texels, &image.sprite), GESSO_OK);
    gesso_set_images(context, &icon, &image, 1);
    const gesso_box box{.color = {1, 2, 3, 255}};
    gesso_set_boxes(context, &root, &box, 1);
    const gesso_hit_area area{};
    gesso_set_hit_areas(context, &label, &area, 1);

    ASSERT_EQ(gesso_frame(context, &list), GESSO_OK);
    EXPECT_EQ(rect(label), (Four{0, 0, 24, 16}));
    EXPECT_EQ(rect(icon), (Four{0, 16, 3, 2}));
    ASSERT_EQ(list.draw_count, 1U);
    EXPECT_EQ(list.draws[0].texture_count, 2U);
    EXPECT_TRUE(list.covers_screen);
    ASSERT_EQ(list.upload_count, 1U);
    EXPECT_EQ(list.uploads[0].texture, image.sprite.texture);
    const uint32_t first = static_cast<const uint32_t*>(list.indices.items)[list.draws[0].first_index];
    EXPECT_EQ(static_cast<const gesso_vertex*>(list.vertices.items)[first].color.b, 3);
    EXPECT_EQ(gesso_hit(context, 20, 5).index, label.index);

    gesso_set_boxes(context, &root, nullptr, 1);
    gesso_frame(context, &list);
    EXPECT_FALSE(list.covers_screen);
}

TEST_F(CApi, AWindowKeepsItsPlaceAndSticksItsHeaders) {
    const gesso_window_def def{.allocator = allocator, .row_size = 20};
    ASSERT_EQ(gesso_create_window(GESSO_ABI, &def, &window), GESSO_OK);
    gesso_window_set_viewport(window, 100, 0, 0);
    gesso_window_edit(window, GESSO_ROWS_INSERT, 0, 1'000'000);
    gesso_window_act(window, GESSO_SCROLL_JUMP, 10'000'010, nullptr);
    gesso_window_present(window);
    const uint32_t headers[] = {0, 400'000, 900'000};
    gesso_window_set_headers(window, headers, 3);
    gesso_window_edit(window, GESSO_ROWS_INSERT, 0, 7);
    gesso_window_state state{};
    gesso_window_rows(window, &state);
    ASSERT_EQ(state.shown_count, 6U);
    EXPECT_EQ(state.rows[0].row, 500'007U);
    EXPECT_EQ(state.rows[0].start - state.scroll.offset, -10);
    EXPECT_EQ(state.sticky.row, 400'000U);
    gesso_window_rows(window, &state);
    EXPECT_FALSE(state.changed);
    EXPECT_EQ(gesso_window_edit(window, GESSO_ROWS_REMOVE, 1'000'000, 8), GESSO_ERROR_ARGUMENT);
}

TEST_F(CApi, AListBindsRowsWhoseButtonsRaiseSignals) {
    start_ui();
    const gesso_list_def def{.create =
                                 [](void* user, gesso_node cell, uint32_t) {
                                     gesso_context* ui = self(user).context;
                                     const gesso_widget_def button{.kind = GESSO_WIDGET_BUTTON};
                                     EXPECT_EQ(gesso_add_widget(ui, cell, &button, nullptr), GESSO_OK);
                                     EXPECT_EQ(gesso_advance(ui, 1, nullptr, nullptr), GESSO_ERROR_BUSY);
                                 },
                             .bind = [](void* user, gesso_node, uint32_t row) { self(user).bound.push_back(row); },
                             .user = this,
                             .count = 1000,
                             .row_size = 100};
    gesso_node view{};
    ASSERT_EQ(gesso_add_list(context, root, &def, &view), GESSO_OK);
    gesso_list_scroll_to_row(context, view, 500, GESSO_SCROLL_ALIGN_START, GESSO_PACE_INSTANT);
    gesso_frame(context, &list);
    EXPECT_EQ(bound, (std::vector<uint32_t>{500, 501, 502}));

    const gesso_input click[] = {{.kind = GESSO_INPUT_DOWN, .position = {5, 105}},
                                 {.kind = GESSO_INPUT_UP, .position = {5, 105}}};
    gesso_send_input(context, click, nullptr, 2);
    const gesso_signal* signals = nullptr;
    uint32_t count = 0;
    gesso_advance(context, 0.1F, &signals, &count);
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(signals[0].kind, GESSO_SIGNAL_CLICKED);
    EXPECT_EQ(gesso_list_row_of(context, view, signals[0].node), 501U);
    EXPECT_EQ(gesso_set_value(context, view, 1), GESSO_ERROR_NODE);

    const size_t bytes = memory.live_bytes;
    gesso_remove(context, view);
    gesso_advance(context, 0.1F, nullptr, nullptr);
    EXPECT_LT(memory.live_bytes, bytes);
    EXPECT_EQ(gesso_list_reload(context, view, 5), GESSO_ERROR_NODE);
}

} // namespace
} // namespace gesso::test
