#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace gesso::unity {

/// From file ids to indices, in one flat table of a size known beforehand.
class IdMap {
public:
    static constexpr uint32_t none = UINT32_MAX;

    explicit IdMap(size_t capacity = 0) : entries_(std::bit_ceil(capacity + capacity / 2 + 2)) {}

    uint32_t find(int64_t id) const { return entries_[slot_of(id)].index; }

    /// Returns the index that the id now has: the earlier one, if it had one.
    uint32_t insert(int64_t id, uint32_t index) {
        Entry& entry = entries_[slot_of(id)];
        if (entry.index == none) {
            entry = {id, index};
        }
        return entry.index;
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Entry& entry : entries_) {
            if (entry.index != none) {
                visit(entry.id, entry.index);
            }
        }
    }

private:
    struct Entry {
        int64_t id = 0;
        uint32_t index = none;
    };

    size_t slot_of(int64_t id) const {
        const size_t mask = entries_.size() - 1;
        uint64_t hash = static_cast<uint64_t>(id) * 0x9E3779B97F4A7C15U;
        hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
        auto slot = static_cast<size_t>(hash >> 32) & mask;
        while (entries_[slot].index != none && entries_[slot].id != id) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    std::vector<Entry> entries_;
};

} // namespace gesso::unity
