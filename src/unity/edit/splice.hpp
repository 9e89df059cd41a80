#pragma once

#include "unity/files/yaml_file.hpp"

// Edits that change only the bytes they must. Each is made where its value is written, which for an overridden field
// is the override.
namespace gesso::unity {

/// New text for a range of a file's bytes.
struct Splice {
    std::string path;
    ByteRange range;
    std::string text;

    friend bool operator==(const Splice& a, const Splice& b) {
        return a.path == b.path && a.range.begin == b.range.begin && a.range.end == b.range.end && a.text == b.text;
    }
};

/// In place of a scalar or a reference.
Splice set_value(const Value& value, std::string_view text);
/// In place of the whole line of a one-line field. Each of `fields` is `key: value`.
Splice replace_field(const Value& field, std::span<const std::string_view> fields);
/// A new `key: value` after the last field of a map that is not overridden.
Splice append_field(const Value& map, std::string_view field);
/// A new last item of a sequence, which may be empty.
Splice append_item(const Value& sequence, std::string_view item);

/// The splices are all of this file, in any order. Equal ones count once, and the others must not overlap.
std::string apply_splices(std::string_view bytes, std::vector<Splice> splices);

/// As Unity writes a reference to another asset.
std::string reference_text(const Reference& reference, int type = 3);

/// The id in the header of the object that holds the value.
int64_t id_around(const Value& value);

} // namespace gesso::unity
