#pragma once

#include "audit/states.hpp"
#include "raster/renderer.hpp"

namespace gesso::audit {

/// The screen as saved, then with each of the summary's few costliest panels. `renderer` must have watched the
/// states from the start.
std::vector<checker::Exhibit> exhibit_states(States& states, raster::Renderer& renderer,
                                             const checker::ScreenSummary& summary);

} // namespace gesso::audit
