#pragma once

#include "core/array.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace gesso::text {

/// Lengths are in ems, so one shaping serves every size.
struct ShapedGlyph {
    static constexpr float offsets_per_em = 4096;

    uint32_t glyph = 0; ///< In the numbering that all fonts share.
    float advance = 0;
    int16_t offset_x = 0;
    int16_t offset_y = 0;
    uint32_t byte : 20 = 0;            ///< Where its character starts in the text.
    uint32_t level : 7 = 0;            ///< Of the bidirectional algorithm; odd runs right to left.
    uint32_t in_rtl_paragraph : 1 = 0; ///< Decides where Start is, and the ellipsis.
    uint32_t flags : 4 = 0;            ///< BreakFlags.

    float pen_after(float pen) const { return pen + advance; }
    float right_edge(float pen) const { return pen + advance; }
};

/// The glyphs of a text in the order of its characters.
struct ShapedText {
    ShapedGlyph* first = nullptr;
    uint32_t count = 0;
    float width = 0;         ///< On one line, without spaces at the end.
    bool is_simple = false;  ///< One paragraph, all left to right.
    bool has_breaks = false; ///< BreakBefore is set. Most labels never wrap, so that waits until one does.

    std::span<ShapedGlyph> glyphs() const { return {first, count}; }
};

/// Shaped texts and words in one block of fixed size, which is emptied when it is full. Unlike evicting one at a
/// time this costs a hit nothing, and what is still in use comes back at the price of one shaping.
class ShapeCache {
public:
    struct Key {
        /// `variant` stands for all else that the shaping depends on.
        Key(std::string_view key_text, uint32_t key_variant);

        std::string_view text;
        uint32_t variant;
        uint32_t hash;
    };

    ShapeCache(std::pmr::memory_resource* memory, size_t bytes);

    /// Null if it is not here. Valid until the next `insert`.
    ShapedText* find(const Key& key);
    /// Returns the copy, or null if it is larger than the whole cache.
    ShapedText* insert(const Key& key, const ShapedText& shaped);
    void clear();

private:
    /// Followed by its glyphs and then its text.
    struct Entry {
        ShapedText shaped;
        uint32_t variant = 0;
        uint32_t text_size = 0;

        char* text() const { return reinterpret_cast<char*>(shaped.first + shaped.count); }
    };
    struct Slot {
        uint32_t hash = 0; ///< 0 when empty.
        uint32_t entry = 0;
    };

    Array<Slot> slots_; ///< Open addressing, at most half full.
    Array<std::byte> entries_;
    size_t entry_count_ = 0;
};

} // namespace gesso::text
