#include "document/node_keys.hpp"

#include <rapidjson/prettywriter.h>

namespace gesso {

using namespace document;

Result<std::string> write_document(const Layout& layout, NodeId node, const CustomLayouts& customs) {
    if (!layout.contains(node)) {
        return Error{{}, 0, "The node to write is gone."};
    }
    struct Open {
        NodeId node;
        uint32_t written = 0;
    };
    std::vector<Open> open;
    std::string text = R"({"gesso": )" + std::to_string(format_version) + R"(, "root":)";
    const auto new_line = [&] {
        // Capped, so that the text of a deep chain grows with its length and not the square of it.
        constexpr size_t deepest_indent = 32;
        text.append("\n").append(2 * std::min(open.size() + 1, deepest_indent), ' ');
    };
    while (true) {
        NodeKeys keys{.layout = {.customs = &customs}};
        if (!keys.layout.take_from(layout, node)) {
            return Error{{}, 0, "The custom layout of " + quoted(layout.name(node)) + " has no name to write."};
        }
        const std::string members = write_keys(keys);
        new_line();
        text.append("{").append(members);
        if (layout.child_count(node) == 0) {
            text += "}";
        } else if (open.size() + 1 == max_document_depth) {
            return Error{{}, 0, "Nodes nest more than " + std::to_string(max_document_depth) + " deep."};
        } else {
            text += members.empty() ? R"("children": [)" : R"(, "children": [)";
            open.push_back({node});
        }
        while (!open.empty() && open.back().written == layout.child_count(open.back().node)) {
            open.pop_back();
            new_line();
            text += "]}";
        }
        if (open.empty()) {
            break;
        }
        text += open.back().written == 0 ? "" : ",";
        node = layout.child(open.back().node, open.back().written++);
    }
    text += "\n}\n";

    rapidjson::StringStream stream(text.c_str());
    rapidjson::BaseReaderHandler<> ignore;
    if (!rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseValidateEncodingFlag>(stream,
                                                                                                           ignore)) {
        return Error{{}, 0, "A name or a text is not UTF-8, so the document could not be read again."};
    }
    return text;
}

std::string document_schema() {
    const std::string schema = R"({"$schema": "http://json-schema.org/draft-07/schema#", "title": "Gesso document", )"
                               R"("type": "object", "required": ["gesso", "root"], )" +
                               keys_schema<DocumentKeys>() + R"(, "definitions": {"node": {"type": "object", )" +
                               keys_schema<NodeKeys>() + "}}}";
    rapidjson::StringStream stream(schema.c_str());
    rapidjson::StringBuffer buffer;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(buffer);
    writer.SetIndent(' ', 2).SetFormatOptions(rapidjson::kFormatSingleLineArray);
    rapidjson::Reader().Parse(stream, writer);
    return std::string(buffer.GetString()) + "\n";
}

} // namespace gesso
