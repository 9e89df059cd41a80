#include "text/shape_cache.hpp"

#include <bit>
#include <functional>
#include <new>

namespace gesso::text {
namespace {

constexpr size_t min_bytes = size_t{1} << 12;
constexpr size_t max_bytes = size_t{1} << 30;
constexpr size_t bytes_per_slot = 64;

} // namespace

ShapeCache::Key::Key(std::string_view key_text, uint32_t key_variant)
    : text(key_text), variant(key_variant),
      hash((static_cast<uint32_t>(std::hash<std::string_view>()(key_text)) + key_variant * 0x9E37'79B9U) | 1U << 31) {}

ShapeCache::ShapeCache(std::pmr::memory_resource* memory, size_t bytes) : slots_(memory), entries_(memory) {
    bytes = std::clamp(bytes, min_bytes, max_bytes);
    slots_.assign(std::bit_floor(bytes / bytes_per_slot), {});
    entries_.reserve(bytes - slots_.size() * sizeof(Slot));
}

ShapedText* ShapeCache::find(const Key& key) {
    const size_t mask = slots_.size() - 1;
    for (size_t index = key.hash & mask; slots_[index].hash != 0; index = (index + 1) & mask) {
        if (slots_[index].hash == key.hash) {
            Entry& entry = *std::launder(reinterpret_cast<Entry*>(&entries_[slots_[index].entry]));
            if (entry.variant == key.variant && std::string_view(entry.text(), entry.text_size) == key.text) {
                return &entry.shaped;
            }
        }
    }
    return nullptr;
}

ShapedText* ShapeCache::insert(const Key& key, const ShapedText& shaped) {
    const size_t padded_text = (key.text.size() + alignof(Entry) - 1) / alignof(Entry) * alignof(Entry);
    const size_t bytes = sizeof(Entry) + shaped.glyphs().size_bytes() + padded_text;
    if (bytes > entries_.capacity()) {
        return nullptr;
    }
    if (entries_.size() + bytes > entries_.capacity() || entry_count_ * 2 >= slots_.size()) {
        clear();
    }

    const size_t mask = slots_.size() - 1;
    size_t index = key.hash & mask;
    while (slots_[index].hash != 0) {
        index = (index + 1) & mask;
    }
    slots_[index] = {key.hash, static_cast<uint32_t>(entries_.size())};
    ++entry_count_;

    auto* entry = new (entries_.extend(bytes)) Entry{shaped, key.variant, static_cast<uint32_t>(key.text.size())};
    entry->shaped.first = reinterpret_cast<ShapedGlyph*>(entry + 1);
    std::copy_n(shaped.first, shaped.count, entry->shaped.first);
    std::copy(key.text.begin(), key.text.end(), entry->text());
    return &entry->shaped;
}

void ShapeCache::clear() {
    std::fill(slots_.begin(), slots_.end(), Slot{});
    entries_.clear();
    entry_count_ = 0;
}

} // namespace gesso::text
