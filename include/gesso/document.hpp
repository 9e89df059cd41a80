#pragma once

#include "gesso/layout.hpp"
#include "gesso/result.hpp"

#include <map>

// Gesso's JSON documents. docs/documents.md describes the format.
namespace gesso {

inline constexpr size_t max_document_bytes = size_t{256} << 20;
inline constexpr size_t max_document_depth = 20000;

/// The custom layouts that a document may name in its "layout" key.
using CustomLayouts = std::map<std::string, CustomLayout*, std::less<>>;

/// Whether a .json file means to be a document, by its "gesso" key. It need not be a valid one.
bool is_document(std::string_view json);

/// Gives `node` the keys of the document's root and appends the root's children to it. On an error, which names
/// `file` and the line, the layout is left as it was. Returns `node`.
Result<NodeId> read_document(std::string_view json, std::string_view file, Layout& layout, NodeId node,
                             const CustomLayouts& customs = {});

/// The subtree of `node` as a document, without the keys that hold their defaults. Fails for a stale id, or a custom
/// layout that has no name in `customs`.
Result<std::string> write_document(const Layout& layout, NodeId node, const CustomLayouts& customs = {});

/// The JSON Schema of documents, for editors.
std::string document_schema();

} // namespace gesso
