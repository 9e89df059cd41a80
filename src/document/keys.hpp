#pragma once

#include "document/spelling.hpp"
#include "document/values.hpp"

#include <rapidjson/document.h>

#include <bitset>
#include <vector>

// A struct becomes a JSON object by having `each_key(visit)`, which calls `visit(name, value, description)` for each
// key with one of the kinds of values.hpp. Reading, writing and the schema all come from that one list.
namespace gesso::document {

inline constexpr size_t max_keys = 64; ///< Of one struct.

template <class Keyed>
MaybeFault read_keys(const Json& object, Keyed& target) {
    std::bitset<max_keys> seen;
    for (const auto& member : object.GetObject()) {
        const std::string_view given = text_of(member.name);
        bool is_known = false;
        MaybeFault fault;
        size_t index = 0;
        target.each_key([&](std::string_view name, const auto& value, std::string_view /*description*/) {
            if (name == given) {
                is_known = true;
                fault = seen[index] ? Fault{"is given twice. Keep one."} : value.read(member.value);
                seen.set(index);
            }
            ++index;
        });
        if (!is_known) {
            std::vector<std::string_view> names;
            target.each_key([&](std::string_view name, const auto&, std::string_view) { names.push_back(name); });
            fault = Fault{"is not a key here." + suggestion(given, names)};
        }
        if (fault) {
            return fault->at != nullptr ? fault : Fault{quoted(given) + " " + fault->message, given.data()};
        }
    }
    return {};
}

/// The keys that differ from their defaults, as `"name": value, "name": value`.
template <class Keyed>
std::string write_keys(Keyed& source) {
    static const std::vector<std::string> defaults = [] {
        std::vector<std::string> written;
        Keyed().each_key(
            [&](std::string_view, const auto& value, std::string_view) { written.push_back(value.write()); });
        return written;
    }();
    std::string text;
    size_t index = 0;
    source.each_key([&](std::string_view name, const auto& value, std::string_view /*description*/) {
        if (const std::string written = value.write(); written != defaults[index++]) {
            text.append(text.empty() ? "\"" : ", \"").append(name).append("\": ").append(written);
        }
    });
    return text;
}

/// The members of the object's JSON Schema.
template <class Keyed>
std::string keys_schema() {
    std::string properties;
    Keyed().each_key([&](std::string_view name, const auto& value, std::string_view description) {
        properties += (properties.empty() ? "" : ", ") + quoted(name) + R"(: {"description": )" + quoted(description) +
                      ", " + value.schema() + "}";
    });
    return R"("additionalProperties": false, "properties": {)" + properties + "}";
}

} // namespace gesso::document
