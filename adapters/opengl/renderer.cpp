#include "borrowed_state.hpp"
#include "mirror.hpp"
#include "programs.hpp"

#include <unordered_map>
#include <vector>

namespace gesso::opengl {
namespace {

struct Texture {
    GLuint name = 0;
    uint32_t width = 0;
    uint32_t height = 0;
    bool is_bake = false;
};

/// What a run of draws is drawn to.
struct Target {
    Vec2 origin; ///< The screen point at its top left corner.
    GLsizei width = 0;
    GLsizei height = 0;
    bool top_row_first = false; ///< As in a texture. A window's first row is its lowest.
};

bool uses_stencil(const Draw& draw) {
    return (draw.stencil.read_mask | draw.stencil.write_mask) != 0;
}

} // namespace

class Renderer::Device {
public:
    explicit Device(const Gl& functions) : gl(functions) {
        constexpr Color white;
        host_textures_.push_back(gl.new_texture(GL_LINEAR));
        allocate(1, 1, TexelFormat::Rgba8, &white);
        gl.GenFramebuffers(1, &bake_framebuffer_);
        gl.GenRenderbuffers(1, &bake_stencil_);
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    ~Device() {
        gl.DeleteTextures(static_cast<GLsizei>(host_textures_.size()), host_textures_.data());
        for (const auto& [id, texture] : library_textures_) {
            gl.DeleteTextures(1, &texture.name);
        }
        gl.DeleteFramebuffers(1, &bake_framebuffer_);
        gl.DeleteRenderbuffers(1, &bake_stencil_);
    }

    Result<TextureId> add_texture(int width, int height, std::span<const Color> texels, bool repeats) {
        if (width <= 0 || height <= 0 || texels.size() != static_cast<size_t>(width) * height) {
            return Error{.message = "a texture needs a positive size, and width times height texels"};
        }
        if (std::optional<Error> error = check_size(width, height)) {
            return *error;
        }
        host_textures_.push_back(gl.new_texture(GL_LINEAR, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE));
        allocate(width, height, TexelFormat::Rgba8, texels.data());
        return host_textures_.back();
    }

    std::optional<Error> receive(const DrawList& list) {
        const size_t rows = std::max({list.elements.items.size(), list.spaces.items.size(), list.clips.items.size(),
                                      list.rounded_clips.items.size()});
        std::optional<Error> error = check_size(1, std::bit_ceil(rows) / items_per_line);
        mirror_.update(list);
        gl.ActiveTexture(GL_TEXTURE0);
        // What fails does not stop the rest, which the list will not give again.
        const auto note = [&](std::optional<Error> found) { error = error ? error : std::move(found); };
        for (const TextureUpload& upload : list.uploads) {
            note(apply(upload));
        }
        free_unlisted_bakes(list.bakes);
        for (const Bake& bake : list.bakes) {
            if (bake.stale || !library_textures_.contains(bake.texture)) {
                note(fill(list, bake));
            }
        }
        return error;
    }

    std::optional<Error> run(const DrawList& list, std::span<const Draw> draws, const Target& target) {
        gl.Viewport(0, 0, target.width, target.height);
        if (std::ranges::any_of(draws, uses_stencil)) {
            if (!has_stencil()) {
                return Error{.message = "a shaped mask needs a stencil buffer; give the framebuffer 8 stencil bits"};
            }
            constexpr GLint zero = 0;
            gl.StencilMaskSeparate(GL_FRONT_AND_BACK, 0xFF);
            gl.ClearBufferiv(GL_STENCIL, 0, &zero);
        }
        const auto height = static_cast<float>(target.height);
        for (const Draw& draw : draws) {
            const uint32_t samplers = std::min(std::bit_ceil(draw.texture_count), max_samplers_);
            const Result<Program> program = programs.use(draw.material, samplers);
            if (!program) {
                return program.error();
            }
            gl.Uniform4f(program->window, target.origin.x, target.origin.y + (target.top_row_first ? 0 : height),
                         static_cast<float>(target.width), target.top_row_first ? height : -height);
            gl.Uniform1i(program->discard_clear, draw.discard_clear);
            gl.ColorMask(draw.write_color, draw.write_color, draw.write_color, draw.write_color);
            (uses_stencil(draw) ? gl.Enable : gl.Disable)(GL_STENCIL_TEST);
            gl.StencilFuncSeparate(GL_FRONT_AND_BACK, GL_EQUAL, draw.stencil.reference, draw.stencil.read_mask);
            gl.StencilMaskSeparate(GL_FRONT_AND_BACK, draw.stencil.write_mask);
            submit(list, draw, samplers);
        }
        return std::nullopt;
    }

    const Gl gl;
    Programs programs{gl};

private:
    std::optional<Error> check_size(size_t width, size_t height) const {
        if (std::max(width, height) <= max_side_) {
            return std::nullopt;
        }
        return Error{.message = "a texture of " + std::to_string(width) + " by " + std::to_string(height) +
                                " is needed, but this graphics card allows " + std::to_string(max_side_) + " a side"};
    }

    static GLenum channels_of(TexelFormat format) { return format == TexelFormat::R8 ? GL_RED : GL_RGBA; }

    /// For the bound texture.
    void allocate(uint32_t width, uint32_t height, TexelFormat format, const void* texels) const {
        gl.TexImage2D(GL_TEXTURE_2D, 0, format == TexelFormat::R8 ? GL_R8 : GL_RGBA8, width, height, 0,
                      channels_of(format), GL_UNSIGNED_BYTE, texels);
    }

    /// Makes or resizes it if need be, and leaves it bound.
    Texture& library_texture(TextureId id, uint32_t width, uint32_t height, TexelFormat format) {
        Texture& texture = library_textures_[id];
        if (texture.name == 0) {
            texture.name = gl.new_texture(GL_LINEAR);
        }
        gl.BindTexture(GL_TEXTURE_2D, texture.name);
        if (texture.width != width || texture.height != height) {
            texture = {texture.name, width, height};
            allocate(width, height, format, nullptr);
        }
        return texture;
    }

    std::optional<Error> apply(const TextureUpload& upload) {
        if (std::optional<Error> error = check_size(upload.width, upload.height)) {
            return error;
        }
        library_texture(upload.texture, upload.width, upload.height, upload.format);
        const size_t row_bytes = upload.width * (upload.format == TexelFormat::R8 ? 1 : sizeof(Color));
        gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, upload.first_row, upload.width, upload.row_count,
                         channels_of(upload.format), GL_UNSIGNED_BYTE, upload.texels + upload.first_row * row_bytes);
        return std::nullopt;
    }

    void free_unlisted_bakes(std::span<const Bake> bakes) {
        std::erase_if(library_textures_, [&](const auto& entry) {
            if (!entry.second.is_bake || std::ranges::find(bakes, entry.first, &Bake::texture) != bakes.end()) {
                return false;
            }
            gl.DeleteTextures(1, &entry.second.name);
            return true;
        });
    }

    std::optional<Error> fill(const DrawList& list, const Bake& bake) {
        if (std::optional<Error> error = check_size(bake.width, bake.height)) {
            return error;
        }
        const Target target{bake.origin, static_cast<GLsizei>(bake.width), static_cast<GLsizei>(bake.height), true};
        Texture& texture = library_texture(bake.texture, bake.width, bake.height, TexelFormat::Rgba8);
        texture.is_bake = true;
        gl.BindRenderbuffer(GL_RENDERBUFFER, bake_stencil_);
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, target.width, target.height);
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, bake_framebuffer_);
        gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
        gl.FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, bake_stencil_);
        constexpr std::array<GLfloat, 4> clear{};
        gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl.ClearBufferfv(GL_COLOR, 0, clear.data());
        return run(list, bake.draws, target);
    }

    bool has_stencil() const {
        const GLenum attachment = gl.integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0 ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
        const auto has = [&](GLenum property) {
            GLint value = 0;
            gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, property, &value);
            return value != 0;
        };
        return has(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) && has(GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    }

    GLuint name_of(TextureId id) const {
        if (id != 0 && id < first_library_texture) {
            return id;
        }
        const auto found = library_textures_.find(id);
        return found != library_textures_.end() ? found->second.name : host_textures_.front();
    }

    void submit(const DrawList& list, const Draw& draw, uint32_t samplers) const {
        for (uint32_t slot = 0; slot < samplers; ++slot) {
            gl.bind_texture(static_cast<GLint>(slot), name_of(slot < draw.texture_count ? draw.textures[slot] : 0));
        }
        uint32_t first = draw.first_index;
        const uint32_t end = first + draw.index_count;
        const auto draw_up_to = [&](uint32_t index) {
            gl.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(index - first), GL_UNSIGNED_INT,
                            Mirror::buffer_offset(first * sizeof(uint32_t)));
            first = index;
        };
        // On a card with too few samplers, the last slots take turns in the last one.
        const std::span<const uint32_t> indices = list.indices.items;
        for (uint32_t index = first, bound = samplers - 1; draw.texture_count > samplers && index < end; index += 3) {
            if (indices[index] == indices[index + 1]) {
                continue;
            }
            const uint32_t slot = list.elements.items[list.vertices.items[indices[index]].element].slot;
            if (slot >= samplers - 1 && slot != bound) {
                draw_up_to(index);
                gl.BindTexture(GL_TEXTURE_2D, name_of(draw.textures[slot]));
                bound = slot;
            }
        }
        draw_up_to(end);
    }

    Mirror mirror_{gl};
    /// The fragment shader needs one more, for the rounded clips.
    const uint32_t max_samplers_ = std::min<uint32_t>(max_draw_textures, gl.integer(GL_MAX_TEXTURE_IMAGE_UNITS) - 1);
    const size_t max_side_ = gl.integer(GL_MAX_TEXTURE_SIZE);
    std::vector<GLuint> host_textures_; ///< The first is white.
    std::unordered_map<TextureId, Texture> library_textures_;
    GLuint bake_framebuffer_ = 0;
    GLuint bake_stencil_ = 0;
};

Renderer::Renderer(std::unique_ptr<Device> device) : device_(std::move(device)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(Loader loader) {
    Gl gl;
    if (std::optional<Error> error = gl.load(loader)) {
        return *error;
    }
    const BorrowedState state(gl);
    return Renderer(std::make_unique<Device>(gl));
}

Result<TextureId> Renderer::add_texture(int width, int height, std::span<const Color> texels, bool repeats) {
    const BorrowedState state(device_->gl);
    return device_->add_texture(width, height, texels, repeats);
}

std::optional<Error> Renderer::set_material(MaterialId id, Material material) {
    const BorrowedState state(device_->gl);
    return device_->programs.set_material(id, std::move(material));
}

std::optional<Error> Renderer::receive(const DrawList& list) {
    const BorrowedState state(device_->gl);
    return device_->receive(list);
}

std::optional<Error> Renderer::render(const DrawList& list, int width, int height) {
    const BorrowedState state(device_->gl);
    std::optional<Error> error = device_->receive(list);
    if (error || width <= 0 || height <= 0) {
        return error;
    }
    device_->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, state.framebuffer());
    return device_->run(list, list.draws, {{}, width, height});
}

} // namespace gesso::opengl
