#include "document/values.hpp"

#include "document/spelling.hpp"
#include "gesso/layout.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <rapidjson/document.h>
#include <rapidjson/writer.h>

#include <charconv>
#include <cmath>

namespace gesso::document {
namespace {

/// For a message. Never recursive, since the value may nest without limit.
std::string described(const Json& json) {
    constexpr size_t longest_shown = 60;
    if (json.IsString()) {
        return json.GetStringLength() <= longest_shown ? quoted(text_of(json)) : "such a long string";
    }
    if (json.IsNumber()) {
        return fmt::format("{}", json.GetDouble());
    }
    if (json.IsArray()) {
        return fmt::format("a list of {}", json.Size());
    }
    return json.IsObject() ? "an object" : json.IsNull() ? "null" : json.GetBool() ? "true" : "false";
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// All of `text` must be a number from 0 to max_length.
bool parse_length(std::string_view text, float& result) {
    text = trimmed(text);
    const char* end = text.data() + text.size();
    const auto parsed = fast_float::from_chars(text.data(), end, result);
    return parsed.ec == std::errc() && parsed.ptr == end && result >= 0 && result <= max_length;
}

std::optional<Size> parse_size(std::string_view text) {
    if (text == "hug" || text == "fill") {
        return text == "hug" ? hug() : fill();
    }
    float value = 0;
    if (text.ends_with('%') && parse_length(text.substr(0, text.size() - 1), value)) {
        return percent(value);
    }
    const std::string_view word = text.substr(0, text.find(' '));
    if (!parse_length(text.substr(word.size()), value)) {
        return std::nullopt;
    }
    return word == "fill" ? fill(value) : word == "aspect" && value > 0 ? aspect(value) : std::optional<Size>();
}

} // namespace

std::string quoted(std::string_view text) {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
    writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return {buffer.GetString(), buffer.GetSize()};
}

std::string_view text_of(const Json& string) {
    return {string.GetString(), string.GetStringLength()};
}

Fault must_be(std::string_view expected, const Json& given) {
    return {fmt::format("must be {}, not {}.", expected, described(given))};
}

MaybeFault Numbers::read(const Json& json) const {
    const bool is_list = fields.size() > 1 && json.IsArray() && json.Size() == fields.size();
    if (!is_list && !(may_be_one && json.IsNumber())) {
        return must_be(fields.size() == 1 ? "a number" : fmt::format("{}{}", may_be_one ? "a number or " : "", names),
                       json);
    }
    for (rapidjson::SizeType index = 0; index < fields.size(); ++index) {
        const Json& item = is_list ? json[index] : json;
        if (!item.IsNumber() || item.GetDouble() < range.low || item.GetDouble() > range.high) {
            return must_be(fmt::format("{} from {} to {}", is_list ? "numbers" : "a number", range.low, range.high),
                           item);
        }
        fields[index] = item.GetFloat();
    }
    return {};
}

std::string Numbers::write() const {
    const bool all_equal = std::all_of(fields.begin() + 1, fields.end(), [&](float each) { return each == fields[0]; });
    return may_be_one && all_equal ? fmt::format("{}", fields[0]) : fmt::format("[{}]", fmt::join(fields, ", "));
}

std::string Numbers::schema() const {
    const std::string limits = fmt::format(R"("minimum": {}, "maximum": {})", range.low, range.high);
    if (fields.size() == 1) {
        return R"("type": "number", )" + limits;
    }
    return fmt::format(R"("type": {0}, "items": {{"type": "number", {1}}}, "minItems": {2}, "maxItems": {2})",
                       may_be_one ? R"(["number", "array"], )" + limits : R"("array")", limits, fields.size());
}

MaybeFault read_whole(const Json& json, int64_t low, int64_t high, int64_t& result) {
    const double value = json.IsNumber() ? json.GetDouble() : unset;
    if (std::floor(value) != value || value < static_cast<double>(low) || value > static_cast<double>(high)) {
        return must_be(fmt::format("a whole number from {} to {}", low, high), json);
    }
    result = static_cast<int64_t>(value);
    return {};
}

std::string whole_schema(int64_t low, int64_t high) {
    return fmt::format(R"("type": "integer", "minimum": {}, "maximum": {})", low, high);
}

MaybeFault Flag::read(const Json& json) const {
    if (!json.IsBool()) {
        return must_be("true or false", json);
    }
    field = json.GetBool();
    return {};
}

MaybeFault Text::read(const Json& json) const {
    if (!json.IsString()) {
        return must_be("a string", json);
    }
    field = text_of(json);
    return {};
}

MaybeFault read_word(const Json& json, Words words, size_t& index) {
    const auto found = json.IsString() ? std::find(words.begin(), words.end(), text_of(json)) : words.end();
    if (found == words.end()) {
        Fault fault = must_be(fmt::format(R"(one of "{}")", fmt::join(words, R"(", ")")), json);
        fault.message += json.IsString() ? suggestion(text_of(json), words) : "";
        return fault;
    }
    index = static_cast<size_t>(found - words.begin());
    return {};
}

std::string word_schema(Words words) {
    return fmt::format(R"("enum": ["{}"])", fmt::join(words, R"(", ")"));
}

MaybeFault SizeValue::read(const Json& json) const {
    if (json.IsNumber()) {
        field.unit = Unit::Pixels;
        return number(field.value).read(json);
    }
    const std::string_view text = json.IsString() ? text_of(json) : "";
    if (const std::optional<Size> size = parse_size(text)) {
        field = *size;
        return {};
    }
    Fault fault = must_be(R"(pixels, such as 120, or like "hug", "fill", "fill 2", "50%" or "aspect 1.5")", json);
    static constexpr std::array<std::string_view, 3> words{"hug", "fill", "aspect"};
    const std::string_view word = text.substr(0, text.find(' '));
    if (std::find(words.begin(), words.end(), word) == words.end()) {
        fault.message += suggestion(word, words);
    }
    return fault;
}

std::string SizeValue::write() const {
    switch (field.unit) {
    case Unit::Hug:
        break;
    case Unit::Pixels:
        return fmt::format("{}", field.value);
    case Unit::Fill:
        return field.value == 1 ? R"("fill")" : fmt::format(R"("fill {}")", field.value);
    case Unit::Percentage:
        return fmt::format(R"("{}%")", field.value);
    case Unit::Aspect:
        return fmt::format(R"("aspect {}")", field.value);
    }
    return R"("hug")";
}

std::string SizeValue::schema() const {
    return fmt::format(R"("type": ["number", "string"], "minimum": 0, "maximum": {0}, )"
                       R"("pattern": "^(hug|fill|(fill|aspect) +{1}|{1}%)$", )"
                       R"("examples": ["hug", "fill", "fill 2", "50%", "aspect 1.5"])",
                       max_length, R"(([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?)");
}

MaybeFault Tracks::read(const Json& json) const {
    if (!json.IsString()) {
        return must_be(R"(a track list, such as "120 auto 1fr")", json);
    }
    field = text_of(json);
    const std::string_view error = track_list_error(field);
    return error.empty() ? MaybeFault() : Fault{fmt::format("is not a track list: {}.", error)};
}

MaybeFault ColorValue::read(const Json& json) const {
    const std::string_view text = json.IsString() ? text_of(json) : "";
    const size_t digits = text.starts_with('#') ? text.size() - 1 : 0;
    const char* end = text.data() + text.size();
    uint32_t bits = 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) ||
        std::from_chars(end - digits, end, bits, 16).ptr != end) {
        return must_be(R"(a colour, such as "#f80", "#ff8800" or "#ff880080")", json);
    }
    const size_t width = digits <= 4 ? 4 : 8;
    const size_t channels = digits * 4 / width;
    const auto channel = [&](size_t index) {
        const uint32_t most = (1U << width) - 1;
        return static_cast<uint8_t>(index < channels ? (bits >> (width * (channels - 1 - index)) & most) * (255 / most)
                                                     : 255);
    };
    field = {channel(0), channel(1), channel(2), channel(3)};
    return {};
}

std::string ColorValue::write() const {
    return fmt::format(R"("#{:02x}{:02x}{:02x}{}")", field.r, field.g, field.b,
                       field.a == 255 ? "" : fmt::format("{:02x}", field.a));
}

std::string ColorValue::schema() const {
    return R"("type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")";
}

} // namespace gesso::document
