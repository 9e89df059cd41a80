#include "unity/edit/splice.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gesso::unity {
namespace {

uint32_t line_start(std::string_view bytes, uint32_t offset) {
    return offset == 0 ? 0 : static_cast<uint32_t>(bytes.rfind('\n', offset - 1) + 1);
}

/// Before the line ending.
uint32_t line_end(std::string_view bytes, uint32_t offset) {
    return static_cast<uint32_t>(std::min(bytes.find_first_of("\r\n", offset), bytes.size()));
}

/// The line ending and the indent that continue the line at `offset`. A file may mix endings.
std::string next_line(std::string_view bytes, uint32_t offset) {
    const uint32_t start = line_start(bytes, offset);
    const size_t feed = std::min(bytes.find('\n', offset), bytes.rfind('\n'));
    const bool is_crlf = feed != std::string_view::npos && feed > 0 && bytes[feed - 1] == '\r';
    return (is_crlf ? "\r\n" : "\n") + std::string(bytes.find_first_not_of(' ', start) - start, ' ');
}

uint32_t key_offset(const Value& field) {
    return static_cast<uint32_t>(field.key().data() - field.file()->bytes().data());
}

/// The end of the last line of a value that has at least one entry.
uint32_t end_of(Value value) {
    while (!value.is_scalar() && value.size() != 0 && !value.text().starts_with('{') &&
           !value.text().starts_with('[')) {
        value = value.at(value.size() - 1);
    }
    return line_end(value.file()->bytes(), value.range().end);
}

} // namespace

Splice set_value(const Value& value, std::string_view text) {
    const std::string_view bytes = value.file()->bytes();
    if (value.text().empty()) {
        const auto colon = static_cast<uint32_t>(bytes.rfind(':', value.range().begin));
        return {value.file()->path(), {colon + 1, line_end(bytes, colon)}, fmt::format(" {}", text)};
    }
    return {value.file()->path(), value.range(), std::string(text)};
}

Splice replace_field(const Value& field, std::span<const std::string_view> fields) {
    const std::string_view bytes = field.file()->bytes();
    const uint32_t key = key_offset(field);
    const std::string separator = next_line(bytes, key);
    // From the end of the line before, so that no fields leave no line.
    uint32_t begin = line_start(bytes, key) - 1;
    begin -= begin > 0 && bytes[begin - 1] == '\r' ? 1 : 0;
    Splice splice{field.file()->path(), {begin, line_end(bytes, key)}};
    for (const std::string_view line : fields) {
        splice.text.append(separator).append(line);
    }
    return splice;
}

Splice append_field(const Value& map, std::string_view field) {
    const Value last = map.at(map.size() - 1);
    const uint32_t end = end_of(last);
    return {last.file()->path(), {end, end}, next_line(last.file()->bytes(), key_offset(last)).append(field)};
}

Splice append_item(const Value& sequence, std::string_view item) {
    const std::string_view bytes = sequence.file()->bytes();
    const uint32_t key = key_offset(sequence);
    if (sequence.size() == 0) {
        const auto colon = static_cast<uint32_t>(key + sequence.key().size());
        return {sequence.file()->path(),
                {colon + 1, line_end(bytes, colon)},
                next_line(bytes, key).append("- ").append(item)};
    }
    const Value last = sequence.at(sequence.size() - 1);
    if (sequence.text().starts_with('[')) {
        return {last.file()->path(), {last.range().end, last.range().end}, fmt::format(", {}", item)};
    }
    const uint32_t end = end_of(last);
    return {last.file()->path(), {end, end}, next_line(bytes, last.range().begin).append("- ").append(item)};
}

std::string apply_splices(std::string_view bytes, std::vector<Splice> splices) {
    std::ranges::sort(splices, {},
                      [](const Splice& splice) { return std::tie(splice.range.begin, splice.range.end, splice.text); });
    splices.erase(std::unique(splices.begin(), splices.end()), splices.end());
    std::string result;
    result.reserve(bytes.size());
    uint32_t copied = 0;
    for (const Splice& splice : splices) {
        result.append(bytes.substr(copied, splice.range.begin - copied)).append(splice.text);
        copied = splice.range.end;
    }
    return result.append(bytes.substr(copied));
}

std::string reference_text(const Reference& reference, int type) {
    return fmt::format("{{fileID: {}, guid: {}, type: {}}}", reference.file_id, reference.guid.text(), type);
}

int64_t id_around(const Value& value) {
    const std::span<const YamlObject> objects = value.file()->objects();
    const auto after = std::ranges::upper_bound(objects, value.range().begin, {},
                                                [](const YamlObject& object) { return object.range.begin; });
    return after != objects.begin() ? after[-1].id : 0;
}

} // namespace gesso::unity
