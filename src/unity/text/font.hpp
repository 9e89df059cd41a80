#pragma once

#include "assets/font_face.hpp"
#include "text/harfbuzz_font.hpp"
#include "unity/files/value.hpp"

#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

// One model for all that Unity takes glyphs from: TextMeshPro's font and sprite assets, and legacy fonts of outlines
// or bitmaps. Lengths are in ems, y down.
namespace gesso::unity {

struct Glyph {
    enum class Origin : uint8_t {
        Table,  ///< Saved in the asset.
        Source, ///< Taken from the font file, as Unity does at run time.
        Guess,
    };

    uint32_t index = 0; ///< What kerning pairs go by; in the font file, if there is one.
    float advance = 0;
    Bounds ink;
    Bounds uv; ///< Of the ink in its page, for a glyph of the table.
    uint32_t page = 0;
    float scale = 1; ///< Already in the lengths above; it also scales the height of the line.
    Origin origin = Origin::Table;
};

/// A font's lines. Offsets are up from the baseline, as Unity has them.
struct FontLines {
    float ascent = 0;
    float descent = 0; ///< Down from the baseline.
    float line_height = 0;
    float cap_height = 0.7F;
    float baseline = 0;
    float tab_width = 0;
    float superscript_offset = 0;
    float subscript_offset = 0;
    float superscript_size = 0.5F;
    float subscript_size = 0.5F;
    float underline_offset = -0.1F;
    float underline_thickness = 0.05F;
    float strikethrough_offset = 0.25F;
};

inline uint64_t pair_key(uint32_t first, uint32_t second) {
    return uint64_t{first} << 32 | second;
}

struct KerningPair {
    float first_advance = 0;
    float second_advance = 0;
    Vec2 first_shift;
    Vec2 second_shift;
};

/// Glyphs of a font file, read as they are first asked for. Safe to share between threads.
class SourceFont {
public:
    /// `bytes` must outlive it.
    explicit SourceFont(std::string_view bytes);
    explicit SourceFont(Result<std::string> file);

    const assets::FontFace* face() const { return face_.get(); }
    /// Why there is no face.
    const std::string& problem() const { return problem_; }
    /// Null if the font lacks the character.
    const Glyph* find(char32_t character) const;
    float kerning(char32_t first, char32_t second) const;

private:
    void open(std::string_view bytes);

    std::string bytes_;
    std::unique_ptr<assets::FontFace> face_;
    std::string problem_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<char32_t, Glyph> glyphs_;
    mutable std::optional<text::HarfBuzzFont> rules_;
    mutable std::unordered_map<uint64_t, float> kernings_;
    mutable std::array<std::atomic<const Glyph*>, 256> common_{}; ///< Spares most look-ups the lock.
};

/// Each character's place in a table. Most text is ASCII, which needs no hashing.
class CharacterIndex {
public:
    static constexpr uint32_t none = UINT32_MAX;

    CharacterIndex() { ascii_.fill(none); }

    /// The first place given for a character stays.
    void add(char32_t character, uint32_t place) {
        if (character >= ascii_.size()) {
            others_.emplace(character, place);
        } else if (ascii_[character] == none) {
            ascii_[character] = place;
        }
    }
    uint32_t find(char32_t character) const {
        if (character < ascii_.size()) {
            return ascii_[character];
        }
        const auto found = others_.find(character);
        return found != others_.end() ? found->second : none;
    }

private:
    std::array<uint32_t, 128> ascii_;
    std::unordered_map<char32_t, uint32_t> others_;
};

struct Font {
    FontLines lines;
    float texels_per_em = 1;
    Reference material;
    std::vector<Reference> pages; ///< Never empty.
    std::vector<Reference> fallbacks;
    bool pages_are_images = false; ///< Image files in colour, as opposed to one-channel atlases.

    std::vector<Glyph> table;
    CharacterIndex table_by_character;
    std::unordered_map<std::string, uint32_t> table_by_name; ///< Of sprites.
    std::unordered_map<uint64_t, KerningPair> kerning;       ///< By pair_key().

    const SourceFont* source = nullptr; ///< For what the table lacks; null for a static font.
    const SourceFont* bold_source = nullptr;
    /// Set if the asset or its font file could not be read, so that Liberation Sans stands in.
    std::string problem;

    // TextMeshPro's alone.
    std::array<std::array<Reference, 2>, 10> typefaces; ///< By weight in hundreds, then upright or italic.
    float spacing = 0;
    float bold_spacing = 0.07F;
    float weight = 0;
    float bold_weight = 0.75F;
    float slant = 0.35F;
    bool kerns_from_source = false; ///< For glyphs that are added at run time.
    bool scales_to_text = false;    ///< A sprite asset with no lines of its own: its glyphs are one ascent high.

    // A legacy font's alone.
    float baked_size = 0;    ///< The size in pixels of a font that is not dynamic.
    float default_size = 16; ///< For a component whose size is 0.
    bool has_fixed_size = false;
    bool rounds_advances = true;
    float padding_pixels = 1;

    const Glyph* find(char32_t character, bool bold = false) const {
        if (const uint32_t place = table_by_character.find(character); place != CharacterIndex::none) {
            return &table[place];
        }
        return source != nullptr ? source_for(bold).find(character) : nullptr;
    }
    const SourceFont& source_for(bool bold) const { return bold && bold_source != nullptr ? *bold_source : *source; }
};

} // namespace gesso::unity
