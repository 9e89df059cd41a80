#pragma once

#include "gesso/converter.hpp"
#include "gesso/style.hpp"
#include "unity/import/screen.hpp"

#include <cmath>

namespace gesso::convert {

/// Where uGUI put a node at one screen size.
struct Sample {
    Rect rect;             ///< In its parent, unscaled.
    Vec2 room;             ///< Its parent's size.
    bool is_shown = false; ///< In the state that is converted.
    /// What the node would hug to, its height being for the width that it has. NaN where that is unknown.
    Vec2 hugged{unset, unset};
};

/// A node of the document being made.
struct Draft {
    uint32_t object = unity::no_object; ///< None for a root that stands for the screen.
    uint32_t parent = 0;
    std::vector<uint32_t> children;
    std::vector<Sample> samples;
    ugui::Anchoring anchoring; ///< After layout, at the first size.
    bool is_off = false;

    // What its components ask for.
    std::optional<ugui::LayoutGroup> group;
    bool ignores_layout = false;
    bool fits_content[2] = {false, false};
    bool keeps_aspect = false;
    Vec2 flexible{-1, -1};

    Style style;
    std::string columns;
    std::string rows;
};

/// Parents come before their children.
using Drafts = std::vector<Draft>;

/// What a document cannot say, each cause once.
class Losses {
public:
    explicit Losses(std::function<std::string(uint32_t)> path_of) : path_of_(std::move(path_of)) {}

    void add(const std::string& message, uint32_t object = unity::no_object) {
        const auto [place, is_new] = places_.try_emplace(message, items.size());
        if (is_new) {
            items.push_back({message, object != unity::no_object ? path_of_(object) : ""});
        } else {
            ++items[place->second].objects;
        }
    }

    std::vector<checker::Unknown> items;

private:
    std::function<std::string(uint32_t)> path_of_;
    std::map<std::string, size_t> places_;
};

inline bool is_near(float a, float b, float tolerance = 0.02F) {
    return std::abs(a - b) <= tolerance + 2e-6F * std::abs(a);
}

/// Without the noise of arithmetic, so that the document reads as if it were typed.
inline float tidy(float value, double steps = 1000) {
    const double whole = std::round(value);
    return static_cast<float>(std::abs(value - whole) < 2 / steps ? whole : std::round(value * steps) / steps) + 0.0F;
}

template <class Test>
bool always(const Draft& draft, const Test& test) {
    return std::ranges::all_of(draft.samples, test);
}

inline Size& size_on(Style& style, int axis) {
    return axis == 0 ? style.width : style.height;
}

/// The nodes of the state that `screens` are in, which are one file at several sizes, with their samples and what
/// their components ask for. What is switched off is sampled as it would be if it were on.
Drafts sample_screens(std::span<unity::Screen* const> screens, std::span<const Vec2> viewports);

/// Pixels, or Hug where that is both meant and the same. Nothing if the size varies in any other way.
std::optional<Size> own_size(const Draft& draft, int axis, bool may_hug);
/// Makes a row, column or grid of a layout group, if one gives the same rectangles. Returns the children left to place.
std::optional<std::vector<uint32_t>> arrange_group(Drafts& drafts, uint32_t parent);
/// Places children as anchors do. The parent's arrangement is changed only if it has no flow.
void anchor_children(Drafts& drafts, uint32_t parent, std::span<const uint32_t> children, bool has_flow);
/// Says whether the root's own size could be stated.
bool size_root(Draft& root);

} // namespace gesso::convert
