#pragma once

#include "gesso/layout.hpp"
#include "scenes.hpp"

#include <yoga/Yoga.h>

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

    /// Covers what the scenes use, and calls no setter for a default.
    void make(uint32_t index) {
        const Style& style = scene_[index].style;
        YGNodeRef node = nodes_[index] = YGNodeNewWithConfig(config_);
        if (style.width.unit == Unit::Pixels) {
            YGNodeStyleSetWidth(node, style.width.value);
        } else if (style.width.unit == Unit::Percentage) {
            YGNodeStyleSetWidthPercent(node, style.width.value);
        } else if (scene_[scene_[index].parent].style.layout != Arrangement::Row) {
            if (style.width.unit == Unit::Hug) {
                YGNodeStyleSetAlignSelf(node, YGAlignFlexStart);
            }
        } else if (style.width.unit == Unit::Fill) {
            YGNodeStyleSetFlex(node, style.width.value);
        }
        if (style.height.unit == Unit::Pixels) {
            YGNodeStyleSetHeight(node, style.height.value);
        } else if (style.height.unit == Unit::Aspect) {
            YGNodeStyleSetAspectRatio(node, style.height.value);
        }
        if (style.layout == Arrangement::Row) {
            YGNodeStyleSetFlexDirection(node, YGFlexDirectionRow);
            YGNodeStyleSetAlignItems(node, style.align == Align::Center ? YGAlignCenter : YGAlignFlexStart);
        }
        if (style.wrap) {
            YGNodeStyleSetFlexWrap(node, YGWrapWrap);
        }
        if (style.justify == Justify::Between) {
            YGNodeStyleSetJustifyContent(node, YGJustifySpaceBetween);
        }
        if (style.padding.top != 0) {
            YGNodeStyleSetPadding(node, YGEdgeAll, style.padding.top);
        }
        if (style.margin.top != 0) {
            YGNodeStyleSetMargin(node, YGEdgeAll, style.margin.top);
        }
        if (style.gap.x != 0) {
            YGNodeStyleSetGap(node, YGGutterAll, style.gap.x);
        }
        if (style.min_width != 0) {
            YGNodeStyleSetMinWidth(node, style.min_width);
        }
        if (style.placement == Placement::Absolute) {
            YGNodeStyleSetPositionType(node, YGPositionTypeAbsolute);
            YGNodeStyleSetPosition(node, YGEdgeTop, style.top);
            YGNodeStyleSetPosition(node, YGEdgeRight, style.right);
        }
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

} // namespace gesso::bench
