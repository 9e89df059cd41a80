// The bridge between a host's CustomLayout and the engine.
#include "layout/engine.hpp"

namespace gesso::layout {

namespace {

/// An entry's lanes hold the child's size, unset until it is asked for, and then its position.
class Children final : public CustomChildren {
public:
    Children(Engine& engine, std::span<Entry> entries, Mode mode) : engine_(engine), entries_(entries), mode_(mode) {}

    size_t count() const override { return entries_.size(); }
    NodeId id(size_t child) const override { return child < count() ? entries_[child].item->id : NodeId{}; }

    Vec2 size(size_t child, Vec2 room) override {
        if (child >= count()) {
            return {};
        }
        Entry& entry = entries_[child];
        if (!is_set(entry.size[0])) {
            for (const int axis : {x_axis, y_axis}) {
                room[axis] = room[axis] < max_length ? bounded(room[axis], 0) : unbounded;
            }
            entry.size = join(engine_.size_alone(*entry.item, room, room, mode_), high_half(entry.size));
        }
        return to_vec2(entry.size + entry.rules->margin_sum);
    }

    void place(size_t child, Vec2 position) override {
        if (child < count()) {
            const Vec2 safe{bounded(position.x, -max_length), bounded(position.y, -max_length)};
            entries_[child].size = join(entries_[child].size, lanes(safe));
        }
    }

private:
    Engine& engine_;
    std::span<Entry> entries_;
    Mode mode_;
};

} // namespace

Content arrange_custom(Engine& engine, const Container& container, CustomLayout& custom, Mode mode) {
    Array<Entry>& entries = engine.workspace(mode).entries;
    entries.clear();
    for (Item& child : container.children) {
        if (take_child(engine, container, child, mode)) {
            entries.push_back({Float4{unset, unset, 0, 0}, &child, &engine.rules[child.rules]});
        }
    }
    if (entries.empty()) {
        return {.is_empty = true};
    }
    Children children(engine, entries, mode);
    const Vec2 used = custom.arrange(container.item.id, container.room, children);
    if (mode == Mode::Place) {
        for (size_t i = 0; i < entries.size(); ++i) {
            children.size(i, {unbounded, unbounded});
        }
        Placer placer(engine, container);
        for (const Entry& entry : entries) {
            const Float4 start = container.rules.padding_start + entry.rules->margin_start;
            placer.place(*entry.item, start + high_half(entry.size), entry.size);
        }
    }
    // Nothing is known of the host's arrangement, so its height may depend on its width, and the reverse.
    return {{bounded(used.x, 0), bounded(used.y, 0)}, Follows};
}

} // namespace gesso::layout
