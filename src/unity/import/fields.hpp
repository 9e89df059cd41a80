#pragma once

#include "unity/files/project.hpp"

#include <cmath>

// Reading of serialised fields into values that are safe to compute with.
namespace gesso::unity {

inline float finite_or(float value, float fallback = 0) {
    return std::isfinite(value) ? value : fallback;
}

inline float number(const Value& value, float fallback = 0) {
    return finite_or(value.to_float(fallback), fallback);
}

inline Vec2 pair(const Value& value, Vec2 fallback = {}) {
    const Vec2 read = value.to_vec2(fallback);
    return {finite_or(read.x, fallback.x), finite_or(read.y, fallback.y)};
}

inline Rect rectangle(const Value& value, Rect fallback = {}) {
    const Rect read = value.to_rect(fallback);
    return {finite_or(read.x), finite_or(read.y), finite_or(read.width), finite_or(read.height)};
}

/// A Vector4 that holds left, bottom, right and top.
inline Edges sides(const Value& value) {
    const auto [left, bottom, right, top] = value.to_xyzw();
    return {finite_or(top), finite_or(right), finite_or(bottom), finite_or(left)};
}

/// A number outside the enumeration, which ends with `last`, reads as the fallback.
template <class Enum>
Enum choice(const Value& value, Enum last, Enum fallback = {}) {
    const int64_t read = value.to_int64(-1);
    return read >= 0 && read <= static_cast<int64_t>(last) ? static_cast<Enum>(read) : fallback;
}

/// The fields of a file's first object of a class, or of its first object. They are missing if it cannot be read.
struct FileFields {
    FileFields(const Project& project, const std::string& path, ClassId class_id = ClassId::None) {
        if (const auto read = project.read_yaml(path)) {
            file = *read;
            const YamlObject* object = class_id == ClassId::None ? nullptr : file->find_first(class_id);
            if (const Result<Value> parsed = object != nullptr ? file->fields(*object) : file->fields()) {
                fields = *parsed;
            }
        }
    }

    Value operator[](std::string_view key) const { return fields[key]; }

    std::shared_ptr<const YamlFile> file;
    Value fields;
};

} // namespace gesso::unity
