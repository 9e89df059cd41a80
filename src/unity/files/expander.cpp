#include "unity/files/expander.hpp"

#include "unity/files/id_map.hpp"
#include "unity/files/overrider.hpp"

#include <numeric>
#include <optional>

namespace gesso::unity {

/// A file's names for its entities, and the storage behind its values.
struct Hierarchy::Ids {
    std::shared_ptr<const YamlFile> file;
    IdMap entities;
    std::pmr::monotonic_buffer_resource overridden;
};

Hierarchy::Target Hierarchy::resolve(const Component& owner, const Value& reference) const {
    const Reference target = reference.to_reference();
    if (!target || target.guid) {
        return {};
    }
    // An id means something only in the file where it is written: the owner's own, or one that overrides it.
    uint32_t scope = owner.scope;
    while (scope != 0 && scopes_[scope].ids->file.get() != reference.file()) {
        scope = scopes_[scope].parent;
    }
    const uint32_t entity = scopes_[scope].ids->entities.find(target.file_id);
    if (entity == IdMap::none) {
        return {};
    }
    const Place place = places_[scopes_[scope].first_entity + entity];
    return {place.object, place.component != no_object ? &components[place.component] : nullptr};
}

std::vector<const YamlFile*> Hierarchy::files() const {
    std::vector<const YamlFile*> found;
    found.reserve(scopes_.size());
    for (const Scope& scope : scopes_) {
        found.push_back(scope.ids->file.get());
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

namespace {

bool is_transform(ClassId class_id) {
    return class_id == ClassId::Transform || class_id == ClassId::RectTransform;
}

bool bears_on_ui(ClassId class_id) {
    constexpr ClassId classes[] = {ClassId::GameObject,     ClassId::RectTransform, ClassId::MonoBehaviour,
                                   ClassId::CanvasRenderer, ClassId::Transform,     ClassId::PrefabInstance,
                                   ClassId::CanvasGroup,    ClassId::Canvas,        ClassId::Animator,
                                   ClassId::Animation,      ClassId::Camera,        ClassId::SceneRoots};
    return std::ranges::find(classes, class_id) != std::end(classes);
}

/// Where an object stands among its siblings, or a component among those of its object.
struct Position {
    /// Those that the owner lists come first, in its order; those added to an instance follow.
    enum class Group : uint8_t { Transform, Listed, Added, Unlisted };

    uint32_t owner = no_object;
    Group group = Group::Unlisted;
    bool removed = false;
    int32_t insert_at = -1; ///< An added one may ask for a place among the listed.
    int64_t order = 0;
};

/// The members of each owner, in order: those of owner i are `members` from starts[i] to starts[i + 1]. The roots
/// belong to one more owner after the last.
struct Grouping {
    std::vector<uint32_t> starts;
    std::vector<uint32_t> members;

    Grouping(const std::vector<Position>& positions, size_t owners) : starts(owners + 3) {
        const auto owner_of = [&](const Position& position) { return std::min<size_t>(position.owner, owners); };
        for (const Position& position : positions) {
            ++starts[owner_of(position) + 2];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        members.resize(positions.size());
        for (uint32_t index = 0; index < positions.size(); ++index) {
            members[starts[owner_of(positions[index]) + 1]++] = index;
        }
        const auto key = [&](uint32_t index) {
            return std::tuple(positions[index].group, positions[index].order, index);
        };
        for (size_t owner = 0; owner <= owners; ++owner) {
            const auto first = members.begin() + starts[owner];
            const auto last = members.begin() + starts[owner + 1];
            std::ranges::sort(first, last, {}, key);
            for (auto member = first; member != last; ++member) {
                if (const int32_t at = positions[*member].insert_at; at >= 0 && at < member - first) {
                    std::rotate(first + at, member, member + 1);
                }
            }
        }
    }

    std::span<const uint32_t> of(size_t owner) const {
        return {members.data() + starts[owner], members.data() + starts[owner + 1]};
    }
};

} // namespace

/// Gathers the file's objects and copies of its instances' in any order, links them, then writes them depth first.
class Expander {
public:
    Expander(std::shared_ptr<const YamlFile> file, bool is_scene, uint8_t level)
        : file_(*file), ids_(std::make_shared<Hierarchy::Ids>()), overrider_(ids_->overridden, level) {
        ids_->file = std::move(file);
        result_->path = file_.path();
        result_->is_scene = is_scene;
        result_->ids_ = ids_;
        result_->scopes_.push_back({ids_.get(), 0, 0});
    }

    Result<std::shared_ptr<const Hierarchy>> run(std::span<const InstanceSource> sources) {
        reserve(sources);
        gather_own_objects();
        if (!error_) {
            for (const InstanceSource& source : sources) {
                gather_instance(source);
            }
            name_entities();
            for (const Instance& instance : instances_) {
                apply_overrides(instance);
            }
            link_own_objects();
            order_children();
        }
        if (!error_) {
            write_depth_first();
        }
        if (error_) {
            return *error_;
        }
        return std::shared_ptr<const Hierarchy>(std::move(result_));
    }

private:
    using Place = Hierarchy::Place;

    struct Instance {
        InstanceSource source;
        Value changes; ///< m_Modification.
        Guid guid;
        uint32_t first_entity = 0;
        std::vector<uint32_t> roots;
    };

    void fail(Error error) {
        if (!error_) {
            error_ = std::move(error);
        }
    }

    uint32_t index_of(const YamlObject& object) const {
        return static_cast<uint32_t>(&object - file_.objects().data());
    }

    void reserve(std::span<const InstanceSource> sources) {
        size_t entities = file_.objects().size();
        size_t objects = entities / 2;
        size_t components = entities;
        for (const InstanceSource& source : sources) {
            if (source.hierarchy != nullptr) {
                entities += source.hierarchy->places_.size();
                objects += source.hierarchy->objects.size();
                components += source.hierarchy->components.size();
            }
        }
        ids_->entities = IdMap(result_->is_scene ? file_.objects().size() : entities);
        places_.reserve(entities);
        objects_.reserve(objects);
        object_positions_.reserve(objects);
        components_.reserve(components);
        component_positions_.reserve(components);
    }

    void gather_own_objects() {
        places_.resize(file_.objects().size());
        own_fields_.resize(file_.objects().size());
        instance_by_entity_.resize(file_.objects().size(), no_object);
        for (const YamlObject& object : file_.objects()) {
            const uint32_t entity = index_of(object);
            if (file_.find(object.id) != &object) {
                continue;
            }
            const Result<Value> fields =
                object.stripped || bears_on_ui(object.class_id) ? file_.fields(object) : Value();
            if (!fields) {
                return fail(fields.error());
            }
            own_fields_[entity] = *fields;
            if (is_stand_in(object, *fields)) {
                stand_ins_.push_back(entity);
                continue;
            }
            ids_->entities.insert(object.id, entity);
            if (object.class_id == ClassId::GameObject) {
                places_[entity].object = static_cast<uint32_t>(objects_.size());
                objects_.push_back(*fields);
                object_positions_.emplace_back();
            } else if (object.class_id != ClassId::PrefabInstance && object.class_id != ClassId::SceneRoots) {
                const bool is_script = object.class_id == ClassId::MonoBehaviour;
                places_[entity].component = static_cast<uint32_t>(components_.size());
                components_.push_back(
                    {.class_id = object.class_id,
                     .script = is_script ? identify_script((*fields)["m_Script"].to_reference()) : Script::None,
                     .fields = *fields});
                component_positions_.emplace_back();
            }
        }
        own_object_count_ = static_cast<uint32_t>(objects_.size());
        own_component_count_ = static_cast<uint32_t>(components_.size());
    }

    void gather_instance(const InstanceSource& source) {
        const Value& fields = own_fields_[source.index];
        instance_by_entity_[source.index] = static_cast<uint32_t>(instances_.size());
        Instance& instance = instances_.emplace_back(Instance{source, fields["m_Modification"],
                                                              source_prefab_of(fields).to_reference().guid,
                                                              static_cast<uint32_t>(places_.size())});
        if (source.hierarchy == nullptr) {
            return;
        }
        const Hierarchy& prefab = *source.hierarchy;
        const auto first_object = static_cast<uint32_t>(objects_.size());
        const auto first_component = static_cast<uint32_t>(components_.size());
        const auto first_scope = static_cast<uint32_t>(result_->scopes_.size());
        const auto shifted = [](uint32_t index, uint32_t by) { return index != no_object ? index + by : no_object; };

        for (const Hierarchy::Scope& scope : prefab.scopes_) {
            const bool is_top = &scope == prefab.scopes_.data();
            result_->scopes_.push_back(
                {scope.ids, is_top ? 0 : scope.parent + first_scope, scope.first_entity + instance.first_entity});
        }
        for (const GameObject& object : prefab.objects) {
            const bool is_root = object.parent == no_object;
            if (is_root) {
                instance.roots.push_back(static_cast<uint32_t>(objects_.size()));
            }
            objects_.push_back(object.fields);
            object_positions_.push_back(
                {shifted(object.parent, first_object), is_root ? Position::Group::Unlisted : Position::Group::Listed});
        }
        for (Component component : prefab.components) {
            component.scope += first_scope;
            components_.push_back(component);
            component_positions_.push_back({component.object + first_object, Position::Group::Listed});
        }
        for (const Place& place : prefab.places_) {
            places_.push_back({shifted(place.object, first_object), shifted(place.component, first_component)});
        }
        for (MissingPrefab missing : prefab.missing_prefabs) {
            missing.parent = shifted(missing.parent, first_object);
            result_->missing_prefabs.push_back(std::move(missing));
        }
        if (!instance.roots.empty()) {
            places_[source.index].object = instance.roots.front();
        }
    }

    /// The entity that an id in the instance's source prefab names.
    uint32_t entity_in(const Instance& instance, int64_t id) const {
        const Hierarchy* prefab = instance.source.hierarchy;
        const uint32_t entity = prefab != nullptr ? prefab->ids_->entities.find(id) : IdMap::none;
        return entity != IdMap::none ? instance.first_entity + entity : IdMap::none;
    }

    /// As entity_in(), but an override left from the time when the instance had another source names nothing.
    Place target_in(const Instance& instance, const Value& reference) const {
        const Reference target = reference.to_reference();
        const uint32_t entity = target.guid == instance.guid ? entity_in(instance, target.file_id) : IdMap::none;
        return entity != IdMap::none ? places_[entity] : Place();
    }

    const Instance* instance_behind(uint32_t stand_in) {
        const Value reference = instance_of(own_fields_[stand_in]);
        const YamlObject* object = local(reference);
        const uint32_t index = object != nullptr ? instance_by_entity_[index_of(*object)] : no_object;
        return index != no_object ? &instances_[index] : nullptr;
    }

    void name_entities() {
        for (const uint32_t stand_in : stand_ins_) {
            const Instance* instance = instance_behind(stand_in);
            const int64_t source_id = source_object_of(own_fields_[stand_in]).to_reference().file_id;
            if (const uint32_t entity = instance ? entity_in(*instance, source_id) : IdMap::none;
                entity != IdMap::none) {
                ids_->entities.insert(file_.objects()[stand_in].id, entity);
                places_[stand_in] = places_[entity];
            }
        }
        // Files that use this prefab name the objects of its instances by an id that is written nowhere in it.
        for (const Instance& instance : instances_) {
            if (instance.source.hierarchy != nullptr && !result_->is_scene) {
                const int64_t instance_id = file_.objects()[instance.source.index].id;
                instance.source.hierarchy->ids_->entities.for_each([&](int64_t id, uint32_t entity) {
                    ids_->entities.insert((id ^ instance_id) & INT64_MAX, instance.first_entity + entity);
                });
            }
        }
    }

    void apply_change(const Instance& instance, const Value& change, std::string_view path) {
        const Value target = change["target"];
        if (target.text() != last_target_) { // Unity writes the changes to one object side by side.
            last_target_ = target.text();
            last_place_ = target_in(instance, target);
        }
        Value* fields = last_place_.component != no_object ? &components_[last_place_.component].fields
                        : last_place_.object != no_object  ? &objects_[last_place_.object]
                                                           : nullptr;
        if (fields == nullptr || !*fields) {
            return;
        }
        const Value value = change["value"];
        const Value object = change["objectReference"];
        const bool is_reference = value.text().empty() && object.to_reference();
        if (!overrider_.apply(*fields, path, is_reference || !value ? object : value)) {
            fail({file_.path(), value.line(),
                  "overrides add more than 1,000,000 array items, the most that Gesso "
                  "reads; revert this override"});
        }
        if (path == "m_Script" && last_place_.component != no_object) {
            components_[last_place_.component].script = identify_script(object.to_reference());
        }
    }

    void apply_overrides(const Instance& instance) {
        if (instance.source.hierarchy == nullptr) {
            return;
        }
        // An array must have its size, and before that the arrays around it theirs, when its items are set.
        std::vector<std::pair<std::string_view, Value>> array_changes;
        last_target_ = {};
        last_place_ = {};
        for (const Value& change : instance.changes["m_Modifications"]) {
            std::string_view path = change["propertyPath"].text();
            if (path.starts_with('\'') || path.starts_with('"')) {
                path = path.substr(1, path.size() - 2);
            }
            if (path.find(".Array.") != std::string_view::npos) {
                array_changes.emplace_back(path, change);
            } else {
                apply_change(instance, change, path);
            }
        }
        std::ranges::stable_sort(array_changes, {}, [](const auto& change) {
            return change.first.ends_with(".Array.size") ? change.first.size() : SIZE_MAX;
        });
        for (const auto& [path, change] : array_changes) {
            apply_change(instance, change, path);
        }

        for (const Value& removed : instance.changes["m_RemovedComponents"]) {
            const uint32_t component = target_in(instance, removed).component;
            if (component != no_object && !is_transform(components_[component].class_id)) {
                component_positions_[component].removed = true;
            }
        }
        for (const Value& removed : instance.changes["m_RemovedGameObjects"]) {
            if (const uint32_t object = target_in(instance, removed).object; object != no_object) {
                object_positions_[object].removed = true;
            }
        }
    }

    /// The object of this file that a structural reference names; null for none, and an error for one that is gone.
    const YamlObject* local(const Value& reference) {
        const int64_t id = reference.to_reference().file_id;
        const YamlObject* object = id != 0 ? file_.find(id) : nullptr;
        if (id != 0 && object == nullptr) {
            fail(dangling_reference(reference));
        }
        return object;
    }

    Place place_of(const Value& reference) {
        const YamlObject* object = local(reference);
        return object != nullptr ? places_[index_of(*object)] : Place();
    }

    /// The game object of the transform that `father` names. What hangs from an instance that is missing or left out
    /// hangs where that instance would.
    uint32_t parent_named_by(Value father) {
        for (size_t step = 0; step < max_absent_ancestors; ++step) {
            const YamlObject* object = local(father);
            if (object == nullptr) {
                break;
            }
            if (const uint32_t parent = places_[index_of(*object)].object; parent != no_object) {
                return parent;
            }
            const Instance* instance = instance_behind(index_of(*object));
            if (instance == nullptr) {
                break;
            }
            if (!instance->roots.empty()) {
                return instance->roots.front();
            }
            father = instance->changes["m_TransformParent"];
        }
        return no_object;
    }

    void link_own_objects() {
        for (uint32_t object = 0; object < own_object_count_; ++object) {
            int64_t order = 0;
            for (const Value& item : objects_[object]["m_Component"]) {
                if (const uint32_t component = place_of(item.at(0)).component; component < own_component_count_) {
                    component_positions_[component] = {
                        .owner = object, .group = Position::Group::Listed, .order = order++};
                }
            }
        }
        for (uint32_t entity = 0; entity < file_.objects().size(); ++entity) {
            const uint32_t component = places_[entity].component;
            if (component >= own_component_count_) {
                continue;
            }
            Position& position = component_positions_[component];
            if (position.owner == no_object) {
                // An added component. One that an object of this file does not list is a leftover that Unity drops.
                const uint32_t owner = place_of(components_[component].fields["m_GameObject"]).object;
                const bool is_added = owner >= own_object_count_ && !is_transform(components_[component].class_id);
                position.owner = is_added ? owner : no_object;
            }
            places_[entity].object = position.owner;
        }
        transforms_.assign(objects_.size(), no_object);
        for (uint32_t component = 0; component < components_.size(); ++component) {
            Position& position = component_positions_[component];
            if (is_transform(components_[component].class_id) && position.owner != no_object &&
                transforms_[position.owner] == no_object) {
                transforms_[position.owner] = component;
                position.group = Position::Group::Transform;
            }
        }
        for (uint32_t object = 0; object < own_object_count_; ++object) {
            if (transforms_[object] == no_object) {
                return fail({file_.path(), objects_[object].line(),
                             "this game object has no Transform, so the file "
                             "is cut off or was merged wrongly; restore it from version control"});
            }
            hang(object, parent_named_by(transform_fields(object)["m_Father"]));
        }
        for (const Instance& instance : instances_) {
            const uint32_t parent = parent_named_by(instance.changes["m_TransformParent"]);
            for (const uint32_t root : instance.roots) {
                hang(root, parent);
            }
            if (instance.source.is_missing) {
                result_->missing_prefabs.push_back({instance.guid, overridden_name(instance), parent,
                                                    source_prefab_of(own_fields_[instance.source.index])});
            }
        }
    }

    const Value& transform_fields(uint32_t object) const { return components_[transforms_[object]].fields; }

    void hang(uint32_t object, uint32_t parent) {
        object_positions_[object].owner = parent;
        object_positions_[object].order = transform_fields(object)["m_RootOrder"].to_int64();
    }

    static std::string overridden_name(const Instance& instance) {
        for (const Value& change : instance.changes["m_Modifications"]) {
            if (change["propertyPath"].text() == "m_Name") {
                return change["value"].to_string();
            }
        }
        return {};
    }

    void order_listed(const Value& list, uint32_t parent) {
        int64_t order = 0;
        for (const Value& child : list) {
            const uint32_t object = place_of(child).object;
            if (object != no_object && object_positions_[object].owner == parent) {
                object_positions_[object].group = Position::Group::Listed;
                object_positions_[object].order = order++;
            }
        }
    }

    void order_added(const Value& list, uint32_t Place::*which, std::vector<Position>& positions, int32_t first_free) {
        int64_t order = 0;
        for (const Value& added : list) {
            const uint32_t index = place_of(added["addedObject"]).*which;
            if (index != no_object && positions[index].group == Position::Group::Unlisted) {
                const int insert_at = added["insertIndex"].to_int(-1);
                positions[index].group = Position::Group::Added;
                positions[index].order = order++;
                positions[index].insert_at = insert_at >= first_free ? insert_at : -1;
            }
        }
    }

    void order_children() {
        if (error_) {
            return;
        }
        for (uint32_t object = 0; object < own_object_count_; ++object) {
            order_listed(transform_fields(object)["m_Children"], object);
        }
        if (const YamlObject* roots = file_.find_first(ClassId::SceneRoots)) {
            order_listed(own_fields_[index_of(*roots)]["m_Roots"], no_object);
        }
        for (const Instance& instance : instances_) {
            order_added(instance.changes["m_AddedGameObjects"], &Place::object, object_positions_, 0);
            order_added(instance.changes["m_AddedComponents"], &Place::component, component_positions_, 1);
        }
    }

    void write_depth_first() {
        const Grouping children(object_positions_, objects_.size());
        const Grouping attached(component_positions_, objects_.size());
        std::vector<uint32_t> new_object(objects_.size(), no_object);
        std::vector<uint32_t> new_component(components_.size(), no_object);
        std::vector<bool> reached(objects_.size());
        std::vector<GameObject>& objects = result_->objects;
        std::vector<Component>& components = result_->components;
        objects.reserve(objects_.size());
        components.reserve(components_.size());

        std::vector<uint32_t> pending(children.of(objects_.size()).rbegin(), children.of(objects_.size()).rend());
        while (!pending.empty()) {
            const uint32_t object = pending.back();
            pending.pop_back();
            pending.insert(pending.end(), children.of(object).rbegin(), children.of(object).rend());
            reached[object] = true;
            const Position& position = object_positions_[object];
            const uint32_t parent = position.owner != no_object ? new_object[position.owner] : no_object;
            if (position.removed || (position.owner != no_object && parent == no_object)) {
                continue;
            }
            const uint32_t index = new_object[object] = static_cast<uint32_t>(objects.size());
            const auto first_component = static_cast<uint32_t>(components.size());
            for (const uint32_t component : attached.of(object)) {
                if (!component_positions_[component].removed) {
                    new_component[component] = static_cast<uint32_t>(components.size());
                    components.emplace_back(components_[component]).object = index;
                }
            }
            objects.push_back({objects_[object], parent, index + 1, first_component,
                               static_cast<uint32_t>(components.size()) - first_component,
                               objects_[object]["m_IsActive"].to_bool(true)});
        }
        if (const auto lost = std::find(reached.begin(), reached.end(), false); lost != reached.end()) {
            return fail(parent_cycle(static_cast<uint32_t>(lost - reached.begin())));
        }
        for (size_t index = objects.size(); index-- > 0;) {
            if (const uint32_t parent = objects[index].parent; parent != no_object) {
                objects[parent].subtree_end = std::max(objects[parent].subtree_end, objects[index].subtree_end);
            }
        }
        renumber(new_object, new_component);
    }

    Error parent_cycle(uint32_t object) const {
        const Value father = transform_fields(object)["m_Father"];
        return {file_.path(), father.file() == &file_ ? father.line() : 0,
                "an object's parents form a cycle, probably after a merge; mend `m_Father` or restore the file from "
                "version control"};
    }

    void renumber(const std::vector<uint32_t>& new_object, const std::vector<uint32_t>& new_component) {
        for (Place& place : places_) {
            const bool is_component = place.component != no_object;
            place.component = is_component ? new_component[place.component] : no_object;
            const bool is_gone = place.object == no_object || (is_component && place.component == no_object);
            place.object = is_gone ? no_object : new_object[place.object];
        }
        result_->places_ = std::move(places_);
        std::erase_if(result_->missing_prefabs, [&](const MissingPrefab& missing) {
            return missing.parent != no_object && new_object[missing.parent] == no_object;
        });
        for (MissingPrefab& missing : result_->missing_prefabs) {
            missing.parent = missing.parent != no_object ? new_object[missing.parent] : no_object;
        }
    }

    static constexpr size_t max_absent_ancestors = 100;

    const YamlFile& file_;
    std::shared_ptr<Hierarchy> result_ = std::make_shared<Hierarchy>();
    std::shared_ptr<Hierarchy::Ids> ids_;
    Overrider overrider_;
    std::optional<Error> error_;

    // By entity; all but places_ cover only the file's own.
    std::vector<Place> places_;
    std::vector<Value> own_fields_;
    std::vector<uint32_t> instance_by_entity_;

    // The file's own objects and components come first.
    std::vector<Value> objects_;
    std::vector<Position> object_positions_;
    std::vector<uint32_t> transforms_;
    std::vector<Component> components_;
    std::vector<Position> component_positions_;
    uint32_t own_object_count_ = 0;
    uint32_t own_component_count_ = 0;

    std::vector<uint32_t> stand_ins_;
    std::vector<Instance> instances_;
    std::string_view last_target_;
    Place last_place_;
};

Result<std::shared_ptr<const Hierarchy>> expand(std::shared_ptr<const YamlFile> file, bool is_scene,
                                                std::span<const InstanceSource> instances, uint8_t level) {
    return Expander(std::move(file), is_scene, level).run(instances);
}

} // namespace gesso::unity
