#pragma once

#include "document/graphic_keys.hpp"
#include "document/layout_keys.hpp"
#include "gesso/scaler.hpp"

namespace gesso::document {

inline constexpr int format_version = 1;

/// The reader and the writer walk children themselves, so that depth takes no stack.
struct ChildrenValue {
    const Json*& field;

    MaybeFault read(const Json& json) const {
        if (!json.IsArray()) {
            return must_be("a list of nodes", json);
        }
        for (const Json& child : json.GetArray()) {
            if (!child.IsObject()) {
                return Fault{"holds a child that " + must_be("an object", child).message};
            }
        }
        field = &json;
        return {};
    }
    std::string write() const { return {}; }
    std::string schema() const { return R"("type": "array", "items": {"$ref": "#/definitions/node"})"; }
};

struct NodeKeys {
    LayoutKeys layout;
    GraphicKeys graphics;
    const Json* children = nullptr;

    template <class Visit>
    void each_key(Visit&& key) {
        layout.each_key(key);
        graphics.each_key(key);
        key("children", ChildrenValue{children}, "In paint order: later ones cover earlier ones.");
    }
};

struct RootValue {
    const Json*& field;

    MaybeFault read(const Json& json) const {
        field = &json;
        return json.IsObject() ? MaybeFault() : must_be("a node, which is an object", json);
    }
    std::string schema() const { return R"("allOf": [{"$ref": "#/definitions/node"}])"; }
};

struct ScalerKeys : Scaler {
    template <class Visit>
    void each_key(Visit&& key) {
        static constexpr WordList matches{"blend", "expand", "shrink"};

        key("factor", number(factor), "Pixels a unit, where there is no reference.");
        key("reference", pair(reference, "[width, height]"), "The screen at which a unit is a pixel.");
        key("match", Word<Match>{match, matches}, "How the ratios of the widths and of the heights give the scale.");
        key("match_height", number(match_height, fraction), "For blend: 0 follows the width alone, 1 the height.");
    }
};

struct DocumentKeys {
    std::string_view schema;
    int version = 0;
    std::optional<ScalerKeys> scaler;
    const Json* root = nullptr;

    template <class Visit>
    void each_key(Visit&& key) {
        key("$schema", Text{schema}, "Where an editor finds this schema.");
        key("gesso", Whole<int>{version, 1, format_version}, "The version of the format.");
        key("scaler", Part<ScalerKeys>{scaler}, "How large a unit is on a screen.");
        key("root", RootValue{root}, "The top node.");
    }
};

} // namespace gesso::document
