#pragma once

#include "gesso/result.hpp"
#include "gesso/text.hpp"

#include <cstddef>
#include <memory>
#include <memory_resource>

namespace gesso {

struct FontsDef {
    /// For the caches and the atlas. FreeType, HarfBuzz and FriBidi use malloc, but only for text that is not cached.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// Atlas pages take this texture id and the ones after it. Keep the host's own ids clear of them.
    uint32_t first_texture = 0x4000'0000;
    int page_size = 2048; ///< The side of an atlas page in texels, from 256 to 8,192.
    /// Baselines and measured sizes are rounded to whole pixels, which keeps small text sharp.
    float pixels_per_unit = 1;
    /// For shaped text, taken at once. A label costs about 17 bytes a character and 30 more. A full cache starts anew.
    size_t cache_bytes = size_t{4} << 20;
};

/// Gesso's text engine: OpenType shaping, Unicode line breaks, mixed directions, and one distance field a glyph
/// whatever its size. Font 0 is Liberation Sans, which is compiled in.
class Fonts final : public TextEngine {
public:
    /// Text beyond this many bytes is left out.
    static constexpr size_t max_text_bytes = (size_t{1} << 20) - 1;

    explicit Fonts(const FontsDef& def = {});
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts() override;

    /// Adds a TrueType or OpenType font. `bytes` must outlive this object. `index` picks a face of a collection.
    Result<FontId> add(std::string_view bytes, int index = 0);

    /// A character that `font` lacks is sought in its fallbacks in the order they were added, then in font 0. Text
    /// already placed keeps its glyphs. False if either id is unknown.
    bool add_fallback(FontId font, FontId fallback);

    TextMetrics measure(std::string_view text, const TextStyle& style, float max_width) override;
    Glyphs place(std::string_view text, const TextStyle& style, Vec2 box) override;
    std::span<const GlyphUpload> take_uploads() override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace gesso
