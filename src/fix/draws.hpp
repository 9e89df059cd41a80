#pragma once

#include "batch/batcher.hpp"
#include "batch/id_orders.hpp"

#include <vector>

namespace gesso::fix {

/// A screen's count of draws, as a function of the order of the ids that Unity hands out at run time.
struct DrawCount {
    /// Texture ids have the bit `texture` set, to tell them from material ids.
    using Id = uint64_t;
    static constexpr Id texture = Id{1} << 32;
    /// Two draws merge if each pair's first id sorts before its second. Sorted.
    using Condition = std::vector<std::pair<Id, Id>>;

    uint32_t expected = 0; ///< Under the order that `gesso check` assumes.
    uint32_t least = 0;
    uint32_t greatest = 0;
    uint32_t unmerged = 0; ///< If no condition holds.
    std::vector<Condition> conditions;
    /// Each mesh's name with each of its two ids. Sorted.
    std::vector<std::pair<uint64_t, Id>> uses;
};

/// Holds scratch memory, for one thread.
class DrawCounter {
public:
    /// Under the order that `gesso check` assumes.
    uint32_t expected(std::span<const batch::Element> elements);
    /// Ids, and the `names` of the meshes, must mean the same in all counts that are to be compared.
    DrawCount count(std::span<const batch::Element> elements, std::span<const uint64_t> names);

private:
    batch::Batcher batcher_;
    batch::Plan plan_{std::pmr::new_delete_resource()};
    batch::IdOrders orders_{std::pmr::new_delete_resource()};
};

/// True only if no order of ids gives `after` more draws than it gives `before`. An id that is new, such as an atlas's,
/// takes the place in the order of one that it replaces.
bool never_more(const DrawCount& before, const DrawCount& after);

} // namespace gesso::fix
