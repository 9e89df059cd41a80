#include "audit/rules/inspection.hpp"

#include "raster/overdraw.hpp"

namespace gesso::audit {
namespace {

constexpr batch::Options as_unity{.policy = batch::Policy::Ugui};
/// So that many findings in an absurdly deep hierarchy do not grow with its square.
constexpr size_t max_names_in_path = 64;

} // namespace

Inspection::Inspection(unity::Screen& inspected, Vec2 size, Notes& notes)
    : screen(inspected), roles(screen.roles()), objects(screen.hierarchy().objects),
      usage(roles), whole_screen{{0, 0}, size}, notes_(notes), first_shown_(objects.size()),
      last_shown_(objects.size()), first_mesh_(objects.size()) {}

void Inspection::look() {
    ++state_;
    load_.reset();
    screen.frame(as_unity);
    const canvas::Report& report = screen.report();
    meshes.assign(report.meshes.begin(), report.meshes.end());
    const std::span<const batch::Element> batched = screen.canvas().elements();
    elements.assign(batched.begin(), batched.end());
    draws = counter_.count(elements);

    shown.clear();
    fresh.clear();
    for (uint32_t object = 0; object < objects.size();) {
        if (!screen.solver().is_shown(node_of(object)) || screen.is_faded(object)) {
            object = objects[object].subtree_end;
            continue;
        }
        if (screen.is_shown(object)) {
            shown.push_back(object);
            last_shown_[object] = state_;
            if (!was_ever_shown(object)) {
                fresh.push_back(object);
                first_shown_[object] = state_;
            }
        }
        ++object;
    }
    drawn_.clear();
    for (size_t mesh = meshes.size(); mesh-- > 0;) {
        first_mesh_[drawn_.emplace_back(object_of(mesh))] = static_cast<uint32_t>(mesh);
    }
    std::ranges::sort(drawn_);
    drawn_.erase(std::unique(drawn_.begin(), drawn_.end()), drawn_.end());
}

std::vector<std::string> Inspection::unfinished_rules() const {
    std::vector<std::string> names;
    for (const auto& [rule, spent] : spent_) {
        if (spent > max_trial_elements) {
            names.emplace_back(rule);
        }
    }
    return names;
}

std::optional<size_t> Inspection::mesh_of(uint32_t object) const {
    const size_t mesh = first_mesh_[object];
    return mesh < meshes.size() && object_of(mesh) == object ? std::optional(mesh) : std::nullopt;
}

std::span<const uint32_t> Inspection::drawn_within(uint32_t top) const {
    return {std::ranges::lower_bound(drawn_, top), std::ranges::lower_bound(drawn_, objects[top].subtree_end)};
}

int64_t Inspection::vertices_of(std::span<const uint32_t> drawn) const {
    int64_t vertices = 0;
    for (const uint32_t object : drawn) {
        vertices += meshes[first_mesh_[object]].vertices;
    }
    return vertices;
}

std::vector<uint32_t> Inspection::children_of(uint32_t object) const {
    std::vector<uint32_t> children;
    for (uint32_t child = object + 1; child < objects[object].subtree_end; child = objects[child].subtree_end) {
        if (is_shown(child)) {
            children.push_back(child);
        }
    }
    return children;
}

std::vector<uint32_t> Inspection::like_children_of(uint32_t object) const {
    // The first few objects of a subtree are enough to tell an item from what only has its size.
    constexpr uint32_t compared_objects = 8;
    std::map<std::vector<uint64_t>, std::vector<uint32_t>> by_shape;
    const std::vector<uint32_t> children = children_of(object);
    if (children.size() < 3) {
        return {};
    }
    for (const uint32_t child : children) {
        const uint32_t size = objects[child].subtree_end - child;
        std::vector<uint64_t> shape{size};
        for (uint32_t part = child; part < child + std::min(size, compared_objects); ++part) {
            for (const Component& component : roles.components_of(part)) {
                shape.push_back(component.script == Script::Other ? component.fields["m_Script"].to_reference().guid.low
                                                                  : static_cast<uint64_t>(component.class_id) << 8 |
                                                                        static_cast<uint64_t>(component.script));
            }
        }
        by_shape[shape].push_back(child);
    }
    return std::ranges::max_element(by_shape, {}, [](const auto& kind) { return kind.second.size(); })->second;
}

std::map<uint32_t, int64_t> Inspection::graphics_by_canvas() const {
    std::map<uint32_t, int64_t> counts;
    for (const uint32_t object : drawn_) {
        ++counts[usage.canvas_of(object)];
    }
    return counts;
}

bool Inspection::is_opaque(uint32_t object, uint32_t top) {
    const canvas::Graphic& graphic = screen.canvas().graphic(node_of(object));
    if (!graphic.image || graphic.image->color.a != 255 || graphic.renderer_color.a != 255) {
        return false;
    }
    for (uint32_t link = object; link != unity::no_object; link = objects[link].parent) {
        const canvas::Group& group = screen.canvas().group(node_of(link));
        const bool cuts_it_alone =
            (top == unity::no_object || link > top) && (group.mask || (group.clip && link != object));
        if (group.opacity < 1 || cuts_it_alone) {
            return false;
        }
    }
    return unity::is_upright(screen, object) && unity::fills_its_rectangle(screen, object);
}

int Inspection::masks_above(uint32_t object) const {
    int count = 0;
    while ((object = objects[object].parent) != unity::no_object) {
        count += screen.canvas().group(node_of(object)).mask ? 1 : 0;
    }
    return count;
}

const Component* Inspection::layout_group_of(uint32_t object) const {
    return roles.find_any(object,
                          {Script::HorizontalLayoutGroup, Script::VerticalLayoutGroup, Script::GridLayoutGroup});
}

Value Inspection::line_of(uint32_t object) const {
    const Value& fields = objects[object].fields;
    return fields["m_Name"].file() == fields.file() ? fields["m_Name"] : fields;
}

std::vector<Instances> Inspection::find(const std::function<Value(uint32_t)>& line_of) const {
    std::vector<Instances> found;
    std::map<std::pair<const unity::YamlFile*, uint32_t>, size_t> places;
    for (const uint32_t object : fresh) {
        if (const Value line = line_of(object)) {
            const auto [place, is_new] = places.try_emplace({line.file(), line.range().begin}, found.size());
            if (is_new) {
                found.push_back({line});
            }
            found[place->second].objects.push_back(object);
        }
    }
    return found;
}

bool Inspection::spend(size_t element_count) {
    return (spent_[rule_] += element_count) <= max_trial_elements;
}

int Inspection::draws_saved(const std::function<void(Elements&)>& edit) {
    if (!spend(elements.size())) {
        return 0;
    }
    Elements edited = elements;
    edit(edited);
    return draws.saved_by(counter_.count(edited));
}

Inspection::Load Inspection::measure() {
    const DrawList& list = screen.frame(as_unity).list;
    const Vec2 size = whole_screen.max;
    const uint64_t pixels = raster::count_overdraw(list, static_cast<int>(size.x), static_cast<int>(size.y)).fragments;
    return {counter_.count(screen.canvas().elements()), static_cast<int64_t>(pixels), screen.report().vertices};
}

Price Inspection::try_edit(std::span<const uint32_t> edited,
                           const std::function<void(canvas::Canvas&, NodeIndex)>& edit) {
    constexpr size_t batchings_in_a_frame = 4;
    if (!spend(batchings_in_a_frame * shown.size())) {
        return {};
    }
    const Load before = load_ ? *load_ : load_.emplace(measure());
    struct Saved {
        NodeIndex node;
        canvas::Graphic graphic;
        canvas::Group group;
        std::vector<Effect> effects;
    };
    canvas::Canvas& canvas = screen.canvas();
    std::vector<Saved> saved;
    for (const uint32_t object : edited) {
        const NodeIndex node = node_of(object);
        const std::span<const Effect> effects = canvas.effects(node);
        saved.push_back({node, canvas.graphic(node), canvas.group(node), {effects.begin(), effects.end()}});
        edit(canvas, node);
    }
    const Load after = measure();
    for (const Saved& was : saved) {
        canvas.set_graphic(was.node, was.graphic);
        canvas.set_group(was.node, was.group);
        canvas.set_effects(was.node, was.effects);
    }
    return {.draws = before.draws.saved_by(after.draws),
            .pixels = before.pixels - after.pixels,
            .vertices = before.vertices - after.vertices};
}

Site Inspection::site_of(const Value& line, uint32_t object) const {
    // All the overrides of an instance are one object of the file, and so are all the curves of a clip.
    const Value& definition = objects[object].fields;
    return Site::of(line, line.file() != definition.file() ? Site::of(definition).anchor : "");
}

std::string Inspection::path_of(uint32_t object, const Value& line) const {
    const auto is_in_file = [&](uint32_t link) { return objects[link].fields.file() == line.file(); };
    const bool stays_in_file = is_in_file(object) && line.file()->path() != screen.hierarchy().path;
    std::string path = name(object);
    for (size_t names = 1; names < max_names_in_path; ++names) {
        object = objects[object].parent;
        if (object == unity::no_object || (stays_in_file && !is_in_file(object))) {
            break;
        }
        path.insert(0, name(object) + '/');
    }
    return path;
}

void Inspection::report(const Value& line, uint32_t object, const Price& price, std::string message) {
    if (line) {
        report(site_of(line, object), line, object, price, std::move(message));
    }
}

void Inspection::report(Site site, const Value& line, uint32_t object, const Price& price, std::string message) {
    if (price.weight() > 0) {
        notes_.faults.push_back(
            {rule_, std::move(site), path_of(object, line), std::move(message), price, {screen.hierarchy().path}});
    }
}

void Inspection::keep(const Value& line, uint32_t object) {
    if (line) {
        const Site site = site_of(line, object);
        notes_.needed.insert(key_of(rule_, site.file, site.anchor));
    }
}

} // namespace gesso::audit
