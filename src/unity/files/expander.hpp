#pragma once

#include "unity/files/hierarchy.hpp"
#include "unity/files/prefab_source.hpp"

namespace gesso::unity {

/// One prefab instance of a file, and what it is an instance of.
struct InstanceSource {
    uint32_t index = 0;                   ///< In YamlFile::objects().
    const Hierarchy* hierarchy = nullptr; ///< Must outlive the result. Null for an instance that is left out.
    bool is_missing = false;
};

/// Builds a file's hierarchy from its own objects and its sources' finished hierarchies. `level` is from 1 and higher
/// than any source's. Only a prefab can be a source in its turn.
Result<std::shared_ptr<const Hierarchy>> expand(std::shared_ptr<const YamlFile> file, bool is_scene,
                                                std::span<const InstanceSource> instances, uint8_t level);

} // namespace gesso::unity
