#include "unity/text/shaped_block.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

namespace gesso::unity {
namespace {

constexpr float small_caps_scale = 0.8F;
constexpr char32_t no_break_space = 0xA0;
constexpr char32_t soft_hyphen = 0xAD;
constexpr char32_t zero_width_space = 0x200B;
constexpr char32_t ellipsis_character = 0x2026;
/// Bounds the work that a damaged or generated text can ask for.
constexpr size_t max_fonts_searched = 64;
constexpr size_t max_surfaces = 256;
constexpr size_t max_notes = 8;

constexpr Glyph blank_glyph{.origin = Glyph::Origin::Guess};
constexpr Glyph guessed_space{.advance = 0.25F, .origin = Glyph::Origin::Guess};
constexpr Glyph guessed_letter{.advance = 0.6F, .ink = {{0.05F, -0.7F}, {0.55F, 0}}, .origin = Glyph::Origin::Guess};
constexpr Glyph guessed_square{.advance = 1, .ink = {{0.05F, -0.85F}, {0.95F, 0.1F}}, .origin = Glyph::Origin::Guess};

utf8proc_category_t category_of(char32_t code) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_plain_ascii(char32_t code) {
    return code > ' ' && code < 0x7F;
}

bool ends_line(char32_t code, bool is_legacy) {
    return code == '\n' || (!is_legacy && (code == '\v' || code == 0x2028 || code == 0x2029));
}

bool is_white_space(char32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || (code > 0x7F && category_of(code) == UTF8PROC_CATEGORY_ZS);
}

/// Control and format characters and variation selectors, which have no glyph of their own.
bool is_invisible(char32_t code) {
    if (is_plain_ascii(code)) {
        return false;
    }
    const utf8proc_category_t category = category_of(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || (code >= 0xFE00 && code <= 0xFE0F);
}

bool is_wide(char32_t code) {
    return code >= 0x1100 && utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)) == 2;
}

bool is_hangul(char32_t code) {
    return (code >= 0x1100 && code < 0x1200) || (code >= 0x3130 && code < 0x3190) || (code >= 0xAC00 && code < 0xD800);
}

bool may_not_end_line(char32_t code) {
    const utf8proc_category_t category = category_of(code);
    return category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_SC;
}

bool may_not_start_line(char32_t code) {
    const utf8proc_category_t category = category_of(code);
    return category == UTF8PROC_CATEGORY_PE || category == UTF8PROC_CATEGORY_PF || category == UTF8PROC_CATEGORY_PO ||
           category == UTF8PROC_CATEGORY_PD || category == UTF8PROC_CATEGORY_LM;
}

class LetterFinder {
public:
    explicit LetterFinder(ShapedBlock& block)
        : block_(block), project_(*block.project), component_(block.component),
          settings_(component_.is_legacy ? nullptr : &load_tmp_settings(project_)) {}

    void run() {
        const Font& font = load_font(component_.font);
        block_.font = &font;
        if (font.table.empty()) {
            note(font.problem);
        }
        own_material_ = material_for(font, component_.material);
        surface_for(font, 0, own_material_);

        block_.letters.reserve(block_.rich.characters.size());
        for (const RichCharacter& character : block_.rich.characters) {
            block_.letters.push_back(letter_for(character));
        }
        if (component_.overflow == Overflow::Ellipsis) {
            add_ellipsis();
        }
        for (size_t index = 1; index < block_.letters.size(); ++index) {
            Letter& letter = block_.letters[index];
            kern(block_.letters[index - 1], letter);
            if (may_break_before(index)) {
                letter.flags |= text::BreakBefore;
            }
        }
    }

private:
    struct Found {
        const Font* font = nullptr;
        const Glyph* glyph = nullptr;
    };

    const Font& load_font(const Reference& asset) const {
        return component_.is_legacy ? load_legacy_font(project_, asset) : load_tmp_font(project_, asset);
    }

    void note(const std::string& words) {
        std::vector<std::string>& notes = block_.notes;
        if (!words.empty() && notes.size() < max_notes && std::find(notes.begin(), notes.end(), words) == notes.end()) {
            notes.push_back(words);
        }
    }

    /// TextMeshPro drops a material that was made for another font's atlas.
    Reference material_for(const Font& font, const Reference& wanted) const {
        if (!wanted || wanted == font.material) {
            return font.material;
        }
        const Reference texture = load_text_material(project_, wanted).texture;
        return texture && !font.table.empty() && texture != font.pages[0] ? font.material : wanted;
    }

    uint32_t surface_for(const Font& font, uint32_t page, const Reference& material) {
        std::vector<Surface>& surfaces = block_.surfaces;
        for (uint32_t index = 0; index < surfaces.size(); ++index) {
            if (surfaces[index].texture == font.pages[page] && surfaces[index].material == material) {
                return index;
            }
        }
        if (surfaces.size() < max_surfaces) {
            const bool has_look = !component_.is_legacy && !font.pages_are_images;
            surfaces.push_back({material, font.pages[page],
                                has_look ? &load_text_material(project_, material) : nullptr, font.pages_are_images});
        }
        return static_cast<uint32_t>(surfaces.size() - 1);
    }

    Reference resource(const std::string& folder, std::string_view name, std::string_view extension) {
        const std::string path = fmt::format("{}{}{}", folder, name, extension);
        const Reference found = find_resource(project_, path);
        if (!found) {
            note(fmt::format("a tag names Resources/{}, which is missing", path));
        }
        return found;
    }

    /// Sets the font and the material for the letters of a style.
    void enter_style(uint32_t index) {
        style_index_ = index;
        const LetterStyle& style = block_.rich.styles[index];
        style_font_ = block_.font;
        style_material_ = own_material_;
        typeface_ = nullptr;
        if (component_.is_legacy) {
            return;
        }
        if (const Reference font =
                style.font.empty() ? Reference{} : resource(settings_->font_folder, style.font, ".asset")) {
            style_font_ = &load_font(font);
            style_material_ = style_font_->material;
        }
        if (!style.material.empty()) {
            style_material_ = material_for(*style_font_, resource(settings_->font_folder, style.material, ".mat"));
        }
        const auto weight = static_cast<size_t>(std::clamp(style.bold ? 7 : style.weight / 100, 1, 9));
        const Reference& typeface = style_font_->typefaces[weight][style.italic ? 1 : 0];
        if (typeface && (weight != 4 || style.italic)) {
            typeface_ = &load_font(typeface);
        }
    }

    /// Looks in a font or sprite asset and then, depth first, in its fallbacks.
    template <class Look>
    Found search(const Font& font, const Look& look) {
        if (searched_.size() >= max_fonts_searched ||
            std::find(searched_.begin(), searched_.end(), &font) != searched_.end()) {
            return {};
        }
        searched_.push_back(&font);
        Found found{&font, look(font)};
        for (size_t index = 0; index < font.fallbacks.size() && found.glyph == nullptr; ++index) {
            const Reference& fallback = font.fallbacks[index];
            found = search(font.pages_are_images ? load_tmp_sprites(project_, fallback) : load_font(fallback), look);
        }
        return found;
    }

    /// In the order of TextMeshPro's search; a legacy font has only its own fallbacks.
    Found search_everywhere(char32_t code, bool bold) {
        const auto look = [&](const Font& font) { return font.find(code, bold); };
        for (const Font* font : {typeface_, style_font_}) {
            if (const Glyph* glyph = font != nullptr ? look(*font) : nullptr) {
                return {font, glyph};
            }
        }
        searched_.clear();
        Found found = search(*style_font_, look);
        const auto go_on = [&](const Reference& asset, auto load) {
            if (found.glyph == nullptr && asset) {
                found = search(load(project_, asset), look);
            }
        };
        if (!component_.is_legacy) {
            go_on(component_.font, load_tmp_font);
            go_on(component_.sprites, load_tmp_sprites);
            for (const Reference& fallback : settings_->fallbacks) {
                go_on(fallback, load_tmp_font);
            }
            go_on(settings_->default_font, load_tmp_font);
            go_on(settings_->default_sprites, load_tmp_sprites);
        }
        return found;
    }

    Found find_glyph(char32_t code, bool bold) {
        if (is_invisible(code)) {
            return {style_font_, &blank_glyph};
        }
        if (const Found found = search_everywhere(code, bold); found.glyph != nullptr) {
            if (found.glyph->origin == Glyph::Origin::Source) {
                note(found.font->problem);
            }
            return found;
        }
        if (is_white_space(code)) {
            const Glyph* space = style_font_->find(' ');
            return {style_font_, space != nullptr ? space : &guessed_space};
        }
        const Glyph* guess = is_wide(code) ? &guessed_square : &guessed_letter;
        for (const Font* font : searched_) {
            if (!font->problem.empty() && !font->pages_are_images) {
                note(font->problem);
                return {font, guess};
            }
        }
        if (!component_.is_legacy) {
            const Found found = search_everywhere(settings_->missing_character, bold);
            return found.glyph != nullptr ? found : find_glyph(' ', bold);
        }
        if (style_font_->baked_size > 0) {
            return {style_font_, &blank_glyph};
        }
        note("some characters are in none of the text's fonts, so their size depends on the player's system fonts");
        return {style_font_, guess};
    }

    Found find_sprite(const Inset& inset) {
        const Reference asset = !inset.sprite_asset.empty()
                                    ? resource(settings_->sprite_folder, inset.sprite_asset, ".asset")
                                : component_.sprites ? component_.sprites
                                                     : settings_->default_sprites;
        const Font& sprites = load_tmp_sprites(project_, asset);
        searched_.clear();
        const Found found = search(sprites, [&](const Font& font) -> const Glyph* {
            if (inset.sprite_name.empty()) {
                return &font == &sprites && inset.sprite_index < font.table.size() ? &font.table[inset.sprite_index]
                                                                                   : nullptr;
            }
            const auto named = font.table_by_name.find(std::string(inset.sprite_name));
            return named != font.table_by_name.end() ? &font.table[named->second] : nullptr;
        });
        if (found.glyph != nullptr) {
            return found;
        }
        note(asset && !sprites.problem.empty() ? sprites.problem
                                               : "a <sprite> tag names no sprite and is measured as a square");
        return {&sprites, &guessed_square};
    }

    Letter letter_for(const RichCharacter& character) {
        if (character.style != style_index_) {
            enter_style(character.style);
        }
        const LetterStyle& style = block_.rich.styles[character.style];
        Letter letter{.code = character.code, .style = character.style};
        const Inset* inset = block_.inset_of(letter);
        Found found{style_font_, &blank_glyph};
        if (inset == nullptr) {
            change_case(style.letter_case, letter);
            found = find_glyph(letter.code, style.bold);
            classify(letter);
        } else if (inset->kind == Inset::Kind::Sprite) {
            found = find_sprite(*inset);
        } else if (inset->kind == Inset::Kind::Quad) {
            found.glyph = &guessed_square;
        } else {
            letter.flags = text::Hangs;
        }
        take_glyph(found, style, letter);
        return letter;
    }

    void take_glyph(const Found& found, const LetterStyle& style, Letter& letter) {
        const Font& font = *found.font;
        letter.font = &font;
        letter.glyph = found.glyph;
        letter.lines = component_.is_legacy || font.scales_to_text ? &style_font_->lines : &font.lines;
        if (font.scales_to_text) {
            letter.glyph_scale = style_font_->lines.ascent;
        }
        const bool can_fake = &font != typeface_ && !font.pages_are_images && font.baked_size == 0;
        letter.fakes_bold = style.bold && can_fake && font.bold_source == nullptr;
        letter.fakes_italic = style.italic && can_fake;

        // A legacy font draws its fallbacks' glyphs into its own texture.
        if (!component_.is_legacy && found.glyph->ink.has_area()) {
            const bool keeps_material =
                &font == style_font_ || (settings_->fallbacks_match_material && !font.pages_are_images);
            const auto last_page = static_cast<uint32_t>(font.pages.size() - 1);
            letter.surface =
                surface_for(font, found.glyph->origin == Glyph::Origin::Table ? found.glyph->page : last_page,
                            keeps_material ? style_material_ : font.material);
        }
    }

    void add_ellipsis() {
        enter_style(0);
        if (const Found found = search_everywhere(ellipsis_character, component_.style.bold); found.glyph != nullptr) {
            take_glyph(found, component_.style, block_.ellipsis.emplace_back(Letter{.code = ellipsis_character}));
        }
    }

    static void change_case(LetterCase letter_case, Letter& letter) {
        if (letter_case == LetterCase::AsWritten) {
            return;
        }
        const auto code = static_cast<utf8proc_int32_t>(letter.code);
        // Unity maps one character to one, and leaves the sharp s alone.
        const utf8proc_int32_t changed = letter_case == LetterCase::Lower ? utf8proc_tolower(code)
                                         : letter.code == U'\u00DF'       ? code
                                                                          : utf8proc_toupper(code);
        letter.code = static_cast<char32_t>(changed);
        letter.glyph_scale = letter_case == LetterCase::SmallCaps && changed != code ? small_caps_scale : 1;
    }

    void classify(Letter& letter) const {
        const char32_t code = letter.code;
        if (is_plain_ascii(code)) {
            return;
        }
        letter.is_space = is_white_space(code) || code == zero_width_space;
        if (ends_line(code, component_.is_legacy)) {
            letter.flags = text::EndsLine;
        } else if (letter.is_space ? !component_.counts_end_spaces : is_invisible(code)) {
            letter.flags = text::Hangs;
        } else if (category_of(code) == UTF8PROC_CATEGORY_MN) {
            letter.flags = text::Joined;
        }
    }

    void kern(Letter& first, Letter& second) const {
        const Font& font = *first.font;
        if (!component_.kerns || &font != second.font || first.glyph->origin == Glyph::Origin::Guess ||
            second.glyph->origin == Glyph::Origin::Guess) {
            return;
        }
        if (first.glyph->origin == Glyph::Origin::Source || second.glyph->origin == Glyph::Origin::Source) {
            first.kerning += font.kerns_from_source ? font.source->kerning(first.code, second.code) : 0;
        } else if (const auto pair = font.kerning.find(pair_key(first.glyph->index, second.glyph->index));
                   pair != font.kerning.end()) {
            first.kerning += pair->second.first_advance;
            second.kerning += pair->second.second_advance;
            first.kerning_shift = first.kerning_shift + pair->second.first_shift;
            second.kerning_shift = pair->second.second_shift;
        }
    }

    bool breaks_between_letters(char32_t code) const {
        return is_wide(code) && !(settings_->hangul_breaks_at_spaces && is_hangul(code));
    }

    bool may_break_before(size_t index) const {
        const Letter& before = block_.letters[index - 1];
        const char32_t code = block_.letters[index].code;
        if (component_.is_legacy) {
            return before.code == ' ' || before.code == '\t';
        }
        if (block_.rich.styles[before.style].no_break) {
            return false;
        }
        if (before.is_space) {
            return before.code != no_break_space && before.code != 0x2007 && before.code != 0x202F;
        }
        if (before.code == '-' || before.code == soft_hyphen) {
            return index < 2 || !block_.letters[index - 2].is_space; // A minus sign stays with its number.
        }
        return (breaks_between_letters(before.code) || breaks_between_letters(code)) &&
               !may_not_end_line(before.code) && !may_not_start_line(code);
    }

    ShapedBlock& block_;
    const Project& project_;
    const TextComponent& component_;
    const TmpSettings* settings_; ///< Null for a legacy text.
    Reference own_material_;

    uint32_t style_index_ = UINT32_MAX;
    const Font* style_font_ = nullptr;
    const Font* typeface_ = nullptr; ///< A real bold or italic of the style's font.
    Reference style_material_;
    std::vector<const Font*> searched_;
};

} // namespace

void find_letters(ShapedBlock& block) {
    LetterFinder(block).run();
}

} // namespace gesso::unity
