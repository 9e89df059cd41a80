// The OpenGL adapter for package/renderer.js. The functions that it calls are those of package/gl.js.

#include "adapters/opengl/functions.hpp"
#include "border.hpp"
#include "gesso/frame.hpp"

using namespace gesso;
using namespace gesso::web;
using opengl::Renderer;

#define GESSO_GL_IMPORT(name) IMPORT(gl##name) decltype(gl##name) gl##name;
GESSO_GL_FUNCTIONS(GESSO_GL_IMPORT)

IMPORT(prepareMaterial) void host_prepare_material(MaterialId material, GLuint program);

namespace {

void* find_function(const char* wanted) {
#define GESSO_GL_FIND(name)                                                                                            \
    if (std::string_view(wanted) == "gl" #name) {                                                                      \
        return reinterpret_cast<void*>(gl##name);                                                                      \
    }
    GESSO_GL_FUNCTIONS(GESSO_GL_FIND)
    return nullptr;
}

} // namespace

EXPORT(renderer_version) const char* renderer_version() {
    return "OpenGL ES 3.0";
}

/// Null if the context is lost.
EXPORT(renderer_create) Renderer* renderer_create() {
    Result<Renderer> renderer = Renderer::create(find_function);
    return renderer ? new Renderer(std::move(*renderer)) : nullptr;
}

EXPORT(renderer_destroy) void renderer_destroy(Renderer* renderer) {
    delete renderer;
}

EXPORT(renderer_set_material)
const Fault* renderer_set_material(Renderer* renderer, MaterialId id, const char* source, size_t size) {
    const auto prepare = [id](unsigned program) { host_prepare_material(id, program); };
    return fault_of(renderer->set_material(id, {{source, size}, prepare}));
}

EXPORT(renderer_render) const Fault* renderer_render(Renderer* renderer, const Frame* frame, int width, int height) {
    return fault_of(renderer->render(frame->list, width, height));
}
