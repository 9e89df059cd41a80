#include "unity/usage/animation.hpp"

#include "unity/text/asset_reading.hpp"

#include <map>
#include <set>

namespace gesso::unity {
namespace {

using Property = Curve::Property;

constexpr ClassId override_controller_class{221};
constexpr ClassId state_class{1102};
constexpr ClassId blend_tree_class{206};
/// Override controllers can be made to name each other.
constexpr int max_override_depth = 8;

Property property_of(std::string_view attribute) {
    constexpr std::pair<std::string_view, Property> starts[] = {
        {"m_IsActive", Property::Active}, {"m_Color.", Property::Color},    {"m_fontColor", Property::Color},
        {"m_Alpha", Property::Opacity},   {"m_Anchor", Property::Place},    {"m_Local", Property::Place},
        {"m_Pivot", Property::Place},     {"m_SizeDelta", Property::Place}, {"localEuler", Property::Place}};
    for (const auto& [start, property] : starts) {
        if (attribute.starts_with(start)) {
            return property;
        }
    }
    return attribute.empty() ? Property::Place : Property::Other;
}

AnimationClip read_clip(const Project& project, const Reference& reference) {
    const Result<AssetObject> object = read_object(project, reference);
    if (!object) {
        return {};
    }
    const Value& fields = object->fields;
    constexpr int loop = 2;
    constexpr int ping_pong = 4;
    const int wrap = fields["m_WrapMode"].to_int();
    AnimationClip clip{.name = fields["m_Name"].to_string(),
                       .loops = fields["m_AnimationClipSettings"]["m_LoopTime"].to_bool() || wrap == loop ||
                                wrap == ping_pong,
                       .file = object->file};
    for (const std::string_view list :
         {"m_RotationCurves", "m_EulerCurves", "m_PositionCurves", "m_ScaleCurves", "m_FloatCurves", "m_PPtrCurves"}) {
        for (const Value& saved : fields[list]) {
            const std::string attribute = saved["attribute"].to_string();
            Curve curve{property_of(attribute), attribute, saved["path"].to_string(), false,
                        saved["attribute"] ? saved["attribute"] : saved};
            const Value keys = saved["curve"].is_sequence() ? saved["curve"] : saved["curve"]["m_Curve"];
            for (const Value& key : keys) {
                curve.changes = curve.changes || key["value"].text() != keys.at(0)["value"].text();
            }
            clip.curves.push_back(std::move(curve));
        }
    }
    return clip;
}

struct Playlist {
    std::set<Reference> clips;
    bool is_read = false;
};

Playlist read_controller(const Project& project, const Guid& guid, int depth) {
    const Asset* asset = project.find(guid);
    const auto read = asset != nullptr && depth < max_override_depth ? project.read_yaml(asset->path) : Error{};
    if (!read) {
        return {};
    }
    const YamlFile& file = **read;
    Playlist list{.is_read = true};
    const auto add = [&](const Value& motion) {
        const Reference clip = reference_in(guid, motion);
        const YamlObject* inner = clip.guid == guid ? file.find(clip.file_id) : nullptr;
        if (clip && (inner == nullptr || inner->class_id != blend_tree_class)) {
            list.clips.insert(clip);
        }
    };
    for (const YamlObject& object : file.objects()) {
        if (object.class_id != state_class && object.class_id != blend_tree_class &&
            object.class_id != override_controller_class) {
            continue;
        }
        const Result<Value> fields = file.fields(object);
        if (!fields) {
            return {};
        }
        if (object.class_id == override_controller_class) {
            list = read_controller(project, (*fields)["m_Controller"].to_reference().guid, depth + 1);
            for (const Value& swap : (*fields)["m_Clips"]) {
                if (swap["m_OverrideClip"].to_reference()) {
                    list.clips.erase(swap["m_OriginalClip"].to_reference());
                    add(swap["m_OverrideClip"]);
                }
            }
        }
        add((*fields)["m_Motion"]);
        for (const Value& child : (*fields)["m_Childs"]) {
            add(child["m_Motion"]);
        }
    }
    return list;
}

Playlist playlist_of(const Project& project, const Component& animator) {
    if (const Reference controller = animator.fields["m_Controller"].to_reference()) {
        return project.load_once<Playlist>(key_of(controller),
                                           [&] { return read_controller(project, controller.guid, 0); });
    }
    Playlist list{{animator.fields["m_Animation"].to_reference()}, true};
    for (const Value& clip : animator.fields["m_Animations"]) {
        list.clips.insert(clip.to_reference());
    }
    list.clips.erase(Reference{});
    return list;
}

/// Finds objects by the paths that clips use. Of siblings with one name, Unity takes the first.
class PathFinder {
public:
    explicit PathFinder(const Hierarchy& hierarchy) : objects_(hierarchy.objects) {}

    uint32_t find(uint32_t object, std::string_view path) {
        while (!path.empty() && object != no_object) {
            const std::string_view name = path.substr(0, path.find('/'));
            path.remove_prefix(std::min(name.size() + 1, path.size()));
            const Children& children = children_of(object);
            const auto child = children.find(name);
            object = child != children.end() ? child->second : no_object;
        }
        return object;
    }

private:
    using Children = std::map<std::string, uint32_t, std::less<>>;

    const Children& children_of(uint32_t parent) {
        const auto [entry, is_new] = children_.try_emplace(parent);
        for (uint32_t child = parent + 1; is_new && child < objects_[parent].subtree_end;
             child = objects_[child].subtree_end) {
            entry->second.try_emplace(objects_[child].name(), child);
        }
        return entry->second;
    }

    const std::vector<GameObject>& objects_;
    std::map<uint32_t, Children> children_;
};

} // namespace

Motions find_motions(const Project& project, const Hierarchy& hierarchy) {
    Motions motions;
    PathFinder finder(hierarchy);
    for (const Component& animator : hierarchy.components) {
        if (animator.class_id != ClassId::Animator && animator.class_id != ClassId::Animation) {
            continue;
        }
        Playlist list = playlist_of(project, animator);
        for (const Reference& reference : list.clips) {
            const auto& clip =
                project.load_once<AnimationClip>(key_of(reference), [&] { return read_clip(project, reference); });
            list.is_read = list.is_read && clip.file != nullptr;
            for (const Curve& curve : clip.curves) {
                if (const uint32_t object = finder.find(animator.object, curve.path); object != no_object) {
                    motions.all.push_back({object, &animator, &clip, &curve});
                }
            }
        }
        if (!list.is_read) {
            motions.unread.push_back(animator.object);
        }
    }
    return motions;
}

} // namespace gesso::unity
