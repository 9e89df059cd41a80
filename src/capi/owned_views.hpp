#pragma once

#include "capi/ui_context.hpp"
#include "gesso/views.hpp"

namespace gesso::capi {

/// A context's Views, and the views themselves, which a C host names by their nodes.
class OwnedViews final : public ViewsHook {
public:
    /// Starts them on first use.
    static OwnedViews& of(UiContext& context);

    explicit OwnedViews(UiContext& context);
    ~OwnedViews();

    const Frame& frame() override { return views.frame(); }
    void destroy() override { allocator().delete_object(this); }

    /// `Made` is or derives from the class that find() will be asked for.
    template <class Found, class Made = Found, class... Arguments>
    Made& add(Arguments&&... arguments) {
        Made* made = allocator().new_object<Made>(views, std::forward<Arguments>(arguments)...);
        keep({static_cast<Found*>(made), &kind<Found>, [](View* view, std::pmr::polymorphic_allocator<> allocator) {
                  allocator.delete_object(static_cast<Made*>(static_cast<Found*>(view)));
              }});
        return *made;
    }

    /// Null unless the node lives and is the node of such a view.
    template <class Found>
    Found* find(gesso_node node) const {
        const Entry* entry = entry_of(id(node));
        return entry != nullptr && entry->kind == &kind<Found> ? static_cast<Found*>(entry->view) : nullptr;
    }

    /// Frees the views whose nodes are gone. None of them may be running.
    void sweep();

    Views views;

private:
    /// Its address tells classes apart, without RTTI. It is not const, since a linker may merge equal constants.
    template <class>
    static inline char kind = 0;

    struct Entry {
        View* view;
        const char* kind;
        void (*release)(View*, std::pmr::polymorphic_allocator<>);
    };

    std::pmr::polymorphic_allocator<> allocator() const { return views.memory(); }
    void keep(const Entry& entry);
    const Entry* entry_of(NodeId node) const;

    Array<Entry> entries_;
    Array<uint32_t> by_node_;
};

/// Runs `call(OwnedViews&)` as with_idle_ui would.
template <class Call>
gesso_result with_views(gesso_context* context, bool arguments_are_valid, Call call) {
    return with_idle_ui(context, arguments_are_valid, [&](UiContext& owner) { return call(OwnedViews::of(owner)); });
}

/// Runs `add(OwnedViews&)`, which makes a view under `parent` and returns its node. A list's callbacks may do this.
template <class Add>
gesso_result add_view(gesso_context* context, gesso_node parent, bool arguments_are_valid, gesso_node* node, Add add) {
    give(node, {});
    return with_ui(context, arguments_are_valid, [&](UiContext& owner) {
        const bool has_parent = owner.ui.contains(id(parent));
        if (has_parent) {
            give(node, c_node(add(OwnedViews::of(owner))));
        }
        return node_result(has_parent);
    });
}

inline Timing to_timing(gesso_timing timing) {
    timing.ease = timing.ease <= GESSO_EASE_BACK ? timing.ease : uint8_t{GESSO_EASE_LINEAR};
    return twin<Timing>(timing);
}

} // namespace gesso::capi
