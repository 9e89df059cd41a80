#pragma once

// Comes before every C++ file of Gesso's. It is precompiled, which halves the build's time.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

// A libc++ without threads has no mutex. With one thread there is nothing to exclude.
namespace std {

struct mutex {
    void lock() {}
    void unlock() {}
};

template <class Mutex>
using scoped_lock = lock_guard<Mutex>;

} // namespace std
