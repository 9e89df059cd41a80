#pragma once

#include "gesso/style.hpp"
#include "support/random.hpp"

#include <cmath>
#include <string_view>
#include <vector>

// The screens that the layout benchmarks solve, described for no engine in particular.
namespace gesso::bench {

struct SceneNode {
    uint32_t parent = 0;
    Style style;
    int letters = 0;          ///< If above 0, it is text.
    std::string_view columns; ///< Of a grid.
    bool is_leaf = true;
};

/// Parents come before their children, and node 0 is the root.
using Scene = std::vector<SceneNode>;

/// As cheap as text can be, so that the engines are timed and not the font.
inline Vec2 text_size(int letters, float max_width) {
    const float across = std::clamp(std::floor(max_width / 8), 1.0F, static_cast<float>(letters));
    return {across * 8, std::ceil(static_cast<float>(letters) / across) * 16};
}

/// Makes scenes of an exact size. The last item of each is cut short.
class SceneMaker {
public:
    explicit SceneMaker(size_t size) : size_(size) { scene_.push_back({.style = {.width = 1600, .gap = 2}}); }

    /// Rows of twelve, each child in pixels, Fill or Percentage.
    Scene rows() {
        while (!full()) {
            const uint32_t row = add(0, strip());
            for (int child = 0; child < 12; ++child) {
                const Size width = random_.pick(std::array<Size, 4>{pixels(20, 90), fill(), fill(2), percent(4)});
                add(row, {.width = width, .height = pixels(16, 40)});
            }
        }
        return scene_;
    }

    /// Four children to a node, rows and columns by turns. Widths fill and heights hug.
    Scene nested() {
        scene_[0].style.width = 8000;
        grow(0, size_ - 1, true);
        return scene_;
    }

    /// Clouds of forty chips.
    Scene wrap() {
        while (!full()) {
            Style cloud = strip();
            cloud.wrap = true;
            const uint32_t parent = add(0, cloud);
            for (int chip = 0; chip < 40; ++chip) {
                add(parent, {.width = pixels(60, 200), .height = pixels(24, 32)});
            }
        }
        return scene_;
    }

    /// A chat: an avatar beside a name and a message that wraps.
    Scene text() {
        while (!full()) {
            const uint32_t row = add(0, strip());
            add(row, {.width = 48, .height = 48});
            const uint32_t body = add(row, {.width = fill(), .gap = 4});
            add(body, {}, random_.between(4, 20));
            add(body, {.width = fill()}, random_.between(20, 600));
        }
        return scene_;
    }

    /// A shop: wrapping shelves of cards, each with a picture, text, a price row and an absolute badge.
    Scene mixed() {
        while (!full()) {
            const uint32_t section = add(0, {.width = fill(), .padding = 8, .gap = 8});
            const uint32_t header = add(section, strip());
            add(header, {}, 12);
            add(header, {.width = fill()});
            add(header, {.width = percent(10), .height = 30, .min_width = 100});
            const uint32_t shelf = add(section, {.width = fill(), .layout = Arrangement::Row, .wrap = true, .gap = 8});
            for (int item = 0; item < 8; ++item) {
                const uint32_t card = add(shelf, {.width = percent(23), .padding = 8, .gap = 4});
                add(card, {.width = fill(), .height = aspect(1.5F)});
                add(card, {.width = fill()}, random_.between(20, 120));
                Style footer = strip();
                footer.justify = Justify::Between;
                const uint32_t price = add(card, footer);
                add(price, {.width = 24, .height = 24});
                add(price, {.width = pixels(40, 90), .height = 28, .margin = 2});
                add(card, {.width = 20, .height = 20, .placement = Placement::Absolute, .top = 4, .right = 4});
            }
        }
        return scene_;
    }

    /// Grids of sixty, a fifth of which span two columns or two rows.
    Scene grids() {
        while (!full()) {
            const uint32_t grid = add(0, {.width = fill(), .layout = Arrangement::Grid, .padding = 4, .gap = 4});
            scene_[grid].columns = "120 10% auto repeat(4, 1fr) minmax(80, 2fr)";
            for (int item = 0; item < 60; ++item) {
                Style style{.width = random_.chance(0.5F) ? fill() : pixels(20, 90), .height = pixels(16, 40)};
                if (random_.chance(0.2F)) {
                    (random_.chance(0.5F) ? style.column_span : style.row_span) = 2;
                }
                add(grid, style);
            }
        }
        return scene_;
    }

    /// Panels of a hundred nodes. Those of a fixed size are islands; the others hug.
    Scene panels(bool islands) {
        while (!full()) {
            const uint32_t panel = add(0, {.width = 800, .height = islands ? Size(500) : hug()});
            for (int line = 0; line < 9; ++line) {
                const uint32_t row = add(panel, strip());
                for (int child = 0; child < 10; ++child) {
                    add(row, {.width = pixels(20, 60), .height = pixels(16, 40)});
                }
            }
        }
        return scene_;
    }

private:
    static Style strip() {
        return {.width = fill(), .layout = Arrangement::Row, .align = Align::Center, .padding = 4, .gap = 4};
    }

    bool full() const { return scene_.size() == size_; }
    Size pixels(int low, int high) { return static_cast<float>(random_.between(low, high)); }

    uint32_t add(uint32_t parent, const Style& style, int letters = 0) {
        if (!full()) {
            scene_[parent].is_leaf = false;
            scene_.push_back({parent, style, letters});
        }
        return static_cast<uint32_t>(scene_.size() - 1);
    }

    /// Shares `count` descendants among up to four children, filling each level before starting the next.
    void grow(uint32_t parent, size_t count, bool row) {
        size_t whole = 1;
        while (4 * whole < count) {
            whole = 4 * whole + 1;
        }
        const size_t least = std::max<size_t>(whole / 4, 1);
        for (size_t later = std::min<size_t>(count, 4); later-- > 0;) {
            const size_t size = std::min(whole, count - later * least);
            const Style inner{.width = fill(), .layout = row ? Arrangement::Row : Arrangement::Column, .gap = 1};
            grow(add(parent, size == 1 ? Style{.width = fill(), .height = pixels(4, 20)} : inner), size - 1, !row);
            count -= size;
        }
    }

    size_t size_;
    Scene scene_;
    test::Random random_{1};
};

} // namespace gesso::bench
