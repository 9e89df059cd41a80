#include "audit/states.hpp"
#include "document/spelling.hpp"
#include "gesso/gate.hpp"
#include "unity/files/paths.hpp"

#include <fmt/format.h>

#include <charconv>

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace gesso::gate {
namespace {

constexpr int64_t format_version = 1;
constexpr size_t max_screens = 16;
/// The parser recurses for each part of a dotted key, which cannot span lines.
constexpr size_t max_line_bytes = 10'000;

using Words = std::initializer_list<std::string_view>;

/// Fills settings from TOML. After a fault it goes on with defaults, and keeps the fault that is earliest in the file.
class Reader {
public:
    Settings settings;
    std::optional<Error> error;

    void read(const toml::table& top) {
        if (const toml::node* version = top.get("version");
            version != nullptr && version->value_or(0) != format_version) {
            return fail(*version, fmt::format("this release reads version {} of gesso.toml; correct the version, or "
                                              "update Gesso",
                                              format_version));
        }
        allow(top, {"version", "screens", "policy", "textures", "exclude", "rules", "ignore", "budget", "scripts"});
        checker::Options& options = settings.options;
        read_screens(top.get("screens"));
        if (const toml::node* policy = top.get("policy")) {
            options.policy = static_cast<checker::Policy>(1 + choice(*policy, {"none", "ugui", "fewest"}));
        }
        if (const toml::node* textures = top.get("textures")) {
            const int64_t count = textures->value_exact<int64_t>().value_or(0);
            options.textures = static_cast<uint32_t>(std::clamp<int64_t>(count, 0, UINT32_MAX));
            verify(*textures, {.textures = options.textures});
        }
        options.exclude = patterns(top.get("exclude"));
        each_entry(top.get("rules"), [&](const std::string& rule, const toml::node& level) {
            options.rules.levels[rule] =
                static_cast<checker::Level>(choice(level, {"off", "note", "warning", "error"}));
            verify_rule(level, rule);
        });
        each_entry(top.get("scripts"), [&](const std::string& script, const toml::node& role) {
            options.rules.scripts[script] = text(role);
            verify(role, {.rules = {.scripts = {{script, text(role)}}}});
        });
        each_table(top, "ignore", [&](const toml::table& table) { read_ignore(table); });
        each_table(top, "budget", [&](const toml::table& table) { read_budget(table); });
    }

private:
    void fail(const auto& place, std::string message) {
        const auto line = static_cast<int>(place.source().begin.line);
        if (!error || line < error->line) {
            error = Error{settings.file, line, std::move(message)};
        }
    }

    void allow(const toml::table& table, Words keys) {
        for (const auto& [key, value] : table) {
            if (std::ranges::count(keys, key.str()) == 0) {
                const std::string nearest = document::suggestion(key.str(), keys);
                fail(key, fmt::format("\"{}\" is not a key here.{}", key.str(),
                                      nearest.empty() ? fmt::format(" Use {}.", fmt::join(keys, ", ")) : nearest));
            }
        }
    }

    /// The checker knows its own limits and names; this gives its complaint a line.
    void verify(const toml::node& place, const checker::Options& options) {
        if (const std::optional<Error> fault = audit::find_fault(options)) {
            fail(place, fault->message);
        }
    }
    void verify_rule(const toml::node& place, const std::string& rule) {
        verify(place, {.rules = {.levels = {{rule, checker::Level::Off}}}});
    }

    std::string text(const toml::node& node) {
        std::string value = node.value_or(std::string());
        if (value.empty()) {
            fail(node, "this must be text in quotes, and not empty");
        }
        return value;
    }

    size_t choice(const toml::node& node, Words words) {
        const std::string word = node.value_or(std::string());
        const auto* found = std::ranges::find(words, word);
        if (found == words.end()) {
            fail(node, fmt::format("this must be one of \"{}\".{}", fmt::join(words, "\", \""),
                                   document::suggestion(word, words)));
        }
        return found != words.end() ? found - words.begin() : 0;
    }

    /// One value stands for a list of one.
    std::vector<const toml::node*> items(const toml::node* node) {
        if (node == nullptr || !node->is_array()) {
            return std::vector(node != nullptr ? 1 : 0, node);
        }
        std::vector<const toml::node*> all;
        for (const toml::node& item : *node->as_array()) {
            all.push_back(&item);
        }
        return all;
    }

    /// Windows users write `\`, and shell users a leading `./`.
    std::vector<std::string> patterns(const toml::node* node) {
        std::vector<std::string> all;
        for (const toml::node* item : items(node)) {
            std::string& pattern = all.emplace_back(text(*item));
            std::ranges::replace(pattern, '\\', '/');
            pattern = pattern == "." || pattern == "./" ? "**" : pattern.substr(pattern.starts_with("./") ? 2 : 0);
        }
        return all;
    }

    void each_entry(const toml::node* node, const std::function<void(const std::string&, const toml::node&)>& visit) {
        if (node != nullptr && !node->is_table()) {
            fail(*node, "this must be a table: a heading in single brackets, then a line for each name");
        } else if (node != nullptr) {
            for (const auto& [key, value] : *node->as_table()) {
                visit(std::string(key.str()), value);
            }
        }
    }

    void each_table(const toml::table& top, std::string_view key,
                    const std::function<void(const toml::table&)>& visit) {
        for (const toml::node* item : items(top.get(key))) {
            item->is_table() ? visit(*item->as_table())
                             : fail(*item, fmt::format("this must be a table; start each with [[{}]]", key));
        }
    }

    void read_screens(const toml::node* node) {
        std::vector<Vec2> sizes;
        for (const toml::node* item : items(node)) {
            const std::optional<Vec2> size = parse_screen(item->value_or(std::string()));
            if (!size) {
                fail(*item, "this must be a size such as \"1920x1080\", from 1 to 16384 a side");
            } else if (sizes.size() == max_screens) {
                fail(*item, fmt::format("at most {} sizes can be checked", max_screens));
            } else if (std::ranges::count(sizes, *size) == 0) {
                sizes.push_back(*size);
            }
        }
        if (!sizes.empty()) {
            settings.options.screen = sizes.front();
            settings.other_sizes.assign(sizes.begin() + 1, sizes.end());
        }
    }

    void read_ignore(const toml::table& table) {
        allow(table, {"rule", "files", "object", "reason"});
        checker::Ignore ignore;
        if (const toml::node* rule = table.get("rule")) {
            verify_rule(*rule, ignore.rule = text(*rule));
        }
        if (const toml::node* object = table.get("object")) {
            ignore.path = text(*object);
        }
        std::vector<std::string> files = patterns(table.get("files"));
        if (files.empty() && (table.contains("files") || (ignore.rule.empty() && ignore.path.empty()))) {
            fail(table, "this ignore does not say what to leave out; give it a rule, files or an object");
        }
        files.resize(std::max<size_t>(files.size(), 1));
        for (std::string& file : files) {
            settings.options.rules.ignores.push_back({ignore.rule, std::move(file), ignore.path});
        }
    }

    void read_budget(const toml::table& table) {
        allow(table, {"files", "draws", "overdraw", "elements", "vertices"});
        const auto limit = [&](std::string_view key) -> std::optional<float> {
            const toml::node* node = table.get(key);
            if (node == nullptr) {
                return std::nullopt;
            }
            const double value = node->is_number() ? node->value_or(-1.0) : -1;
            if (!(value >= 0)) {
                fail(*node, fmt::format("{} must be a number, 0 or more, without quotes", key));
            }
            return static_cast<float>(std::min(value, 1e30));
        };
        Budget budget{table.contains("files") ? patterns(table.get("files")) : std::vector<std::string>{"**"},
                      limit("draws"),
                      limit("overdraw"),
                      limit("elements"),
                      limit("vertices"),
                      static_cast<int>(table.source().begin.line)};
        if (!error && !budget.draws && !budget.overdraw && !budget.elements && !budget.vertices) {
            fail(table, "this budget limits nothing; give it draws, overdraw, elements or vertices");
        }
        settings.budgets.push_back(std::move(budget));
    }
};

std::optional<Error> find_excess(std::string_view toml, const std::string& file) {
    if (toml.size() > max_settings_bytes) {
        return Error{file, 0, "this is larger than 1 MiB, the most that settings may be"};
    }
    int line = 1;
    for (size_t start = 0, end = 0; start < toml.size(); start = end + 1, ++line) {
        end = std::min(toml.find('\n', start), toml.size());
        if (end - start > max_line_bytes) {
            return Error{file, line, fmt::format("this line is longer than {} bytes; break it up", max_line_bytes)};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Vec2> parse_screen(std::string_view text) {
    unsigned width = 0;
    unsigned height = 0;
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, width).ptr;
    const bool is_whole =
        cross != end && (*cross == 'x' || *cross == 'X') && std::from_chars(cross + 1, end, height).ptr == end;
    if (!is_whole || std::min(width, height) == 0 || std::max(width, height) > checker::longest_screen_side) {
        return std::nullopt;
    }
    return Vec2{static_cast<float>(width), static_cast<float>(height)};
}

Result<Settings> read_settings(const Files& files, const std::string& file) {
    const Result<std::string> bytes = files.read(file, max_settings_bytes + 1);
    if (const std::optional<Error> error = bytes ? find_excess(*bytes, file) : bytes.error()) {
        return *error;
    }
    const toml::parse_result parsed = toml::parse(*bytes);
    if (!parsed) {
        return Error{file, static_cast<int>(parsed.error().source().begin.line),
                     fmt::format("this is not TOML in UTF-8. {}", parsed.error().description())};
    }
    Reader reader{.settings = {.file = file}};
    reader.settings.options.base = unity::parent_path(files.absolute(file));
    reader.read(parsed.table());
    if (reader.error) {
        return *reader.error;
    }
    return std::move(reader.settings);
}

} // namespace gesso::gate
