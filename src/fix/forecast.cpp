#include "fix/forecast.hpp"

namespace gesso::fix {

void Forecast::apply(const View& view, const Change& change) {
    elements_ = view.elements;
    names_ = view.names;
    change(view, elements_, names_);
    work_ += elements_.size();
}

float Forecast::saving(const Subject& subject, const Change& change) {
    constexpr float weight_of_others = 0.25F;
    int most_before = 0;
    int most_after = 0;
    int saved = 0;
    int states = 0;
    for (const View& view : subject.views) {
        if (view.setting.is_priced) {
            apply(view, change);
            const auto before = static_cast<int>(view.draws.expected);
            const auto after = static_cast<int>(counter_.expected(elements_));
            most_before = std::max(most_before, before);
            most_after = std::max(most_after, after);
            saved += before - after;
            ++states;
        }
    }
    return static_cast<float>(most_before - most_after) +
           weight_of_others * static_cast<float>(saved) / static_cast<float>(std::max(states, 1));
}

bool Forecast::never_costs_more(const Subject& subject, const Change& change) {
    return std::ranges::all_of(subject.views, [&](const View& view) {
        apply(view, change);
        return never_more(view.draws, counter_.count(elements_, names_));
    });
}

} // namespace gesso::fix
