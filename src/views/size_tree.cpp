#include "views/size_tree.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace gesso::views {

namespace {

constexpr uint32_t block_capacity = 64;

} // namespace

struct SizeTree::Block {
    Block* left = nullptr;
    Block* right = nullptr;
    double tree_sum = 0;
    double sum = 0;
    uint32_t tree_count = 0;
    uint32_t count = 0;
    uint32_t priority = 0;
    std::array<float, block_capacity> sizes{};
};

// These recurse, but only as deep as the tree, which is about 40 blocks for ten million entries.
namespace {

using Block = SizeTree::Block;

uint32_t count_of(const Block* tree) {
    return tree != nullptr ? tree->tree_count : 0;
}

double sum_of(const Block* tree) {
    return tree != nullptr ? tree->tree_sum : 0;
}

double sum_of_first(const Block& block, uint32_t count) {
    return std::accumulate(block.sizes.begin(), block.sizes.begin() + count, 0.0);
}

Block* summed(Block* tree) {
    tree->tree_count = count_of(tree->left) + tree->count + count_of(tree->right);
    tree->tree_sum = sum_of(tree->left) + tree->sum + sum_of(tree->right);
    return tree;
}

Block* join(Block* front, Block* back) {
    if (front == nullptr || back == nullptr) {
        return front != nullptr ? front : back;
    }
    if (front->priority > back->priority) {
        front->right = join(front->right, back);
        return summed(front);
    }
    back->left = join(front, back->left);
    return summed(back);
}

/// Parts the blocks that lie wholly within the first `count` entries from the rest.
std::pair<Block*, Block*> split(Block* tree, uint32_t count) {
    if (tree == nullptr) {
        return {};
    }
    const uint32_t through = count_of(tree->left) + tree->count;
    if (count >= through) {
        const auto [front, back] = split(tree->right, count - through);
        tree->right = front;
        return {summed(tree), back};
    }
    const auto [front, back] = split(tree->left, count);
    tree->left = back;
    return {front, summed(tree)};
}

struct Place {
    const Block* block;
    uint32_t index;
    double sum_before_block;
};

Place locate(const Block* tree, uint32_t index) {
    for (double sum = 0;;) {
        if (index < count_of(tree->left)) {
            tree = tree->left;
            continue;
        }
        index -= count_of(tree->left);
        sum += sum_of(tree->left);
        if (index < tree->count) {
            return {tree, index, sum};
        }
        index -= tree->count;
        sum += tree->sum;
        tree = tree->right;
    }
}

/// `first` counts from the start of `tree`, and may lie before it.
void overwrite(Block* tree, int64_t first, std::span<const float> sizes) {
    const auto count = static_cast<int64_t>(sizes.size());
    if (tree == nullptr || first >= tree->tree_count || first + count <= 0) {
        return;
    }
    overwrite(tree->left, first, sizes);
    first -= count_of(tree->left);
    const int64_t from = std::max<int64_t>(first, 0);
    const int64_t to = std::min<int64_t>(first + count, tree->count);
    if (from < to) {
        std::copy_n(sizes.begin() + (from - first), to - from, tree->sizes.begin() + from);
        tree->sum = sum_of_first(*tree, tree->count);
    }
    overwrite(tree->right, first - tree->count, sizes);
    summed(tree);
}

} // namespace

uint32_t SizeTree::count() const {
    return count_of(root_);
}

std::span<const float> SizeTree::sizes_from(uint32_t index) const {
    const Place place = locate(root_, index);
    return std::span(place.block->sizes).first(place.block->count).subspan(place.index);
}

double SizeTree::sum_before(uint32_t index) const {
    if (index >= count()) {
        return sum_of(root_);
    }
    const Place place = locate(root_, index);
    return place.sum_before_block + sum_of_first(*place.block, place.index);
}

uint32_t SizeTree::find(double position, double gap) const {
    uint32_t index = 0;
    for (const Block* tree = root_;;) {
        const double left = sum_of(tree->left) + gap * count_of(tree->left);
        if (position < left && tree->left != nullptr) {
            tree = tree->left;
            continue;
        }
        position -= left;
        index += count_of(tree->left);
        const double own = tree->sum + gap * tree->count;
        if (position < own || tree->right == nullptr) {
            uint32_t at = 0;
            while (at + 1 < tree->count && (position -= tree->sizes[at] + gap) >= 0) {
                ++at;
            }
            return index + at;
        }
        position -= own;
        index += tree->count;
        tree = tree->right;
    }
}

void SizeTree::set(uint32_t first, std::span<const float> sizes) {
    overwrite(root_, first, sizes);
}

void SizeTree::splice(uint32_t first, uint32_t removed, uint32_t added, float size) {
    // The blocks to rewrite hold the entries from `from` up to `to`.
    const auto block_start = [&](uint32_t index) { return index - locate(root_, index).index; };
    const auto block_end = [&](uint32_t index) { return block_start(index) + locate(root_, index).block->count; };
    const uint32_t end = first + removed;
    uint32_t from = first > 0 ? block_start(first - 1) : 0;
    uint32_t to = end > 0 ? block_end(end - 1) : 0;
    if (to - from - removed + added < block_capacity / 2) {
        if (to < count()) {
            to = block_end(to);
        } else if (from > 0) {
            from = block_start(from - 1);
        }
    }
    std::array<float, size_t{2} * block_capacity> kept{};
    const uint32_t head = first - from;
    const uint32_t tail = to - end;
    for (uint32_t done = 0; done < head + tail;) {
        const std::span<const float> sizes = sizes_from(done < head ? from + done : end + done - head);
        const uint32_t run = std::min(static_cast<uint32_t>(sizes.size()), (done < head ? head : head + tail) - done);
        std::copy_n(sizes.begin(), run, kept.begin() + done);
        done += run;
    }

    const auto [front, rest] = split(root_, from);
    auto [spares, back] = split(rest, to - from);
    root_ = front;
    const uint64_t total = uint64_t{head} + added + tail;
    const uint64_t blocks = (total + block_capacity - 1) / block_capacity;
    for (uint64_t number = 0, at = 0; number < blocks; ++number) {
        Block* block = new_block(spares);
        for (const uint64_t stop = total * (number + 1) / blocks; at < stop; ++at) {
            block->sizes[block->count++] = at < head ? kept[at] : at < head + added ? size : kept[at - added];
        }
        block->sum = sum_of_first(*block, block->count);
        root_ = join(root_, summed(block));
    }
    root_ = join(root_, back);
    destroy(spares);
}

/// Takes a block from `spares` while there is one, so that most small edits allocate nothing.
SizeTree::Block* SizeTree::new_block(Block*& spares) {
    if (Block* block = spares; block != nullptr) {
        spares = join(std::exchange(block->left, nullptr), std::exchange(block->right, nullptr));
        block->count = 0;
        return block;
    }
    random_ ^= random_ << 13; // Marsaglia's xorshift
    random_ ^= random_ >> 17;
    random_ ^= random_ << 5;
    return std::pmr::polymorphic_allocator<>(memory_).new_object<Block>(Block{.priority = random_});
}

void SizeTree::destroy(Block* block) {
    if (block != nullptr) {
        destroy(block->left);
        destroy(block->right);
        std::pmr::polymorphic_allocator<>(memory_).delete_object(block);
    }
}

} // namespace gesso::views
