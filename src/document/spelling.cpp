#include "document/spelling.hpp"

#include <algorithm>
#include <vector>

namespace gesso::document {
namespace {

char folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Counts letters added, dropped, changed or swapped with a neighbour. Case is free.
size_t edit_distance(std::string_view a, std::string_view b) {
    const size_t width = b.size() + 1;
    std::vector<size_t> table((a.size() + 1) * width);
    const auto at = [&](size_t i, size_t j) -> size_t& { return table[i * width + j]; };
    const auto same = [&](size_t i, size_t j) { return folded(a[i - 1]) == folded(b[j - 1]); };
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                at(i, j) = i + j;
                continue;
            }
            at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
            }
        }
    }
    return at(a.size(), b.size());
}

} // namespace

std::string suggestion(std::string_view given, std::span<const std::string_view> valid) {
    constexpr size_t longest_compared = 64;
    given = given.substr(0, longest_compared);
    std::string_view nearest;
    size_t least = SIZE_MAX;
    for (const std::string_view word : valid) {
        const size_t distance = edit_distance(given, word);
        // Half of the longer word must survive, which lets "space-between" find "between".
        if (distance < least && 2 * distance <= std::max(given.size(), word.size())) {
            least = distance;
            nearest = word;
        }
    }
    return nearest.empty() ? "" : " Did you mean \"" + std::string(nearest) + "\"?";
}

} // namespace gesso::document
