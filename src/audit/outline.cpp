#include "audit/screen.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

namespace gesso::audit {
namespace {

constexpr size_t max_names_in_path = 64;

enum class Fit : uint8_t { None, End, Whole };

/// Compares name by name from the object upward, so that a name may itself hold a `/`.
Fit fit(const Outline& outline, uint32_t object, std::string_view path) {
    for (; object != no_object; object = outline.objects[object].parent) {
        const std::string name = outline.name(object);
        if (!path.ends_with(name)) {
            break;
        }
        path.remove_suffix(name.size());
        if (path.empty()) {
            return outline.objects[object].parent == no_object ? Fit::Whole : Fit::End;
        }
        if (!path.ends_with('/')) {
            break;
        }
        path.remove_suffix(1);
    }
    return Fit::None;
}

Result<std::vector<uint32_t>> find_all(const Outline& outline, std::string_view path) {
    std::vector<uint32_t> whole;
    std::vector<uint32_t> by_end;
    for (uint32_t object = 0; object < outline.objects.size(); ++object) {
        if (const Fit found = fit(outline, object, path); found != Fit::None) {
            (found == Fit::Whole ? whole : by_end).push_back(object);
        }
    }
    if (!whole.empty() || by_end.empty()) {
        return whole;
    }
    const std::string first = outline.path(by_end.front());
    for (const uint32_t object : by_end) {
        if (const std::string other = outline.path(object); other != first) {
            return Error{{}, 0, fmt::format("`{}` fits both `{}` and `{}`; give more of the path", path, first, other)};
        }
    }
    return by_end;
}

} // namespace

std::string Outline::path(uint32_t object) const {
    std::vector<uint32_t> chain;
    for (; object != no_object && chain.size() < max_names_in_path; object = objects[object].parent) {
        chain.push_back(object);
    }
    std::string joined;
    for (size_t index = chain.size(); index-- > 0;) {
        joined.append(name(chain[index])).append(index != 0 ? "/" : "");
    }
    return joined;
}

std::vector<std::string> Outline::unique_paths(std::span<const uint32_t> wanted) const {
    // A path is known by one object that has it. Only the paths on the way to those wanted are looked at.
    std::vector<bool> is_on_the_way(objects.size());
    for (uint32_t object : wanted) {
        for (; object != no_object && !is_on_the_way[object]; object = objects[object].parent) {
            is_on_the_way[object] = true;
        }
    }
    std::vector<uint32_t> path_of(objects.size(), no_object);
    const auto step_to = [&](uint32_t object) {
        const uint32_t parent = objects[object].parent;
        return std::pair(parent != no_object ? path_of[parent] : no_object, name(object));
    };
    std::map<std::pair<uint32_t, std::string>, uint32_t> known;
    for (uint32_t object = 0; object < objects.size(); ++object) {
        if (is_on_the_way[object]) {
            path_of[object] = known.try_emplace(step_to(object), object).first->second;
        }
    }
    std::vector<uint32_t> counts(objects.size());
    std::vector<uint32_t> ordinals(objects.size());
    for (uint32_t object = 0; object < objects.size();) {
        if (const auto found = known.find(step_to(object)); found != known.end()) {
            path_of[object] = found->second;
            ordinals[object++] = ++counts[found->second];
        } else {
            object = objects[object].subtree_end;
        }
    }
    std::vector<std::string> paths;
    for (const uint32_t object : wanted) {
        paths.push_back(path(object) + (counts[path_of[object]] > 1 ? fmt::format("[{}]", ordinals[object]) : ""));
    }
    return paths;
}

Result<std::vector<uint32_t>> Outline::find(std::string_view path) const {
    Result<std::vector<uint32_t>> found = find_all(*this, path);
    const size_t bracket = path.rfind('[');
    if (!found || !found->empty() || !path.ends_with(']') || bracket == std::string_view::npos) {
        return found;
    }
    size_t ordinal = 0;
    if (std::from_chars(&path[bracket] + 1, &path.back(), ordinal).ptr != &path.back() || ordinal == 0) {
        return found;
    }
    found = find_all(*this, path.substr(0, bracket));
    if (found) {
        *found = ordinal <= found->size() ? std::vector{(*found)[ordinal - 1]} : std::vector<uint32_t>();
    }
    return found;
}

} // namespace gesso::audit
