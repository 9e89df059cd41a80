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

/// A part that a node may lack. `true` stands for its defaults. If the struct has a `subject`, which its first key
/// holds, a string stands for that key alone instead.
template <class Keyed>
struct Part {
    static constexpr bool has_subject = requires(Keyed keyed) { keyed.subject; };

    std::optional<Keyed>& field;

    MaybeFault read(const Json& json) const {
        field.emplace();
        if (json.IsObject()) {
            return read_keys(json, *field);
        }
        if constexpr (has_subject) {
            return json.IsString() ? Text{field->subject}.read(json) : must_be("a string or an object", json);
        } else {
            field = json.IsFalse() ? std::nullopt : field;
            return json.IsBool() ? MaybeFault() : must_be("true, false or an object", json);
        }
    }
    std::string write() const {
        if (!field) {
            return {};
        }
        Keyed shortest;
        std::string short_form = "true";
        if constexpr (has_subject) {
            shortest.subject = field->subject;
            short_form = quoted(field->subject);
        }
        const std::string members = write_keys(*field);
        return members == write_keys(shortest) ? short_form : "{" + members + "}";
    }
    std::string schema() const {
        return std::string(R"("type": ["object", )") + (has_subject ? R"("string"], )" : R"("boolean"], )") +
               keys_schema<Keyed>();
    }
};

template <class Keyed>
struct List {
    std::vector<Keyed>& field;
    size_t most;

    MaybeFault read(const Json& json) const {
        const auto is_object = [](const Json& item) { return item.IsObject(); };
        if (!json.IsArray() || json.Size() > most || !std::all_of(json.Begin(), json.End(), is_object)) {
            return must_be("a list of at most " + std::to_string(most) + " objects", json);
        }
        for (const Json& item : json.GetArray()) {
            if (MaybeFault fault = read_keys(item, field.emplace_back())) {
                return fault;
            }
        }
        return {};
    }
    std::string write() const {
        std::string text;
        for (Keyed& item : field) {
            text += (text.empty() ? "{" : ", {") + write_keys(item) + "}";
        }
        return "[" + text + "]";
    }
    std::string schema() const {
        return R"("type": "array", "maxItems": )" + std::to_string(most) + R"(, "items": {"type": "object", )" +
               keys_schema<Keyed>() + "}";
    }
};

} // namespace gesso::document
