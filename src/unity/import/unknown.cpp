#include "unity/import/unknown.hpp"

#include <utility>

namespace gesso::unity {

void UnknownList::add(Unknown::Kind kind, const std::string& message, uint32_t object) {
    const auto [found, is_new] = seen_.try_emplace(message, Seen{items_.size(), object});
    if (is_new) {
        items_.push_back({kind, message, object});
    } else if (std::exchange(found->second.last_object, object) != object) {
        ++items_[found->second.index].count;
    }
}

void UnknownList::add_unread_script(const std::string& name, uint32_t object) {
    const bool is_first = unread_scripts_.empty();
    const bool is_new = unread_scripts_.insert(name).second;
    if (is_first) {
        unread_index_ = items_.size();
        items_.push_back(
            {Unknown::Kind::Script, "scripts whose code Gesso cannot follow may draw or lay out: " + name, object});
        return;
    }
    Unknown& item = items_[unread_index_];
    ++item.count;
    if (is_new) {
        item.message.append(", ").append(name);
    }
}

} // namespace gesso::unity
