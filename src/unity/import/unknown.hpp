#pragma once

#include "unity/files/hierarchy.hpp"

#include <unordered_map>
#include <unordered_set>

namespace gesso::unity {

/// Something that the prediction could not see.
struct Unknown {
    enum class Kind : uint8_t {
        Root,          ///< A root's size or visibility is decided elsewhere.
        Subclass,      ///< A script was treated as the Image, Text or layout component whose fields it has.
        Script,        ///< A script may draw, change a mesh or lay out.
        MissingAsset,  ///< A sprite, texture or material is not in the project, or cannot be read.
        MissingPrefab, ///< Its objects are left out.
        Atlas,         ///< Which atlas or page a sprite lands on is decided when the game is built.
        Text,          ///< A font is missing, or a text's size is an estimate for another reason.
        Unsettled,     ///< The layout never comes to rest.
    };

    Kind kind = Kind::Script;
    std::string message;         ///< One sentence that names the script or asset. It does not name the object.
    uint32_t object = no_object; ///< The first that it concerns, if any.
    uint32_t count = 1;          ///< How many objects it concerns.
};

/// Keeps each message once, in the order found.
class UnknownList {
public:
    void add(Unknown::Kind kind, const std::string& message, uint32_t object);
    /// Notes a script of which nothing is known. There are many, so they share one message.
    void add_unread_script(const std::string& name, uint32_t object);

    std::span<const Unknown> items() const { return items_; }

private:
    struct Seen {
        size_t index;
        uint32_t last_object;
    };

    std::vector<Unknown> items_;
    std::unordered_map<std::string, Seen> seen_;
    std::unordered_set<std::string> unread_scripts_;
    size_t unread_index_ = 0;
};

} // namespace gesso::unity
