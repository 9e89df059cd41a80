#pragma once

#include "unity/files/scripts.hpp"
#include "unity/files/yaml_file.hpp"

namespace gesso::unity {

inline constexpr uint32_t no_object = UINT32_MAX;

struct Component {
    ClassId class_id = ClassId::None;
    Script script = Script::None;
    uint32_t object = no_object; ///< Its game object, in Hierarchy::objects.
    uint32_t scope = 0;          ///< Which prefab instance it came with; 0 for the file's own.
    /// With every override applied. Missing for classes that have no bearing on UI, such as a ParticleSystem.
    Value fields;

    bool enabled() const { return fields["m_Enabled"].to_bool(true); }
};

struct GameObject {
    Value fields; ///< With every override applied. Its file() and line() say where the object is defined.
    uint32_t parent = no_object;
    uint32_t subtree_end = 0; ///< The index after its last descendant: its next sibling, if it has one.
    uint32_t first_component = 0;
    uint32_t component_count = 0;
    bool active = true; ///< Its own switch, whatever its ancestors'.

    std::string name() const { return fields["m_Name"].to_string(); }
};

/// A prefab instance that could not be expanded because its source is not in the project.
struct MissingPrefab {
    Guid guid;
    std::string name;            ///< The instance's, if an override gives one.
    uint32_t parent = no_object; ///< The object that it would hang from.
    Value source;                ///< The reference, for its file and line.
};

/// A scene or prefab with its prefab instances expanded. Instances that hold no UI and have nothing added under them
/// are left out, and a file that holds no UI has no objects at all.
class Hierarchy {
public:
    /// What a reference leads to. `component` is null if it names a game object; both are unset if it names nothing
    /// in this hierarchy.
    struct Target {
        uint32_t object = no_object;
        const Component* component = nullptr;
    };

    std::string path;
    bool is_scene = false;
    /// Depth first, parents before children, siblings in Unity's order. A scene may have many roots.
    std::vector<GameObject> objects;
    std::vector<Component> components;
    std::vector<MissingPrefab> missing_prefabs;

    /// In Unity's order. The first is always the Transform or RectTransform.
    std::span<const Component> components_of(const GameObject& object) const {
        return {components.data() + object.first_component, object.component_count};
    }
    const Component& transform_of(const GameObject& object) const { return components[object.first_component]; }

    /// Follows a reference found in `owner.fields`, such as a Slider's `m_FillRect`, across instances and overrides.
    Target resolve(const Component& owner, const Value& reference) const;
    /// Its own file and those of the prefabs that it is made of, each once, in no order.
    std::vector<const YamlFile*> files() const;

private:
    friend class Expander;

    // Each object of the file, then of each instance in turn, has a number: its entity. Unlike ids, these cannot clash.
    struct Ids;
    struct Scope {
        const Ids* ids;
        uint32_t parent;
        uint32_t first_entity;
    };
    struct Place {
        uint32_t object = no_object;
        uint32_t component = no_object;
    };

    std::shared_ptr<const Ids> ids_;
    std::vector<Scope> scopes_;
    std::vector<Place> places_; ///< By entity.
};

} // namespace gesso::unity
