#pragma once

#include "gesso/ui.hpp"

#include <imgui.h>

#include <string>
#include <vector>

// Dear ImGui's widgets in Gesso's rectangles, and an inspector for a live tree. docs/imgui.md is the manual.
namespace gesso::imgui {

/// While it lives, widgets go inside one node's padding. Make it with Area::cell.
class Cell {
public:
    Cell(const Cell&) = delete;
    Cell& operator=(const Cell&) = delete;
    /// On each axis where the node hugs, makes what the widgets took its content for the next frame.
    ~Cell();

    /// False for a node that is collapsed or gone. Submit nothing then.
    explicit operator bool() const { return layout_ != nullptr; }
    /// For widgets that take a size. It is 0 on an axis that hugs, which asks ImGui for the natural size.
    ImVec2 size() const { return size_; }

private:
    friend class Area;

    Cell(Layout& layout, NodeId node, Vec2 origin);

    Layout* layout_ = nullptr;
    NodeId node_;
    ImVec2 size_;
};

/// Shows a layout at the cursor of the current window, for one frame:
///
///     gesso::imgui::Area area(layout);
///     if (const auto cell = area.cell(buy)) {
///         ImGui::Button("Buy", cell.size());
///     }
///
/// It must be destroyed before the window ends. Areas may nest inside the cells of others.
class Area {
public:
    /// Solves the layout, with what is left of the window as its viewport.
    explicit Area(Layout& layout) : Area(layout, ImGui::GetContentRegionAvail()) {}
    Area(Layout& layout, ImVec2 viewport);
    Area(const Area&) = delete;
    Area& operator=(const Area&) = delete;
    /// Ends as one item that holds the root and any widget that overflows it, so that the window scrolls to them.
    ~Area();

    [[nodiscard]] Cell cell(NodeId node) const { return {layout_, node, origin_}; }
    /// Where the layout's (0, 0) lies on the screen.
    Vec2 origin() const { return origin_; }

private:
    Layout& layout_;
    Vec2 origin_;
};

/// Widgets for every field of a style. Says whether one was changed.
bool edit_style(Style& style);

/// Shows a tree, outlines its nodes on the screen, and edits them while it runs. Keep one for each tree.
class Inspector {
public:
    /// Fills the current window. `origin` is where the layout's (0, 0) lies on the screen.
    void draw(Layout& layout, Vec2 origin);
    /// Follows the Ui's scale and transforms, and adds visibility and opacity.
    void draw(Ui& ui, Vec2 origin = {});

    NodeId selected() const { return selected_; }
    /// Also opens its ancestors and scrolls to it.
    void select(const Layout& layout, NodeId node);

private:
    struct Subject;
    struct Row {
        NodeId node;
        uint32_t depth = 0;
    };

    void draw(const Subject& subject);
    void draw_picker(const Subject& subject);
    void draw_tree(const Subject& subject);
    void draw_row(const Subject& subject, Row row);
    void draw_details(const Subject& subject);
    void draw_tracks(Layout& layout, int axis);
    void list_rows(const Layout& layout);
    bool is_open(NodeId node) const;
    void set_open(NodeId node, bool open);

    NodeId selected_;
    bool reveals_selected_ = false;
    bool is_tracing_ = false;
    std::vector<NodeId> opened_{NodeId{0, 1}}; ///< By index. The root starts open.
    std::vector<Row> rows_;
    std::vector<Row> pending_;
    std::string tracks_;
};

} // namespace gesso::imgui
