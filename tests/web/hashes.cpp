// For each line of the input, a document, prints the FNV-1a hash of the bits of its rectangles, parents first.

#include "gesso/document.hpp"

#include <bit>
#include <iostream>

int main() {
    using namespace gesso;
    for (std::string line; std::getline(std::cin, line);) {
        Layout layout;
        if (const Result<NodeId> read = read_document(line, "input", layout, layout.root()); !read) {
            std::cerr << read.error().message << '\n';
            return 1;
        }
        layout.solve();
        uint32_t hash = 2166136261;
        for (NodeId node = layout.root(); node; node = layout.next(node)) {
            for (const uint8_t byte : std::bit_cast<std::array<uint8_t, sizeof(Rect)>>(layout.absolute_rect(node))) {
                hash = (hash ^ byte) * 16777619;
            }
        }
        std::cout << hash << '\n';
    }
}
