#pragma once

#include "canvas/extent.hpp"
#include "core/array.hpp"
#include "core/tree.hpp"
#include "gesso/draw_list.hpp"

namespace gesso::canvas {

// The textures that Gesso fills. Glyph pages start at first_library_texture.
inline constexpr TextureId first_atlas_texture = first_library_texture + 0x10000000;
inline constexpr TextureId first_bake_texture = first_library_texture + 0x20000000;

/// The triangles of a quad, whose corners run bottom left, top left, top right, bottom right.
inline constexpr std::array<uint32_t, 6> quad_indices{0, 1, 2, 2, 3, 0};

/// Unity refuses a mesh of 65,000 vertices. Tiles grow, and effects are left out, to stay within that.
inline constexpr uint32_t max_quads = 16250;

/// How far a rounded box's quad reaches outside it, to hold its smoothed edge.
inline constexpr float box_fringe = 1;

/// What decides which draws a mesh can join.
struct Paint {
    TextureId texture = 0;   ///< The one that is sampled.
    MaterialId material = 0; ///< For Unity, nonzero only for a shader that Gesso's own cannot stand in for.

    // What Unity's batcher would see.
    uint32_t material_instance = 0; ///< Below 2^26. 0 stands for `material`.
    TextureId batch_texture = 0;    ///< An atlas page or a font's texture. 0 stands for `texture`.
    bool is_font = false;
    bool ignores_stencil = false; ///< The shader has no stencil properties, so masks pass it by.

    friend constexpr bool operator==(const Paint&, const Paint&) = default;
};

/// Whether a shape shows anything when its vertices are clear.
inline bool has_own_colors(const Shape& shape) {
    return (shape.edge_width > 0 && shape.edge_color.a != 0) || shape.shadow_color.a != 0;
}

/// The meshes of one node, from the top left of its rectangle: quads, in parts that each have one paint and shape.
class Mesh {
public:
    struct Part {
        Paint paint;
        Shape shape;
        uint32_t first_quad = 0;
        /// If not negative, only the vertices' alpha lets anything through this far inside the part's bounds.
        float opaque_inset = -1;
        bool has_effect = false;
        bool is_own_shape = false; ///< The image of its node, or the box if there is no image.
    };

    explicit Mesh(std::pmr::memory_resource* memory) : parts(memory), vertices(memory) {}

    void clear() {
        parts.clear();
        vertices.clear();
    }
    uint32_t quad_count() const { return static_cast<uint32_t>(vertices.size() / 4); }
    uint32_t quad_count(size_t part) const {
        return (part + 1 < parts.size() ? parts[part + 1].first_quad : quad_count()) - parts[part].first_quad;
    }

    /// The quads added from now on belong to a new part.
    Part& begin_part(const Paint& paint, const Shape& shape) {
        Part& part = begin_part();
        part.paint = paint;
        part.shape = shape;
        return part;
    }
    /// Filling in the few fields that matter is much quicker than copying structs that were only just written.
    Part& begin_part() {
        Part& part = *new (parts.extend(1)) Part;
        part.first_quad = quad_count();
        return part;
    }

    void add_quad(Extent box, Extent uv, Color color) {
        Vertex* corners = vertices.extend(4);
        store4(&corners[0], shuffle<0, 3, 4, 7>(box.edges, uv.edges));
        store4(&corners[1], shuffle<0, 1, 4, 5>(box.edges, uv.edges));
        store4(&corners[2], shuffle<2, 1, 6, 5>(box.edges, uv.edges));
        store4(&corners[3], shuffle<2, 3, 6, 7>(box.edges, uv.edges));
        for (Vertex& corner : std::span<Vertex, 4>(corners, 4)) {
            corner.color = color;
        }
    }

    Array<Part> parts;
    Array<Vertex> vertices; ///< Four a quad; extend it directly for a slanted one. Vertex::element is set later.
};

/// Supplies meshes that the canvas cannot make itself, such as text. It is asked only about nodes that are shown, and
/// again only after their size or their Graphic changes.
class MeshSource {
public:
    /// Appends parts to `mesh`.
    virtual void build(NodeIndex node, Vec2 size, Mesh& mesh) = 0;
    /// How far those can reach outside the node's rectangle. A node that is further out of sight is not built.
    virtual float overflow(NodeIndex /*node*/, Vec2 /*size*/) { return unbounded; }

protected:
    ~MeshSource() = default;
};

// These append to `mesh`.

void add_box(const Box& box, Vec2 size, const Paint& paint, Mesh& mesh);

/// `pivot` is Unity's, with y up. It places an image whose aspect is preserved.
void add_image(const Image& image, Vec2 size, Vec2 pivot, const Paint& paint, Mesh& mesh);

/// Puts the effect's copies of each part before that part's own quads. `as_tmp` copies only the first part, and leaves
/// the copies the outline and shadow that its material gives them.
void apply_effect(const Effect& effect, bool as_tmp, Mesh& mesh);

/// A box's radii, limited to what fits.
Corners fitted_radius(const Box& box, Vec2 size);

} // namespace gesso::canvas
