#pragma once

#include "batch/plan.hpp"

namespace gesso::batch {

/// Orders elements and merges them into draws. It keeps only scratch memory between calls, so one Batcher can serve
/// any number of canvases, and it stops allocating once it has seen the largest.
class Batcher {
public:
    explicit Batcher(std::pmr::memory_resource* memory = std::pmr::new_delete_resource());
    Batcher(const Batcher&) = delete;
    Batcher& operator=(const Batcher&) = delete;
    ~Batcher();

    /// Overwrites `plan`. The elements are in paint order; any two that overlap keep that order.
    /// They may be one canvas's, or several canvases' in drawing order with Element::StartsCanvas at each switch.
    void batch(std::span<const Element> elements, const Options& options, Plan& plan);

    /// Bounds the count of `plan`, which batch() made from the same arguments. It costs a few calls of batch().
    Spread spread(std::span<const Element> elements, const Options& options, const Plan& plan);

private:
    struct Stages;

    std::pmr::memory_resource* memory_;
    Stages* stages_;
};

} // namespace gesso::batch
