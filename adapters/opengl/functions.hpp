#pragma once

#include "gesso/opengl.hpp"

#include <GLES3/gl3.h>

#include <string_view>

// clang-format off
#define GESSO_GL_FUNCTIONS(F) \
    F(ActiveTexture) F(AttachShader) F(BindBuffer) F(BindFramebuffer) F(BindRenderbuffer) F(BindSampler) \
    F(BindTexture) F(BindVertexArray) F(BlendEquationSeparate) F(BlendFuncSeparate) F(BufferData) F(BufferSubData) \
    F(ClearBufferfv) F(ClearBufferiv) F(ColorMask) F(CompileShader) F(CreateProgram) F(CreateShader) \
    F(DeleteBuffers) F(DeleteFramebuffers) F(DeleteProgram) F(DeleteRenderbuffers) F(DeleteShader) \
    F(DeleteTextures) F(DeleteVertexArrays) F(Disable) F(DrawElements) F(Enable) F(EnableVertexAttribArray) \
    F(FramebufferRenderbuffer) F(FramebufferTexture2D) F(GenBuffers) F(GenFramebuffers) F(GenRenderbuffers) \
    F(GenTextures) F(GenVertexArrays) F(GetBooleanv) F(GetFramebufferAttachmentParameteriv) F(GetIntegerv) \
    F(GetProgramInfoLog) F(GetProgramiv) F(GetShaderInfoLog) F(GetString) F(GetUniformLocation) F(IsEnabled) \
    F(LinkProgram) F(PixelStorei) F(RenderbufferStorage) F(ShaderSource) F(StencilFuncSeparate) \
    F(StencilMaskSeparate) F(StencilOpSeparate) F(TexImage2D) F(TexParameteri) F(TexSubImage2D) F(Uniform1i) \
    F(Uniform1iv) F(Uniform4f) F(UseProgram) F(VertexAttribIPointer) F(VertexAttribPointer) F(Viewport)
// clang-format on

namespace gesso::opengl {

/// A draw's textures take the units from 0, and the tables follow.
enum Unit : GLint { ElementUnit = max_draw_textures, SpaceUnit, ClipUnit, RoundedClipUnit, UnitCount };

/// The part of the API that OpenGL 3.3 and OpenGL ES 3 share and the renderer uses.
struct Gl {
#define GESSO_GL_DECLARE(name) decltype(&gl##name) name = nullptr; // NOLINT(bugprone-macro-parentheses)
    GESSO_GL_FUNCTIONS(GESSO_GL_DECLARE)
#undef GESSO_GL_DECLARE
    bool is_es = false;

    std::optional<Error> load(Loader loader) {
        bool complete = true;
#define GESSO_GL_LOAD(name) complete = ((name) = reinterpret_cast<decltype(name)>(loader("gl" #name))) && complete;
        GESSO_GL_FUNCTIONS(GESSO_GL_LOAD)
#undef GESSO_GL_LOAD
        const GLubyte* version = complete ? GetString(GL_VERSION) : nullptr;
        if (version != nullptr) {
            is_es = std::string_view(reinterpret_cast<const char*>(version)).starts_with("OpenGL ES");
            if (integer(GL_MAJOR_VERSION) * 10 + integer(GL_MINOR_VERSION) >= (is_es ? 30 : 33)) {
                return std::nullopt;
            }
        }
        return Error{.message = "no OpenGL 3.3 or OpenGL ES 3 context is current; make one current first"};
    }

    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }

    void bind_texture(GLint unit, GLuint texture) const {
        ActiveTexture(GL_TEXTURE0 + unit);
        BindTexture(GL_TEXTURE_2D, texture);
    }

    /// It has no storage yet, and is left bound to the active unit.
    GLuint new_texture(GLint filter, GLint wrap = GL_CLAMP_TO_EDGE) const {
        GLuint texture = 0;
        GenTextures(1, &texture);
        BindTexture(GL_TEXTURE_2D, texture);
        TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
        TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
        return texture;
    }
};

} // namespace gesso::opengl
