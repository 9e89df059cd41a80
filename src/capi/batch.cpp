#include "batch/batcher.hpp"
#include "capi/host.hpp"

#include <unordered_map>

using namespace gesso;
using namespace gesso::capi;

gesso_result gesso_batch_ugui(const gesso_allocator* allocator, const gesso_batch_element* elements,
                              gesso_batch_placement* placements, uint32_t count, uint32_t* batch_count) {
    const gesso_allocator host = def_or_zeroes(GESSO_ABI, allocator);
    if (!HostMemory::is_valid(host) || !is_array(elements, count) || !is_array(placements, count)) {
        return GESSO_ERROR_ARGUMENT;
    }
    HostMemory memory(host);
    Array<batch::Element> numbered(&memory);
    std::pmr::unordered_map<uint32_t, uint32_t> materials({{0, 0}}, 0, &memory);
    for (const gesso_batch_element& element : std::span(elements, count)) {
        numbered.push_back(twin<batch::Element>(element)).material =
            materials.try_emplace(element.material, count_of(materials)).first->second;
    }

    batch::Plan plan(&memory);
    batch::Batcher(&memory).batch(numbered, {.policy = batch::Policy::Ugui}, plan);
    for (uint32_t order = 0; order < count; ++order) {
        const uint32_t element = plan.order[order];
        const batch::Placement& placement = plan.placements[element];
        const batch::Draw& draw = plan.draws[placement.draw];
        placements[element] = {.batch = placement.draw,
                               .depth = placement.depth,
                               .material = numbered[element].material,
                               .reason = order == draw.first ? static_cast<uint32_t>(draw.reason) : 0,
                               .order = order};
    }
    give(batch_count, count_of(plan.draws));
    return GESSO_OK;
}

const char* gesso_break_text(uint32_t reason) {
    // Each is a whole string literal.
    return batch::describe(reason <= UINT8_MAX ? static_cast<batch::Break>(reason) : batch::Break::Unknown).data();
}
