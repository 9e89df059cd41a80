#pragma once

#include "unity/files/project.hpp"

namespace gesso::unity {

/// What batching and masking need of a material.
struct Material {
    std::string name;
    bool is_readable = true;
    bool has_stencil = true;
    bool has_default_shader = false;
    Reference main_texture;
};

/// Read once for each project.
const Material& load_material(const Project& project, const Reference& material);

} // namespace gesso::unity
