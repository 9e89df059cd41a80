#pragma once

#include "batch/plan.hpp"

#include <array>

namespace gesso::batch {

/// Numbers distinct triples from 0, in order of first use.
class Numbering {
public:
    using Triple = std::array<uint32_t, 3>;

    explicit Numbering(std::pmr::memory_resource* memory) : table_(memory), triples_(memory) {}

    void clear() {
        triples_.clear();
        rehash(min_table_bits);
    }

    uint32_t number(uint32_t a, uint32_t b = 0, uint32_t c = 0) {
        const Entry& entry = find(a, b, c);
        return entry.number != unused ? entry.number : add({a, b, c});
    }

    uint32_t size() const { return static_cast<uint32_t>(triples_.size()); }
    const Triple& operator[](uint32_t number) const { return triples_[number]; }

private:
    static constexpr uint32_t unused = UINT32_MAX;
    static constexpr uint32_t min_table_bits = 6;

    struct Entry {
        Triple triple;
        uint32_t number;
    };

    Entry& find(uint32_t a, uint32_t b, uint32_t c) {
        const uint64_t hash = a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0xD6E8FEB86659FD93U;
        for (auto at = static_cast<size_t>(hash >> (64 - table_bits_));; at = (at + 1) & (table_.size() - 1)) {
            Entry& entry = table_[at];
            if (((entry.triple[0] ^ a) | (entry.triple[1] ^ b) | (entry.triple[2] ^ c)) == 0 ||
                entry.number == unused) {
                return entry;
            }
        }
    }
    uint32_t add(const Triple& triple);
    void rehash(uint32_t bits);

    Array<Entry> table_;
    Array<Triple> triples_;
    uint32_t table_bits_ = 0;
};

/// The elements' ids as small dense numbers, in order of first use, so that later steps can index by them.
/// A look is a material with a texture. A key is a look with a clip: Unity merges equal keys.
class Keys {
public:
    explicit Keys(std::pmr::memory_resource* memory)
        : keys_(memory), looks_(memory), materials_(memory), textures_(memory), element_keys_(memory),
          key_looks_(memory) {}

    void build(std::span<const Element> elements);

    uint32_t key_count() const { return keys_.size(); }
    uint32_t look_count() const { return looks_.size(); }
    uint32_t material_count() const { return materials_.size(); }
    uint32_t texture_count() const { return textures_.size(); }

    std::span<const uint32_t> element_keys() const { return element_keys_; }
    uint32_t look_of_key(uint32_t key) const { return key_looks_[key]; }
    uint32_t look_of(uint32_t element) const { return key_looks_[element_keys_[element]]; }
    uint32_t material_of_look(uint32_t look) const { return looks_[look][0]; }
    uint32_t texture_of_look(uint32_t look) const { return looks_[look][1]; }
    bool needs_slot(uint32_t look) const { return texture_id(texture_of_look(look)) != any_texture; }

    /// The caller's ids.
    uint32_t material_id(uint32_t material) const { return materials_[material][0]; }
    uint32_t texture_id(uint32_t texture) const { return textures_[texture][0]; }
    /// Every flag that some element has.
    uint32_t flags() const { return flags_; }

private:
    Numbering keys_, looks_, materials_, textures_;
    Array<uint32_t> element_keys_;
    Array<uint32_t> key_looks_;
    uint32_t flags_ = 0;
};

} // namespace gesso::batch
