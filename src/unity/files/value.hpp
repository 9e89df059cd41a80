#pragma once

#include "gesso/geometry.hpp"

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace gesso::unity {

class YamlFile;

/// The text with U+FFFD in place of whatever is not UTF-8.
std::string valid_utf8(std::string_view text);

/// Names an asset. All zeroes means none.
struct Guid {
    uint64_t high = 0;
    uint64_t low = 0;

    /// None, unless the text is 32 hexadecimal digits.
    static constexpr Guid parse(std::string_view text) {
        if (text.size() != 32) {
            return {};
        }
        Guid guid;
        bool valid = true;
        for (size_t i = 0; i < 16; ++i) {
            guid.high = guid.high << 4 | hex_digit(text[i], valid);
            guid.low = guid.low << 4 | hex_digit(text[i + 16], valid);
        }
        return valid ? guid : Guid{};
    }
    std::string text() const;

    explicit constexpr operator bool() const { return (high | low) != 0; }
    friend constexpr auto operator<=>(const Guid&, const Guid&) = default; // NOLINT(modernize-use-nullptr)

private:
    static constexpr uint64_t hex_digit(char c, bool& valid) {
        const auto code = static_cast<uint8_t>(c);
        valid &= (static_cast<uint8_t>(code - '0') < 10) | (static_cast<uint8_t>((code | 32) - 'a') < 6);
        return (code & 15U) + 9U * (code >> 6U);
    }
};

/// Names an object: in the asset `guid`, or in the file where it is written if there is no guid.
struct Reference {
    int64_t file_id = 0;
    Guid guid;

    explicit constexpr operator bool() const { return file_id != 0; }
    friend constexpr auto operator<=>(const Reference&, const Reference&) = default; // NOLINT(modernize-use-nullptr)
};

/// Offsets into a file's bytes, as they are on disk.
struct ByteRange {
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// A scalar, map or sequence in a YamlFile, which must outlive it. A cheap view: pass and keep it by value.
///
/// Nothing here fails. A key that is not there gives a missing value, and a value that is missing or of another type
/// reads as the fallback, so `fields["m_Padding"]["m_Left"].to_int()` needs no checks.
class Value {
public:
    class Iterator;
    struct End {};

    /// False if missing.
    explicit operator bool() const { return form_ != Form::Missing; }
    bool is_map() const { return form_ == Form::Map || form_ == Form::FlowMap; }
    bool is_sequence() const { return form_ == Form::Sequence || form_ == Form::FlowSequence; }
    bool is_scalar() const { return form_ == Form::Scalar; }
    /// Whether text() is all there is to it. A block or an overridden collection has parts written elsewhere.
    bool is_inline() const { return form_ != Form::Map && form_ != Form::Sequence; }

    Value operator[](std::string_view key) const {
        if (form_ != Form::Map) {
            return form_ == Form::FlowMap ? find_in_flow(key) : Value();
        }
        for (const Value* child = children_; child != children_ + count_; ++child) {
            if (child->key() == key) {
                return *child;
            }
        }
        return {};
    }
    /// The items of a sequence or the entries of a map: `for (const Value& item : value)`.
    Iterator begin() const;
    End end() const { return {}; }
    size_t size() const;
    Value at(size_t index) const;
    /// This value's key in its map.
    std::string_view key() const { return {key_, key_size_}; }

    /// May be infinite or NaN, which Unity writes as `Infinity` and `NaN`.
    float to_float(float fallback = 0) const;
    int64_t to_int64(int64_t fallback = 0) const;
    int to_int(int fallback = 0) const { return static_cast<int>(to_int64(fallback)); }
    bool to_bool(bool fallback = false) const { return to_int64(fallback ? 1 : 0) != 0; }
    /// With quotes, escapes and line folding undone. Always valid UTF-8.
    std::string to_string() const;
    /// As to_string(), but unchecked, and a view of the file unless it had to be decoded into `scratch`.
    std::string_view to_view(std::string& scratch) const {
        return !is_scalar() ? std::string_view() : mark_ != 0 ? decode(scratch) : text();
    }
    Guid to_guid() const { return Guid::parse(text()); }
    Reference to_reference() const;
    /// `{x, y}`. Here and below, each part that is absent keeps its fallback.
    Vec2 to_vec2(Vec2 fallback = {}) const;
    /// `{x, y, z, w}`: a Vector3, Vector4 or Quaternion.
    std::array<float, 4> to_xyzw(std::array<float, 4> fallback = {}) const;
    /// `{r, g, b, a}`, or a Color32's packed `rgba`, from 0 to 1.
    std::array<float, 4> to_rgba(std::array<float, 4> fallback = {1, 1, 1, 1}) const;
    /// `{x, y, width, height}`.
    Rect to_rect(Rect fallback = {}) const;

    /// Where the value is written: for an overridden field, in the override. Null if missing.
    const YamlFile* file() const { return file_; }
    /// From 1; 0 if missing. Counted on each call, so ask only when reporting.
    int line() const;
    /// Without the key, with any quotes.
    ByteRange range() const { return range_; }
    /// The bytes of range().
    std::string_view text() const;

private:
    friend class BlockParser;
    friend class Overrider;

    // Flow collections, such as `{x: 0, y: 1}`, are most of a file's values and few are read, so they stay as text.
    enum class Form : uint8_t { Missing, Scalar, Map, Sequence, FlowMap, FlowSequence };

    std::string_view decode(std::string& scratch) const;
    Value find_in_flow(std::string_view key) const;
    /// The entry of this flow collection that follows the byte `offset`, or a missing value.
    Value next_in_flow(uint32_t offset) const;

    const char* key_ = nullptr;
    const YamlFile* file_ = nullptr;
    const Value* children_ = nullptr;
    ByteRange range_;
    uint32_t count_ = 0;
    uint16_t key_size_ = 0;
    Form form_ = Form::Missing;
    /// For a scalar, whether it is quoted or folded. For a collection, which Overrider may write to its children.
    uint8_t mark_ = 0;
};

class Value::Iterator {
public:
    explicit Iterator(const Value& parent) : parent_(parent) {
        if (in_flow()) {
            flow_entry_ = parent_.next_in_flow(parent_.range_.begin + 1);
        }
    }

    Value operator*() const { return in_flow() ? flow_entry_ : parent_.children_[index_]; }
    Iterator& operator++() {
        if (in_flow()) {
            flow_entry_ = parent_.next_in_flow(flow_entry_.range_.end);
        }
        ++index_;
        return *this;
    }
    bool operator==(End) const { return in_flow() ? !flow_entry_ : index_ == parent_.count_; }

private:
    bool in_flow() const { return parent_.form_ >= Form::FlowMap; }

    Value parent_;
    Value flow_entry_;
    uint32_t index_ = 0;
};

/// A field that was renamed between versions.
inline Value either(const Value& map, std::string_view key, std::string_view other_key) {
    const Value value = map[key];
    return value ? value : map[other_key];
}

inline Value::Iterator Value::begin() const {
    return Iterator(*this);
}

} // namespace gesso::unity
