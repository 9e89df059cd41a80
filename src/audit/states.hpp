#pragma once

#include "audit/screen.hpp"

namespace gesso::audit {

/// A screen in the state that the options ask for, and the states that it can reach by switching on one panel.
class States {
public:
    /// A switched-off object is a panel if its own switch hides this many graphics: a window, a title and a button.
    static constexpr uint32_t least_panel_graphics = 4;

    /// Opens the screen. An option that names nothing in it is listed in unmatched(), and is otherwise ignored.
    static Result<States> open(Screen& screen, const checker::Options& options);

    Screen& screen() const { return *screen_; }
    checker::Policy policy() const { return policy_; }
    /// The paths in the options that name no object here. If the root is one, the screen has not been opened.
    std::span<const std::string_view> unmatched() const { return unmatched_; }
    bool has_root() const { return has_root_; }

    /// The panels under the root, those that hide the most graphics first.
    std::vector<uint32_t> panels(uint32_t least_graphics = least_panel_graphics) const;
    const batch::Options& batching() const { return batching_; }
    /// From now on, has each state that is priced shown to `watcher`. A renderer must see every frame's uploads.
    void watch(std::function<void(const DrawList&)> watcher) { watcher_ = std::move(watcher); }
    /// Draws the present state.
    checker::Cost price();
    /// Calls `visit` with the object and its ancestors switched on for the while.
    void while_active(uint32_t object, const std::function<void()>& visit);
    /// As price(), with the object and its ancestors switched on for the while.
    checker::Cost price_with(uint32_t object);
    /// Of the last state priced.
    const DrawList& list() const { return *list_; }

    /// The screen's, and any doubt about the options.
    std::vector<checker::Unknown> unknown() const;

private:
    States(Screen& screen, const checker::Options& options);
    /// Returns the objects that were off, and how.
    std::vector<std::pair<uint32_t, Switches>> activate(uint32_t object);

    Screen* screen_;
    Vec2 size_;
    checker::Policy policy_;
    batch::Options batching_;
    uint32_t root_ = no_object;
    bool has_root_ = true;
    bool hangs_on_rounding_ = false;
    bool hangs_on_plane_ = false;
    std::vector<std::string_view> unmatched_;
    std::vector<checker::Unknown> unknown_;
    std::function<void(const DrawList&)> watcher_;
    const DrawList* list_ = nullptr;
};

/// Whether a number in the options is out of range, or a name in them is unknown.
std::optional<Error> find_fault(const checker::Options& options);
/// The error for a path in the options that names nothing.
std::string no_such_object(std::string_view path);

} // namespace gesso::audit
