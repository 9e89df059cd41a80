#include "contest.hpp"
#include "contestants.hpp"
#include "support/counting_memory.hpp"

#include <fmt/format.h>

#include <memory>
#include <optional>

namespace gesso::bench {
namespace {

template <class Tree>
void build(Tree& tree, const Scene& scene) {
    for (uint32_t node = 1; node < scene.size(); ++node) {
        tree.add(node, Layout::at_end);
    }
}

/// Eight times over, removes a fifth of the leaves, or of the root's subtrees, and puts them back in a random order.
template <class Tree>
void churn(Tree& tree, const Scene& scene) {
    std::vector<std::vector<uint32_t>> children(scene.size());
    for (uint32_t node = 1; node < scene.size(); ++node) {
        children[scene[node].parent].push_back(node);
    }
    std::vector<bool> gone(scene.size());
    const auto put_back = [&](uint32_t top) {
        const std::vector<uint32_t>& siblings = children[scene[top].parent];
        const auto before = std::count_if(siblings.begin(), std::find(siblings.begin(), siblings.end(), top),
                                          [&](uint32_t sibling) { return !gone[sibling]; });
        tree.add(top, static_cast<uint32_t>(before));
        gone[top] = false;
        // A scene lists a subtree in one run.
        for (uint32_t below = top + 1; below < scene.size() && scene[below].parent >= top; ++below) {
            tree.add(below, Layout::at_end);
        }
    };
    test::Random random(2);
    for (int round = 0; round < 8; ++round) {
        std::vector<uint32_t> removed;
        const bool subtrees = round % 4 == 1;
        for (size_t tries = (subtrees ? children[0].size() : scene.size()) / 4 + 1; tries > 0; --tries) {
            const uint32_t node = subtrees ? random.pick(children[0]) : 1 + random.below(scene.size() - 1);
            if (!gone[node] && (subtrees || scene[node].is_leaf)) {
                tree.remove(node);
                gone[node] = true;
                removed.push_back(node);
            }
        }
        std::for_each(removed.begin(), removed.end(), put_back);
    }
}

/// A tree, and the edits that defeat its caches: the root's width and every leaf's height or text change, to values
/// that come round again only after more solves than Yoga remembers.
template <class Tree>
class Contestant {
public:
    Tree tree;

    Contestant(std::shared_ptr<const Scene> scene, bool churned) : tree(*scene), scene_(std::move(scene)) {
        build(tree, *scene_);
        if (churned) {
            tree.solve();
            churn(tree, *scene_);
        }
        for (uint32_t node = 0; node < scene_->size(); ++node) {
            const SceneNode& source = (*scene_)[node];
            if (source.letters > 0) {
                texts_.push_back({node, source.letters});
            } else if (source.is_leaf && source.style.height.unit == Unit::Pixels) {
                boxes_.push_back({node, static_cast<int>(source.style.height.value)});
            }
        }
        tree.solve();
    }

    void change_everything() { change_to(step_ = (step_ + 1) % 16); }
    void change_to(int step) {
        tree.set_width(0, (*scene_)[0].style.width.value + static_cast<float>(8 * step));
        for (const Leaf& box : boxes_) {
            tree.set_height(box.node, static_cast<float>(box.amount + step));
        }
        for (const Leaf& text : texts_) {
            tree.set_letters(text.node, text.amount + step);
        }
    }
    /// Makes the middle leaf the tallest in its row, by a different amount each time.
    void change_one() { change_one_to(step_ = (step_ + 1) % 16); }
    void change_one_to(int step) { tree.set_height(boxes_[boxes_.size() / 2].node, static_cast<float>(50 + step)); }

private:
    struct Leaf {
        uint32_t node;
        int amount;
    };

    std::shared_ptr<const Scene> scene_;
    std::vector<Leaf> boxes_;
    std::vector<Leaf> texts_;
    int step_ = 0;
};

template <class Tree>
Side full_solve(const std::shared_ptr<Contestant<Tree>>& side) {
    return {[=] { side->tree.solve(); }, [=] { side->change_everything(); }};
}

Match solve_match(Scene made, bool churned) {
    const auto scene = std::make_shared<const Scene>(std::move(made));
    const auto ours = std::make_shared<Contestant<GessoTree>>(scene, churned);
    const auto theirs = std::make_shared<Contestant<YogaTree>>(scene, churned);
    return {full_solve(ours), full_solve(theirs), [=] {
                ours->change_to(17);
                theirs->change_to(17);
                return difference(ours->tree, theirs->tree, scene->size());
            }};
}

/// Yoga has no grid, so the peer is Gesso's own rows, and the result is checked against a tree built afresh.
Match grid_match(size_t size) {
    const auto scene = std::make_shared<const Scene>(SceneMaker(size).grids());
    const auto grids = std::make_shared<Contestant<GessoTree>>(scene, false);
    const auto rows = std::make_shared<Contestant<GessoTree>>(std::make_shared<Scene>(SceneMaker(size).rows()), false);
    return {full_solve(grids), full_solve(rows), [=]() -> std::string {
                Contestant<GessoTree> fresh(scene, false);
                for (Contestant<GessoTree>* side : {grids.get(), &fresh}) {
                    side->change_to(17);
                    side->tree.solve();
                }
                for (uint32_t node = 0; node < size; ++node) {
                    if (grids->tree.rect(node) != fresh.tree.rect(node)) {
                        return fmt::format("node {} differs from a fresh solve", node);
                    }
                }
                return {};
            }};
}

template <class Tree>
Side building(const std::shared_ptr<const Scene>& scene, const std::shared_ptr<std::optional<Tree>>& tree) {
    return {[=] { build(tree->emplace(*scene), *scene); }, [=] { tree->reset(); }};
}

Match build_match(size_t size) {
    const auto scene = std::make_shared<const Scene>(SceneMaker(size).rows());
    const auto ours = std::make_shared<std::optional<GessoTree>>();
    const auto theirs = std::make_shared<std::optional<YogaTree>>();
    test::CountingMemory memory;
    GessoTree counted(*scene, &memory);
    build(counted, *scene);
    counted.solve();
    return {building(scene, ours),
            building(scene, theirs),
            [=] { return difference(**ours, **theirs, size); },
            {{"bytes_per_node", static_cast<double>(memory.live_bytes) / static_cast<double>(size)}}};
}

template <class Tree>
Side one_change(const std::shared_ptr<Contestant<Tree>>& side) {
    return {[=] {
        side->change_one();
        side->tree.solve();
    }};
}

Match relayout_match(size_t size, bool islands) {
    const auto scene = std::make_shared<const Scene>(SceneMaker(size).panels(islands));
    const auto ours = std::make_shared<Contestant<GessoTree>>(scene, false);
    const auto theirs = std::make_shared<Contestant<YogaTree>>(scene, false);
    return {one_change(ours), one_change(theirs), [=] {
                ours->change_one_to(17);
                theirs->change_one_to(17);
                return difference(ours->tree, theirs->tree, size);
            }};
}

const Suite suite([] {
    constexpr std::array<size_t, 6> sizes{57, 261, 1041, 2461, 10'000, 100'000};
    constexpr std::array<std::pair<std::string_view, Scene (SceneMaker::*)()>, 5> kinds{
        {{"rows", &SceneMaker::rows},
         {"nested", &SceneMaker::nested},
         {"wrap", &SceneMaker::wrap},
         {"text", &SceneMaker::text},
         {"mixed", &SceneMaker::mixed}}};
    for (const auto& kind : kinds) {
        for (const bool churned : {false, true}) {
            for (const size_t size : sizes) {
                add_contest(fmt::format("layout/{}{}/{}", kind.first, churned ? "-churned" : "", size), "yoga",
                            [=] { return solve_match((SceneMaker(size).*kind.second)(), churned); });
            }
        }
    }
    for (const size_t size : sizes) {
        add_contest(fmt::format("layout/grid/{}", size), "gesso-rows", [=] { return grid_match(size); });
    }
    for (const size_t size : sizes) {
        add_contest(fmt::format("layout/build/{}", size), "yoga", [=] { return build_match(size); });
    }
    for (const bool islands : {true, false}) {
        for (const size_t size : {1000, 10'000, 100'000}) {
            add_contest(fmt::format("relayout/{}/{}", islands ? "island" : "hugging", size), "yoga",
                        [=] { return relayout_match(size, islands); });
        }
    }
});

} // namespace
} // namespace gesso::bench
