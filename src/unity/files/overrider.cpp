#include "unity/files/overrider.hpp"

#include <bit>
#include <charconv>
#include <memory>

namespace gesso::unity {
namespace {

/// The room that a copied collection has. It follows from the count, and grows by a quarter at most.
uint32_t capacity_for(uint32_t count) {
    const uint32_t step = std::max(std::bit_floor(count) / 4, 1U);
    return (count + step - 1) / step * step;
}

std::string_view take_part(std::string_view& path) {
    const std::string_view part = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    return part;
}

} // namespace

/// Makes the collection's children writable, with room for `new_count`. Its count stays as it is.
Value* Overrider::own_children(Value& collection, uint32_t new_count) {
    const bool owned = collection.mark_ == level_;
    if (owned && new_count <= capacity_for(collection.count_)) {
        return const_cast<Value*>(collection.children_);
    }
    const auto count = static_cast<uint32_t>(collection.size());
    const uint32_t capacity = capacity_for(std::max(count, new_count));
    auto* children = static_cast<Value*>(memory_.allocate(capacity * sizeof(Value), alignof(Value)));
    Value* next = children;
    for (Value child : collection) {
        child.mark_ = owned || child.is_scalar() ? child.mark_ : 0;
        std::construct_at(next++, child);
    }
    collection.form_ = collection.is_map() ? Value::Form::Map : Value::Form::Sequence;
    collection.children_ = children;
    collection.count_ = count;
    collection.mark_ = level_;
    return children;
}

/// Adds the entry if need be: a prefab saved by an older Unity lacks the newer fields.
Value* Overrider::entry(Value& map, std::string_view key, const Value& origin) {
    if (!map.is_map()) {
        if (map) {
            return nullptr;
        }
        map.form_ = Value::Form::Map;
    }
    Value* children = own_children(map, 0);
    for (uint32_t index = 0; index < map.count_; ++index) {
        if (children[index].key() == key) {
            return children + index;
        }
    }
    Value* added = std::construct_at(own_children(map, map.count_ + 1) + map.count_);
    ++map.count_;
    added->key_ = key.data();
    added->key_size_ = static_cast<uint16_t>(key.size());
    added->file_ = origin.file_;
    added->range_ = origin.range_;
    return added;
}

/// As in Unity, an array grows by copies of its last item.
bool Overrider::resize(Value& sequence, const Value& size) {
    const auto old_count = static_cast<int64_t>(sequence.size());
    const int64_t count = std::max<int64_t>(size.to_int64(old_count), 0);
    added_items_ += static_cast<size_t>(std::clamp<int64_t>(count - old_count, 0, max_added_items + 1));
    if (added_items_ > max_added_items) {
        return false;
    }
    Value* items = own_children(sequence, static_cast<uint32_t>(count));
    if (count > old_count) {
        if (old_count != 0 && !items[old_count - 1].is_scalar()) {
            items[old_count - 1].mark_ = 0; // Its children are about to be shared.
        }
        std::uninitialized_fill(items + old_count, items + count, old_count != 0 ? items[old_count - 1] : Value());
    }
    sequence.count_ = static_cast<uint32_t>(count);
    return true;
}

bool Overrider::apply(Value& fields, std::string_view path, const Value& value) {
    Value* at = &fields;
    while (at != nullptr && !path.empty()) {
        const std::string_view key = take_part(path);
        if (key != "Array") {
            at = entry(*at, key, value);
            continue;
        }
        if (!*at) {
            at->form_ = Value::Form::Sequence;
        }
        if (!at->is_sequence()) {
            return true;
        }
        const std::string_view item = take_part(path);
        if (item == "size") {
            return resize(*at, value);
        }
        constexpr std::string_view opening = "data[";
        size_t index = SIZE_MAX;
        if (item.starts_with(opening)) {
            std::from_chars(item.data() + opening.size(), item.data() + item.size(), index);
        }
        at = index < at->size() ? own_children(*at, 0) + index : nullptr;
    }
    if (at != nullptr && at != &fields) {
        const std::string_view key = at->key();
        *at = value;
        at->key_ = key.data();
        at->key_size_ = static_cast<uint16_t>(key.size());
    }
    return true;
}

} // namespace gesso::unity
