#pragma once

#include "gesso/checker.hpp"
#include "unity/files/value.hpp"

#include <fmt/format.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <cmath>

// What every format that is JSON, or holds some, writes with.
namespace gesso::report {

using rapidjson::StringBuffer;

/// One JSON object. Its keys are written in the order of the calls.
template <class Writer>
class Object {
public:
    explicit Object(Writer& writer) : writer_(writer) { writer_.StartObject(); }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { writer_.EndObject(); }

    template <class T>
    Object& add(const char* key, const T& value) {
        writer_.Key(key);
        write(value);
        return *this;
    }

    template <class Fill>
    Object& add_object(const char* key, const Fill& fill) {
        writer_.Key(key);
        Object object(writer_);
        fill(object);
        return *this;
    }

    /// An array of objects, each filled by `fill(object, item)` and kept to one line.
    template <class Items, class Fill>
    Object& add(const char* key, const Items& items, const Fill& fill) {
        writer_.Key(key);
        writer_.StartArray();
        for (const auto& item : items) {
            write_line(rapidjson::kObjectType, [&](rapidjson::Writer<StringBuffer>& line) {
                Object<rapidjson::Writer<StringBuffer>> object(line);
                fill(object, item);
            });
        }
        writer_.EndArray();
        return *this;
    }

    /// An array of one object.
    template <class Fill>
    Object& add_single(const char* key, const Fill& fill) {
        writer_.Key(key);
        writer_.StartArray();
        {
            Object object(writer_);
            fill(object);
        }
        writer_.EndArray();
        return *this;
    }

private:
    template <class Write>
    void write_line(rapidjson::Type type, const Write& write_value) {
        StringBuffer buffer;
        rapidjson::Writer<StringBuffer> line(buffer);
        write_value(line);
        writer_.RawValue(buffer.GetString(), buffer.GetSize(), type);
    }

    void write(std::string_view text) {
        const std::string valid = unity::valid_utf8(text);
        writer_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    }
    void write(std::same_as<bool> auto value) { writer_.Bool(value); }
    void write(const std::vector<uint32_t>& numbers) {
        writer_.StartArray();
        for (const uint32_t number : numbers) {
            writer_.Uint(number);
        }
        writer_.EndArray();
    }
    template <std::integral Number>
    requires(!std::same_as<Number, bool>) void write(Number number) { writer_.Int64(static_cast<int64_t>(number)); }
    void write(float number) { write_float(writer_, number); }
    void write(Vec2 pair) { write_floats({pair.x, pair.y}); }
    void write(const Rect& rect) { write_floats({rect.x, rect.y, rect.width, rect.height}); }
    void write(const std::array<uint32_t, 2>& range) {
        write_line(rapidjson::kArrayType, [&](auto& line) {
            line.StartArray();
            line.Uint(range[0]);
            line.Uint(range[1]);
            line.EndArray();
        });
    }
    void write(const std::vector<std::string>& texts) {
        writer_.StartArray();
        for (const std::string& text : texts) {
            write(text);
        }
        writer_.EndArray();
    }

    /// With the fewest digits that give the same float back. JSON has no infinity and no NaN, so those are null.
    static void write_float(auto& writer, float number) {
        const std::string digits = std::isfinite(number) ? fmt::to_string(number + 0.0F) : "null";
        writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
    }
    void write_floats(std::initializer_list<float> numbers) {
        write_line(rapidjson::kArrayType, [&](auto& line) {
            line.StartArray();
            for (const float number : numbers) {
                write_float(line, number);
            }
            line.EndArray();
        });
    }

    Writer& writer_;
};

using Top = Object<rapidjson::PrettyWriter<StringBuffer>>;
using Row = Object<rapidjson::Writer<StringBuffer>>;

inline std::string write_top(const std::function<void(Top&)>& fill) {
    StringBuffer buffer;
    rapidjson::PrettyWriter<StringBuffer> writer(buffer);
    writer.SetIndent(' ', 2);
    {
        Top top(writer);
        fill(top);
    }
    buffer.Put('\n');
    return {buffer.GetString(), buffer.GetSize()};
}

template <class Writer>
void add_cost(Object<Writer>& object, const checker::Cost& cost) {
    object.add("draws", cost.draws).add("draws_range", std::array{cost.least_draws, cost.greatest_draws});
    object.add("overdraw", cost.overdraw).add("elements", cost.elements).add("vertices", cost.vertices);
}

void fill_error(Row& row, const Error& error);
void fill_finding(Row& row, const checker::Finding& finding);
void fill_price(Row& row, const checker::Price& price);
void fill_rule(Row& row, const checker::RulePage& page);
void fill_screen(Row& row, const checker::ScreenSummary& screen);

} // namespace gesso::report
