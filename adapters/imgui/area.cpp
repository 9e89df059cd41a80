#include "gesso/imgui.hpp"

#include <cmath>

namespace gesso::imgui {

Cell::Cell(Layout& layout, NodeId node, Vec2 origin) : node_(node) {
    if (!layout.contains(node) || layout.is_collapsed(node)) {
        return;
    }
    layout_ = &layout;
    const Style style = layout.style(node);
    const Rect rect = layout.absolute_rect(node);
    const Edges padding = layout.padding(node);
    // Edges are rounded, not sizes, so that neighbours meet exactly.
    const ImVec2 corner(std::round(origin.x + rect.x + padding.left), std::round(origin.y + rect.y + padding.top));
    // At least 1, since ImGui reads 0 as natural and less as measured from the window's edge.
    const float width = std::max(std::round(origin.x + rect.x + rect.width - padding.right) - corner.x, 1.0F);
    const float height = std::max(std::round(origin.y + rect.y + rect.height - padding.bottom) - corner.y, 1.0F);
    const bool hugs_width = style.width.unit == Unit::Hug;
    size_ = {hugs_width ? 0 : width, style.height.unit == Unit::Hug ? 0 : height};

    ImGui::SetCursorScreenPos(corner);
    ImGui::PushID(static_cast<int>(node.index));
    ImGui::BeginGroup();
    ImGui::PushItemWidth(hugs_width ? ImGui::CalcItemWidth() : width);
    // Text that hugs must not wrap at its own last width, or it could never grow.
    const float wrap_width = hugs_width ? std::max(style.max_width - padding.left - padding.right, 1.0F) : width;
    ImGui::PushTextWrapPos(wrap_width < unbounded ? ImGui::GetCursorPosX() + wrap_width : -1);
}

Cell::~Cell() {
    if (layout_ == nullptr) {
        return;
    }
    ImGui::PopTextWrapPos();
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    ImGui::PopID();
    // On the other axes the widgets took what they were given, and keeping that would stop the node from shrinking.
    const ImVec2 used = ImGui::GetItemRectSize();
    const Vec2 content = layout_->style(node_).content;
    layout_->set_content(node_, {size_.x == 0 ? used.x : content.x, size_.y == 0 ? used.y : content.y});
}

Area::Area(Layout& layout, ImVec2 viewport)
    : layout_(layout), origin_{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y} {
    layout.set_viewport({viewport.x, viewport.y});
    layout.solve();
    ImGui::PushID(&layout);
    ImGui::BeginGroup();
}

Area::~Area() {
    const Rect root = layout_.rect(layout_.root());
    ImGui::SetCursorScreenPos({origin_.x, origin_.y});
    ImGui::Dummy({root.x + root.width, root.y + root.height});
    ImGui::EndGroup();
    ImGui::PopID();
}

} // namespace gesso::imgui
