#pragma once

#include "gesso/id.hpp"
#include "gesso/result.hpp"

#include <optional>

// How values cross between C++ and JavaScript. package/wasm.js is the other side.

#define EXPORT(name) extern "C" __attribute__((export_name(#name)))
#define IMPORT(name) extern "C" __attribute__((import_module("host"), import_name(#name)))

namespace gesso::web {

/// A node is one number, so that JavaScript can compare and store it. 0 is no node.
using Node = double;
inline constexpr int index_bits = 26;

inline Node to_js(NodeId node) {
    return static_cast<Node>(uint64_t{node.generation} << index_bits | node.index);
}

inline NodeId from_js(Node node) {
    const uint64_t bits = node > 0 && node < 0x1p53 ? static_cast<uint64_t>(node) : 0;
    return {static_cast<uint32_t>(bits & ((1U << index_bits) - 1)), static_cast<uint32_t>(bits >> index_bits)};
}

/// A pointer and a count, which JavaScript reads before its next call.
struct Items {
    const void* data = nullptr;
    size_t count = 0;
};

const Items* answer(const void* data, size_t count);

/// `items` must outlive the call that returns it.
const Items* answer(const auto& items) {
    return answer(std::data(items), std::size(items));
}

struct Fault {
    Items message;
    int line = 0;
};

/// Null for no error.
inline const Fault* fault_of(const std::optional<Error>& error) {
    static std::string message; // NOLINT(bugprone-dynamic-static-initializers): there is one thread.
    static Fault fault;
    if (!error) {
        return nullptr;
    }
    message = error->message;
    fault = {{message.data(), message.size()}, error->line};
    return &fault;
}

template <class T>
const Fault* fault_of(const Result<T>& result) {
    return result ? nullptr : fault_of(result.error());
}

} // namespace gesso::web
