#include "document/node_keys.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>

#include <functional>

namespace gesso {
namespace {

using namespace document;

constexpr unsigned parse_flags =
    rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag | rapidjson::kParseValidateEncodingFlag;

/// Stops the parse at a "gesso" key of the top object.
struct VersionKeyFinder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, VersionKeyFinder> {
    size_t depth = 0;
    bool found = false;

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): that is how RapidJSON takes a handler.
    bool StartObject() { return ++depth != 0; }
    bool EndObject(rapidjson::SizeType /*members*/) { return depth-- != 0; }
    bool StartArray() { return StartObject(); }
    bool EndArray(rapidjson::SizeType items) { return EndObject(items); }
    bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        found = depth == 1 && std::string_view(text, length) == "gesso";
        return !found;
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

/// Where a document goes.
struct Target {
    Layout& layout;
    Ui* ui; ///< The same object, if it draws.
    const CustomLayouts& customs;
    DocumentAssets* assets;
};

/// Calls `visit(keys, depth)` for each node, parents first, up to the first fault.
MaybeFault each_node(const Json& root, const Target& target,
                     const std::function<void(const NodeKeys&, size_t)>& visit) {
    std::vector<std::span<const Json>> open{{&root, 1}};
    while (!open.empty()) {
        if (open.back().empty()) {
            open.pop_back();
            continue;
        }
        const Json& node = open.back().front();
        open.back() = open.back().subspan(1);
        NodeKeys keys{.layout = {.customs = &target.customs}};
        MaybeFault fault = read_keys(node, keys);
        fault = fault || target.ui == nullptr ? fault : keys.graphics.resolve(target.assets);
        if (fault) {
            return fault;
        }
        visit(keys, open.size() - 1);
        if (keys.children != nullptr && !keys.children->Empty()) {
            if (open.size() == max_document_depth) {
                return Fault{"Nodes nest more than " + std::to_string(max_document_depth) + " deep.",
                             node.FindMember("children")->name.GetString()};
            }
            open.emplace_back(keys.children->Begin(), keys.children->End());
        }
    }
    return {};
}

MaybeFault read_top(const Json& top, const char* start, DocumentKeys& keys) {
    const auto version = top.IsObject() ? top.FindMember("gesso") : Json::ConstMemberIterator();
    if (!top.IsObject() || version == top.MemberEnd()) {
        return Fault{R"(This is not a Gesso document, which looks like {"gesso": 1, "root": {...}}.)", start};
    }
    // Before any other key, which a later version may have added.
    if (version->value.IsNumber() && version->value.GetDouble() > format_version) {
        return Fault{R"("gesso" names a format newer than version )" + std::to_string(format_version) +
                         ", which this release reads. Update Gesso.",
                     version->name.GetString()};
    }
    if (MaybeFault fault = read_keys(top, keys)) {
        return fault;
    }
    return keys.root != nullptr ? MaybeFault() : Fault{R"("root" is missing.)", start};
}

Result<NodeId> read_into(const Target& target, NodeId node, std::string_view json, std::string_view file) {
    Layout& layout = target.layout;
    if (!layout.contains(node)) {
        return Error{std::string(file), 0, "The node to read into is gone."};
    }
    if (json.size() > max_document_bytes) {
        return Error{std::string(file), 0,
                     "The document is larger than " + std::to_string(max_document_bytes >> 20) + " MB."};
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    json.remove_prefix(json.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);

    // Parsed in place, so that a key's address gives its line.
    std::string text(json);
    const auto error = [&](const Fault& fault) {
        const auto line = 1 + std::count(json.begin(), json.begin() + (fault.at - text.data()), '\n');
        return Error{std::string(file), static_cast<int>(line), fault.message};
    };
    if (const size_t zero = json.find('\0'); zero != std::string_view::npos) {
        return error({"This is binary or UTF-16, not UTF-8 text. Save it as UTF-8.", text.data() + zero});
    }
    rapidjson::Document parsed;
    if (parsed.ParseInsitu<parse_flags>(text.data()).HasParseError()) {
        return error({std::string("This is not valid JSON: ") + rapidjson::GetParseError_En(parsed.GetParseError()),
                      text.data() + std::min(parsed.GetErrorOffset(), text.size())});
    }

    DocumentKeys top;
    MaybeFault fault = read_top(parsed, text.data(), top);
    // The whole document is checked before the first edit.
    fault = fault ? fault : each_node(*top.root, target, [](const NodeKeys&, size_t) {});
    if (fault) {
        return error(*fault);
    }
    if (target.ui != nullptr) {
        target.ui->set_image(node, std::nullopt); // Or the new image would not set the content.
    }
    std::vector<NodeId> ancestors;
    each_node(*top.root, target, [&](const NodeKeys& keys, size_t depth) {
        ancestors.resize(depth);
        ancestors.push_back(depth == 0 ? node : layout.add(ancestors.back(), keys.layout.style));
        keys.layout.give_to(layout, ancestors.back());
        if (target.ui != nullptr) {
            keys.graphics.give_to(*target.ui, ancestors.back());
        }
    });
    return node;
}

} // namespace

bool is_document(std::string_view json) {
    rapidjson::MemoryStream bytes(json.data(), json.size());
    rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream> stream(bytes);
    VersionKeyFinder finder;
    const bool is_json = rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, finder);
    // A document that is broken before its version key is still one, so that its error is reported.
    return finder.found || (!is_json && json.find(R"("gesso":)") != std::string_view::npos);
}

Result<NodeId> read_document(std::string_view json, std::string_view file, Ui& ui, NodeId node,
                             const CustomLayouts& customs, DocumentAssets* assets) {
    return read_into({ui, &ui, customs, assets}, node, json, file);
}

Result<NodeId> read_document(std::string_view json, std::string_view file, Layout& layout, NodeId node,
                             const CustomLayouts& customs) {
    return read_into({layout, nullptr, customs, nullptr}, node, json, file);
}

} // namespace gesso
