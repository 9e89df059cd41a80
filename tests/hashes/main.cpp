// Prints hashes of what the library makes of seeded scenes. Every platform must print the same.
//
// Each random number is drawn in a statement of its own or inside braces, since compilers order arguments differently.
#include "gesso/gesso.h"
#include "support/random.hpp"

#include <cinttypes>
#include <cstdio>
#include <vector>

namespace {

using gesso::test::Random;

struct Hash {
    /// FNV-1a. `T` must have no padding.
    template <class T>
    void add(const T* items, size_t count) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(items);
        for (size_t i = 0; i < count * sizeof(T); ++i) {
            value = (value ^ bytes[i]) * 0x100000001B3;
        }
        total += count;
    }

    uint64_t value = 0xCBF29CE484222325;
    uint64_t total = 0;
};

uint8_t kind(Random& random, size_t count) {
    return static_cast<uint8_t>(random.below(count));
}

gesso_size random_size(Random& random) {
    const uint8_t unit = kind(random, 5);
    const bool is_ratio = unit == GESSO_UNIT_FILL || unit == GESSO_UNIT_ASPECT;
    return {unit, is_ratio ? random.real(0.5F, 3) : random.real(10, 100)};
}

std::vector<gesso_node> grow_tree(gesso_context* context, Random& random) {
    std::vector<gesso_node> nodes{gesso_root()};
    while (nodes.size() < 200) {
        gesso_style style = gesso_default_style();
        style.width = random_size(random);
        style.height = random_size(random);
        style.content = {random.real(0, 80), random.real(0, 40)};
        style.layout = kind(random, 3);
        style.wrap = kind(random, 2);
        style.justify = kind(random, 6);
        style.align = kind(random, 5);
        style.padding = {random.real(0, 5), random.real(0, 5), random.real(0, 5), random.real(0, 5)};
        style.gap = {random.real(0, 7), random.real(0, 7)};
        style.max_width = random.real(50, 2000);
        gesso_node node;
        gesso_add(context, random.pick(nodes), &style, &node);
        gesso_set_tracks(context, node, "1.3fr 17% minmax(11, 2fr) auto", nullptr);
        nodes.push_back(node);
    }
    return nodes;
}

void hash_layout(Random& random, Hash& hash) {
    gesso_context* context = nullptr;
    gesso_create_layout(GESSO_ABI, nullptr, &context);
    const std::vector<gesso_node> nodes = grow_tree(context, random);
    for (int frame = 0; frame < 5; ++frame) {
        const gesso_edit edit{.kind = GESSO_EDIT_CONTENT, .node = random.pick(nodes), .x = random.real(0, 300), .y = 9};
        const gesso_edits edits{.edits = &edit, .edit_count = 1};
        gesso_changes changes;
        gesso_update(context, &edits, &changes);
        hash.add(changes.nodes, changes.count);
        hash.add(changes.rects, changes.count);
    }
    gesso_destroy(context);
}

void hash_batches(Random& random, Hash& hash) {
    std::vector<gesso_batch_element> elements(300);
    for (gesso_batch_element& element : elements) {
        const gesso_vec2 corner{random.real(0, 900), random.real(0, 600)};
        element = {{corner, {corner.x + random.real(1, 150), corner.y + random.real(1, 150)}},
                   random.below(2),
                   random.below(5),
                   random.below(8) / 6};
    }
    std::vector<gesso_batch_placement> placements(elements.size());
    gesso_batch_ugui(nullptr, elements.data(), placements.data(), static_cast<uint32_t>(elements.size()), nullptr);
    hash.add(placements.data(), placements.size());
}

/// Meshes, transforms and the `fewest` policy.
void hash_frame(Random& random, Hash& hash) {
    gesso_context* context = nullptr;
    const gesso_ui_def def{.textures = 2};
    gesso_create_ui(GESSO_ABI, &def, &context);
    gesso_set_screen(context, 1920, 1080, 1.1F);
    for (const gesso_node& node : grow_tree(context, random)) {
        gesso_image image = gesso_default_image();
        image.sprite.texture = 1 + random.below(6);
        image.sprite.size = {32, 32};
        image.sprite.border = {5, 5, 5, 5};
        image.mode = kind(random, 4);
        image.fill_method = kind(random, 5);
        image.fill_amount = random.real(0, 1);
        gesso_set_images(context, &node, &image, 1);
        const gesso_transform turned{{1, 1}, random.real(-180, 180), {0.5F, 0.5F}};
        gesso_set_transforms(context, &node, random.chance(0.1F) ? &turned : nullptr, 1);
    }
    gesso_draw_list list;
    gesso_frame(context, &list);
    const auto* vertices = static_cast<const gesso_vertex*>(list.vertices.items);
    const auto* indices = static_cast<const uint32_t*>(list.indices.items);
    const auto* elements = static_cast<const gesso_element*>(list.elements.items);
    const auto* spaces = static_cast<const gesso_space*>(list.spaces.items);
    for (const gesso_draw* draw = list.draws; draw != list.draws + list.draw_count; ++draw) {
        hash.add(draw->textures, draw->texture_count);
        const uint32_t* end = indices + draw->first_index + draw->index_count;
        for (const uint32_t* triangle = indices + draw->first_index; triangle != end; triangle += 3) {
            for (int corner = 0; corner < 3 && triangle[0] != triangle[1]; ++corner) { // Padding names any vertex.
                const gesso_vertex& vertex = vertices[triangle[corner]];
                hash.add(&vertex, 1);
                hash.add(&elements[vertex.element].offset, 1);
                hash.add(&spaces[elements[vertex.element].space], 1);
            }
        }
    }
    gesso_destroy(context);
}

void hash_scrolling(Random& random, Hash& hash) {
    gesso_window* window = nullptr;
    const gesso_window_def def{.row_size = random.real(10, 90), .variable = 1};
    gesso_create_window(GESSO_ABI, &def, &window);
    gesso_window_set_viewport(window, 700, 3, 3);
    gesso_window_edit(window, GESSO_ROWS_INSERT, 0, 500);
    gesso_window_act(window, GESSO_SCROLL_GRAB, 0, nullptr);
    gesso_window_act(window, GESSO_SCROLL_RELEASE, random.real(100, 9000), nullptr);
    for (int frame = 0; frame < 60; ++frame) {
        const float size = random.real(10, 90);
        gesso_window_resize(window, random.below(500), &size, 1);
        gesso_scroll_state state;
        gesso_window_act(window, GESSO_SCROLL_ADVANCE, 1.0 / 60, &state);
        hash.add(&state.offset, 1);
    }
    gesso_destroy_window(window);
}

/// Says whether there was anything to hash.
bool print(const char* name, void (*scene)(Random&, Hash&)) {
    constexpr uint32_t scenes = 100;
    Hash hash;
    for (uint32_t seed = 0; seed < scenes; ++seed) {
        Random random(seed);
        scene(random, hash);
    }
    std::printf("%-9s %016" PRIx64 " of %" PRIu64 " values\n", name, hash.value, hash.total);
    return hash.total > scenes;
}

} // namespace

int main() {
    const bool has_values = print("layout", hash_layout) && print("batch", hash_batches) &&
                            print("frame", hash_frame) && print("scrolling", hash_scrolling);
    return has_values ? 0 : 1;
}
