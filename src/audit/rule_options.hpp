#pragma once

#include "gesso/checker.hpp"
#include "unity/files/project.hpp"

namespace gesso::audit {

/// Whether a file's or an object's path fits a pattern, as checker::Ignore describes.
bool matches(std::string_view pattern, std::string_view path);
bool matches_any(std::span<const std::string> patterns, std::string_view path);

checker::Level level_of(const checker::RuleOptions& options, std::string_view rule);
bool is_ignored(const checker::RuleOptions& options, const checker::Finding& finding);
/// Leaves out those that find_fault() would refuse.
unity::ScriptRoles script_roles(const checker::RuleOptions& options);

/// Whether the options name a rule or a role that does not exist.
std::optional<Error> find_fault(const checker::RuleOptions& options);

} // namespace gesso::audit
