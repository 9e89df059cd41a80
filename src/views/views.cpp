#include "gesso/views.hpp"

#include "core/tree.hpp"

namespace gesso {

Views::Views(Ui& ui, const ViewsDef& def)
    : ui_(ui), theme_(def.theme), input_(ui, def.input), transitions_(ui, &input_), running_(ui.tree().memory()),
      raised_(memory()), delivered_(memory()) {}

/// By index, because a list makes views as it makes cells.
template <class Visit>
void Views::for_each_running(Visit visit) {
    for (size_t at = 0; at < running_.size(); ++at) {
        if (running_[at] != nullptr && ui_.contains(running_[at]->node_)) {
            visit(*running_[at]);
        }
    }
}

std::span<const Signal> Views::update(float seconds) {
    if (is_arranging_) {
        return {};
    }
    if (std::erase(running_, nullptr) != 0) {
        for (size_t at = 0; at < running_.size(); ++at) {
            running_[at]->running_at_ = at;
        }
    }
    seconds = seconds > 0 ? seconds : 0;
    input_.advance(seconds);
    transitions_.advance(seconds);
    for_each_running([&](View& view) { view.advance(seconds); });
    delivered_.assign(raised_.begin(), raised_.end());
    raised_.clear();
    return delivered_;
}

void Views::arrange() {
    if (std::exchange(is_arranging_, true)) {
        return;
    }
    bool needs_pass = true;
    for (int pass = 0; needs_pass && pass < max_arrange_passes; ++pass) {
        ui_.solve();
        needs_pass = false;
        for_each_running([&](View& view) { needs_pass |= view.arrange(); });
    }
    is_arranging_ = false;
}

const Frame& Views::frame() {
    arrange();
    for_each_running([](View& view) { view.present(); });
    ui_.solve();
    transitions_.catch_up();
    return ui_.frame();
}

View::View(Views& views, NodeId parent, const Style& style) : views_(views), node_(views.ui().add(parent, style)) {
    input().set_handler(node_, this);
}

void View::run_every_frame() {
    if (running_at_ == SIZE_MAX) {
        running_at_ = views_.running_.size();
        views_.running_.push_back(this);
    }
}

void View::detach() {
    if (running_at_ != SIZE_MAX) {
        views_.running_[running_at_] = nullptr;
    }
    input().set_handler(node_, nullptr);
    for (NodeId above = node_; above; above = ui().parent(above)) {
        if (views_.transitions().is_leaving(above)) {
            return;
        }
    }
    ui().remove(node_);
}

} // namespace gesso
