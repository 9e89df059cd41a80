#include "gesso/checker.hpp"

namespace gesso::checker {

std::span<const RulePage> gate_rules() {
    static constexpr RulePage pages[] = {
        {.name = "budget",
         .summary = "A screen that costs more than gesso.toml allows",
         .finds = "A screen whose draws, overdraw, elements or vertices exceed its `[[budget]]`, at any screen size, "
                  "as saved or with any one panel switched on. The price is the excess.",
         .why =
             "A frame has a fixed time, and the budget is the share of it that your team gave this screen. Its other "
             "findings say what to cut.",
         .marker = "The Batches and Vertices counts of the UI Details module",
         .before = "Shop.prefab: 34 draws, with a budget of 30",
         .after = "Shop.prefab: 28 draws"},
        {.name = "regression",
         .summary = "A screen that costs more than it did in the baseline",
         .finds = "A screen with more draws or overdraw than the baseline holds for it. The cause may lie in a prefab, "
                  "sprite, material or atlas that it uses. The price is the increase.",
         .why = "Costs creep in a draw at a time. If this one is meant, accept it with `--write-baseline`.",
         .marker = "The Batches count of the UI Details module",
         .before = "Shop.prefab: 14 draws, and 12 in the baseline",
         .after = "Shop.prefab: 12 draws"},
    };
    return pages;
}

} // namespace gesso::checker
