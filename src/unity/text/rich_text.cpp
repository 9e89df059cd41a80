#include "unity/text/rich_text.hpp"

#include <fast_float/fast_float.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace gesso::unity {
namespace {

constexpr size_t max_tag_bytes = 128;
constexpr float max_tag_number = 32767;

bool same_word(std::string_view written, std::string_view lower_case) {
    return std::ranges::equal(written, lower_case,
                              [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a + 32 : a) == b; });
}

template <class T, size_t Count>
std::optional<T> look_up(const std::pair<std::string_view, T> (&table)[Count], std::string_view word) {
    for (const auto& [name, value] : table) {
        if (same_word(word, name)) {
            return value;
        }
    }
    return std::nullopt;
}

/// `<name=value key=value ...>`, where any value may be in quotes.
struct Tag {
    std::string_view name;
    std::string_view value;
    std::string_view attributes;
    bool is_legacy = false;

    explicit Tag(std::string_view inside) {
        const size_t name_end = inside.starts_with('#') ? 0 : std::min(inside.find_first_of("= "), inside.size());
        name = inside.substr(0, name_end);
        inside.remove_prefix(name_end + (inside.substr(name_end).starts_with('=') ? 1 : 0));
        const bool quoted = inside.starts_with('"');
        inside.remove_prefix(quoted ? 1 : 0);
        value = inside.substr(0, inside.find(quoted ? '"' : ' '));
        attributes = inside.substr(std::min(value.size() + 1, inside.size()));
    }

    std::string_view attribute(std::string_view key) const {
        for (std::string_view rest = attributes; !rest.empty();) {
            const Tag next(rest);
            if (same_word(next.name, key)) {
                return next.value;
            }
            rest = next.attributes;
        }
        return {};
    }
};

std::optional<TagLength> parse_length(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    float number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number, fast_float::fixed);
    if (error != std::errc() || !(std::abs(number) <= max_tag_number)) {
        return std::nullopt;
    }
    const std::string_view unit = text.substr(static_cast<size_t>(end - text.data()));
    return unit.starts_with('e')   ? TagLength{.ems = number}
           : unit.starts_with('%') ? TagLength{.share = number / 100}
                                   : TagLength{.units = number};
}

std::optional<uint32_t> parse_hex(std::string_view digits) {
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

std::optional<Color> parse_color(std::string_view text) {
    static constexpr std::pair<std::string_view, std::string_view> names[] = {
        {"aqua", "#0ff"},      {"black", "#000"},        {"blue", "#00f"},      {"brown", "#a52a2a"},
        {"cyan", "#0ff"},      {"darkblue", "#0000a0"},  {"fuchsia", "#f0f"},   {"green", "#008000"},
        {"grey", "#808080"},   {"lightblue", "#add8e6"}, {"lime", "#0f0"},      {"magenta", "#f0f"},
        {"maroon", "#800000"}, {"navy", "#000080"},      {"olive", "#808000"},  {"orange", "#ffa500"},
        {"purple", "#800080"}, {"red", "#f00"},          {"silver", "#c0c0c0"}, {"teal", "#008080"},
        {"white", "#fff"},     {"yellow", "#ff0"}};
    text = look_up(names, text).value_or(text);
    if (!text.starts_with('#')) {
        return std::nullopt;
    }
    text.remove_prefix(1);
    const size_t width = text.size() > 4 ? 2 : 1;
    if (text.size() != 3 * width && text.size() != 4 * width) {
        return std::nullopt;
    }
    std::array<uint8_t, 4> parts{255, 255, 255, 255};
    for (size_t part = 0; part * width < text.size(); ++part) {
        parts[part] =
            static_cast<uint8_t>(parse_hex(text.substr(part * width, width)).value_or(255) * (width == 1 ? 17 : 1));
    }
    return Color{parts[0], parts[1], parts[2], parts[3]};
}

/// A tag that changes the style until it is closed.
struct StyleTag {
    std::string_view name;
    bool (*open)(const Tag&, LetterStyle&); ///< False if the tag is malformed.
    void (*close)(const LetterStyle& before, LetterStyle&);
};

template <auto... Members>
void restore([[maybe_unused]] const LetterStyle& before, [[maybe_unused]] LetterStyle& style) {
    ((style.*Members = before.*Members), ...);
}

template <auto Member, auto Setting>
constexpr StyleTag switch_tag(std::string_view name) {
    return {name, [](const Tag&, LetterStyle& style) { return style.*Member = Setting, true; }, restore<Member>};
}

template <class T, class Field>
bool store(const std::optional<T>& parsed, Field& field) {
    if (parsed) {
        field = *parsed;
    }
    return parsed.has_value();
}

template <auto... Members>
constexpr StyleTag length_tag(std::string_view name) {
    return {name,
            [](const Tag& tag, LetterStyle& style) { return (store(parse_length(tag.value), style.*Members) && ...); },
            restore<Members...>};
}

/// Read, but with no effect on where glyphs lie.
constexpr StyleTag silent_tag(std::string_view name) {
    return {name, [](const Tag&, LetterStyle&) { return true; }, restore<>};
}

bool open_size(const Tag& tag, LetterStyle& style) {
    if (!store(parse_length(tag.value), style.size)) {
        return false;
    }
    if (style.size.units != 0 && (tag.value.starts_with('+') || tag.value.starts_with('-'))) {
        style.size.ems = 1;
    }
    return true;
}

bool open_color(const Tag& tag, LetterStyle& style) {
    static constexpr std::pair<std::string_view, std::string_view> tmp_names[] = {
        {"green", "#0f0"}, {"orange", "#ff8000"}, {"purple", "#a020f0"}, {"yellow", "#ffeb04"}};
    return store(parse_color(tag.is_legacy ? tag.value : look_up(tmp_names, tag.value).value_or(tag.value)),
                 style.color);
}

bool open_alpha(const Tag& tag, LetterStyle& style) {
    return tag.value.size() == 3 && store(parse_hex(tag.value.substr(1)), style.color.a);
}

bool open_mark(const Tag& tag, LetterStyle& style) {
    style.highlight = parse_color(tag.value).value_or(Color{255, 255, 0, 64});
    return true;
}

bool open_weight(const Tag& tag, LetterStyle& style) {
    style.weight = static_cast<int>(parse_length(tag.value).value_or(TagLength{}).units);
    return style.weight > 0;
}

bool open_scale(const Tag& tag, LetterStyle& style) {
    style.stretch = parse_length(tag.value).value_or(TagLength{}).units;
    return style.stretch > 0;
}

bool open_align(const Tag& tag, LetterStyle& style) {
    static constexpr std::pair<std::string_view, LineAlign> names[] = {{"left", LineAlign::Left},
                                                                       {"center", LineAlign::Center},
                                                                       {"right", LineAlign::Right},
                                                                       {"justified", LineAlign::Justified},
                                                                       {"flush", LineAlign::Flush}};
    return store(look_up(names, tag.value), style.align);
}

bool open_font(const Tag& tag, LetterStyle& style) {
    style.font = same_word(tag.value, "default") ? "" : tag.value;
    style.material = tag.attribute("material");
    return !tag.value.empty();
}

bool open_material(const Tag& tag, LetterStyle& style) {
    style.material = same_word(tag.value, "default") ? "" : tag.value;
    return !tag.value.empty();
}

constexpr size_t legacy_tag_count = 5; // The first of the table.
constexpr StyleTag style_tags[] = {
    switch_tag<&LetterStyle::bold, true>("b"),
    switch_tag<&LetterStyle::italic, true>("i"),
    {"size", open_size, restore<&LetterStyle::size>},
    {"color", open_color, restore<&LetterStyle::color>},
    {"material", open_material, restore<&LetterStyle::material>},
    switch_tag<&LetterStyle::underline, true>("u"),
    switch_tag<&LetterStyle::strikethrough, true>("s"),
    switch_tag<&LetterStyle::no_break, true>("nobr"),
    switch_tag<&LetterStyle::letter_case, LetterCase::Upper>("uppercase"),
    switch_tag<&LetterStyle::letter_case, LetterCase::Upper>("allcaps"),
    switch_tag<&LetterStyle::letter_case, LetterCase::Lower>("lowercase"),
    switch_tag<&LetterStyle::letter_case, LetterCase::SmallCaps>("smallcaps"),
    switch_tag<&LetterStyle::level, LetterLevel::Superscript>("sup"),
    switch_tag<&LetterStyle::level, LetterLevel::Subscript>("sub"),
    length_tag<&LetterStyle::spacing>("cspace"),
    length_tag<&LetterStyle::cell_width>("mspace"),
    length_tag<&LetterStyle::rise>("voffset"),
    length_tag<&LetterStyle::indent>("indent"),
    length_tag<&LetterStyle::first_line_indent>("line-indent"),
    length_tag<&LetterStyle::left_margin, &LetterStyle::right_margin>("margin"),
    length_tag<&LetterStyle::left_margin>("margin-left"),
    length_tag<&LetterStyle::right_margin>("margin-right"),
    length_tag<&LetterStyle::line_width>("width"),
    length_tag<&LetterStyle::line_height>("line-height"),
    {"alpha", open_alpha, restore<>},
    {"mark", open_mark, restore<&LetterStyle::highlight>},
    {"font-weight", open_weight, restore<&LetterStyle::weight>},
    {"scale", open_scale, restore<&LetterStyle::stretch>},
    {"align", open_align, restore<&LetterStyle::align>},
    {"font", open_font, restore<&LetterStyle::font, &LetterStyle::material>},
    silent_tag("a"),
    silent_tag("action"),
    silent_tag("gradient"),
    silent_tag("link"),
    silent_tag("page"),
    silent_tag("pos"), // The closing tag; the opening one is an inset.
    silent_tag("rotate"),
    silent_tag("style"),
};

class Parser {
public:
    Parser(const LetterStyle& base, const RichTextOptions& options) : options_(options) {
        result_.styles.push_back(base);
    }

    void read(std::string_view text) {
        result_.characters.reserve(std::min(text.size(), options_.max_characters));
        while (!text.empty() && std::max(result_.characters.size(), result_.styles.size()) < options_.max_characters) {
            size_t used = text[0] == '<' ? read_tag(text) : text[0] == '\\' ? read_escape(text) : 0;
            if (used == 0) {
                utf8proc_int32_t code = 0;
                const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
                used = static_cast<size_t>(std::max<utf8proc_ssize_t>(length, 1));
                add(length > 0 ? static_cast<char32_t>(code) : U'\uFFFD');
            }
            text.remove_prefix(used);
        }
        result_.is_cut_short = !text.empty();
    }

    bool nests_properly() const { return !crossed_ && open_count_ == 0; }
    RichText take() { return std::move(result_); }

private:
    struct Opened {
        uint32_t style_before = 0;
        size_t depth = 0;
    };

    void add(char32_t code) { result_.characters.push_back({code, static_cast<uint32_t>(result_.styles.size() - 1)}); }

    bool add(const Inset& inset) {
        add(RichCharacter::first_inset + static_cast<char32_t>(result_.insets.size()));
        result_.insets.push_back(inset);
        return true;
    }

    /// Here and below: the number of bytes used, or 0 if they are plain text.
    size_t read_escape(std::string_view text) {
        if (!options_.reads_escapes || text.size() < 2) {
            return 0;
        }
        if (const size_t found = std::string_view("nrtv\\").find(text[1]); found != std::string_view::npos) {
            add(U"\n\r\t\v\\"[found]);
            return 2;
        }
        const size_t digits = text[1] == 'u' ? 4 : text[1] == 'U' ? 8 : 0;
        const std::optional<uint32_t> code = parse_hex(text.substr(2, digits));
        if (text.size() < 2 + digits || !code || *code >= RichCharacter::first_inset) {
            return 0;
        }
        add(*code);
        return 2 + digits;
    }

    size_t read_tag(std::string_view text) {
        const size_t end = text.substr(0, max_tag_bytes).find_first_of("<>", 1);
        if (options_.markup == Markup::None || end == std::string_view::npos || text[end] != '>') {
            return 0;
        }
        Tag tag(text.substr(1, end - 1));
        tag.is_legacy = options_.markup == Markup::Legacy;
        if (tag.is_legacy) {
            return read_quad(tag) || read_style_tag(tag, legacy_tag_count) ? end + 1 : 0;
        }
        if (same_word(tag.name, is_literal_ ? "/noparse" : "noparse")) {
            is_literal_ = !is_literal_;
            return end + 1;
        }
        if (tag.name.empty()) {
            tag.name = text[1] == '#' ? "color" : "";
        }
        return !is_literal_ && (read_inset(tag) || read_style_tag(tag, std::size(style_tags))) ? end + 1 : 0;
    }

    bool read_quad(const Tag& tag) {
        return same_word(tag.name, "quad") &&
               add({.kind = Inset::Kind::Quad,
                    .length = parse_length(tag.attribute("size")).value_or(TagLength{.ems = 1})});
    }

    bool read_inset(const Tag& tag) {
        static constexpr std::pair<std::string_view, char32_t> characters[] = {
            {"br", '\n'}, {"cr", '\r'}, {"nbsp", 0xA0}, {"shy", 0xAD}, {"zwsp", 0x200B}, {"zwj", 0x200D}};
        if (const std::optional<char32_t> code = look_up(characters, tag.name)) {
            add(*code);
            return true;
        }
        const std::optional<TagLength> number = parse_length(tag.value);
        if (same_word(tag.name, "sprite")) {
            const TagLength index = number.value_or(parse_length(tag.attribute("index")).value_or(TagLength{}));
            return add({.sprite_asset = number ? "" : tag.value,
                        .sprite_name = tag.attribute("name"),
                        .sprite_index = static_cast<uint32_t>(std::max(index.units, 0.0F)),
                        .tinted = tag.attribute("tint") == "1"});
        }
        const bool is_space = same_word(tag.name, "space");
        return number && (is_space || same_word(tag.name, "pos")) &&
               add({.kind = is_space ? Inset::Kind::Space : Inset::Kind::Position, .length = *number});
    }

    bool read_style_tag(const Tag& tag, size_t known_tags) {
        const bool closes = tag.name.starts_with('/');
        const StyleTag* kind = std::find_if(style_tags, style_tags + known_tags, [&](const StyleTag& candidate) {
            return same_word(tag.name.substr(closes ? 1 : 0), candidate.name);
        });
        if (kind == style_tags + known_tags) {
            return false;
        }
        std::vector<Opened>& opened = opened_[static_cast<size_t>(kind - style_tags)];
        LetterStyle style = result_.styles.back();
        if (closes) {
            crossed_ |= opened.empty() || opened.back().depth != open_count_;
            if (!opened.empty()) {
                kind->close(result_.styles[opened.back().style_before], style);
                opened.pop_back();
                --open_count_;
            }
        } else {
            // A legacy tag with a value that makes no sense is still a tag.
            if (!kind->open(tag, style) && !tag.is_legacy) {
                return false;
            }
            opened.push_back({static_cast<uint32_t>(result_.styles.size() - 1), ++open_count_});
        }
        result_.styles.push_back(style);
        result_.uses_style_sheet |= kind->name == "style";
        if (!closes && (kind->name == "indent" || kind->name == "line-indent")) {
            add({.kind = kind->name == "indent" ? Inset::Kind::Position : Inset::Kind::Space,
                 .length = kind->name == "indent" ? style.indent : style.first_line_indent});
        }
        return true;
    }

    RichTextOptions options_;
    RichText result_;
    std::array<std::vector<Opened>, std::size(style_tags)> opened_;
    size_t open_count_ = 0;
    bool crossed_ = false;
    bool is_literal_ = false;
};

} // namespace

RichText parse_rich_text(std::string_view text, const LetterStyle& base, const RichTextOptions& options) {
    Parser parser(base, options);
    parser.read(text);
    if (options.markup == Markup::Legacy && !parser.nests_properly()) {
        parser = Parser(base, {.max_characters = options.max_characters});
        parser.read(text);
    }
    return parser.take();
}

} // namespace gesso::unity
