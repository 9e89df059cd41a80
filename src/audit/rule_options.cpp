#include "audit/rule_options.hpp"

#include <fmt/core.h>

namespace gesso::audit {
namespace {

std::optional<unity::Script> role_named(std::string_view name) {
    using unity::Script;
    if (name == "handler" || name == "nothing") {
        return name == "handler" ? Script::EventTrigger : Script::None;
    }
    const Script script = unity::script_named(name);
    return script != Script::Other ? std::optional(script) : std::nullopt;
}

} // namespace

bool matches(std::string_view pattern, std::string_view path) {
    // reached[n] says whether the pattern so far can stand for the first n characters.
    std::vector<bool> reached(path.size() + 1);
    reached[0] = true;
    while (pattern.ends_with('/')) {
        pattern.remove_suffix(1);
    }
    while (!pattern.empty()) {
        const size_t length = pattern.starts_with("**/") ? 3 : pattern.starts_with("**") ? 2 : 1;
        std::vector<bool> next(reached.size());
        bool any_before = false;
        for (size_t end = 0; end <= path.size(); ++end) {
            const char last = end != 0 ? path[end - 1] : '/';
            if (pattern[0] != '*') {
                next[end] = end != 0 && reached[end - 1] && (pattern[0] == '?' ? last != '/' : pattern[0] == last);
            } else {
                next[end] = reached[end] ||
                            (length == 1 ? last != '/' && next[end - 1] : any_before && (length == 2 || last == '/'));
            }
            any_before = any_before || reached[end];
        }
        reached = std::move(next);
        pattern.remove_prefix(length);
    }
    for (size_t end = 0; end <= path.size(); ++end) {
        if (reached[end] && (end == path.size() || path[end] == '/')) {
            return true;
        }
    }
    return false;
}

bool matches_any(std::span<const std::string> patterns, std::string_view path) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(pattern, path); });
}

checker::Level level_of(const checker::RuleOptions& options, std::string_view rule) {
    const auto found = options.levels.find(rule);
    return found != options.levels.end() ? found->second : checker::Level::Warning;
}

bool is_ignored(const checker::RuleOptions& options, const checker::Finding& finding) {
    return std::ranges::any_of(options.ignores, [&](const checker::Ignore& ignore) {
        return (ignore.rule.empty() || ignore.rule == finding.rule) &&
               (ignore.file.empty() || matches(ignore.file, finding.file)) &&
               (ignore.path.empty() || matches(ignore.path, finding.path));
    });
}

unity::ScriptRoles script_roles(const checker::RuleOptions& options) {
    unity::ScriptRoles roles;
    for (const auto& [script, name] : options.scripts) {
        if (const std::optional<unity::Script> role = role_named(name)) {
            roles[script] = *role;
        }
    }
    return roles;
}

std::optional<Error> find_fault(const checker::RuleOptions& options) {
    std::vector<std::string_view> names;
    names.reserve(options.levels.size());
    for (const auto& level : options.levels) {
        names.emplace_back(level.first);
    }
    for (const checker::Ignore& ignore : options.ignores) {
        if (!ignore.rule.empty()) {
            names.emplace_back(ignore.rule);
        }
    }
    for (const std::string_view name : names) {
        if (const Result<checker::RulePage> page = checker::find_rule(name); !page) {
            return page.error();
        }
    }
    for (const auto& [script, name] : options.scripts) {
        if (!role_named(name)) {
            return Error{
                {},
                0,
                fmt::format(
                    "script {} cannot act as `{}`; give a uGUI class such as Image or Button, `handler` or `nothing`",
                    script, name)};
        }
    }
    return std::nullopt;
}

} // namespace gesso::audit
