#include "unity/import/screen.hpp"

#include "unity/import/graphics.hpp"
#include "unity/import/groups.hpp"
#include "unity/import/layout_components.hpp"
#include "unity/import/pointer.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gesso::unity {

class Screen::State {
public:
    struct Object {
        bool is_active = true;
        bool is_faded_in = false;
        bool is_read = false; ///< The canvas has its Group and Graphic.
    };

    State(const Project& project, std::shared_ptr<const Hierarchy> source, const ScreenOptions& chosen)
        : hierarchy(std::move(source)), options(chosen), roles(project, *hierarchy), roots(roles, options.size),
          graphics(roles, roots, unknown), objects(hierarchy->objects.size()), canvas(add_nodes()) {
        canvas.set_group(Tree::root, {.is_canvas = true});
    }

    bool is_chosen(uint32_t object) const {
        return options.root == no_object ||
               (object >= options.root && object < hierarchy->objects[options.root].subtree_end);
    }
    void set_group(uint32_t object) {
        const Vec2 pivot = solver.authored(node_of(object)).pivot;
        canvas.set_group(node_of(object), read_group(roles, roots, object, pivot, objects[object].is_faded_in));
    }

    void note_missing_prefabs();
    void lay_out();
    Rect rect(uint32_t object);
    Affine view() const;

    std::shared_ptr<const Hierarchy> hierarchy;
    ScreenOptions options;
    UnknownList unknown;
    Roles roles;
    Roots roots;
    Graphics graphics;
    std::vector<Object> objects;
    ugui::Solver solver;
    canvas::Canvas canvas;
    canvas::Report report;

private:
    Tree& add_nodes();
    void add_layout(uint32_t object, const Root& root);
    void read(uint32_t object);

    Array<Rect> rects_{std::pmr::new_delete_resource()};
    uint32_t measured_top_ = no_object; ///< The object from which rects_ is measured.
};

Tree& Screen::State::add_nodes() {
    solver.reserve(objects.size() + 1);
    solver.set_anchoring(Tree::root,
                         {.anchor_min = {0, 1}, .anchor_max = {0, 1}, .size_delta = options.size, .pivot = {0, 1}});
    for (uint32_t object = 0; object < objects.size(); ++object) {
        const GameObject& saved = hierarchy->objects[object];
        const NodeIndex parent = node_of(saved.parent);
        objects[object].is_active = saved.active;
        solver.add(parent, roots.anchoring(object, solver.authored(parent).pivot), roots.scale(object));
        solver.set_active(node_of(object), saved.active && roots.holds_ui(object));
    }
    for (const Root& root : roots.all()) {
        for (uint32_t object = root.object; object < hierarchy->objects[root.object].subtree_end; ++object) {
            add_layout(object, root);
        }
    }
    return solver.tree();
}

void Screen::State::add_layout(uint32_t object, const Root& root) {
    const NodeIndex node = node_of(object);
    if (roles.components_of(object).front().class_id != ClassId::RectTransform) {
        solver.add_element(node, {.ignore_layout = true, .enabled = false});
        return;
    }
    for (const Component& component : roles.components_of(object)) {
        add_to_layout(roles, component, solver);
    }
    if (object == root.object) {
        roots.size(root, solver);
    }
}

void Screen::State::note_missing_prefabs() {
    for (const MissingPrefab& missing : hierarchy->missing_prefabs) {
        if (is_chosen(missing.parent)) {
            const std::string guid = missing.guid.text();
            const std::string name = missing.name.empty() ? guid : fmt::format("{} ({})", missing.name, guid);
            unknown.add(Unknown::Kind::MissingPrefab,
                        fmt::format("source prefab {} is missing; its objects are left out", name), missing.parent);
        }
    }
}

void Screen::State::read(uint32_t object) {
    set_group(object);
    if (!is_chosen(object)) {
        return;
    }
    if (const Root* root = roots.above(object)) {
        if (root->object == object || options.root == object) {
            roots.note(*root, unknown);
        }
        graphics.add_to_canvas(object, solver.authored(node_of(object)).pivot, canvas);
        canvas.set_hit_area(node_of(object), read_hit_area(roles, object));
        roles.note_scripts(object, unknown);
    } else if (roles.graphic_of(object) != nullptr) {
        unknown.add(Unknown::Kind::Root, "a Graphic has no Canvas above it, so it is not drawn", object);
    }
}

void Screen::State::lay_out() {
    solver.solve(&graphics);
    measured_top_ = no_object;
    if (solver.unsettled() != no_node) {
        unknown.add(Unknown::Kind::Unsettled, "a layout never comes to rest; one of its states is shown",
                    object_of(solver.unsettled()));
    }
    const Tree& tree = solver.tree();
    for (NodeIndex node = tree.next(Tree::root, Tree::root); node != no_node;) {
        const uint32_t object = object_of(node);
        const bool holds_chosen = object < options.root && options.root < hierarchy->objects[object].subtree_end;
        const bool is_visible = solver.is_shown(node) && (is_chosen(object) || holds_chosen);
        canvas.set_visible(node, is_visible);
        if (is_visible && !std::exchange(objects[object].is_read, true)) {
            read(object);
        }
        node = is_visible ? tree.next(node, Tree::root) : tree.skip(node, Tree::root);
    }
}

Rect Screen::State::rect(uint32_t object) {
    const Root* root = roots.above(object);
    if (root == nullptr) {
        return {};
    }
    const uint32_t top = is_chosen(root->object) ? root->object : options.root;
    if (std::exchange(measured_top_, top) != top) {
        canvas.rects_from(node_of(top), rects_);
    }
    const Rect found = node_of(object) < rects_.size() ? rects_[node_of(object)] : Rect{};
    // Scales multiply down the tree, and can overflow.
    return std::isfinite(found.x + found.y + found.width + found.height) ? found : Rect{};
}

/// A prefab's root is saved wherever it last stood, so one that sticks out of the screen is moved in, if it fits.
Affine Screen::State::view() const {
    Affine moved;
    if (roots.all().size() != 1 || roots.all()[0].kind != Root::Kind::Loose) {
        return moved;
    }
    const auto box_of = [&](uint32_t object) {
        return canvas.world_transform(node_of(object)).apply(Bounds{{}, solver.tree().rect(node_of(object)).size()});
    };
    const uint32_t root = roots.all()[0].object;
    Bounds box = box_of(root);
    if (!box.has_area()) { // A point is as large as what hangs from it.
        const std::vector<GameObject>& saved = hierarchy->objects;
        for (uint32_t child = root + 1; child < saved[root].subtree_end; child = saved[child].subtree_end) {
            box = solver.is_shown(node_of(child)) ? box.united(box_of(child)) : box;
        }
    }
    for (const int axis : {0, 1}) {
        if (box.size()[axis] <= options.size[axis]) {
            moved.origin[axis] = std::max(-box.min[axis], std::min(0.0F, options.size[axis] - box.max[axis]));
        }
    }
    return moved;
}

Screen::Screen(const Project& project, std::shared_ptr<const Hierarchy> hierarchy, const ScreenOptions& options)
    : state_(std::make_unique<State>(project, std::move(hierarchy), options)) {
    const Hierarchy& source = *state_->hierarchy;
    std::vector<uint32_t> tops;
    for (uint32_t object = 0; object < source.objects.size(); object = source.objects[object].subtree_end) {
        if (holds_ui(object)) {
            tops.push_back(object);
        }
    }
    if (!source.is_scene || std::ranges::none_of(tops, [&](uint32_t top) { return is_active(top); })) {
        for (const uint32_t top : tops) {
            if (is_faded(top)) {
                state_->unknown.add(Unknown::Kind::Root, "the root is saved faded out, and is shown faded in", top);
            }
            activate(top);
        }
    }
    activate(options.root);
    state_->note_missing_prefabs();
}

Screen::~Screen() = default;

const Hierarchy& Screen::hierarchy() const {
    return *state_->hierarchy;
}

const Roles& Screen::roles() const {
    return state_->roles;
}

const Roots& Screen::roots() const {
    return state_->roots;
}

bool Screen::holds_ui(uint32_t object) const {
    return state_->roots.holds_ui(object);
}

bool Screen::has_graphic(uint32_t object) const {
    return state_->roots.above(object) != nullptr && state_->roles.graphic_of(object) != nullptr;
}

bool Screen::is_chosen(uint32_t object) const {
    return state_->is_chosen(object);
}

bool Screen::is_active(uint32_t object) const {
    return state_->objects[object].is_active;
}

void Screen::set_active(uint32_t object, bool active) {
    state_->objects[object].is_active = active;
    state_->solver.set_active(node_of(object), active && holds_ui(object));
}

bool Screen::is_faded(uint32_t object) const {
    return !state_->objects[object].is_faded_in && is_saved_faded(state_->roles, object);
}

void Screen::set_faded(uint32_t object, bool faded) {
    State::Object& entry = state_->objects[object];
    if (std::exchange(entry.is_faded_in, !faded) == faded && entry.is_read && is_saved_faded(state_->roles, object)) {
        state_->set_group(object);
    }
}

void Screen::activate(uint32_t object) {
    for (; object != no_object; object = hierarchy().objects[object].parent) {
        set_active(object, true);
        set_faded(object, false);
    }
}

void Screen::lay_out() {
    state_->lay_out();
}

bool Screen::is_shown(uint32_t object) const {
    return state_->is_chosen(object) && state_->solver.is_shown(node_of(object));
}

Rect Screen::rect(uint32_t object) const {
    return state_->rect(object);
}

const ugui::Anchoring& Screen::anchoring(uint32_t object) const {
    return state_->solver.anchoring(node_of(object));
}

float Screen::scale_factor(uint32_t object) const {
    const Root* root = state_->roots.above(object);
    return root != nullptr ? root->scale.factor : 1;
}

const Frame& Screen::frame(const batch::Options& batching, Detail detail) {
    State& state = *state_;
    state.lay_out();
    if (state.graphics.set_detail(detail == Detail::Picture ? TextDetail::Pictures : TextDetail::Boxes)) {
        state.canvas.invalidate();
    }
    state.canvas.set_settings({.batching = batching,
                               .view = state.view(),
                               .screen = {{0, 0}, state.options.size},
                               .top = node_of(state.options.root)});
    return state.canvas.frame();
}

const canvas::Report& Screen::report() {
    state_->canvas.report(state_->report);
    return state_->report;
}

batch::Spread Screen::spread() {
    return state_->canvas.spread();
}

const ScreenTexture& Screen::texture(TextureId id) const {
    return state_->graphics.texture(id);
}

std::string Screen::material_name(const canvas::MeshReport& mesh) const {
    return state_->graphics.material_name(object_of(mesh.node), mesh.part);
}

std::span<const Unknown> Screen::unknown() const {
    return state_->unknown.items();
}

canvas::Canvas& Screen::canvas() {
    return state_->canvas;
}

ugui::Solver& Screen::solver() {
    return state_->solver;
}

const ugui::Solver& Screen::solver() const {
    return state_->solver;
}

Affine Screen::to_pixels(uint32_t object) const {
    return state_->canvas.settings().view * state_->canvas.world_transform(node_of(object));
}

std::string path_of(const Hierarchy& hierarchy, uint32_t object) {
    std::vector<uint32_t> chain;
    for (; object != no_object; object = hierarchy.objects[object].parent) {
        chain.push_back(object);
    }
    std::string path;
    for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
        path.append(link == chain.rbegin() ? "" : "/").append(hierarchy.objects[*link].name());
    }
    return path;
}

std::vector<uint32_t> find_objects(const Hierarchy& hierarchy, std::string_view path) {
    std::vector<uint32_t> found;
    std::vector<size_t> matched(hierarchy.objects.size()); // How much of the path leads to each object's children.
    for (uint32_t object = 0; object < hierarchy.objects.size();) {
        const GameObject& entry = hierarchy.objects[object];
        const size_t start = entry.parent != no_object ? matched[entry.parent] : 0;
        const std::string name = entry.name();
        const std::string_view rest = path.substr(start);
        if (rest == name) {
            found.push_back(object);
        }
        matched[object] = start + name.size() + 1;
        object = rest.starts_with(name + '/') ? object + 1 : entry.subtree_end;
    }
    return found;
}

} // namespace gesso::unity
