#include "gesso/imgui.hpp"

#include <cmath>

namespace gesso::imgui {
namespace {

/// `names` are in the enum's order, each ended by a zero.
template <class Enum>
bool edit_choice(const char* label, Enum& value, const char* names) {
    int index = static_cast<int>(value);
    const bool changed = ImGui::Combo(label, &index, names);
    value = static_cast<Enum>(index);
    return changed;
}

bool edit_float(const char* label, float& value, float speed = 0.5F) {
    return ImGui::DragFloat(label, &value, speed, 0, 0, "%g", ImGuiSliderFlags_NoRoundToFormat);
}

bool edit_floats(const char* label, float* values, int count) {
    return ImGui::DragScalarN(label, ImGuiDataType_Float, values, count, 0.5F, nullptr, nullptr, "%g",
                              ImGuiSliderFlags_NoRoundToFormat);
}

template <class T>
bool edit_pair(const char* label, T& pair) {
    float values[] = {pair.x, pair.y};
    const bool changed = edit_floats(label, values, 2);
    pair = {values[0], values[1]};
    return changed;
}

bool edit_edges(const char* label, Edges& edges) {
    float values[] = {edges.top, edges.right, edges.bottom, edges.left};
    const bool changed = edit_floats(label, values, 4);
    edges = {values[0], values[1], values[2], values[3]};
    return changed;
}

bool edit_size(const char* label, Size& size) {
    constexpr float first_values[] = {0, 100, 1, 50, 1}; // By unit.
    const float half = (ImGui::CalcItemWidth() - ImGui::GetStyle().ItemInnerSpacing.x) / 2;
    ImGui::PushID(label);
    ImGui::PushItemWidth(half);
    bool changed = edit_choice("##unit", size.unit, "hug\0pixels\0fill\0percent\0aspect\0");
    size.value = changed ? first_values[static_cast<size_t>(size.unit)] : size.value;
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::BeginDisabled(size.unit == Unit::Hug);
    changed |= edit_float(label, size.value, size.unit == Unit::Fill || size.unit == Unit::Aspect ? 0.01F : 0.5F);
    ImGui::EndDisabled();
    ImGui::PopItemWidth();
    ImGui::PopID();
    return changed;
}

/// For a length that may be `absent`, which is infinite or NaN.
bool edit_optional(const char* label, float& value, float absent, float first_value) {
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemInnerSpacing.x;
    bool is_given = std::isfinite(value);
    float shown = is_given ? value : first_value;
    ImGui::PushID(label);
    bool changed = ImGui::Checkbox("##given", &is_given);
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::BeginDisabled(!is_given);
    ImGui::SetNextItemWidth(width);
    changed |= edit_float(label, shown);
    ImGui::EndDisabled();
    ImGui::PopID();
    value = is_given ? shown : absent;
    return changed;
}

bool edit_lines(const char* label, uint16_t& line, uint16_t& span) {
    uint16_t values[] = {line, span};
    const bool changed = ImGui::DragScalarN(label, ImGuiDataType_U16, values, 2, 0.05F);
    line = values[0];
    span = values[1];
    return changed;
}

} // namespace

bool edit_style(Style& style) {
    constexpr const char* aligns = "auto\0start\0center\0end\0baseline\0";
    bool changed = edit_size("width", style.width);
    changed |= edit_size("height", style.height);
    changed |= edit_pair("content", style.content);
    changed |= edit_edges("padding", style.padding);
    changed |= edit_edges("margin", style.margin);
    if (ImGui::CollapsingHeader("Its children", ImGuiTreeNodeFlags_DefaultOpen)) {
        changed |= edit_choice("layout", style.layout, "column\0row\0grid\0absolute\0custom\0");
        changed |= edit_pair("gap", style.gap);
        changed |= edit_choice("justify", style.justify, "start\0center\0end\0between\0around\0evenly\0");
        changed |= edit_choice("align", style.align, aligns);
        changed |= edit_choice("direction", style.direction, "inherit\0left to right\0right to left\0");
        changed |= edit_choice("flow", style.flow, "row\0column\0row dense\0column dense\0");
        changed |= ImGui::Checkbox("wrap", &style.wrap);
        ImGui::SameLine();
        changed |= ImGui::Checkbox("reverse", &style.reverse);
    }
    if (ImGui::CollapsingHeader("In its parent")) {
        changed |= edit_choice("placement", style.placement, "flow\0absolute\0collapsed\0");
        changed |= edit_choice("align_self", style.align_self, aligns);
        changed |= edit_lines("column, span", style.column, style.column_span);
        changed |= edit_lines("row, span", style.row, style.row_span);
        changed |= edit_optional("top", style.top, unset, 0);
        changed |= edit_optional("right", style.right, unset, 0);
        changed |= edit_optional("bottom", style.bottom, unset, 0);
        changed |= edit_optional("left", style.left, unset, 0);
        changed |= edit_pair("offset", style.offset);
    }
    if (ImGui::CollapsingHeader("Limits")) {
        changed |= edit_float("min_width", style.min_width);
        changed |= edit_float("min_height", style.min_height);
        changed |= edit_optional("max_width", style.max_width, unbounded, 500);
        changed |= edit_optional("max_height", style.max_height, unbounded, 500);
    }
    return changed;
}

} // namespace gesso::imgui
