#pragma once

#include "fix/subject.hpp"

namespace gesso::fix {

/// Counts a screen's draws as they would be with other textures or in another order, without reading or laying out
/// anything. It guides the searches; the proof then checks their results on the edited files. For one thread.
class Forecast {
public:
    /// Alters a copy of a view's meshes, and of their names if it moves them.
    using Change = std::function<void(const View&, std::vector<batch::Element>&, std::vector<uint64_t>& names)>;

    /// The draws that the change saves. The costliest state counts most, so the result need not be whole.
    float saving(const Subject& subject, const Change& change);
    /// In every view, under every order of ids.
    bool never_costs_more(const Subject& subject, const Change& change);

    /// Meshes batched so far: a measure of time that is the same on every machine.
    size_t work() const { return work_; }

private:
    void apply(const View& view, const Change& change);

    DrawCounter counter_;
    std::vector<batch::Element> elements_;
    std::vector<uint64_t> names_;
    size_t work_ = 0;
};

/// Less than this is rounding, and no saving.
inline constexpr float least_saving = 1e-4F;

} // namespace gesso::fix
