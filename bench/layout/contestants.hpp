#pragma once

#include "gesso/layout.hpp"
#include "scenes.hpp"

#include <fmt/format.h>
#include <yoga/Yoga.h>

#include <bit>

// Gesso and Yoga behind the same few calls, each through its public API. Nodes are numbered as in the scene.
namespace gesso::bench {

class GessoTree final : Measurer {
public:
    explicit GessoTree(const Scene& scene, std::pmr::memory_resource* memory = std::pmr::new_delete_resource())
        : scene_(scene), layout_(memory), ids_(scene.size()) {
        ids_[0] = layout_.root();
        layout_.set_style(ids_[0], scene[0].style);
    }

    void add(uint32_t node, uint32_t position) {
        const SceneNode& source = scene_[node];
        ids_[node] = layout_.add(ids_[source.parent], source.style, position);
        if (source.letters > 0) {
            letters_.resize(std::max<size_t>(letters_.size(), ids_[node].index + 1));
            letters_[ids_[node].index] = source.letters;
            layout_.set_measurer(ids_[node], this);
        }
        if (!source.columns.empty()) {
            layout_.set_columns(ids_[node], source.columns);
        }
    }
    void remove(uint32_t node) { layout_.remove(ids_[node]); }
    void set_width(uint32_t node, float width) { layout_.set_width(ids_[node], width); }
    void set_height(uint32_t node, float height) { layout_.set_height(ids_[node], height); }
    void set_letters(uint32_t node, int letters) {
        letters_[ids_[node].index] = letters;
        layout_.content_changed(ids_[node]);
    }
    void solve() { layout_.solve(); }
    Rect rect(uint32_t node) const { return layout_.rect(ids_[node]); }

private:
    Measurement measure(NodeId node, float max_width) override { return {text_size(letters_[node.index], max_width)}; }

    const Scene& scene_;
    Layout layout_;
    std::vector<NodeId> ids_;
    std::vector<int> letters_;
};

class YogaTree {
public:
    explicit YogaTree(const Scene& scene) : scene_(scene), config_(YGConfigNew()), nodes_(scene.size()) {
        YGConfigSetPointScaleFactor(config_, 0); // Gesso does not round by default either.
        make(0);
    }
    YogaTree(const YogaTree&) = delete;
    YogaTree& operator=(const YogaTree&) = delete;
    ~YogaTree() {
        release(nodes_[0]);
        YGConfigFree(config_);
    }

    void add(uint32_t node, uint32_t position) {
        make(node);
        YGNodeRef parent = nodes_[scene_[node].parent];
        YGNodeInsertChild(parent, nodes_[node], std::min<size_t>(position, YGNodeGetChildCount(parent)));
    }
    void remove(uint32_t node) {
        YGNodeRemoveChild(nodes_[scene_[node].parent], nodes_[node]);
        release(nodes_[node]);
    }
    void set_width(uint32_t node, float width) { YGNodeStyleSetWidth(nodes_[node], width); }
    void set_height(uint32_t node, float height) { YGNodeStyleSetHeight(nodes_[node], height); }
    void set_letters(uint32_t node, int letters) {
        letters_[node] = letters;
        YGNodeMarkDirty(nodes_[node]);
    }
    void solve() { YGNodeCalculateLayout(nodes_[0], YGUndefined, YGUndefined, YGDirectionLTR); }
    Rect rect(uint32_t node) const {
        YGNodeRef own = nodes_[node];
        return {YGNodeLayoutGetLeft(own), YGNodeLayoutGetTop(own), YGNodeLayoutGetWidth(own),
                YGNodeLayoutGetHeight(own)};
    }

private:
    /// YGNodeFreeRecursive takes quadratic time in a node's children.
    static void release(YGNodeRef node) {
        for (size_t child = 0; child < YGNodeGetChildCount(node); ++child) {
            release(YGNodeGetChild(node, child));
        }
        YGNodeFinalize(node);
    }

    static YGSize measure(YGNodeConstRef node, float width, YGMeasureMode mode, float, YGMeasureMode) {
        const Vec2 size =
            text_size(*static_cast<int*>(YGNodeGetContext(node)), mode == YGMeasureModeUndefined ? unbounded : width);
        return {size.x, size.y};
    }

    static bool is_absolute(const Style& style, const Style& around) {
        return style.placement == Placement::Absolute || around.layout == Arrangement::Absolute;
    }
    static YGAlign align_of(Align align) {
        return align == Align::Center ? YGAlignCenter : align == Align::End ? YGAlignFlexEnd : YGAlignFlexStart;
    }
    /// A plain column keeps Yoga's default.
    static bool stretches(const Style& style) { return style.layout != Arrangement::Row && style.align == Align::Auto; }

    static void set_size(YGNodeRef node, const Style& style, const Style& around) {
        const int main_axis = around.layout == Arrangement::Row ? 0 : 1;
        for (const int axis : {0, 1}) {
            const Size size = axis == 0 ? style.width : style.height;
            if (size.unit == Unit::Pixels) {
                (axis == 0 ? YGNodeStyleSetWidth : YGNodeStyleSetHeight)(node, size.value);
            } else if (size.unit == Unit::Percentage) {
                (axis == 0 ? YGNodeStyleSetWidthPercent : YGNodeStyleSetHeightPercent)(node, size.value);
            } else if (size.unit == Unit::Aspect) {
                YGNodeStyleSetAspectRatio(node, size.value);
            } else if (is_absolute(style, around)) {
                continue;
            } else if (axis == main_axis && size.unit == Unit::Fill) {
                YGNodeStyleSetFlex(node, size.value);
            } else if (axis != main_axis && (size.unit == Unit::Fill) != stretches(around)) {
                YGNodeStyleSetAlignSelf(node, size.unit == Unit::Fill ? YGAlignStretch : YGAlignFlexStart);
            }
        }
        if (style.align_self != Align::Auto) {
            YGNodeStyleSetAlignSelf(node, align_of(style.align_self));
        }
        if (style.min_width != 0) {
            YGNodeStyleSetMinWidth(node, style.min_width);
        }
    }

    static void set_arrangement(YGNodeRef node, const Style& style) {
        constexpr YGJustify justifies[] = {YGJustifyFlexStart,    YGJustifyCenter,      YGJustifyFlexEnd,
                                           YGJustifySpaceBetween, YGJustifySpaceAround, YGJustifySpaceEvenly};
        if (style.layout == Arrangement::Row) {
            YGNodeStyleSetFlexDirection(node, style.reverse ? YGFlexDirectionRowReverse : YGFlexDirectionRow);
        } else if (style.reverse) {
            YGNodeStyleSetFlexDirection(node, YGFlexDirectionColumnReverse);
        }
        if (!stretches(style)) {
            YGNodeStyleSetAlignItems(node, align_of(style.align));
        }
        if (style.wrap) {
            YGNodeStyleSetFlexWrap(node, YGWrapWrap);
        }
        if (style.justify != Justify::Start) {
            YGNodeStyleSetJustifyContent(node, justifies[static_cast<int>(style.justify)]);
        }
        if (style.gap.x != 0) {
            YGNodeStyleSetGap(node, YGGutterAll, style.gap.x);
        }
    }

    static void set_sides(YGNodeRef node, void (*set)(YGNodeRef, YGEdge, float), const Edges& edges) {
        for (const auto& [edge, length] : {std::pair(YGEdgeTop, edges.top), std::pair(YGEdgeRight, edges.right),
                                           std::pair(YGEdgeBottom, edges.bottom), std::pair(YGEdgeLeft, edges.left)}) {
            if (!std::isnan(length)) {
                set(node, edge, length);
            }
        }
    }

    static void set_edges(YGNodeRef node, const Style& style, const Style& around) {
        for (const auto& [set, edges] :
             {std::pair(&YGNodeStyleSetPadding, style.padding), std::pair(&YGNodeStyleSetMargin, style.margin)}) {
            if (edges != Edges(edges.top)) {
                set_sides(node, set, edges);
            } else if (edges.top != 0) {
                set(node, YGEdgeAll, edges.top);
            }
        }
        if (is_absolute(style, around)) {
            YGNodeStyleSetPositionType(node, YGPositionTypeAbsolute);
            set_sides(node, YGNodeStyleSetPosition, {style.top, style.right, style.bottom, style.left});
        }
    }

    /// Covers what the scenes use, and calls no setter for a default.
    void make(uint32_t index) {
        const Style& style = scene_[index].style;
        YGNodeRef node = nodes_[index] = YGNodeNewWithConfig(config_);
        const Style& around = scene_[scene_[index].parent].style;
        set_size(node, style, around);
        set_arrangement(node, style);
        set_edges(node, style, around);
        if (scene_[index].letters > 0) {
            letters_.resize(scene_.size());
            letters_[index] = scene_[index].letters;
            YGNodeSetContext(node, &letters_[index]);
            YGNodeSetMeasureFunc(node, measure);
        }
    }

    const Scene& scene_;
    YGConfigRef config_;
    std::vector<YGNodeRef> nodes_;
    std::vector<int> letters_;
};

/// Solves both, and says how their first `size` rectangles differ, if they do.
inline std::string difference(GessoTree& ours, YogaTree& theirs, size_t size) {
    ours.solve();
    theirs.solve();
    for (uint32_t node = 0; node < size; ++node) {
        const auto a = std::bit_cast<std::array<float, 4>>(ours.rect(node));
        const auto b = std::bit_cast<std::array<float, 4>>(theirs.rect(node));
        // Thousands of rows summed in another order differ in their last digits.
        if (!std::ranges::equal(a, b, [](float x, float y) { return std::abs(x - y) <= 0.1F + 1e-3F * x; })) {
            return fmt::format("node {} is at {}, and in Yoga at {}", node, fmt::join(a, " "), fmt::join(b, " "));
        }
    }
    return {};
}

} // namespace gesso::bench
