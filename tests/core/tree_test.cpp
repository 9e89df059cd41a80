#include "core/tree.hpp"

#include "support/counting_memory.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

#include <map>

namespace gesso {
namespace {

/// The same hierarchy kept the obvious way.
struct PlainTree {
    std::map<NodeIndex, std::vector<NodeIndex>> children{{Tree::root, {}}};

    void attach(NodeIndex node, NodeIndex parent, size_t position) {
        auto& list = children[parent];
        list.insert(list.begin() + static_cast<ptrdiff_t>(std::min(position, list.size())), node);
        children[node];
    }
    void detach(NodeIndex node) {
        for (auto& entry : children) {
            std::erase(entry.second, node);
        }
    }
    void list(NodeIndex node, uint32_t depth, std::vector<std::pair<NodeIndex, uint32_t>>& out) {
        out.emplace_back(node, depth);
        for (const NodeIndex child : children[node]) {
            list(child, depth + 1, out);
        }
    }
};

TEST(Tree, RandomEditsKeepOrderDepthRectanglesAndRows) {
    for (uint32_t seed = 0; seed < 10; ++seed) {
        test::Random random(seed);
        Tree tree(std::pmr::new_delete_resource(), sizeof(NodeIndex));
        tree.slot_rows<NodeIndex>()[0] = Tree::root;
        PlainTree plain;
        std::vector<std::pair<NodeIndex, uint32_t>> expected{{Tree::root, 0}};
        for (int step = 0; step < 1500; ++step) {
            const NodeIndex node = random.pick(expected).first;
            const NodeIndex target = random.chance(0.3F) ? Tree::root : random.pick(expected).first;
            const uint32_t position = random.below(8);
            if (random.chance(0.5F)) {
                const NodeIndex added = tree.insert(target, position);
                tree.rect(added).x = static_cast<float>(added);
                tree.slot_rows<NodeIndex>()[tree.links(added).slot] = added;
                plain.children[added].clear();
                plain.attach(added, target, position);
            } else if (node != Tree::root && random.chance(0.4F)) {
                tree.remove(node);
                plain.detach(node);
            } else if (!tree.is_within(target, node)) {
                tree.move(node, target, position);
                plain.detach(node);
                plain.attach(node, target, position);
            }
            expected.clear();
            plain.list(Tree::root, 0, expected);
            std::vector<std::pair<NodeIndex, uint32_t>> actual;
            for (NodeIndex at = Tree::root; at != no_node; at = tree.next(at, Tree::root)) {
                actual.emplace_back(at, tree.depth(at));
                ASSERT_EQ(tree.rect(at).x, static_cast<float>(at));
                ASSERT_EQ(tree.slot_rows<NodeIndex>()[tree.links(at).slot], at);
            }
            ASSERT_EQ(actual, expected) << "seed " << seed << " step " << step;
            ASSERT_EQ(tree.size(), expected.size());
        }
    }
}

TEST(Tree, RemovedIdsStayStaleWhenTheirIndexIsReused) {
    Tree tree;
    const NodeId parent = tree.id(tree.insert(Tree::root));
    const NodeId child = tree.id(tree.insert(parent.index));
    tree.remove(parent.index);
    const NodeId reused = tree.id(tree.insert(Tree::root));
    EXPECT_EQ(reused.index, parent.index);
    EXPECT_TRUE(tree.contains(reused));
    EXPECT_FALSE(tree.contains(parent));
    EXPECT_FALSE(tree.contains(child));
    EXPECT_FALSE(tree.contains({child.index, child.generation + 1}));
    EXPECT_FALSE(tree.contains({}));
    EXPECT_FALSE(tree.contains({1000, 1}));
}

TEST(Tree, EndlessChurnStopsAllocating) {
    test::CountingMemory memory;
    Tree tree(&memory, 8);
    const auto churn = [&] {
        for (int step = 0; step < 20000; ++step) {
            const NodeIndex row = tree.insert(Tree::root);
            for (int cell = 0; cell < 5; ++cell) {
                tree.insert(row);
            }
            if (tree.children(Tree::root).size() > 100) {
                tree.remove(tree.children(Tree::root).front());
            }
        }
    };
    churn();
    const size_t warm = memory.allocations;
    churn();
    EXPECT_EQ(memory.allocations, warm);
}

} // namespace
} // namespace gesso
