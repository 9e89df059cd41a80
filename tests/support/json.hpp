#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <vector>

// A missing key or a wrong type must fail the test in release builds too.
#define RAPIDJSON_ASSERT(condition) ((condition) ? void() : throw std::logic_error("JSON: " #condition))
#include <rapidjson/document.h>

namespace gesso::test {

using Json = rapidjson::Value;

/// Throws if the text is not JSON.
rapidjson::Document parse_json(std::string_view text);
/// One document for each line of a .jsonl file.
std::vector<rapidjson::Document> read_json_lines(const std::filesystem::path& path);

} // namespace gesso::test
