#pragma once

#include "functions.hpp"

#include <utility>

namespace gesso::opengl {

/// Puts the context into the state that the renderer starts from, and gives the host's back at the end of the scope.
class BorrowedState {
public:
    explicit BorrowedState(const Gl& gl) : gl_(gl) {
        for (Setting& option : switches()) {
            const GLint wanted = std::exchange(option.value, gl.IsEnabled(option.name));
            (wanted != 0 ? gl.Enable : gl.Disable)(option.name);
        }
        for (Setting& option : unpacking_) {
            gl.PixelStorei(option.name, std::exchange(option.value, gl.integer(option.name)));
        }
        for (GLint unit = 0; unit < UnitCount; ++unit) {
            gl.ActiveTexture(GL_TEXTURE0 + unit);
            units_[unit] = {gl.integer(GL_TEXTURE_BINDING_2D), gl.integer(GL_SAMPLER_BINDING)};
            gl.BindSampler(unit, 0);
        }
        gl.GetIntegerv(GL_VIEWPORT, viewport_.data());
        gl.GetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());

        gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        gl.BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
        gl.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl.StencilOpSeparate(GL_FRONT_AND_BACK, GL_KEEP, GL_KEEP, GL_REPLACE);
    }
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;

    ~BorrowedState() {
        for (const Setting& option : switches()) {
            (option.value != 0 ? gl_.Enable : gl_.Disable)(option.name);
        }
        for (const Setting& option : unpacking_) {
            gl_.PixelStorei(option.name, option.value);
        }
        for (GLint unit = 0; unit < UnitCount; ++unit) {
            gl_.bind_texture(unit, units_[unit].texture);
            gl_.BindSampler(unit, units_[unit].sampler);
        }
        for (const auto& [face, values] :
             {std::pair<GLenum, std::span<const GLint>>{GL_FRONT, front_}, {GL_BACK, back_}}) {
            gl_.StencilFuncSeparate(face, values[0], values[1], values[2]);
            gl_.StencilOpSeparate(face, values[3], values[4], values[5]);
            gl_.StencilMaskSeparate(face, values[6]);
        }
        gl_.BlendEquationSeparate(blend_[0], blend_[1]);
        gl_.BlendFuncSeparate(blend_[2], blend_[3], blend_[4], blend_[5]);
        gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
        gl_.ColorMask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
        gl_.ActiveTexture(active_texture_);
        gl_.UseProgram(program_);
        gl_.BindVertexArray(vertex_array_);
        gl_.BindBuffer(GL_ARRAY_BUFFER, array_buffer_);
        gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
        gl_.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer_);
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    }

    GLuint framebuffer() const { return framebuffer_; }

private:
    /// Holds the renderer's value at first, and then the host's.
    struct Setting {
        GLenum name;
        GLint value;
    };
    struct Binding {
        GLint texture, sampler;
    };

    static constexpr GLenum framebuffer_srgb = 0x8DB9;

    /// The last switch exists only in desktop OpenGL.
    std::span<Setting> switches() { return std::span(switches_).first(switches_.size() - (gl_.is_es ? 1 : 0)); }

    template <class... Names>
    std::array<GLint, sizeof...(Names)> read(Names... names) const {
        return {gl_.integer(names)...};
    }

    const Gl& gl_;
    std::array<Setting, 7> switches_{{{GL_BLEND, 1},
                                      {GL_CULL_FACE, 0},
                                      {GL_DEPTH_TEST, 0},
                                      {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
                                      {GL_SCISSOR_TEST, 0},
                                      {GL_STENCIL_TEST, 0},
                                      {framebuffer_srgb, 0}}};
    std::array<Setting, 4> unpacking_{
        {{GL_UNPACK_ALIGNMENT, 1}, {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_ROWS, 0}}};
    std::array<Binding, UnitCount> units_{};
    std::array<GLint, 4> viewport_{};
    std::array<GLboolean, 4> color_mask_{};
    std::array<GLint, 6> blend_ = read(GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_SRC_RGB,
                                       GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA);
    std::array<GLint, 7> front_ = read(GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
                                       GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK);
    std::array<GLint, 7> back_ =
        read(GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
             GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK);
    GLint active_texture_ = gl_.integer(GL_ACTIVE_TEXTURE);
    GLint program_ = gl_.integer(GL_CURRENT_PROGRAM);
    GLint vertex_array_ = gl_.integer(GL_VERTEX_ARRAY_BINDING);
    GLint array_buffer_ = gl_.integer(GL_ARRAY_BUFFER_BINDING);
    GLint unpack_buffer_ = gl_.integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    GLint renderbuffer_ = gl_.integer(GL_RENDERBUFFER_BINDING);
    GLint framebuffer_ = gl_.integer(GL_DRAW_FRAMEBUFFER_BINDING);
};

} // namespace gesso::opengl
