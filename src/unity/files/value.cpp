#include "unity/files/value.hpp"

#include "unity/files/block_parser.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <charconv>
#include <cmath>

namespace gesso::unity {
namespace {

constexpr uint32_t replacement_character = 0xFFFD;

bool is_space(char c) {
    return static_cast<uint8_t>(c) <= ' ';
}

/// Takes `digits` hexadecimal digits from the front of `text`.
uint32_t take_hex(std::string_view& text, size_t digits) {
    digits = std::min(digits, text.size());
    uint32_t code = replacement_character;
    std::from_chars(text.data(), text.data() + digits, code, 16);
    text.remove_prefix(digits);
    return code;
}

/// Takes what follows a backslash from the front of `text`.
uint32_t take_escape(std::string_view& text) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter != 'x' && letter != 'u' && letter != 'U') {
        constexpr std::string_view letters = "0abtnvfreN_LP";
        constexpr std::u32string_view meanings(U"\0\a\b\t\n\v\f\r\x1B\x85\xA0\x2028\x2029", letters.size());
        const size_t index = letters.find(letter);
        return index != std::string_view::npos ? meanings[index] : static_cast<uint8_t>(letter);
    }
    uint32_t code = take_hex(text, letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    // Unity writes characters beyond the basic plane as C# holds them: two surrogates.
    if (code >> 10 == 0xD800 >> 10 && text.starts_with("\\u")) {
        std::string_view rest = text.substr(2);
        if (const uint32_t low = take_hex(rest, 4); low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            text = rest;
        }
    }
    return code > 0x10FFFF || code >> 11 == 0xD800 >> 11 ? replacement_character : code;
}

/// Takes a run of white space from the front of `text`.
std::string_view take_space(std::string_view& text) {
    const std::string_view run = text.substr(0, text.find_first_not_of(" \t\r\n"));
    text.remove_prefix(run.size());
    return run;
}

/// Reads the entries of a map whose keys are single letters, in one pass.
std::array<float, 4> read_lettered(const Value& map, std::string_view letters, std::array<float, 4> parts) {
    for (const Value& entry : map) {
        const size_t index = entry.key().size() == 1 ? letters.find(entry.key()[0]) : std::string_view::npos;
        if (index != std::string_view::npos) {
            parts[index] = entry.to_float(parts[index]);
        }
    }
    return parts;
}

} // namespace

std::string valid_utf8(std::string_view text) {
    if (utf8::is_valid(text.begin(), text.end())) {
        return std::string(text);
    }
    // The space keeps a sequence from being cut short by the end, which utfcpp would throw for.
    const std::string padded = std::string(text) + ' ';
    std::string valid;
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
    valid.pop_back();
    return valid;
}

std::string Guid::text() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

std::string_view Value::text() const {
    return file_ != nullptr ? std::string_view(file_->bytes().data() + range_.begin, range_.end - range_.begin)
                            : std::string_view();
}

int Value::line() const {
    return file_ != nullptr ? file_->line_at(range_.begin) : 0;
}

size_t Value::size() const {
    if (form_ < Form::FlowMap) {
        return count_;
    }
    size_t count = 0;
    for (Iterator entry = begin(); entry != end(); ++entry) {
        ++count;
    }
    return count;
}

Value Value::at(size_t index) const {
    if (form_ < Form::FlowMap) {
        return index < count_ ? children_[index] : Value();
    }
    for (const Value& entry : *this) {
        if (index-- == 0) {
            return entry;
        }
    }
    return {};
}

Value Value::find_in_flow(std::string_view key) const {
    Value entry = next_in_flow(range_.begin + 1);
    while (entry && entry.key() != key) {
        entry = next_in_flow(entry.range_.end);
    }
    return entry;
}

Value Value::next_in_flow(uint32_t offset) const {
    Value entry;
    const uint32_t limit = range_.end - 1; // The closing bracket, which also stops each loop that skips spaces.
    if (offset >= limit) {
        return entry;
    }
    const char* text = file_->bytes().data();
    uint32_t at = offset;
    while (text[at] == ',' || is_space(text[at])) {
        ++at;
    }
    if (at == limit) {
        return entry;
    }
    entry.file_ = file_;
    entry.key_ = text + at;
    if (form_ == Form::FlowMap) {
        const uint32_t key_begin = at;
        while (at < limit && text[at] != ':') {
            ++at;
        }
        entry.key_size_ = static_cast<uint16_t>(at - key_begin);
        at += at < limit ? 1 : 0;
        while (is_space(text[at])) {
            ++at;
        }
    }

    entry.form_ = Form::Scalar;
    const char first = text[at];
    if (first == '{' || first == '[' || first == '\'' || first == '"') {
        const uint32_t end = skip_enclosed(text, at, limit);
        if (end == never_closed) {
            return {};
        }
        entry.range_ = {at, end};
        entry.form_ = first == '{' ? Form::FlowMap : first == '[' ? Form::FlowSequence : Form::Scalar;
        entry.mark_ = entry.is_scalar() ? 1 : 0;
        return entry;
    }
    uint32_t end = at;
    while (end < limit && text[end] != ',') {
        ++end;
    }
    while (end > at && is_space(text[end - 1])) {
        --end;
    }
    entry.range_ = {at, end};
    return entry;
}

float Value::to_float(float fallback) const {
    std::string scratch;
    const std::string_view digits = to_view(scratch);
    float value = 0;
    const auto [end, error] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error != std::errc::invalid_argument && end == digits.data() + digits.size() ? value : fallback;
}

int64_t Value::to_int64(int64_t fallback) const {
    std::string scratch;
    const std::string_view digits = to_view(scratch);
    int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc() && end == digits.data() + digits.size()) {
        return value;
    }
    if (digits == "true" || digits == "false") {
        return digits == "true" ? 1 : 0;
    }
    const float real = to_float(unbounded);
    return std::abs(real) < 1e18F ? static_cast<int64_t>(real) : fallback;
}

std::string_view Value::decode(std::string& scratch) const {
    std::string_view rest = text();
    const char quote = rest.front() == '\'' || rest.front() == '"' ? rest.front() : '\0';
    if (quote != '\0') {
        rest = rest.substr(1, rest.size() - 2);
    }
    scratch.clear();
    while (!rest.empty()) {
        if (const std::string_view space = take_space(rest); !space.empty()) {
            // One line break reads as a space; each further one is a line feed.
            const auto breaks = static_cast<size_t>(std::ranges::count(space, '\n'));
            breaks == 0 ? scratch.append(space)
                        : scratch.append(std::max<size_t>(breaks - 1, 1), breaks == 1 ? ' ' : '\n');
        } else if (quote == '"' && rest.size() > 1 && rest.front() == '\\') {
            rest.remove_prefix(1);
            if (rest.starts_with('\n') || rest.starts_with("\r\n")) {
                scratch.append(static_cast<size_t>(std::ranges::count(take_space(rest), '\n') - 1), '\n');
            } else {
                utf8::unchecked::append(take_escape(rest), std::back_inserter(scratch));
            }
        } else {
            scratch += rest.front();
            rest.remove_prefix(quote == '\'' && rest.starts_with("''") ? 2 : 1);
        }
    }
    return scratch;
}

std::string Value::to_string() const {
    std::string scratch;
    return valid_utf8(to_view(scratch));
}

Reference Value::to_reference() const {
    Reference reference;
    for (const Value& entry : *this) {
        if (entry.key() == "fileID") {
            reference.file_id = entry.to_int64();
        } else if (entry.key() == "guid") {
            reference.guid = entry.to_guid();
            break;
        }
    }
    return reference;
}

Vec2 Value::to_vec2(Vec2 fallback) const {
    const std::array<float, 4> parts = read_lettered(*this, "xy", {fallback.x, fallback.y});
    return {parts[0], parts[1]};
}

std::array<float, 4> Value::to_xyzw(std::array<float, 4> fallback) const {
    return read_lettered(*this, "xyzw", fallback);
}

std::array<float, 4> Value::to_rgba(std::array<float, 4> fallback) const {
    if (const Value packed = form_ == Form::Map ? (*this)["rgba"] : Value()) {
        const auto bits = static_cast<uint32_t>(packed.to_int64());
        for (size_t i = 0; i < fallback.size(); ++i) {
            fallback[i] = static_cast<float>(bits >> (8 * i) & 255) / 255;
        }
    }
    return read_lettered(*this, "rgba", fallback);
}

Rect Value::to_rect(Rect fallback) const {
    const Vec2 corner = to_vec2(fallback.position());
    return {corner.x, corner.y, (*this)["width"].to_float(fallback.width), (*this)["height"].to_float(fallback.height)};
}

} // namespace gesso::unity
