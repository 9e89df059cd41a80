#include "document/node_keys.hpp"

#include <rapidjson/prettywriter.h>

namespace gesso {

using namespace document;

namespace {

/// `ui` is the same object as `layout`, if it draws.
Result<std::string> write_subtree(const Layout& layout, const Ui* ui, NodeId node, const CustomLayouts& customs,
                                  const DocumentAssets* assets) {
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
        if (ui != nullptr && !keys.graphics.take_from(*ui, node, assets)) {
            return Error{{}, 0, "The sprite or font of " + quoted(layout.name(node)) + " has no name to write."};
        }
        if (keys.graphics.image && keys.layout.style.content == natural_size(*keys.graphics.image)) {
            keys.layout.style.content = {};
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

    // A Ui can hold what a document cannot, such as a name that is not UTF-8 or a font size that is not a number.
    Layout scratch;
    if (const Result<NodeId> read = read_document(text, {}, scratch, scratch.root(), customs); !read) {
        return Error{{}, 0, "The document could not be read again. " + read.error().message};
    }
    return text;
}

} // namespace

Result<std::string> write_document(const Ui& ui, NodeId node, const CustomLayouts& customs,
                                   const DocumentAssets* assets) {
    return write_subtree(ui, &ui, node, customs, assets);
}

Result<std::string> write_document(const Layout& layout, NodeId node, const CustomLayouts& customs) {
    return write_subtree(layout, nullptr, node, customs, nullptr);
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
