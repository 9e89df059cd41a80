#pragma once

// toml++ always compiles parse_file, which Gesso never calls, and this libc++ has no file streams.

#include <sstream>

template <>
struct std::basic_ifstream<char> : std::istringstream {
    void open(const std::string& /*path*/, openmode /*mode*/) {}
    bool is_open() const { return false; }
};
