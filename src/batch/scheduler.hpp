#pragma once

#include "batch/keys.hpp"
#include "batch/overlap_graph.hpp"

namespace gesso::batch {

/// Looks for an order of one canvas that needs few draws, by list scheduling on the graph of overlaps.
///
/// An element is ready once all under it are drawn, and the more changes of texture and material lie on a chain above
/// it, the more urgent it is. A draw starts from one ready element's look and takes every element of that look that is
/// or becomes ready; while it has slots left, it adds the look of the most urgent ready element of its material.
/// The greedy schedule always starts from the most urgent element. The beam search tries several.
class Scheduler {
public:
    explicit Scheduler(std::pmr::memory_resource* memory)
        : tasks_(memory), slotless_looks_(memory), heights_(memory), by_urgency_(memory), by_material_(memory),
          ends_(memory), layers_(memory), task_layers_(memory), start_(memory), best_(memory), beam_(memory),
          offspring_(memory), candidates_(memory) {}

    /// Returns the number of draws. If that is below `to_beat`, write_order() gives the schedule.
    uint32_t schedule(const Keys& keys, const OverlapGraph& graph, const Options& options, uint32_t to_beat);
    /// Writes each element's index plus `offset`, draw by draw and in paint order within a draw.
    void write_order(uint32_t offset, uint32_t* order);

private:
    struct Task {
        uint32_t look;
        uint32_t material;
        uint32_t rank; ///< In by_material_.
    };
    struct Candidate {
        uint64_t score;
        uint64_t drawn_hash;
        uint32_t state;
    };
    class State;

    void rank_tasks();
    void prepare_start(const Keys& keys);
    uint32_t schedule_greedily();
    void add_layers();
    uint32_t search_beam(uint32_t width, uint32_t to_beat);
    void branch(uint32_t* parent, uint32_t draw);

    const OverlapGraph* graph_ = nullptr;
    uint32_t count_ = 0;
    uint32_t look_count_ = 0;
    uint32_t material_count_ = 0;
    uint32_t slots_ = 1;
    uint32_t draws_ = 0;

    Array<Task> tasks_;
    Array<uint32_t> slotless_looks_; ///< By material: its look with any_texture, if it has one.
    Array<uint32_t> heights_;
    Array<uint32_t> by_urgency_;  ///< A valid order, so the first that is not drawn is always ready.
    Array<uint32_t> by_material_; ///< By material, then by urgency.
    Array<uint32_t> ends_;
    Numbering layers_; ///< A layer is the elements of one look at one height.
    Array<uint32_t> task_layers_;

    // Each is one or more States, end to end.
    Array<uint32_t> start_, best_, beam_, offspring_;
    Array<Candidate> candidates_;
};

} // namespace gesso::batch
