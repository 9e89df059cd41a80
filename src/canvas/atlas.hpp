#pragma once

#include "canvas/mesh.hpp"

#include <vector>

namespace gesso::canvas {

/// The host's images, packed on shelves into textures that Gesso fills. An image never moves, so meshes keep its uvs.
class Atlas {
public:
    Atlas(std::pmr::memory_resource* memory, uint32_t page_size) : page_size_(page_size), pages_(memory) {}

    /// `texels` holds `width * height`, and neither is 0.
    Sprite add(uint32_t width, uint32_t height, std::span<const Color> texels);
    bool remove(const Sprite& sprite);
    /// Appends what has been written since the last call.
    void take_uploads(Array<TextureUpload>& uploads);

private:
    /// A band of a page, filled from the left with images of about its height.
    struct Shelf {
        uint32_t top = 0;
        uint32_t height = 0;
        uint32_t used_width = 0;
    };

    struct Page {
        Page(std::pmr::memory_resource* memory, uint32_t across, uint32_t down);

        /// Null if there is no room.
        Shelf* shelf_for(uint32_t across, uint32_t down);

        uint32_t width;
        uint32_t height;
        Array<Color> texels;
        Array<Shelf> shelves;
        Array<Bounds> images; ///< Their uvs.
        uint32_t first_changed_row = 0;
        uint32_t end_changed_row;
    };

    uint32_t page_size_;
    bool has_changed_ = false;
    std::pmr::vector<Page> pages_;
};

} // namespace gesso::canvas
