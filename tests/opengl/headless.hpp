#pragma once

#include "raster/picture.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <stdexcept>

namespace gesso::test {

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

} // namespace gesso::test
