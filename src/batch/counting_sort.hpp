#pragma once

#include "core/array.hpp"

namespace gesso::batch {

/// Writes `item_at(0)` to `item_at(count - 1)` to `sorted`, ordered by `bucket_of(item)` and otherwise as they came.
/// Afterwards `ends[b]` is the position past the last item of bucket b.
template <class ItemAt, class BucketOf>
void counting_sort(uint32_t count, ItemAt item_at, uint32_t buckets, BucketOf bucket_of, Array<uint32_t>& ends,
                   uint32_t* sorted) {
    ends.assign(buckets, 0);
    uint32_t* const next = ends.data();
    for (uint32_t index = 0; index < count; ++index) {
        ++next[bucket_of(item_at(index))];
    }
    uint32_t total = 0;
    for (uint32_t& end : ends) {
        total += std::exchange(end, total);
    }
    for (uint32_t index = 0; index < count; ++index) {
        const uint32_t item = item_at(index);
        sorted[next[bucket_of(item)]++] = item;
    }
}

/// For sorting the indices themselves.
inline constexpr auto own_index = [](uint32_t index) { return index; };

} // namespace gesso::batch
