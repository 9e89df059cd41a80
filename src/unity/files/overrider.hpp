#pragma once

#include "unity/files/value.hpp"

#include <memory_resource>

namespace gesso::unity {

/// Applies a prefab instance's overrides to fields that other instances share. It copies only the collections on the
/// way to the changed value, each once, so every value still says where it is written.
class Overrider {
public:
    static constexpr size_t max_added_items = 1'000'000;

    /// `level` is from 1 and higher than that of any Overrider that has worked on the same fields before.
    Overrider(std::pmr::memory_resource& memory, uint8_t level) : memory_(memory), level_(level) {}

    /// `path` is a `propertyPath`, such as `m_Color.a` or `m_Items.Array.data[2].y`, and must outlive the fields.
    /// A path that no longer fits them does nothing. False if arrays have now grown by more than max_added_items.
    bool apply(Value& fields, std::string_view path, const Value& value);

private:
    Value* own_children(Value& collection, uint32_t new_count);
    Value* entry(Value& map, std::string_view key, const Value& origin);
    bool resize(Value& sequence, const Value& size);

    std::pmr::memory_resource& memory_;
    uint8_t level_;
    size_t added_items_ = 0;
};

} // namespace gesso::unity
