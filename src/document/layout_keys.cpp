#include "document/layout_keys.hpp"

#include <vector>

namespace gesso::document {

MaybeFault ArrangementValue::read(const Json& json) const {
    std::vector<std::string_view> known(words.begin(), words.end());
    for (const auto& [name, custom] : *customs) {
        known.emplace_back(name);
    }
    size_t index = 0;
    MaybeFault fault = read_word(json, known, index);
    field = index < words.size() ? static_cast<Arrangement>(index) : Arrangement::Custom;
    custom_name = index < words.size() ? "" : known[index];
    return fault;
}

std::string ArrangementValue::write() const {
    return quoted(field == Arrangement::Custom ? custom_name : words[static_cast<size_t>(field)]);
}

std::string ArrangementValue::schema() const {
    return R"("anyOf": [{)" + word_schema(words) + R"(}, {"type": "string", "description": "A custom layout."}])";
}

bool LayoutKeys::take_from(const Layout& layout, NodeId node) {
    name = layout.name(node);
    style = layout.style(node);
    columns = layout.columns(node);
    rows = layout.rows(node);
    if (style.layout != Arrangement::Custom) {
        return true;
    }
    const CustomLayout* custom = layout.custom_layout(node);
    if (custom == nullptr) {
        style.layout = Arrangement::Column;
        return true;
    }
    for (const auto& entry : *customs) {
        if (entry.second == custom) {
            custom_name = entry.first;
            return true;
        }
    }
    return false;
}

void LayoutKeys::give_to(Layout& layout, NodeId node) const {
    if (name != layout.name(node)) {
        layout.set_name(node, name);
    }
    layout.set_columns(node, columns);
    layout.set_rows(node, rows);
    CustomLayout* custom = style.layout == Arrangement::Custom ? customs->find(custom_name)->second : nullptr;
    if (custom != layout.custom_layout(node)) {
        layout.set_custom_layout(node, custom);
    }
    layout.set_style(node, style);
}

} // namespace gesso::document
