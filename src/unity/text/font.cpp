#include "unity/text/font.hpp"

namespace gesso::unity {

SourceFont::SourceFont(std::string_view bytes) {
    open(bytes);
}

SourceFont::SourceFont(Result<std::string> file) {
    if (!file) {
        problem_ = file.error().message;
        return;
    }
    bytes_ = std::move(*file);
    open(bytes_);
}

void SourceFont::open(std::string_view bytes) {
    Result<std::unique_ptr<assets::FontFace>> opened = assets::FontFace::open(bytes);
    if (opened) {
        face_ = std::move(*opened);
    } else {
        problem_ = opened.error().message;
    }
}

const Glyph* SourceFont::find(char32_t character) const {
    const bool is_common = character < common_.size();
    const Glyph* glyph = is_common ? common_[character].load(std::memory_order_acquire) : nullptr;
    if (glyph == nullptr) {
        const std::lock_guard lock(mutex_);
        const auto [entry, is_new] = glyphs_.try_emplace(character);
        if (is_new) {
            const uint32_t index = face_->glyph_of(character);
            const assets::GlyphMetrics metrics = face_->glyph_metrics(index);
            entry->second = {
                .index = index, .advance = metrics.advance, .ink = metrics.ink, .origin = Glyph::Origin::Source};
        }
        glyph = &entry->second;
        if (is_common) {
            common_[character].store(glyph, std::memory_order_release);
        }
    }
    return glyph->index != 0 ? glyph : nullptr;
}

float SourceFont::kerning(char32_t first, char32_t second) const {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = kernings_.try_emplace(pair_key(first, second));
    if (is_new) {
        entry->second = (rules_ ? *rules_ : rules_.emplace(face_->bytes())).shape_pair(first, second);
    }
    return entry->second;
}

} // namespace gesso::unity
