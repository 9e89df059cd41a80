#pragma once

#include "functions.hpp"

#include <map>

namespace gesso::opengl {

struct Program {
    GLuint name = 0;
    GLint window = -1;
    GLint discard_clear = -1;
};

/// A program for each material and number of samplers, compiled on first use. GLSL cannot index samplers by a varying,
/// so each sampler is a branch, and a draw takes the smallest program that holds its textures.
class Programs {
public:
    explicit Programs(const Gl& gl) : gl_(gl) {}
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    /// A material that fails to compile leaves the earlier one in place.
    std::optional<Error> set_material(MaterialId id, Material material);

    /// Puts a program in use and lets its material prepare it. Slots from `samplers` on read the last sampler.
    Result<Program> use(MaterialId id, uint32_t samplers);

private:
    struct Family {
        Material material;
        std::map<uint32_t, Program> by_samplers;
    };

    Result<Program> compile(const std::string& material_source, uint32_t samplers) const;
    void release(const Family& family) const;

    const Gl& gl_;
    std::map<MaterialId, Family> families_;
};

} // namespace gesso::opengl
