#pragma once

#include <cstdint>
#include <string_view>

// Names for things that must be recognised in two readings of a project. They are the same on every platform.
namespace gesso::fix {

constexpr uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * 0x9E3779B97F4A7C15U;
    return (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9U + 1;
}

constexpr uint64_t mix(uint64_t hash, std::string_view text) {
    for (const char byte : text) {
        hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3U;
    }
    return mix(hash, text.size());
}

} // namespace gesso::fix
