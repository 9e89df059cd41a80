#pragma once

#include "unity/files/yaml_file.hpp"

namespace gesso::unity {

/// What one scene or prefab says about itself, before any other file is read.
struct PrefabSource {
    struct Instance {
        uint32_t index = 0; ///< In YamlFile::objects().
        int line = 0;
        Guid source;
        bool is_placed_as_ui = false; ///< Its overrides are those of a RectTransform.
        bool bears_children = false;  ///< The file hangs objects of its own under it.
    };

    std::vector<Instance> instances;
    size_t object_count = 0;
    bool has_rect_transform = false;
};

/// Also refuses a file that is cut off or holds two different objects with one id.
Result<PrefabSource> read_prefab_source(const YamlFile& file);

// Fields that were renamed in Unity 2018.3, and forms that changed with them.
Value source_prefab_of(const Value& instance);
Value source_object_of(const Value& stand_in);
Value instance_of(const Value& object);
/// Whether the object only stands for one inside a prefab instance. Unity 4 wrote these without `stripped`.
bool is_stand_in(const YamlObject& object, const Value& fields);

/// The error for a reference to an object that the file does not hold.
Error dangling_reference(const Value& reference);

} // namespace gesso::unity
