// uGUI's solver beside Gesso's own, on trees that both can express and that come out the same. Each run changes the
// root's size, which moves every rectangle, and Gesso's solver is also made to measure every node again.
#include "contest.hpp"
#include "gesso/layout.hpp"
#include "ugui/solver.hpp"

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <vector>

namespace gesso::bench {
namespace {

/// Rows and columns in turn, whose children share the room along the axis and take all of it across.
class Trees {
public:
    explicit Trees(const std::vector<int>& children_by_level) {
        std::vector<std::pair<NodeIndex, NodeId>> level{{Tree::root, layout_.root()}};
        for (size_t depth = 0; depth <= children_by_level.size(); ++depth) {
            const int children = depth < children_by_level.size() ? children_by_level[depth] : 0;
            std::vector<std::pair<NodeIndex, NodeId>> next;
            for (const auto& [theirs, ours] : level) {
                describe(theirs, ours, depth % 2 == 1, children > 0);
                for (int child = 0; child < children; ++child) {
                    next.emplace_back(solver_.add(theirs, {}), layout_.add(ours));
                }
            }
            nodes_.insert(nodes_.end(), level.begin(), level.end());
            level = std::move(next);
        }
    }

    void resize_ugui() { solver_.set_anchoring(Tree::root, {.size_delta = next_size(ugui_runs_)}); }
    void resize_gesso() {
        layout_.set_viewport(next_size(gesso_runs_));
        for (const auto& [theirs, ours] : nodes_) {
            layout_.content_changed(ours);
        }
    }
    void solve_ugui() { solver_.solve(); }
    void solve_gesso() { layout_.solve(); }

    std::string disagreement() {
        ugui_runs_ = gesso_runs_ = 0;
        resize_ugui();
        resize_gesso();
        solve_ugui();
        solve_gesso();
        for (size_t index = 1; index < nodes_.size(); ++index) {
            const Rect a = solver_.tree().rect(nodes_[index].first);
            const Rect b = layout_.rect(nodes_[index].second);
            if (!(std::abs(a.x - b.x) + std::abs(a.y - b.y) + std::abs(a.width - b.width) +
                      std::abs(a.height - b.height) <
                  0.5F)) {
                return fmt::format("node {} differs", index);
            }
        }
        return {};
    }

private:
    static Vec2 next_size(int& runs) { return ++runs % 2 == 0 ? Vec2{4000, 3000} : Vec2{4400, 3300}; }

    void describe(NodeIndex theirs, NodeId ours, bool is_row, bool has_children) {
        solver_.add_element(theirs, {.min = {0, 0}, .preferred = {0, 0}, .flexible = {1, 1}});
        Style style{.width = fill(), .height = fill()};
        if (has_children) {
            solver_.set_group(theirs,
                              {.arrangement = is_row ? ugui::Arrangement::Horizontal : ugui::Arrangement::Vertical,
                               .padding = 1,
                               .spacing = {1, 1}});
            style.layout = is_row ? Arrangement::Row : Arrangement::Column;
            style.padding = 1;
            style.gap = 1;
        }
        layout_.set_style(ours, style);
    }

    ugui::Solver solver_;
    Layout layout_;
    std::vector<std::pair<NodeIndex, NodeId>> nodes_;
    int ugui_runs_ = 0;
    int gesso_runs_ = 0;
};

void add(std::string_view shape, const std::vector<int>& children_by_level) {
    int nodes = 1;
    int in_level = 1;
    for (const int children : children_by_level) {
        nodes += in_level *= children;
    }
    add_contest(fmt::format("layout/ugui-{}/{}", shape, nodes), "gesso::Layout", [=] {
        const auto trees = std::make_shared<Trees>(children_by_level);
        return Match{.gesso = {[=] { trees->solve_ugui(); }, [=] { trees->resize_ugui(); }},
                     .peer = {[=] { trees->solve_gesso(); }, [=] { trees->resize_gesso(); }},
                     .disagreement = [=] { return trees->disagreement(); }};
    });
}

const Suite suite([] {
    add("rows", {8, 6});
    add("rows", {40, 25});
    add("rows", {400, 250});
    add("nested", {4, 4, 4, 4, 4});
    add("nested", {4, 4, 4, 4, 4, 4, 4, 4});
});

} // namespace
} // namespace gesso::bench
