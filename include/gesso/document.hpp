#pragma once

#include "gesso/result.hpp"
#include "gesso/ui.hpp"

#include <map>

// Gesso's JSON documents. docs/documents.md describes the format.
namespace gesso {

inline constexpr size_t max_document_bytes = size_t{256} << 20;
inline constexpr size_t max_document_depth = 20000;

/// The custom layouts that a document may name in its "layout" key.
using CustomLayouts = std::map<std::string, CustomLayout*, std::less<>>;

/// The pictures and fonts that documents name. DocumentFiles (document_files.hpp) takes them from files.
class DocumentAssets {
public:
    /// A name is asked for more than once, and must keep its answer.
    virtual Result<Sprite> sprite(std::string_view name) = 0;
    virtual Result<FontId> font(std::string_view name) = 0;
    /// For writing: the name that gives this texture and uv, or this font. Empty if none does.
    virtual std::string_view sprite_name(const Sprite& sprite) const = 0;
    virtual std::string_view font_name(FontId font) const = 0;

protected:
    ~DocumentAssets() = default;
};

/// Whether a .json file means to be a document, by its "gesso" key. It need not be a valid one.
bool is_document(std::string_view json);

/// Gives `node` the keys of the document's root and appends the root's children to it. On an error, which names
/// `file` and the line, no node is changed. Returns `node`.
Result<NodeId> read_document(std::string_view json, std::string_view file, Ui& ui, NodeId node,
                             const CustomLayouts& customs = {}, DocumentAssets* assets = nullptr);
/// For layout alone: the keys for graphics are checked, and then left out.
Result<NodeId> read_document(std::string_view json, std::string_view file, Layout& layout, NodeId node,
                             const CustomLayouts& customs = {});

/// The subtree of `node` as a document, without the keys that hold their defaults. Fails for a stale id, and for a
/// custom layout, sprite or font that has no name.
Result<std::string> write_document(const Ui& ui, NodeId node, const CustomLayouts& customs = {},
                                   const DocumentAssets* assets = nullptr);
Result<std::string> write_document(const Layout& layout, NodeId node, const CustomLayouts& customs = {});

/// The JSON Schema of documents, for editors.
std::string document_schema();

} // namespace gesso
