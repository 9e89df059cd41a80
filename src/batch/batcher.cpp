#include "batch/batcher.hpp"

#include "batch/depth_sort.hpp"
#include "batch/id_orders.hpp"
#include "batch/lower_bound.hpp"
#include "batch/merge.hpp"
#include "batch/scheduler.hpp"

#include <numeric>

namespace gesso::batch {
namespace {

/// Gaps and overlaps below this are put down to rounding.
constexpr float rounding = 0.01F;

Options in_range(Options options) {
    options.textures = std::clamp(options.textures, 1U, max_textures);
    return options;
}

void start_in_paint_order(size_t count, Plan& plan) {
    plan.order.resize_for_overwrite(count);
    std::iota(plan.order.begin(), plan.order.end(), 0);
    plan.placements.assign(count, {});
}

/// How many elements one may cover before it simply waits for all before it. Keeps the graph's size linear.
uint32_t max_covered(size_t count, uint32_t effort) {
    constexpr uint64_t in_a_frame = 64;
    constexpr uint64_t max_edges = uint64_t{1} << 22;
    return static_cast<uint32_t>(
        std::max(in_a_frame, std::min({in_a_frame * effort, max_edges / count, uint64_t{count}})));
}

/// Calls `visit(first, canvas)` for each run of elements between two switches of canvas.
template <class Visit>
void for_each_canvas(std::span<const Element> elements, Visit visit) {
    for (uint32_t first = 0, end = 0; first < elements.size(); first = end) {
        end = canvas_end(elements, first);
        visit(first, elements.subspan(first, end - first));
    }
}

} // namespace

struct Batcher::Stages {
    explicit Stages(std::pmr::memory_resource* memory)
        : depth_sort(memory), id_orders(memory), keys(memory), graph(memory), scheduler(memory), lower_bound(memory),
          trial(memory), nudged(memory) {}

    void sort_like_unity(std::span<const Element> elements, const Options& options, Plan& plan) {
        plan.order.resize_for_overwrite(elements.size());
        plan.placements.resize_for_overwrite(elements.size());
        depth_sort.sort(elements, options.quirks, plan);
        merge(elements, options, plan);
    }

    /// Improves on a plan in paint order.
    void reorder(std::span<const Element> elements, const Options& options, Plan& plan) {
        size_t unity_needs = 0; // At least: a draw for each key of each canvas.
        bool is_reordered = false;
        for_each_canvas(elements, [&](uint32_t first, std::span<const Element> canvas) {
            const uint32_t draws = plan.placements[first + canvas.size() - 1].draw - plan.placements[first].draw + 1;
            if (draws == 1) {
                ++unity_needs;
                return;
            }
            keys.build(canvas);
            unity_needs += keys.key_count();
            if (draws == lower_bound.from_looks(keys, options.textures) || canvas.size() > BoxTree::max_size) {
                return;
            }
            graph.build(canvas, max_covered(canvas.size(), options.effort));
            if (scheduler.schedule(keys, graph, options, draws) < draws) {
                scheduler.write_order(first, &plan.order[first]);
                is_reordered = true;
            }
        });
        if (is_reordered) {
            merge(elements, options, plan);
        }

        // Unity's order is valid too, and whatever Unity merges is merged here, so it never does better than this.
        if (plan.draws.size() > unity_needs) {
            sort_like_unity(elements, options, trial);
            if (trial.draws.size() < plan.draws.size()) {
                std::ranges::copy(trial.order, plan.order.data());
                merge(elements, options, plan);
            }
        }
    }

    uint32_t least_possible(std::span<const Element> elements, const Options& options) {
        uint32_t draws = 0;
        for_each_canvas(elements, [&](uint32_t, std::span<const Element> canvas) {
            canvas = canvas.first(std::min<size_t>(canvas.size(), BoxTree::max_size));
            keys.build(canvas);
            graph.build(canvas, max_covered(canvas.size(), UINT32_MAX));
            draws += lower_bound.from_chains(canvas, keys, graph, options.textures);
        });
        return draws;
    }

    size_t count_with_margin(std::span<const Element> elements, const Options& options, float margin) {
        nudged.clear();
        for (const Element& element : elements) {
            const Vec2 step{margin, margin};
            nudged.push_back(element).bounds = {element.bounds.min - step, element.bounds.max + step};
        }
        sort_like_unity(nudged, options, trial);
        return trial.draws.size();
    }

    DepthSort depth_sort;
    IdOrders id_orders;
    Keys keys;
    OverlapGraph graph;
    Scheduler scheduler;
    LowerBound lower_bound;
    Plan trial;
    Array<Element> nudged;
};

Batcher::Batcher(std::pmr::memory_resource* memory)
    : memory_(memory), stages_(new (memory->allocate(sizeof(Stages), alignof(Stages))) Stages(memory)) {}

Batcher::~Batcher() {
    stages_->~Stages();
    memory_->deallocate(stages_, sizeof(Stages), alignof(Stages));
}

void Batcher::batch(std::span<const Element> elements, const Options& options, Plan& plan) {
    const Options checked = in_range(options);
    if (checked.policy == Policy::Ugui) {
        stages_->sort_like_unity(elements, checked, plan);
        return;
    }
    start_in_paint_order(elements.size(), plan);
    merge(elements, checked, plan);
    if (checked.policy == Policy::Fewest && plan.draws.size() > 1) {
        stages_->reorder(elements, checked, plan);
    }
}

Spread Batcher::spread(std::span<const Element> elements, const Options& options, const Plan& plan) {
    const auto draws = static_cast<uint32_t>(plan.draws.size());
    if (options.policy == Policy::None || elements.size() < 2) {
        return {.least = draws, .greatest = draws};
    }
    if (options.policy == Policy::Fewest) {
        const uint32_t least = draws == 1 ? 1 : stages_->least_possible(elements, in_range(options));
        return {.least = least, .greatest = draws, .exact = least == draws};
    }
    Spread spread = stages_->id_orders.spread(elements, options.quirks, plan);
    spread.hangs_on_rounding = stages_->count_with_margin(elements, options, rounding / 2) != draws ||
                               stages_->count_with_margin(elements, options, -rounding / 2) != draws;
    return spread;
}

} // namespace gesso::batch
