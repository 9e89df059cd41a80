#pragma once

#include "gesso/checker.hpp"

// What every format says in the same way.
namespace gesso::report {

/// As valid UTF-8, with an escape such as `\x1b` for each character that a terminal would obey.
std::string printable(std::string_view text);

/// With every `old_part` made `new_part`.
std::string replaced(std::string_view text, std::string_view old_part, std::string_view new_part);

std::string_view name_of(checker::Policy policy);
std::string_view name_of(checker::Level level);
/// "2 draws, 1.2M pixels": the parts that are not zero, weightiest first.
std::string words_of(const checker::Price& price);
/// The message, with the objects that it concerns.
std::string sentence(const checker::Unknown& unknown);
/// "1.25x".
std::string overdraw_of(const checker::Cost& cost);
/// "1920x1080".
std::string size_of(Vec2 screen);
/// Every size that was checked.
std::string sizes_of(const checker::CheckResult& result);
/// "Shop.prefab:12", or without a line of 0.
std::string place_of(std::string_view file, int line);
/// The rules and the gate's two kinds of finding.
std::vector<checker::RulePage> all_pages();
/// "1 draw", "1,200 draws".
std::string counted(size_t count, std::string_view noun);

} // namespace gesso::report
