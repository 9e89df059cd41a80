#include "unity/files/lines.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "unity/files/lines.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gesso::unity::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr uint32_t block_size = 64;

/// Bit i is set where byte i of the block is `wanted`.
HWY_INLINE uint64_t match(const char* block, char wanted) {
    const hn::CappedTag<uint8_t, block_size> tag;
    uint64_t bits = 0;
    for (size_t i = 0; i < block_size; i += hn::Lanes(tag)) {
        const auto bytes = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(block + i));
        uint64_t part = 0;
        hn::StoreMaskBits(tag, hn::Eq(bytes, hn::Set(tag, static_cast<uint8_t>(wanted))),
                          reinterpret_cast<uint8_t*>(&part));
        bits |= part << i;
    }
    return bits;
}

/// The block at `offset`, through `spare` where it would run past the text.
HWY_INLINE const char* block_at(std::string_view text, uint32_t offset, std::array<char, block_size>& spare) {
    if (HWY_LIKELY(text.size() - offset >= block_size)) {
        return text.data() + offset;
    }
    spare.fill('\0');
    std::memcpy(spare.data(), text.data() + offset, text.size() - offset);
    return spare.data();
}

void mark_lines(std::string_view text, uint32_t begin, std::vector<MarkedLine>& marked) {
    std::array<char, block_size> spare{};
    int number = 1;
    uint64_t carried_start = 0;
    for (uint32_t offset = begin; offset < text.size(); offset += block_size) {
        const char* block = block_at(text, offset, spare);
        const uint64_t feeds = match(block, '\n');
        uint64_t hits = (feeds << 1 | carried_start) & (match(block, '-') | match(block, '<') | match(block, '>'));
        for (; hits != 0; hits &= hits - 1) {
            const int bit = std::countr_zero(hits);
            marked.push_back({offset + bit, number + std::popcount(feeds & ((uint64_t{1} << bit) - 1))});
        }
        number += std::popcount(feeds);
        carried_start = feeds >> 63;
    }
    marked.push_back({static_cast<uint32_t>(text.size()), text.ends_with('\n') ? number : number + 1});
}

size_t describe_lines(std::string_view text, uint32_t begin, uint32_t end, Line* lines) {
    std::array<char, block_size> spare{};
    Line* line = lines;
    for (uint32_t start = begin; start < end; start = line->end + 1, ++line) {
        const char* block = block_at(text, start, spare);
        uint32_t length = std::countr_zero(match(block, '\n'));
        uint32_t indent = std::countr_one(match(block, ' '));
        uint32_t colon = std::countr_zero(match(block, ':'));
        // Each count that ran to the end of the last block goes on into the next.
        for (uint32_t seen = block_size; length == seen && start + seen < end; seen += block_size) {
            block = block_at(text, start + seen, spare);
            length += std::countr_zero(match(block, '\n'));
            indent += indent == seen ? std::countr_one(match(block, ' ')) : 0;
            colon += colon == seen ? std::countr_zero(match(block, ':')) : 0;
        }
        *line = {start + indent, indent, start + colon, std::min(start + length, end)};
    }
    return static_cast<size_t>(line - lines);
}

} // namespace gesso::unity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::unity {

HWY_EXPORT(mark_lines);
HWY_EXPORT(describe_lines);

std::vector<MarkedLine> find_marked_lines(std::string_view text, uint32_t begin) {
    std::vector<MarkedLine> marked{{begin, 1}};
    HWY_DYNAMIC_DISPATCH(mark_lines)(text, begin, marked);
    return marked;
}

size_t split_lines(std::string_view text, uint32_t begin, uint32_t end, Line* lines) {
    return HWY_DYNAMIC_DISPATCH(describe_lines)(text, begin, end, lines);
}

} // namespace gesso::unity
#endif
