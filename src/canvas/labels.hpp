#pragma once

#include "canvas/canvas.hpp"
#include "gesso/layout.hpp"
#include "gesso/text.hpp"

#include <deque>
#include <string>

namespace gesso::canvas {

struct Label {
    NodeId node;
    Color color;
    TextStyle style;
    std::pmr::string text;
};

/// The text of a Ui's nodes. It answers the layout's questions and the canvas's from one TextEngine.
class Labels final : public Measurer, public MeshSource {
public:
    Labels(const Layout& layout, const Canvas& canvas, TextEngine* engine);

    /// The node must be alive.
    Label& edit(NodeId node);
    /// The defaults, for a node that has had no label.
    const Label& operator[](NodeId node) const;

    /// Some belong to nodes that are gone.
    const std::pmr::deque<Label>& all() const { return labels_; }

    Measurement measure(NodeId node, float max_width) override;
    void build(NodeIndex node, Vec2 size, Mesh& mesh) override;
    float overflow(NodeIndex node, Vec2 size) override;

private:
    Vec2 box_for(const Label& label, Vec2 room) const;

    const Layout& layout_;
    const Canvas& canvas_;
    TextEngine* engine_;
    Array<uint32_t> rows_; ///< By node index. A row outlives its node, and serves the next with that index.
    std::pmr::deque<Label>
        labels_; ///< Row 0 holds the defaults. Rows never move, so one's text can be copied to a new one.
};

} // namespace gesso::canvas
