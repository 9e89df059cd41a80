#include "batch/lower_bound.hpp"

namespace gesso::batch {
namespace {

/// Once this is spent, the looks and materials that are left count as one run each.
constexpr uint64_t max_steps = uint64_t{1} << 24;

uint32_t draws_for(uint32_t slots_needed, uint32_t slots) {
    return std::max(1U, (slots_needed + slots - 1) / slots);
}

} // namespace

uint32_t LowerBound::from_looks(const Keys& keys, uint32_t slots) {
    slots_needed_.assign(keys.material_count(), 0);
    for (uint32_t look = 0; look < keys.look_count(); ++look) {
        slots_needed_[keys.material_of_look(look)] += keys.needs_slot(look) ? 1 : 0;
    }
    uint32_t draws = 0;
    for (const uint32_t needed : slots_needed_) {
        draws += draws_for(needed, slots);
    }
    return draws;
}

// An element's progress is the best of any chain that ends at it: twice the runs that are closed, and one for an
// open run. More progress can never lead to fewer runs, so one number is enough.
template <class IsMember, class Parts>
uint32_t LowerBound::most_runs(std::span<const Element> elements, const OverlapGraph& graph, Span span,
                               IsMember is_member, Parts parts) {
    if (steps_ > max_steps) {
        return 1;
    }
    progress_.assign(span.last - span.first + 1, 0);
    uint32_t most = 0;
    for (uint32_t element = span.first; element <= span.last; ++element, ++steps_) {
        uint32_t progress = progress_[element - span.first];
        if (is_member(element)) {
            progress |= 1;
        } else if (progress == 0) {
            continue;
        } else if (parts(element)) {
            progress += progress & 1;
        }
        most = std::max(most, progress);
        for (const uint32_t over : graph.over(element)) {
            if (over > span.last) {
                break;
            }
            ++steps_;
            // The graph has some edges that stand for no overlap.
            if (elements[element].bounds.overlaps(elements[over].bounds)) {
                progress_[over - span.first] = std::max(progress_[over - span.first], progress);
            }
        }
    }
    return (most + 1) / 2;
}

uint32_t LowerBound::from_chains(std::span<const Element> elements, const Keys& keys, const OverlapGraph& graph,
                                 uint32_t slots) {
    const auto material_of = [&](uint32_t element) { return keys.material_of_look(keys.look_of(element)); };
    look_spans_.assign(keys.look_count(), {});
    material_spans_.assign(keys.material_count(), {});
    for (uint32_t element = 0; element < elements.size(); ++element) {
        for (Span* span : {&look_spans_[keys.look_of(element)], &material_spans_[material_of(element)]}) {
            *span = {std::min(span->first, element), element};
        }
    }

    steps_ = 0;
    slots_needed_.assign(keys.material_count(), 0);
    for (uint32_t look = 0; look < keys.look_count(); ++look) {
        if (!keys.needs_slot(look)) {
            continue;
        }
        const uint32_t material = keys.material_of_look(look);
        slots_needed_[material] += most_runs(
            elements, graph, look_spans_[look], [&](uint32_t element) { return keys.look_of(element) == look; },
            [&](uint32_t element) {
                return material_of(element) != material || (slots == 1 && keys.needs_slot(keys.look_of(element)));
            });
    }
    steps_ = 0;
    uint32_t draws = 0;
    for (uint32_t material = 0; material < keys.material_count(); ++material) {
        const uint32_t runs = most_runs(
            elements, graph, material_spans_[material],
            [&](uint32_t element) { return material_of(element) == material; }, [](uint32_t) { return true; });
        draws += std::max(runs, draws_for(slots_needed_[material], slots));
    }
    return draws;
}

} // namespace gesso::batch
