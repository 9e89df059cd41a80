#pragma once

#include "unity/files/project.hpp"
#include "unity/import/unknown.hpp"

namespace gesso::unity {

/// What each component of a hierarchy acts as: its own class, or for a script of the project's the uGUI class whose
/// fields it has.
class Roles {
public:
    Roles(const Project& project, const Hierarchy& hierarchy);

    const Project& project() const { return project_; }
    const Hierarchy& hierarchy() const { return hierarchy_; }
    std::span<const Component> components_of(uint32_t object) const {
        return hierarchy_.components_of(hierarchy_.objects[object]);
    }

    Script of(const Component& component) const { return roles_[&component - hierarchy_.components.data()]; }

    // Each gives the object's first such component that is enabled, or null.
    const Component* find_any(uint32_t object, std::initializer_list<Script> roles) const;
    const Component* find(uint32_t object, Script role) const { return find_any(object, {role}); }
    const Component* graphic_of(uint32_t object) const {
        return find_any(object, {Script::Image, Script::RawImage, Script::Text, Script::TextMeshProUGUI});
    }
    const Component* input_field_of(uint32_t object) const {
        return find_any(object, {Script::InputField, Script::TmpInputField});
    }

    /// The object's first component of one of the engine's classes, enabled or not, or null.
    const Component* find(uint32_t object, ClassId class_id) const;

    /// Notes the object's scripts that may draw or lay out in ways that the files do not tell.
    void note_scripts(uint32_t object, UnknownList& unknown) const;

private:
    const Project& project_;
    const Hierarchy& hierarchy_;
    std::vector<Script> roles_;
};

} // namespace gesso::unity
