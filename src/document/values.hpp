#pragma once

#include "gesso/color.hpp"
#include "gesso/style.hpp"

#include <rapidjson/fwd.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

// The kinds of value that a key can hold. Each refers to the field that it stands for, and has three functions: read
// sets the field from JSON, write gives it as JSON, and schema gives the members of its JSON Schema.
namespace gesso::document {

using Json = rapidjson::Value;
using Words = std::span<const std::string_view>;
using WordList = std::string_view[];

inline constexpr std::string_view sides = "[top, right, bottom, left]";

struct Fault {
    std::string message;
    const char* at = nullptr; ///< In the parsed text. While it is null, `message` lacks its subject: "must be ...".
};
using MaybeFault = std::optional<Fault>;

/// A JSON string. Bytes that are not UTF-8 pass through.
std::string quoted(std::string_view text);
std::string_view text_of(const Json& string);
/// "must be EXPECTED, not GIVEN."
Fault must_be(std::string_view expected, const Json& given);

struct Range {
    float low = 0;
    float high = max_length;
};
inline constexpr Range any_sign{-max_length, max_length};

/// One to four floats side by side. Where there are several, one number can stand for all.
struct Numbers {
    std::span<float> fields;
    std::string_view names = {}; ///< Of the several: "[x, y]".
    Range range = {};
    bool may_be_one = true;

    MaybeFault read(const Json& json) const;
    std::string write() const;
    std::string schema() const;
};

inline Numbers number(float& field, Range range = {}) {
    return {{&field, 1}, {}, range};
}
/// For a struct of floats alone.
template <class Floats>
Numbers numbers(Floats& field, std::string_view names, Range range = {}) {
    return {{reinterpret_cast<float*>(&field), sizeof(Floats) / sizeof(float)}, names, range};
}

/// Always both numbers.
inline Numbers pair(Vec2& field, std::string_view names, Range range = {}) {
    return {numbers(field, names).fields, names, range, false};
}

MaybeFault read_whole(const Json& json, int64_t low, int64_t high, int64_t& result);
std::string whole_schema(int64_t low, int64_t high);

template <class Integer>
struct Whole {
    Integer& field;
    int64_t low = std::numeric_limits<Integer>::min();
    int64_t high = std::numeric_limits<Integer>::max();

    MaybeFault read(const Json& json) const {
        int64_t result = field;
        MaybeFault fault = read_whole(json, low, high, result);
        field = static_cast<Integer>(result);
        return fault;
    }
    std::string write() const { return std::to_string(field); }
    std::string schema() const { return whole_schema(low, high); }
};

struct Flag {
    bool& field;

    MaybeFault read(const Json& json) const;
    std::string write() const { return field ? "true" : "false"; }
    std::string schema() const { return R"("type": "boolean")"; }
};

struct Text {
    std::string_view& field;

    MaybeFault read(const Json& json) const;
    std::string write() const { return quoted(field); }
    std::string schema() const { return R"("type": "string")"; }
};

MaybeFault read_word(const Json& json, Words words, size_t& index);
std::string word_schema(Words words);

/// An enum, by the words for its values in order.
template <class Enum>
struct Word {
    Enum& field;
    Words words;

    MaybeFault read(const Json& json) const {
        size_t index = 0;
        MaybeFault fault = read_word(json, words, index);
        field = static_cast<Enum>(index);
        return fault;
    }
    std::string write() const { return quoted(words[static_cast<size_t>(field)]); }
    std::string schema() const { return word_schema(words); }
};

/// 120, "hug", "fill 2", "50%" or "aspect 1.5".
struct SizeValue {
    Size& field;

    MaybeFault read(const Json& json) const;
    std::string write() const;
    std::string schema() const;
};

struct Tracks {
    std::string_view& field;

    MaybeFault read(const Json& json) const;
    std::string write() const { return quoted(field); }
    std::string schema() const { return R"("type": "string")"; }
};

/// "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
struct ColorValue {
    Color& field;

    MaybeFault read(const Json& json) const;
    std::string write() const;
    std::string schema() const;
};

struct OptionalColor {
    std::optional<Color>& field;

    MaybeFault read(const Json& json) const { return ColorValue{field.emplace()}.read(json); }
    std::string write() const { return field ? ColorValue{*field}.write() : ""; }
    std::string schema() const { return ColorValue{field.emplace()}.schema(); }
};

} // namespace gesso::document
