#pragma once

#include "functions.hpp"

#include <bit>
#include <cstddef>

namespace gesso::opengl {

/// A table is a texture of unsigned integers that holds this many items side by side.
inline constexpr uint32_t items_per_line = 256;

/// The graphics card's copy of a draw list's arrays.
class Mirror {
public:
    explicit Mirror(const Gl& gl) : gl_(gl) {
        gl.GenVertexArrays(1, &vertex_array_);
        gl.GenBuffers(1, &vertices_.name);
        gl.GenBuffers(1, &indices_.name);
        gl.BindVertexArray(vertex_array_);
        gl.BindBuffer(GL_ARRAY_BUFFER, vertices_.name);
        gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name);
        gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, position)));
        gl.VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, uv)));
        gl.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), buffer_offset(offsetof(Vertex, color)));
        gl.VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, sizeof(Vertex), buffer_offset(offsetof(Vertex, element)));
        for (GLuint attribute = 0; attribute < 4; ++attribute) {
            gl.EnableVertexAttribArray(attribute);
        }
        for (Storage& table : tables_) {
            table.name = gl.new_texture(GL_NEAREST);
        }
    }
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;

    ~Mirror() {
        gl_.DeleteVertexArrays(1, &vertex_array_);
        gl_.DeleteBuffers(1, &vertices_.name);
        gl_.DeleteBuffers(1, &indices_.name);
        for (const Storage& table : tables_) {
            gl_.DeleteTextures(1, &table.name);
        }
    }

    /// Leaves everything bound for drawing.
    void update(const DrawList& list) {
        gl_.BindVertexArray(vertex_array_);
        gl_.BindBuffer(GL_ARRAY_BUFFER, vertices_.name);
        update_buffer(GL_ARRAY_BUFFER, vertices_, list.vertices);
        update_buffer(GL_ELEMENT_ARRAY_BUFFER, indices_, list.indices);
        update_table(ElementUnit, list.elements);
        update_table(SpaceUnit, list.spaces);
        update_table(ClipUnit, list.clips);
        update_table(RoundedClipUnit, list.rounded_clips);
    }

    static const void* buffer_offset(size_t bytes) {
        return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
    }

private:
    struct Storage {
        GLuint name = 0;
        size_t capacity = 0; ///< In items.
    };

    /// Calls `grow()` if the items no longer fit, then `copy(first, end)` for each run that the card lacks.
    template <class T>
    static void refresh(Storage& storage, const Buffer<T>& buffer, const auto& grow, const auto& copy) {
        const size_t size = buffer.items.size();
        if (size > storage.capacity || storage.capacity == 0) {
            storage.capacity = std::bit_ceil(std::max<size_t>(size, items_per_line));
            grow();
            copy(0, size);
            return;
        }
        // Past this many, one long copy costs less than the calls.
        constexpr size_t most_copies = 64;
        size_t lowest = size;
        size_t highest = 0;
        for (const Range& range : buffer.changed) {
            const size_t end = std::min(size, size_t{range.first} + range.count);
            if (buffer.changed.size() > most_copies) {
                lowest = std::min<size_t>(lowest, range.first);
                highest = std::max(highest, end);
            } else if (range.first < end) {
                copy(range.first, end);
            }
        }
        if (lowest < highest) {
            copy(lowest, highest);
        }
    }

    template <class T>
    void update_buffer(GLenum target, Storage& storage, const Buffer<T>& buffer) {
        refresh(
            storage, buffer, [&] { gl_.BufferData(target, storage.capacity * sizeof(T), nullptr, GL_DYNAMIC_DRAW); },
            [&](size_t first, size_t end) {
                gl_.BufferSubData(target, first * sizeof(T), (end - first) * sizeof(T), buffer.items.data() + first);
            });
    }

    template <class T>
    void update_table(Unit unit, const Buffer<T>& buffer) {
        constexpr size_t texels = sizeof(T) / 16;
        Storage& table = tables_[unit - ElementUnit];
        gl_.bind_texture(unit, table.name);
        const auto grow = [&] {
            gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, items_per_line * texels, table.capacity / items_per_line, 0,
                           GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
        };
        // At most three pieces: the end of one line, whole lines, and the start of another.
        const auto copy = [&](size_t first, size_t end) {
            while (first < end) {
                const size_t column = first % items_per_line;
                const size_t width = std::min(end - first, items_per_line - column);
                const size_t lines = width == items_per_line ? (end - first) / width : 1;
                gl_.TexSubImage2D(GL_TEXTURE_2D, 0, column * texels, first / items_per_line, width * texels, lines,
                                  GL_RGBA_INTEGER, GL_UNSIGNED_INT, buffer.items.data() + first);
                first += width * lines;
            }
        };
        refresh(table, buffer, grow, copy);
    }

    const Gl& gl_;
    GLuint vertex_array_ = 0;
    Storage vertices_;
    Storage indices_;
    std::array<Storage, UnitCount - ElementUnit> tables_;
};

} // namespace gesso::opengl
