#pragma once

#include "gesso/draw_list.hpp"
#include "raster/picture.hpp"
#include "raster/textures.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <map>
#include <stdexcept>

namespace gesso::test {

// The tolerance that docs/renderers.md states.
inline constexpr int card_levels = 5;
inline constexpr uint64_t pixels_per_stray = 1000;

enum class Api : uint8_t { Desktop, Es };

/// A current context of Mesa's with no window, drawing to a framebuffer of its own.
class Headless {
public:
    Headless(Api api, int width, int height) : width_(width), height_(height) {
        const bool es = api == Api::Es;
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, EGL_NONE};
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        if (context_ == EGL_NO_CONTEXT || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
            throw std::runtime_error("no headless OpenGL context; install Mesa's EGL and its software driver");
        }
        GLuint name = 0;
        glGenFramebuffers(1, &name);
        glBindFramebuffer(GL_FRAMEBUFFER, name);
        for (const auto& [attachment, format] :
             {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, {GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8}}) {
            glGenRenderbuffers(1, &name);
            glBindRenderbuffer(GL_RENDERBUFFER, name);
            glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
        }
        glClear(GL_COLOR_BUFFER_BIT);
    }
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    ~Headless() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    static void* find(const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); }

    /// Also clears the framebuffer for the next picture.
    raster::Picture take_picture() const {
        raster::Picture picture{width_, height_, std::vector<Color>(static_cast<size_t>(width_) * height_)};
        for (int row = 0; row < height_; ++row) {
            glReadPixels(0, height_ - 1 - row, width_, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.at(0, row));
        }
        glClear(GL_COLOR_BUFFER_BIT);
        return picture;
    }

private:
    int width_;
    int height_;
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLContext context_ = EGL_NO_CONTEXT;
};

/// Copies the textures that some draws use to the card, for as long as it lives, and gives the draws their names there.
class CardTextures {
public:
    CardTextures(raster::Textures& source, std::span<Draw> draws) {
        for (Draw& draw : draws) {
            for (TextureId& id : std::span(draw.textures).first(draw.texture_count)) {
                if (id != 0 && !names_.contains(id)) {
                    names_[id] = upload(source.texels(id));
                }
                id = names_[id];
            }
        }
    }
    CardTextures(const CardTextures&) = delete;
    CardTextures& operator=(const CardTextures&) = delete;

    ~CardTextures() {
        for (const auto& [id, name] : names_) {
            glDeleteTextures(1, &name);
        }
    }

private:
    static GLuint upload(const raster::Texels& texels) {
        GLuint name = 0;
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
            glTexParameteri(GL_TEXTURE_2D, axis, texels.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        }
        const bool is_red = texels.colors == nullptr;
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexImage2D(GL_TEXTURE_2D, 0, is_red ? GL_R8 : GL_RGBA8, texels.width, texels.height, 0,
                     is_red ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE,
                     is_red ? static_cast<const void*>(texels.reds) : texels.colors);
        return name;
    }

    std::map<TextureId, GLuint> names_;
};

} // namespace gesso::test
