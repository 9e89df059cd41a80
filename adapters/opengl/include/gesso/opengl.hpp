#pragma once

#include "gesso/draw_list.hpp"
#include "gesso/result.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace gesso::opengl {

/// Finds an OpenGL function by name, as SDL_GL_GetProcAddress does.
using Loader = void* (*)(const char* name);

/// A shader for the graphics that name its MaterialId.
struct Material {
    /// GLSL that defines `vec4 material(vec4 color)`. It is given what the built-in shader would draw and returns what
    /// to draw instead, both premultiplied. Tints, clips and masks apply afterwards. It may declare uniforms, and read
    /// `vec2 uv`, `vec4 vertex_color`, `vec2 screen_point()` and `vec4 texel(vec2 uv)`.
    std::string source;
    /// Called before each draw with the program in use, to set those uniforms. One material has several programs.
    std::function<void(unsigned program)> prepare;
};

/// Draws with OpenGL 3.3 or OpenGL ES 3. Its context must be current in every call, the destructor included, and every
/// call leaves the context's state as it found it.
///
/// A TextureId of the host's is the name of a GL_TEXTURE_2D, with its top row first and alpha not premultiplied.
class Renderer {
public:
    static Result<Renderer> create(Loader loader);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// For a host with no texture code of its own. `texels` are rows from the top. The renderer owns the texture.
    Result<TextureId> add_texture(int width, int height, std::span<const Color> texels, bool repeats = false);
    /// The error holds the compiler's log. A material that was never set is drawn as the built-in one.
    [[nodiscard]] std::optional<Error> set_material(MaterialId id, Material material);

    /// Draws over the bound framebuffer, whose size in pixels is given. Shaped masks need it to have 8 stencil bits,
    /// which they clear. Only what changed is uploaded, so every frame of one canvas must pass through here or through
    /// receive().
    [[nodiscard]] std::optional<Error> render(const DrawList& list, int width, int height);
    /// Takes the changes of a frame that is not to be drawn.
    [[nodiscard]] std::optional<Error> receive(const DrawList& list);

private:
    class Device;

    explicit Renderer(std::unique_ptr<Device> device);

    std::unique_ptr<Device> device_;
};

} // namespace gesso::opengl
