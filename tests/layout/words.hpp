#pragma once

#include "gesso/layout.hpp"

#include <cmath>
#include <vector>

namespace gesso::test {

/// Stands in for text: each node holds words 40 wide on lines 20 high, with the baseline 15 down.
class Words final : public Measurer {
public:
    std::vector<int> counts; ///< By node index.
    int calls = 0;

    void set(Layout& layout, NodeId node, int count) {
        counts.resize(std::max<size_t>(counts.size(), node.index + 1));
        counts[node.index] = count;
        layout.set_measurer(node, this);
        layout.content_changed(node);
    }

    Measurement measure(NodeId node, float max_width) override {
        ++calls;
        const auto count = static_cast<float>(counts[node.index]);
        const float across = std::clamp(std::floor(max_width / 40), 1.0F, count);
        return {{across * 40, std::ceil(count / across) * 20}, 15};
    }
};

} // namespace gesso::test
