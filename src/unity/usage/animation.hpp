#pragma once

#include "unity/files/project.hpp"

namespace gesso::unity {

/// One property of one object that a clip writes.
struct Curve {
    enum class Property : uint8_t {
        Active,
        Place,   ///< Position, size, anchors, scale or rotation.
        Color,   ///< A Graphic's vertex colour, or its alpha alone.
        Opacity, ///< A CanvasGroup's.
        Other,
    };

    Property property = Property::Other;
    std::string attribute; ///< As saved, such as "m_Color.a". Empty for a whole position, rotation or scale.
    std::string path;      ///< The names from the Animator down to the object, joined by `/`.
    bool changes = false;  ///< Its keys differ. One that does not still overrides the saved value.
    Value saved;           ///< For its file and line.
};

struct AnimationClip {
    std::string name;
    bool loops = false;
    std::vector<Curve> curves;
    std::shared_ptr<const YamlFile> file;
};

/// A curve bound to an object of a hierarchy.
struct Motion {
    uint32_t object = no_object;
    const Component* animator = nullptr; ///< An Animator or a legacy Animation, enabled or not.
    const AnimationClip* clip = nullptr;
    const Curve* curve = nullptr;
};

struct Motions {
    std::vector<Motion> all;      ///< Those of one animator are side by side, as are those of one clip.
    std::vector<uint32_t> unread; ///< Objects whose controller or clip cannot be read, and so may move anything below.
};

/// Follows each Animator's controller and overrides to its clips, which are read once for each project.
Motions find_motions(const Project& project, const Hierarchy& hierarchy);

} // namespace gesso::unity
