#include "batch/scheduler.hpp"

#include "batch/counting_sort.hpp"

#include <tuple>

namespace gesso::batch {
namespace {

constexpr uint32_t none = UINT32_MAX;
/// How many looks each state of the beam tries to start its next draw from.
constexpr uint32_t max_branches = 8;
/// Limits the beam's width times the elements times the draws, and so its time and memory.
constexpr uint64_t max_beam_work = uint64_t{1} << 25;
constexpr uint64_t max_beam_elements = uint64_t{1} << 18;

} // namespace

/// A schedule in the making: a view of one block of words, so that the beam search can copy it at once.
class Scheduler::State {
public:
    State(const Scheduler& owner, uint32_t* words)
        : owner_(owner), totals_(words), tasks_(totals_ + TotalCount), ready_lists_(tasks_ + owner.count_),
          ready_counts_(ready_lists_ + owner.look_count_), lowest_ranks_(ready_counts_ + owner.material_count_),
          ready_bits_(lowest_ranks_ + owner.material_count_), layers_left_(ready_bits_ + owner.count_ / 32 + 1) {}

    /// Without the layers, which only the beam search counts.
    static size_t size(const Scheduler& owner) {
        return size_t{TotalCount} + owner.count_ + owner.look_count_ + 2 * owner.material_count_ + owner.count_ / 32 +
               1;
    }

    /// Sets up a block of zeroes.
    void start() {
        std::fill_n(ready_lists_, owner_.look_count_, end_of_list);
        std::fill_n(lowest_ranks_, owner_.material_count_, none);
        for (const OverlapGraph::Edge edge : owner_.graph_->edges()) {
            ++tasks_[edge.over];
        }
        for (uint32_t element = 0; element < owner_.count_; ++element) {
            if (tasks_[element] == 0) {
                make_ready(element);
            }
        }
    }

    void add_to_layer(uint32_t layer) { ++layers_left_[layer]; }

    bool is_ready(uint32_t element) const {
        const uint32_t rank = owner_.tasks_[element].rank;
        return (ready_bits_[rank / 32] >> rank % 32 & 1) != 0;
    }
    uint32_t draw_of(uint32_t element) const { return tasks_[element] & ~drawn_bit; }

    /// The position in by_urgency_ of the most urgent element left, or the count.
    uint32_t next_urgent() {
        uint32_t cursor = totals_[Cursor];
        while (cursor < owner_.count_ && (tasks_[owner_.by_urgency_[cursor]] & drawn_bit) != 0) {
            ++cursor;
        }
        return totals_[Cursor] = cursor;
    }

    /// Makes draw number `draw`, starting from the look of the ready element `seed`.
    template <bool KeepScore>
    void fill_draw(uint32_t seed, uint32_t draw) {
        const uint32_t material = owner_.tasks_[seed].material;
        const uint32_t slotless = owner_.slotless_looks_[material];
        std::array<uint32_t, max_textures + 1> looks{slotless};
        uint32_t used = slotless != none ? 1 : 0;
        const uint32_t room = used + owner_.slots_;
        do {
            if (owner_.tasks_[seed].look != slotless) {
                looks[used++] = owner_.tasks_[seed].look;
            }
            // Drawing one look may make more of another ready.
            for (uint32_t slot = used - 1, idle = 0; idle < used; slot = slot + 1 == used ? 0 : slot + 1) {
                idle = ready_lists_[looks[slot]] == end_of_list ? idle + 1 : 1;
                draw_look<KeepScore>(looks[slot], draw);
            }
            seed = used < room ? most_urgent_ready(material) : none;
        } while (seed != none);
    }

    /// A finished layer is about one slot of a draw that is no longer needed. Ties go to urgent work.
    uint64_t score() const { return uint64_t{totals_[LayersDone]} << 32 | totals_[HeightDrawn]; }
    uint64_t drawn_hash() const { return uint64_t{totals_[HashHigh]} << 32 | totals_[HashLow]; }

private:
    enum Total : uint8_t { Cursor, LayersDone, HeightDrawn, HashLow, HashHigh, TotalCount };
    static constexpr uint32_t drawn_bit = 1U << 31;
    static constexpr uint32_t end_of_list = drawn_bit - 1;

    void make_ready(uint32_t element) {
        const Task task = owner_.tasks_[element];
        tasks_[element] = std::exchange(ready_lists_[task.look], element);
        ready_bits_[task.rank / 32] |= 1U << task.rank % 32;
        ++ready_counts_[task.material];
        lowest_ranks_[task.material] = std::min(lowest_ranks_[task.material], task.rank);
    }

    template <bool KeepScore>
    void draw_look(uint32_t look, uint32_t draw) {
        while (ready_lists_[look] != end_of_list) {
            const uint32_t element = ready_lists_[look];
            const Task task = owner_.tasks_[element];
            ready_lists_[look] = std::exchange(tasks_[element], drawn_bit | draw);
            ready_bits_[task.rank / 32] &= ~(1U << task.rank % 32);
            --ready_counts_[task.material];
            if constexpr (KeepScore) {
                totals_[LayersDone] += --layers_left_[owner_.task_layers_[element]] == 0 ? 1 : 0;
                totals_[HeightDrawn] += owner_.heights_[element] + 1;
                uint64_t hash = (element + 1) * 0x9E3779B97F4A7C15U;
                hash = (hash ^ hash >> 29) * 0xC2B2AE3D27D4EB4FU;
                totals_[HashLow] += static_cast<uint32_t>(hash);
                totals_[HashHigh] += static_cast<uint32_t>(hash >> 32);
            }
            for (const uint32_t over : owner_.graph_->over(element)) {
                if (--tasks_[over] == 0) {
                    make_ready(over);
                }
            }
        }
    }

    uint32_t most_urgent_ready(uint32_t material) {
        if (ready_counts_[material] == 0) {
            lowest_ranks_[material] = none;
            return none;
        }
        uint32_t& rank = lowest_ranks_[material];
        while (ready_bits_[rank / 32] >> rank % 32 == 0) {
            rank = (rank / 32 + 1) * 32;
        }
        rank += std::countr_zero(ready_bits_[rank / 32] >> rank % 32);
        return owner_.by_material_[rank];
    }

    const Scheduler& owner_;
    uint32_t* totals_;
    uint32_t* tasks_; ///< By element: how many it waits for; once ready, the next in its list; once drawn, its draw.
    uint32_t* ready_lists_;  ///< By look.
    uint32_t* ready_counts_; ///< By material.
    uint32_t* lowest_ranks_; ///< By material: none of it that is ready ranks lower.
    uint32_t* ready_bits_;   ///< By rank.
    uint32_t* layers_left_;  ///< By layer: how many are not drawn.
};

uint32_t Scheduler::schedule(const Keys& keys, const OverlapGraph& graph, const Options& options, uint32_t to_beat) {
    graph_ = &graph;
    slots_ = options.textures;
    prepare_start(keys);
    draws_ = schedule_greedily();

    to_beat = std::min(to_beat, draws_);
    const uint64_t width =
        std::min({uint64_t{options.effort}, max_beam_work / count_ / to_beat, max_beam_elements / count_});
    if (width > 1) {
        add_layers();
        draws_ = std::min(draws_, search_beam(static_cast<uint32_t>(width), to_beat));
    }
    return draws_;
}

void Scheduler::write_order(uint32_t offset, uint32_t* order) {
    const State state(*this, best_.data());
    counting_sort(
        count_, [offset](uint32_t element) { return element + offset; }, draws_,
        [&](uint32_t item) { return state.draw_of(item - offset); }, ends_, order);
}

void Scheduler::prepare_start(const Keys& keys) {
    count_ = static_cast<uint32_t>(keys.element_keys().size());
    look_count_ = keys.look_count();
    material_count_ = keys.material_count();
    tasks_.resize_for_overwrite(count_);
    for (uint32_t element = 0; element < count_; ++element) {
        const uint32_t look = keys.look_of(element);
        tasks_[element] = {look, keys.material_of_look(look), 0};
    }
    slotless_looks_.assign(material_count_, none);
    for (uint32_t look = 0; look < look_count_; ++look) {
        if (!keys.needs_slot(look)) {
            slotless_looks_[keys.material_of_look(look)] = look;
        }
    }
    rank_tasks();
    start_.assign(State::size(*this), 0);
    State(*this, start_.data()).start();
}

// Height is in slots: a change of texture may cost one, and a change of material costs a whole draw.
void Scheduler::rank_tasks() {
    heights_.resize_for_overwrite(count_);
    uint32_t* const heights = heights_.data();
    const Task* const tasks = tasks_.data();
    uint32_t highest = 0;
    for (uint32_t element = count_; element-- != 0;) {
        const Task task = tasks[element];
        const uint32_t slotless = slotless_looks_[task.material];
        uint32_t height = 0;
        for (const uint32_t over : graph_->over(element)) {
            const bool new_slot = tasks[over].look != task.look && tasks[over].look != slotless;
            const uint32_t step = (new_slot ? 1 : 0) + (tasks[over].material != task.material ? slots_ - 1 : 0);
            height = std::max(height, heights[over] + step);
        }
        heights[element] = height;
        highest = std::max(highest, height);
    }

    by_urgency_.resize_for_overwrite(count_);
    by_material_.resize_for_overwrite(count_);
    counting_sort(
        count_, own_index, highest + 1, [=](uint32_t element) { return highest - heights[element]; }, ends_,
        by_urgency_.data());
    counting_sort(
        count_, [urgent = by_urgency_.data()](uint32_t index) { return urgent[index]; }, material_count_,
        [=](uint32_t element) { return tasks[element].material; }, ends_, by_material_.data());
    for (uint32_t rank = 0; rank < count_; ++rank) {
        tasks_[by_material_[rank]].rank = rank;
    }
}

uint32_t Scheduler::schedule_greedily() {
    best_.resize_for_overwrite(start_.size());
    std::ranges::copy(start_, best_.data());
    State state(*this, best_.data());
    uint32_t draws = 0;
    for (uint32_t next = 0; (next = state.next_urgent()) < count_;) {
        state.fill_draw<false>(by_urgency_[next], draws++);
    }
    return draws;
}

void Scheduler::add_layers() {
    layers_.clear();
    task_layers_.resize_for_overwrite(count_);
    for (uint32_t element = 0; element < count_; ++element) {
        task_layers_[element] = layers_.number(tasks_[element].look, heights_[element] / slots_);
    }
    start_.resize(State::size(*this) + layers_.size(), 0);
    State state(*this, start_.data());
    for (const uint32_t layer : task_layers_) {
        state.add_to_layer(layer);
    }
}

/// Leaves a schedule of under `to_beat` draws in best_ and returns its count, or returns `none`.
uint32_t Scheduler::search_beam(uint32_t width, uint32_t to_beat) {
    const size_t size = start_.size();
    beam_.clear();
    std::ranges::copy(start_, beam_.extend(size));
    for (uint32_t draw = 0; draw + 1 < to_beat; ++draw) {
        offspring_.clear();
        candidates_.clear();
        for (size_t parent = 0; parent < beam_.size(); parent += size) {
            branch(&beam_[parent], draw);
        }
        std::sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
            return std::tie(b.score, a.drawn_hash, a.state) < std::tie(a.score, b.drawn_hash, b.state);
        });

        // A finished schedule has finished every layer, so it comes first.
        uint32_t* const leader = &offspring_[candidates_[0].state * size];
        if (State(*this, leader).next_urgent() == count_) {
            std::copy_n(leader, best_.size(), best_.data());
            return draw + 1;
        }
        beam_.clear();
        for (size_t index = 0; index < candidates_.size() && beam_.size() < width * size; ++index) {
            if (index == 0 || candidates_[index].drawn_hash != candidates_[index - 1].drawn_hash) {
                std::copy_n(&offspring_[candidates_[index].state * size], size, beam_.extend(size));
            }
        }
    }
    return none;
}

/// Adds a state's possible next draws to the candidates.
void Scheduler::branch(uint32_t* parent, uint32_t draw) {
    const size_t size = start_.size();
    State state(*this, parent);
    std::array<uint32_t, max_branches> tried;
    auto tried_end = tried.begin();
    for (uint32_t next = state.next_urgent(); next < count_ && tried_end != tried.end(); ++next) {
        const uint32_t seed = by_urgency_[next];
        if (!state.is_ready(seed) || std::find(tried.begin(), tried_end, tasks_[seed].look) != tried_end) {
            continue;
        }
        *tried_end++ = tasks_[seed].look;
        uint32_t* const words = offspring_.extend(size);
        std::copy_n(parent, size, words);
        State child(*this, words);
        child.fill_draw<true>(seed, draw);
        candidates_.push_back({child.score(), child.drawn_hash(), static_cast<uint32_t>(candidates_.size())});
    }
}

} // namespace gesso::batch
