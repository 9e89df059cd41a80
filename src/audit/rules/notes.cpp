#include "audit/rules/notes.hpp"

#include <fmt/core.h>

namespace gesso::audit {

Site Site::of(const unity::Value& value, std::string_view aspect) {
    const unity::YamlFile& file = *value.file();
    const auto after = std::ranges::upper_bound(file.objects(), value.range().begin, {},
                                                [](const unity::YamlObject& object) { return object.range.begin; });
    const int64_t id = after != file.objects().begin() ? after[-1].id : 0;
    return {file.path(), value.line(), aspect.empty() ? std::to_string(id) : fmt::format("{}/{}", id, aspect)};
}

std::string key_of(std::string_view rule, std::string_view file, std::string_view anchor) {
    return fmt::format("{}:{}:{}", rule, file, anchor);
}

std::string name_some(std::span<const std::string> names) {
    return names.size() == 1   ? fmt::format("`{}`", names[0])
           : names.size() == 2 ? fmt::format("`{}` and `{}`", names[0], names[1])
           : names.empty()     ? ""
                               : fmt::format("`{}`, `{}` and {} more", names[0], names[1], names.size() - 2);
}

} // namespace gesso::audit
