#pragma once

#include "capi/host.hpp"
#include "core/array.hpp"
#include "gesso/layout.hpp"

namespace gesso::capi {
class UiContext;
}

/// What both kinds of context share. It names no drawing code, so a program that only lays out links none.
struct gesso_context : gesso::Measurer, gesso::CustomLayout {
    explicit gesso_context(const gesso_layout_def& def)
        : host(def), memory(def.allocator), added(&memory), rects(&memory) {}

    virtual void destroy() = 0;

    gesso::Measurement measure(gesso::NodeId node, float max_width) final;
    gesso::Vec2 arrange(gesso::NodeId container, gesso::Vec2 room, gesso::CustomChildren& children) final;

    gesso_layout_def host;
    gesso::capi::HostMemory memory;
    gesso::Layout* layout = nullptr;
    gesso::capi::UiContext* as_ui = nullptr;
    bool busy = false;                          ///< Solving or drawing, so any call comes from a callback.
    bool filling_cell = false;                  ///< A list's callback is running: it may edit, but not solve.
    gesso::CustomChildren* arranging = nullptr; ///< While the innermost callback is `arrange`.
    gesso::Array<gesso_node> added;
    gesso::Array<gesso_rect> rects;

protected:
    ~gesso_context() = default;
};

namespace gesso::capi {

inline NodeId id(gesso_node node) {
    return {node.index, node.generation};
}
inline gesso_node c_node(NodeId node) {
    return {node.index, node.generation};
}

inline gesso_result check_editable(const gesso_context* context) {
    return context == nullptr ? GESSO_ERROR_ARGUMENT : context->busy ? GESSO_ERROR_BUSY : GESSO_OK;
}

/// For what a list's callbacks may not do either.
inline gesso_result check_idle(const gesso_context* context) {
    return context != nullptr && context->filling_cell ? GESSO_ERROR_BUSY : check_editable(context);
}

inline gesso_result node_result(bool found) {
    return found ? GESSO_OK : GESSO_ERROR_NODE;
}

inline bool is_style(const gesso_style& style) {
    return style.column_span != 0 || style.row_span != 0;
}

inline Style to_style(const gesso_style& given) {
    auto style = twin<Style>(given);
    if ((given.wrap | given.reverse) > 1) [[unlikely]] {
        style.wrap = given.wrap != 0;
        style.reverse = given.reverse != 0;
    }
    return style;
}

/// Gives a variable a value until the end of the scope.
template <class T>
class Scoped {
public:
    Scoped(T& variable, std::type_identity_t<T> value) : variable_(variable), old_(std::exchange(variable, value)) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = old_; }

private:
    T& variable_;
    T old_;
};

} // namespace gesso::capi
