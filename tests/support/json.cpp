#include "support/json.hpp"

#include "support/files.hpp"

#include <sstream>

namespace gesso::test {

rapidjson::Document parse_json(std::string_view text) {
    rapidjson::Document document;
    document.Parse<rapidjson::kParseValidateEncodingFlag | rapidjson::kParseIterativeFlag>(text.data(), text.size());
    if (document.HasParseError()) {
        throw std::runtime_error("not JSON: " + std::string(text.substr(0, 200)));
    }
    return document;
}

std::vector<rapidjson::Document> read_json_lines(const std::filesystem::path& path) {
    std::vector<rapidjson::Document> documents;
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
        documents.push_back(parse_json(line));
    }
    return documents;
}

} // namespace gesso::test
