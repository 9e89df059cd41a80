#pragma once

#include <string>
#include <utility>
#include <variant>

namespace gesso {

/// Why an input could not be used.
struct Error {
    std::string file;
    int line = 0;        ///< From 1; 0 when no one line is at fault.
    std::string message; ///< The cause, then the remedy.
};

/// A value, or the error that prevented it. Test it before reading either.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return *operator->(); }
    const T& operator*() const { return *operator->(); }
    T* operator->() { return std::get_if<0>(&state_); }
    const T* operator->() const { return std::get_if<0>(&state_); }
    const Error& error() const { return *std::get_if<1>(&state_); }

private:
    std::variant<T, Error> state_;
};

} // namespace gesso
