#include "unity/files/prefab_source.hpp"

#include "unity/files/scripts.hpp"

#include <fmt/core.h>

#include <optional>

namespace gesso::unity {
namespace {

/// A field that every version of Unity writes at or near the end of the script's fields.
std::string_view closing_field(Script script) {
    switch (script) {
    case Script::Image:
        return "m_FillOrigin";
    case Script::RawImage:
        return "m_UVRect";
    case Script::Text:
        return "m_Text";
    case Script::TextMeshProUGUI:
        return "m_baseMaterial";
    case Script::Mask:
        return "m_ShowMaskGraphic";
    case Script::HorizontalLayoutGroup:
    case Script::VerticalLayoutGroup:
        return "m_ChildForceExpandHeight";
    case Script::GridLayoutGroup:
        return "m_ConstraintCount";
    case Script::LayoutElement:
        return "m_FlexibleHeight";
    case Script::ContentSizeFitter:
        return "m_VerticalFit";
    case Script::AspectRatioFitter:
        return "m_AspectRatio";
    case Script::CanvasScaler:
        return "m_DynamicPixelsPerUnit";
    case Script::Shadow:
    case Script::Outline:
        return "m_UseGraphicAlpha";
    case Script::Button:
        return "m_OnClick";
    case Script::Toggle:
        return "m_IsOn";
    case Script::Slider:
    case Script::Scrollbar:
    case Script::ScrollRect:
        return "m_OnValueChanged";
    default:
        return "m_Script";
    }
}

/// A field that the object would have if it were whole; empty if there is no telling. Objects written by hand or by
/// other tools leave fields out, so only one that opens as Unity's do is held to the late ones.
std::string_view expected_field(const YamlObject& object, const Value& fields) {
    const bool by_unity = fields["m_ObjectHideFlags"] && instance_of(fields);
    if (is_stand_in(object, fields)) {
        return instance_of(fields) ? "" : "m_PrefabInstance";
    }
    switch (object.class_id) {
    case ClassId::GameObject:
        return by_unity ? "m_IsActive" : "m_Component";
    case ClassId::Transform:
        return by_unity ? "m_Father" : "m_GameObject";
    case ClassId::RectTransform:
        return by_unity ? "m_Pivot" : "m_GameObject";
    case ClassId::Canvas:
        return by_unity ? "m_SortingOrder" : "m_GameObject";
    case ClassId::CanvasGroup:
        return by_unity ? "m_IgnoreParentGroups" : "m_GameObject";
    case ClassId::CanvasRenderer:
        return "m_GameObject";
    case ClassId::MonoBehaviour:
        return closing_field(by_unity && fields["m_EditorHideFlags"]
                                 ? identify_script(fields["m_Script"].to_reference())
                                 : Script::Other);
    case ClassId::PrefabInstance:
        return source_prefab_of(fields) ? "" : "m_SourcePrefab";
    default:
        return "";
    }
}

/// Looks at both ends of the file. Expansion checks every link, but files without UI never get that far.
std::optional<Error> find_cut(const YamlFile& file) {
    const YamlObject& last = file.objects().back();
    if (last.class_id == ClassId::None) {
        return Error{file.path(), 1,
                     "the file holds no Unity objects: it is empty, cut off, or not a scene or prefab; "
                     "restore it from version control"};
    }
    const Value fields = *file.fields(last);
    const std::string_view field = expected_field(last, fields);
    if (!field.empty() && (!fields[field] || (field != "m_Text" && fields[field].text().empty()))) {
        return Error{file.path(), file.line_at(last.range.end - 1),
                     fmt::format("the file is cut off: its last object, a {}, ends before `{}`; restore it from "
                                 "version control",
                                 file.type_name(last), field)};
    }
    for (const YamlObject* object : {file.find_first(ClassId::GameObject), &last}) {
        const Result<Value> ends = object != nullptr ? file.fields(*object) : Value();
        if (!ends) {
            return ends.error();
        }
        for (const Value& item : (*ends)["m_Component"]) {
            const int64_t id = item.at(0).to_reference().file_id;
            if (id != 0 && file.find(id) == nullptr) {
                return dangling_reference(item.at(0));
            }
        }
    }
    return std::nullopt;
}

/// A merge can leave an object twice. Equal copies are harmless; with different ones there is no knowing which holds.
std::optional<Error> find_clash(const YamlFile& file) {
    const auto body = [&](const YamlObject& object) {
        const std::string_view text = file.bytes().substr(object.range.begin, object.range.end - object.range.begin);
        return text.substr(0, text.find_last_not_of(" \r\n") + 1);
    };
    for (const YamlObject& object : file.objects()) {
        const YamlObject& first = *file.find(object.id);
        if (&first != &object && !(first.stripped && object.stripped) && body(first) != body(object)) {
            return Error{file.path(), object.line,
                         fmt::format("duplicate id {}: the object at line {} has it too, probably after a merge; "
                                     "remove one of them",
                                     object.id, first.line)};
        }
    }
    return std::nullopt;
}

bool is_placed_as_ui(const Value& instance) {
    for (const Value& change : instance["m_Modification"]["m_Modifications"]) {
        if (change["propertyPath"].text().starts_with("m_Anchor")) {
            return true;
        }
    }
    return false;
}

/// Marks the instances that bear children, and drops those that an old Unity wrote out in full.
std::optional<Error> relate_instances(const YamlFile& file, std::vector<PrefabSource::Instance>& instances) {
    const auto instance_named_by = [&](const Value& fields) -> PrefabSource::Instance* {
        const YamlObject* object = file.find(instance_of(fields).to_reference().file_id);
        const auto index = object != nullptr ? static_cast<uint32_t>(object - file.objects().data()) : UINT32_MAX;
        const auto found = std::ranges::lower_bound(instances, index, {}, &PrefabSource::Instance::index);
        return found != instances.end() && found->index == index ? &*found : nullptr;
    };
    for (const YamlObject& object : file.objects()) {
        const bool is_instance = object.class_id == ClassId::PrefabInstance;
        if (!is_instance && object.class_id != ClassId::Transform && object.class_id != ClassId::RectTransform) {
            continue;
        }
        const Result<Value> fields = file.fields(object);
        if (!fields) {
            return fields.error();
        }
        if (PrefabSource::Instance* owner = instance_named_by(*fields); owner && !is_stand_in(object, *fields)) {
            owner->source = {};
        }
        const Value father = is_instance ? (*fields)["m_Modification"]["m_TransformParent"] : (*fields)["m_Father"];
        const YamlObject* parent = file.find(father.to_reference().file_id);
        const Result<Value> parent_fields = parent != nullptr ? file.fields(*parent) : Value();
        if (PrefabSource::Instance* bearer = parent_fields ? instance_named_by(*parent_fields) : nullptr) {
            bearer->bears_children = true;
        }
    }
    std::erase_if(instances, [](const PrefabSource::Instance& instance) { return !instance.source; });
    return std::nullopt;
}

} // namespace

Value source_prefab_of(const Value& instance) {
    return either(instance, "m_SourcePrefab", "m_ParentPrefab");
}

Value source_object_of(const Value& stand_in) {
    return either(stand_in, "m_CorrespondingSourceObject", "m_PrefabParentObject");
}

Value instance_of(const Value& object) {
    return either(object, "m_PrefabInstance", "m_PrefabInternal");
}

bool is_stand_in(const YamlObject& object, const Value& fields) {
    return object.stripped || (!fields[object.class_id == ClassId::GameObject ? "m_Component" : "m_GameObject"] &&
                               source_object_of(fields).to_reference());
}

Error dangling_reference(const Value& reference) {
    return {reference.file()->path(), reference.line(),
            fmt::format("object {} is named here but is not in the file, so the file is cut off or was merged "
                        "wrongly; restore it from version control",
                        reference.to_reference().file_id)};
}

Result<PrefabSource> read_prefab_source(const YamlFile& file) {
    for (const auto find_fault : {find_cut, find_clash}) {
        if (std::optional<Error> fault = find_fault(file)) {
            return *fault;
        }
    }
    PrefabSource source;
    source.object_count = file.objects().size();
    for (uint32_t index = 0; index < file.objects().size(); ++index) {
        const YamlObject& object = file.objects()[index];
        source.has_rect_transform |= object.class_id == ClassId::RectTransform;
        if (object.class_id != ClassId::PrefabInstance || file.find(object.id) != &object) {
            continue;
        }
        const Result<Value> fields = file.fields(object);
        if (!fields) {
            return fields.error();
        }
        // Before 2018.3 a prefab asset describes itself with this class too, naming no source.
        const Value prefab = source_prefab_of(*fields);
        if (const Guid guid = prefab.to_reference().guid) {
            source.instances.push_back({index, prefab.line(), guid, is_placed_as_ui(*fields)});
        }
    }
    if (std::optional<Error> fault =
            source.instances.empty() ? std::nullopt : relate_instances(file, source.instances)) {
        return *fault;
    }
    return source;
}

} // namespace gesso::unity
