#include "gesso/imgui.hpp"

namespace gesso::imgui {
namespace {

constexpr ImU32 selected_color = IM_COL32(255, 209, 102, 255);
constexpr ImU32 hovered_color = IM_COL32(76, 141, 255, 255);
constexpr ImU32 padding_color = IM_COL32(110, 220, 140, 160);
constexpr size_t longest_tracks = 1024;

/// Through no format or label, so that a name with % or ## in it stays text.
void show_name(const Layout& layout, NodeId node) {
    constexpr const char* kinds[] = {"column", "row", "grid", "absolute", "custom"};
    std::string_view name = layout.name(node);
    name = name.substr(0, name.find('\n'));
    if (!name.empty()) {
        ImGui::TextUnformatted(name.data(), name.data() + name.size());
    } else if (layout.child_count(node) != 0) {
        ImGui::TextUnformatted(kinds[static_cast<size_t>(layout.style(node).layout)]);
    } else {
        ImGui::Text("node %u", node.index);
    }
}

void show_trace(const Layout& layout) {
    constexpr const char* phases[] = {"measure", "distribute", "place", "move"};
    constexpr const char* reasons[] = {"style", "content", "children", "size", "size", "inherited state", "viewport"};
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(layout.dirtied().size()));
    while (clipper.Step()) {
        for (const Dirtied& work :
             layout.dirtied().subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
            ImGui::TextDisabled("%s", phases[static_cast<size_t>(work.phase)]);
            ImGui::SameLine();
            show_name(layout, work.node);
            ImGui::SameLine();
            ImGui::TextDisabled("for the %s of", reasons[static_cast<size_t>(work.reason)]);
            ImGui::SameLine();
            show_name(layout, work.cause);
        }
    }
}

} // namespace

/// The tree, and where it lies on the screen.
struct Inspector::Subject {
    Affine to_screen(NodeId node) const {
        return Affine{.origin = origin} *
               (ui != nullptr ? ui->to_screen(node) : Affine{.origin = layout.absolute_rect(node).position()});
    }

    void outline(NodeId node, ImU32 color, const Edges& inset = {}) const {
        const Affine place = to_screen(node);
        const Vec2 end = layout.rect(node).size() - Vec2{inset.right, inset.bottom};
        const auto corner = [&](float x, float y) {
            const Vec2 point = place.apply(Vec2{x, y});
            return ImVec2(point.x, point.y);
        };
        ImGui::GetForegroundDrawList()->AddQuad(corner(inset.left, inset.top), corner(end.x, inset.top),
                                                corner(end.x, end.y), corner(inset.left, end.y), color);
    }

    /// The last node in paint order that lies under the point.
    NodeId node_at(Vec2 point) const {
        NodeId found;
        for (NodeId node = layout.root(); node; node = layout.next(node)) {
            const Bounds box = to_screen(node).apply(Bounds{{}, layout.rect(node).size()});
            found = box.overlaps({point, point}) ? node : found;
        }
        return found;
    }

    Layout& layout;
    Ui* ui;
    Vec2 origin;
};

void Inspector::draw(Layout& layout, Vec2 origin) {
    draw(Subject{layout, nullptr, origin});
}

void Inspector::draw(Ui& ui, Vec2 origin) {
    draw(Subject{ui, &ui, origin});
}

void Inspector::select(const Layout& layout, NodeId node) {
    selected_ = node;
    reveals_selected_ = true;
    for (NodeId above = layout.parent(node); above; above = layout.parent(above)) {
        set_open(above, true);
    }
}

bool Inspector::is_open(NodeId node) const {
    return node.index < opened_.size() && opened_[node.index] == node;
}

void Inspector::set_open(NodeId node, bool open) {
    opened_.resize(std::max<size_t>(opened_.size(), node.index + 1));
    opened_[node.index] = open ? node : NodeId{};
}

void Inspector::draw(const Subject& subject) {
    Layout& layout = subject.layout;
    selected_ = layout.contains(selected_) ? selected_ : NodeId{};
    ImGui::PushID(this);
    draw_picker(subject);
    ImGui::SameLine();
    if (ImGui::Checkbox("Trace", &is_tracing_)) {
        layout.set_tracing(is_tracing_);
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%u nodes; last solve measured %u, distributed %u", static_cast<unsigned>(layout.node_count()),
                        layout.counts().measured, layout.counts().distributed);
    if (is_tracing_) {
        ImGui::BeginChild("trace", {0, 6 * ImGui::GetTextLineHeightWithSpacing()}, true);
        show_trace(layout);
        ImGui::EndChild();
    }

    ImGui::BeginChild("tree", {ImGui::GetContentRegionAvail().x * 0.45F, 0}, true,
                      ImGuiWindowFlags_HorizontalScrollbar);
    draw_tree(subject);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("details");
    if (selected_) {
        subject.outline(selected_, padding_color, layout.padding(selected_));
        subject.outline(selected_, selected_color);
        draw_details(subject);
    } else {
        ImGui::TextDisabled("Select a node, or drag from Pick onto one.");
    }
    ImGui::EndChild();
    ImGui::PopID();
}

/// It is dragged rather than armed, so that the game never sees a click.
void Inspector::draw_picker(const Subject& subject) {
    ImGui::Button("Pick");
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        const NodeId node = subject.node_at({ImGui::GetMousePos().x, ImGui::GetMousePos().y});
        if (node && node != selected_) {
            select(subject.layout, node);
        }
    }
}

void Inspector::list_rows(const Layout& layout) {
    rows_.clear();
    pending_.push_back({layout.root()});
    while (!pending_.empty()) {
        const Row row = rows_.emplace_back(pending_.back());
        pending_.pop_back();
        for (uint32_t left = is_open(row.node) ? layout.child_count(row.node) : 0; left > 0; --left) {
            pending_.push_back({layout.child(row.node, left - 1), row.depth + 1});
        }
    }
}

void Inspector::draw_tree(const Subject& subject) {
    list_rows(subject.layout);
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    if (reveals_selected_) {
        const auto row = std::ranges::find(rows_, selected_, &Row::node) - rows_.begin();
        ImGui::SetScrollY(std::max(static_cast<float>(row) * row_height - ImGui::GetWindowHeight() / 2, 0.0F));
        reveals_selected_ = false;
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), row_height);
    while (clipper.Step()) {
        for (int at = clipper.DisplayStart; at < clipper.DisplayEnd; ++at) {
            draw_row(subject, rows_[at]);
        }
    }
}

void Inspector::draw_row(const Subject& subject, Row row) {
    const Layout& layout = subject.layout;
    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                               ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_OpenOnDoubleClick;
    flags |= layout.child_count(row.node) == 0 ? ImGuiTreeNodeFlags_Leaf : 0;
    flags |= row.node == selected_ ? ImGuiTreeNodeFlags_Selected : 0;

    ImGui::PushID(static_cast<int>(row.node.index));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(row.depth) * ImGui::GetFontSize());
    ImGui::SetNextItemOpen(is_open(row.node));
    ImGui::TreeNodeEx("##row", flags);
    if (ImGui::IsItemToggledOpen()) {
        set_open(row.node, !is_open(row.node));
    } else if (ImGui::IsItemClicked() || ImGui::IsItemActivated()) {
        selected_ = row.node;
    }
    if (ImGui::IsItemHovered()) {
        subject.outline(row.node, hovered_color);
    }
    ImGui::SameLine();
    show_name(layout, row.node);
    ImGui::SameLine();
    if (layout.is_collapsed(row.node)) {
        ImGui::TextDisabled("collapsed");
    } else {
        ImGui::TextDisabled("%.0f x %.0f", layout.rect(row.node).width, layout.rect(row.node).height);
    }
    ImGui::PopID();
}

void Inspector::draw_details(const Subject& subject) {
    Layout& layout = subject.layout;
    ImGui::PushID(static_cast<int>(selected_.index));
    show_name(layout, selected_);
    const Rect rect = layout.rect(selected_);
    ImGui::TextDisabled("%g x %g at %g, %g", rect.width, rect.height, rect.x, rect.y);
    if (Ui* ui = subject.ui) {
        if (bool visible = ui->visible(selected_); ImGui::Checkbox("visible", &visible)) {
            ui->set_visible(selected_, visible);
        }
        if (float opacity = ui->opacity(selected_); ImGui::SliderFloat("opacity", &opacity, 0, 1)) {
            ui->set_opacity(selected_, opacity);
        }
    }
    Style style = layout.style(selected_);
    if (style.layout == Arrangement::Grid) {
        draw_tracks(layout, 0);
        draw_tracks(layout, 1);
    }
    if (edit_style(style)) {
        layout.set_style(selected_, style);
    }
    ImGui::PopID();
}

/// ImGui keeps its own copy while the user types, so a list that is not valid yet is shown with its fault and not set.
void Inspector::draw_tracks(Layout& layout, int axis) {
    tracks_ = axis == 0 ? layout.columns(selected_) : layout.rows(selected_);
    tracks_.resize(std::max(tracks_.size() + 1, longest_tracks));
    if (ImGui::InputText(axis == 0 ? "columns" : "rows", tracks_.data(), tracks_.size())) {
        const std::string_view typed = tracks_.c_str();
        if (!(axis == 0 ? layout.set_columns(selected_, typed) : layout.set_rows(selected_, typed))) {
            const std::string_view error = track_list_error(typed);
            ImGui::TextWrapped("%.*s", static_cast<int>(error.size()), error.data());
        }
    }
}

} // namespace gesso::imgui
