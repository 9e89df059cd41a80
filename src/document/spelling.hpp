#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gesso::document {

/// ` Did you mean "width"?` for the nearest of `valid`, or nothing if none is near enough to have been meant.
std::string suggestion(std::string_view given, std::span<const std::string_view> valid);

} // namespace gesso::document
