#pragma once

#include "gesso/draw_list.hpp"
#include "gesso/id.hpp"

namespace gesso {

/// The steps of a frame, in order. A step may run several times, once for each part of the screen that changed.
enum class Stage : uint8_t {
    Layout,   ///< Counts the rectangles that changed.
    Clip,     ///< Transforms, tints, clips and culling. Counts the nodes placed.
    Mesh,     ///< Counts the nodes whose meshes were built.
    Material, ///< Stencil state, and what is hidden or covered. Counts the meshes judged.
    Batch,    ///< Order, draws and indices. Counts the meshes batched.
};
inline constexpr size_t stage_count = 5;

/// Work that a change asked for.
struct Rebuild {
    NodeId node; ///< The node that changed. None if most of the screen did.
    Stage stage; ///< Mesh, or Batch where the part of the screen that holds the node was batched again.
};

struct FrameStats {
    struct StageStats {
        uint32_t count = 0;
        uint64_t nanoseconds = 0; ///< Only while profiling.
    };

    const StageStats& operator[](Stage stage) const { return stages[static_cast<size_t>(stage)]; }
    StageStats& operator[](Stage stage) { return stages[static_cast<size_t>(stage)]; }

    // What this frame did.
    std::array<StageStats, stage_count> stages{};
    std::span<const Rebuild> rebuilds; ///< Only while profiling.

    // What the screen holds.
    uint32_t draws = 0;    ///< Those of bakes are left out.
    uint32_t restless = 0; ///< Subtrees that are batched apart for now, because they keep changing.
};

/// Hooks for a host's profiler. Stages do not nest.
class Profiler {
public:
    virtual void begin(Stage stage) = 0;
    virtual void end(Stage stage) = 0;

protected:
    ~Profiler() = default;
};

/// Valid until the next frame.
struct Frame {
    DrawList list;
    bool changed = false;       ///< If not, the list is the last frame's and nothing needs uploading.
    bool covers_screen = false; ///< One opaque graphic hides the whole screen, so the host need draw nothing beneath.
    FrameStats stats;
};

} // namespace gesso
