#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Scenes and prefabs as text. A game object with id N has its transform at N + 1 and its scripts from N + 2.
namespace gesso::test {

inline const std::string yaml_opening = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
inline const std::string image_script = "  m_Script: {fileID: 11500000, guid: fe87c0e1cc204ed48ad3b37840f39efc}\n";

inline std::string guid_of(int asset) {
    const std::string digits = std::to_string(asset);
    return std::string(32 - digits.size(), 'a') + digits;
}

inline std::string link(int64_t id, int asset = 0) {
    return "{fileID: " + std::to_string(id) + (asset != 0 ? ", guid: " + guid_of(asset) + ", type: 3}" : "}");
}

inline std::string header(int class_id, int64_t id, const std::string& type, bool stripped = false) {
    return "--- !u!" + std::to_string(class_id) + " &" + std::to_string(id) + (stripped ? " stripped\n" : "\n") + type +
           ":\n";
}

inline std::string script_text(int64_t id, int64_t object, const std::string& fields) {
    return header(114, id, "MonoBehaviour") + "  m_GameObject: " + link(object) + '\n' + fields;
}

struct ObjectText {
    int64_t id = 0;
    std::string name;
    int64_t father = 0; ///< This and the children are ids of transforms.
    std::vector<int64_t> children;
    std::vector<std::string> scripts; ///< The fields of each.
    std::string transform;            ///< Further fields.
    bool active = true;
};

inline std::string text_of(const ObjectText& object) {
    std::string text = header(1, object.id, "GameObject") + "  m_Component:\n";
    for (size_t index = 0; index <= object.scripts.size(); ++index) {
        text += "  - component: " + link(object.id + 1 + static_cast<int64_t>(index)) + '\n';
    }
    text += "  m_Name: " + object.name + "\n  m_IsActive: " + (object.active ? "1\n" : "0\n");
    text += header(224, object.id + 1, "RectTransform") + "  m_GameObject: " + link(object.id) + '\n';
    text += object.children.empty() ? "  m_Children: []\n" : "  m_Children:\n";
    for (const int64_t child : object.children) {
        text += "  - " + link(child) + '\n';
    }
    text += "  m_Father: " + link(object.father) + '\n' + object.transform;
    int64_t id = object.id + 2;
    for (const std::string& fields : object.scripts) {
        text += script_text(id++, object.id, fields);
    }
    return text;
}

struct Change {
    int64_t target = 0;
    std::string path;
    std::string value;
    int64_t object = 0;
};

/// `lists` are further fields of m_Modification.
inline std::string instance_text(int64_t id, int source, int64_t parent, const std::vector<Change>& changes = {},
                                 const std::string& lists = {}) {
    std::string text = header(1001, id, "PrefabInstance") + "  m_Modification:\n    m_TransformParent: " + link(parent);
    text += changes.empty() ? "\n    m_Modifications: []\n" : "\n    m_Modifications:\n";
    for (const Change& change : changes) {
        text += "    - target: " + link(change.target, source) + "\n      propertyPath: " + change.path +
                "\n      value: " + change.value + "\n      objectReference: " + link(change.object) + '\n';
    }
    return text + lists + "  m_SourcePrefab: " + link(100100000, source) + '\n';
}

/// A stripped GameObject (class 1) or RectTransform (class 224).
inline std::string stand_in_text(int class_id, int64_t id, int64_t source_id, int source, int64_t instance) {
    return header(class_id, id, class_id == 1 ? "GameObject" : "RectTransform", true) +
           "  m_CorrespondingSourceObject: " + link(source_id, source) + "\n  m_PrefabInstance: " + link(instance) +
           '\n';
}

} // namespace gesso::test
