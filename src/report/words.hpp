#pragma once

#include "gesso/checker.hpp"

// What every format says in the same way.
namespace gesso::report {

/// As valid UTF-8, with an escape such as `\x1b` for each character that a terminal would obey.
std::string printable(std::string_view text);

std::string_view name_of(checker::Policy policy);
std::string_view name_of(checker::Level level);
/// "2 draws, 1.2M pixels": the parts that are not zero, weightiest first.
std::string words_of(const checker::Price& price);
/// The message, with the objects that it concerns.
std::string sentence(const checker::Unknown& unknown);
/// "1 draw", "1,200 draws".
std::string counted(size_t count, std::string_view noun);

} // namespace gesso::report
