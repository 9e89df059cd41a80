#include "report/words.hpp"

#include "unity/files/value.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

namespace gesso::report {
namespace {

/// A control character, a line separator or a change of direction.
bool is_control(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0) ||
           (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}

std::string measured(int64_t amount, std::string_view unit) {
    const auto size = static_cast<double>(amount);
    if (unit == "byte" && amount >= 1024) {
        return amount < (1 << 20) ? fmt::format("{:.0f} KB", size / 1024) : fmt::format("{:.1f} MB", size / (1 << 20));
    }
    if (unit == "pixel" && amount >= 10'000) {
        return amount < 1'000'000 ? fmt::format("{:.0f}K pixels", size / 1e3)
                                  : fmt::format("{:.1f}M pixels", size / 1e6);
    }
    return unit == "vertex" && amount != 1 ? fmt::format("{} vertices", fmt::group_digits(amount))
                                           : counted(amount, unit);
}

} // namespace

std::string printable(std::string_view text) {
    const std::string valid = unity::valid_utf8(text);
    std::string shown;
    for (auto at = valid.begin(); at != valid.end();) {
        const auto start = at;
        const uint32_t code_point = utf8::unchecked::next(at);
        if (!is_control(code_point)) {
            shown.append(start, at);
        } else if (code_point == '\n') {
            shown += "\\n";
        } else {
            shown += code_point < 0x100 ? fmt::format("\\x{:02x}", code_point) : fmt::format("\\u{:04x}", code_point);
        }
    }
    return shown;
}

std::string replaced(std::string_view text, std::string_view old_part, std::string_view new_part) {
    std::string result;
    for (size_t at = 0; (at = text.find(old_part)) != std::string_view::npos;
         text.remove_prefix(at + old_part.size())) {
        result.append(text.substr(0, at)).append(new_part);
    }
    return result.append(text);
}

std::string_view name_of(checker::Policy policy) {
    return policy == checker::Policy::None ? "none" : policy == checker::Policy::Ugui ? "ugui" : "fewest";
}

std::string_view name_of(checker::Level level) {
    constexpr std::string_view names[] = {"off", "note", "warning", "error"};
    return names[static_cast<size_t>(level)];
}

std::string words_of(const checker::Price& price) {
    using checker::Price;
    constexpr std::pair<int64_t Price::*, std::string_view> units[] = {
        {&Price::draws, "draw"},      {&Price::pixels, "pixel"}, {&Price::vertices, "vertex"},
        {&Price::rebuilt, "rebuild"}, {&Price::tests, "test"},   {&Price::bytes, "byte"}};
    std::multimap<double, std::string, std::greater<>> parts;
    for (const auto& [part, unit] : units) {
        Price alone;
        alone.*part = price.*part;
        if (price.*part != 0) {
            parts.emplace(alone.weight(),
                          fmt::format("{}{}", price.*part < 0 ? "-" : "", measured(std::abs(price.*part), unit)));
        }
    }
    std::string words;
    for (const auto& part : parts) {
        words.append(words.empty() ? "" : ", ").append(part.second);
    }
    return words;
}

std::string sentence(const checker::Unknown& unknown) {
    if (unknown.path.empty()) {
        return unknown.message;
    }
    return unknown.objects > 1 ? fmt::format("{} ({} and {} more)", unknown.message, unknown.path, unknown.objects - 1)
                               : fmt::format("{} ({})", unknown.message, unknown.path);
}

std::string overdraw_of(const checker::Cost& cost) {
    return fmt::format("{:.2f}x", cost.overdraw);
}

std::string size_of(Vec2 screen) {
    return fmt::format("{}x{}", screen.x, screen.y);
}

std::string sizes_of(const checker::CheckResult& result) {
    std::string sizes = size_of(result.screen);
    for (const Vec2 size : result.other_sizes) {
        sizes += ", " + size_of(size);
    }
    return sizes;
}

std::string place_of(std::string_view file, int line) {
    return line != 0 ? fmt::format("{}:{}", file, line) : std::string(file);
}

std::vector<checker::RulePage> all_pages() {
    std::vector<checker::RulePage> pages = checker::rules();
    std::ranges::copy(checker::gate_rules(), std::back_inserter(pages));
    return pages;
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

} // namespace gesso::report
