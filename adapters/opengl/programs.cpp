#include "programs.hpp"

#include "mirror.hpp"
#include "shaders.hpp"

#include <numeric>

namespace gesso::opengl {
namespace {

std::string texel_source(uint32_t samplers) {
    const auto read = [](uint32_t sampler) {
        return "return textureLod(g_textures[" + std::to_string(sampler) + "], at, 0.0);\n";
    };
    std::string source = "uniform sampler2D g_textures[" + std::to_string(samplers) + "];\nvec4 texel(vec2 at) {\n";
    for (uint32_t slot = 0; slot + 1 < samplers; ++slot) {
        source += "if (g_choices.y == " + std::to_string(slot) + "u) " + read(slot);
    }
    return source + read(samplers - 1) + "}\n";
}

std::string log_of(GLuint object, decltype(Gl::GetShaderInfoLog) get_log) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(length);
    return log;
}

} // namespace

Programs::~Programs() {
    for (const auto& [id, family] : families_) {
        release(family);
    }
}

std::optional<Error> Programs::set_material(MaterialId id, Material material) {
    const Result<Program> program = compile(material.source, 1);
    if (!program) {
        return program.error();
    }
    release(families_[id]);
    families_[id] = {std::move(material), {{1, *program}}};
    return std::nullopt;
}

Result<Program> Programs::use(MaterialId id, uint32_t samplers) {
    Family& family = families_[families_.contains(id) ? id : 0];
    Program& program = family.by_samplers[samplers];
    if (program.name == 0) {
        const Result<Program> compiled = compile(family.material.source, samplers);
        if (!compiled) {
            return compiled.error();
        }
        program = *compiled;
    }
    gl_.UseProgram(program.name);
    if (family.material.prepare) {
        family.material.prepare(program.name);
    }
    return program;
}

Result<Program> Programs::compile(const std::string& material_source, uint32_t samplers) const {
    const GLuint name = gl_.CreateProgram();
    std::string log;
    const auto attach = [&](GLenum stage, const std::string& varying, const std::string& body) {
        const std::string source = std::string(gl_.is_es ? "#version 300 es" : "#version 330 core") +
                                   "\n#define VARYING " + varying + "\n#define ITEMS_PER_LINE " +
                                   std::to_string(items_per_line) + "u\n#define MAX_MASK_DEPTH " +
                                   std::to_string(max_mask_depth) + common_source + body;
        const char* text = source.c_str();
        const GLuint shader = gl_.CreateShader(stage);
        gl_.ShaderSource(shader, 1, &text, nullptr);
        gl_.CompileShader(shader);
        log += log_of(shader, gl_.GetShaderInfoLog);
        gl_.AttachShader(name, shader);
        gl_.DeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, "out", vertex_source);
    attach(GL_FRAGMENT_SHADER, "in",
           fragment_source + texel_source(samplers) + "#line 1\n" +
               (material_source.empty() ? built_in_material_source : material_source));
    gl_.LinkProgram(name);
    GLint linked = GL_FALSE;
    gl_.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        log += log_of(name, gl_.GetProgramInfoLog);
        gl_.DeleteProgram(name);
        return Error{.message = "the shader does not compile:\n" + log};
    }

    const auto uniform = [&](const char* variable) { return gl_.GetUniformLocation(name, variable); };
    std::array<GLint, max_draw_textures> units{};
    std::iota(units.begin(), units.end(), 0);
    gl_.UseProgram(name);
    gl_.Uniform1iv(uniform("g_textures"), static_cast<GLsizei>(samplers), units.data());
    gl_.Uniform1i(uniform("g_elements"), ElementUnit);
    gl_.Uniform1i(uniform("g_spaces"), SpaceUnit);
    gl_.Uniform1i(uniform("g_clips"), ClipUnit);
    gl_.Uniform1i(uniform("g_rounded_clips"), RoundedClipUnit);
    return Program{name, uniform("g_window"), uniform("g_discard_clear")};
}

void Programs::release(const Family& family) const {
    for (const auto& [samplers, program] : family.by_samplers) {
        gl_.DeleteProgram(program.name);
    }
}

} // namespace gesso::opengl
