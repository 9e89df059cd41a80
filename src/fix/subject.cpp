#include "fix/subject.hpp"

#include "audit/panels.hpp"
#include "audit/states.hpp"
#include "fix/hash.hpp"
#include "raster/overdraw.hpp"
#include "unity/import/atlases.hpp"
#include "unity/import/groups.hpp"
#include "unity/usage/faults.hpp"
#include "unity/usage/raycasts.hpp"

#include <map>

namespace gesso::fix {
namespace {

using unity::node_of;

/// An old tablet, a wide monitor, and a small phone held upright.
constexpr Vec2 other_sizes[] = {{1024, 768}, {2560, 1080}, {720, 1280}};
constexpr size_t max_panels = 128;

uint64_t mix_reference(uint64_t hash, const unity::Reference& reference) {
    return mix(mix(mix(hash, reference.guid.high), reference.guid.low), static_cast<uint64_t>(reference.file_id));
}

Bounds inset(Vec2 size, const Edges& by) {
    return {{by.left, by.top}, {size.x - by.right, size.y - by.bottom}};
}

Look read_look(unity::Screen& screen, uint32_t object) {
    const canvas::Graphic& graphic = screen.canvas().graphic(node_of(object));
    const TextureId own = graphic.image->sprite.texture;
    const unity::ScreenTexture& bound =
        screen.texture(graphic.paint.batch_texture != 0 ? graphic.paint.batch_texture : own);
    Look look{.image = *graphic.image,
              .texture = screen.texture(own),
              .atlas = bound.atlas,
              .batch_texture = texture_id(bound),
              .pivot = graphic.pivot,
              .tint = graphic.renderer_color,
              .has_effects = !screen.canvas().effects(node_of(object)).empty(),
              .culls = graphic.cull_transparent};
    look.image.sprite.texture = 0;
    return look;
}

/// Switches objects on, and off again when it ends.
class Switching {
public:
    explicit Switching(unity::Screen& screen) : screen_(screen) {}
    Switching(const Switching&) = delete;
    Switching& operator=(const Switching&) = delete;
    ~Switching() {
        for (const auto& [object, switches] : were_off_) {
            set(object, switches);
        }
    }

    void switch_on(uint32_t object) {
        if (const audit::Switches switches{!screen_.is_active(object), screen_.is_faded(object)}; switches.hide()) {
            were_off_.emplace_back(object, switches);
            set(object, {});
        }
    }

private:
    void set(uint32_t object, audit::Switches switches) {
        screen_.set_active(object, !switches.inactive);
        screen_.set_faded(object, switches.faded);
    }

    unity::Screen& screen_;
    std::vector<std::pair<uint32_t, audit::Switches>> were_off_;
};

} // namespace

Stage::Stage(unity::Overlay files, const std::string& root, const ParallelFor& parallel_for)
    : files_(std::move(files)), project_(files_, root, parallel_for) {}

Stage::Stage(unity::Overlay files, const std::shared_ptr<const Stage>& base)
    : files_(std::move(files)), assets_(base->assets_ != nullptr ? base->assets_ : base),
      project_(files_, assets_->project_) {}

uint32_t texture_id(const unity::ScreenTexture& texture) {
    if (texture.kind == unity::ScreenTexture::Kind::White) {
        return 0;
    }
    unity::Reference asset = texture.asset;
    if (const unity::Atlas* atlas = texture.atlas) {
        // A texture belongs to one packing tag only, so the first one names it.
        asset.guid = (atlas->asset != nullptr ? atlas->asset : atlas->textures.front())->guid;
    }
    const uint64_t hash = mix_reference(texture.page, asset);
    return static_cast<uint32_t>(hash >> 33) + 1;
}

Subject::Subject(std::shared_ptr<const Stage> stage, std::shared_ptr<const unity::Hierarchy> hierarchy)
    : stage_(std::move(stage)), hierarchy_(std::move(hierarchy)), roles_(stage_->assets(), *hierarchy_),
      usage_(roles_) {
    traits = read_traits(roles_, usage_);
    std::ranges::transform(usage_.held_assets(), std::inserter(held_assets, held_assets.end()),
                           &unity::Reference::guid);
    looks.resize(traits.size());
    verdicts.resize(traits.size());
}

void Subject::look_at_all(Vec2 screen) {
    look_at(settings(screen, audit::States::least_panel_graphics));
    // `gesso check` prices a screen that draws nothing and has no large panel by its small ones.
    if (cost().draws == 0 &&
        std::ranges::count_if(views, [](const View& view) { return view.setting.is_priced; }) == 1) {
        views.clear();
        look_at(settings(screen, 1));
    }
}

std::vector<View::Setting> Subject::settings(Vec2 screen, uint32_t least_panel_graphics) const {
    const auto is_off = [&](uint32_t object) {
        return !hierarchy_->objects[object].active || unity::is_saved_faded(roles_, object);
    };
    const auto panels_of = [&](const auto& has_graphic) {
        return audit::find_panels(hierarchy_->objects, least_panel_graphics, is_off, has_graphic);
    };
    const auto reported = panels_of([&](uint32_t object) { return roles_.graphic_of(object) != nullptr; });
    // Disabled Graphics count towards a panel too, so that switching one off takes no state out of the proof.
    auto panels = panels_of([&](uint32_t object) { return traits[object].graphic != nullptr; });
    std::ranges::sort(panels, std::greater(), [&](const audit::HiddenPanel& panel) {
        return std::pair(panel.graphics, traits[panel.object].key);
    });
    panels.resize(std::min(panels.size(), max_panels));
    bool hides_any = false;
    for (uint32_t object = 0; object < size(); ++object) {
        hides_any |= is_off(object);
    }

    std::vector<View::Setting> settings;
    const auto add_states = [&](Vec2 size) {
        settings.push_back({.size = size, .is_priced = size == screen});
        for (const audit::HiddenPanel& panel : panels) {
            const bool is_reported = std::ranges::count(reported, panel.object, &audit::HiddenPanel::object) != 0;
            settings.push_back(
                {.size = size, .panel = traits[panel.object].key, .is_priced = size == screen && is_reported});
        }
        if (hides_any) {
            settings.push_back({.size = size, .shows_all = true});
        }
    };
    add_states(screen);
    for (const Vec2 size : other_sizes) {
        if (size != screen) {
            add_states(size);
        }
    }
    return settings;
}

void Subject::look_at(std::span<const View::Setting> settings) {
    DrawCounter counter;
    std::optional<unity::Screen> screen;
    const auto fullest = std::ranges::max_element(settings, {}, &View::Setting::shows_all);
    for (const View::Setting& setting : settings) {
        if (!screen || setting.size != views.back().setting.size) {
            screen.emplace(project(), hierarchy_, unity::ScreenOptions{.size = setting.size});
        }
        Switching switching(*screen);
        for (uint32_t object = 0; object < size(); ++object) {
            if (setting.shows_all) {
                switching.switch_on(object);
            }
            for (uint32_t above = object; traits[object].key == setting.panel && above != no_object;
                 above = hierarchy_->objects[above].parent) {
                switching.switch_on(above);
            }
        }
        add_view(*screen, setting, counter);
        if (&setting == &*fullest) {
            read_verdicts(*screen);
        }
    }
}

void Subject::read_verdicts(unity::Screen& screen) {
    std::vector<uint32_t> objects;
    for (const auto& [object, rect] : views.back().rects) {
        objects.push_back(object);
        verdicts[object] = {.has_stray_z = unity::find_stray_depth(screen, usage_, object).key() == "z",
                            .is_invisible = unity::is_invisible_image(screen, usage_, object),
                            .has_unused_best_fit = unity::best_fit_of(screen, object).is_unused()};
    }
    for (const unity::RaycastTarget& target : unity::find_raycast_targets(screen, usage_, objects)) {
        // The rule speaks only of targets that serve no handler.
        verdicts[target.object].is_needed_target =
            usage_.receiver_of(target.object) == no_object && target.need == unity::RaycastTarget::Need::Needed;
    }
}

void Subject::add_view(unity::Screen& screen, const View::Setting& setting, DrawCounter& counter) {
    View& view = views.emplace_back(View{.setting = setting});
    const DrawList& list = screen.frame({.policy = batch::Policy::Ugui}).list;
    add_parts(screen, view);
    add_meshes(screen, view);
    view.draws = counter.count(view.elements, view.names);

    // Whether Unity still hits a Graphic that it has culled is not known for sure.
    for (const auto& [object, rect] : view.rects) {
        Part* part = view.slots[object] != View::no_part ? &view.parts[view.slots[object]] : nullptr;
        if (part == nullptr || part->hit == Part::Hit::None) {
            continue;
        }
        const std::optional<Look>& look = looks[object];
        const bool is_culled = look ? look->tint.a == 0 || (look->culls && look->image.color.a == 0)
                                    : traits[object].is_text && part->vertices == 0;
        part->hit = is_culled ? Part::Hit::Unsure : Part::Hit::Sure;
        ++view.cost.raycast_targets;
    }
    if (setting.is_priced) {
        view.cost.draws = view.draws.expected;
        view.cost.overdraw = static_cast<float>(
            raster::count_overdraw(list, static_cast<int>(setting.size.x), static_cast<int>(setting.size.y)).ratio);
    }
}

void Subject::add_parts(unity::Screen& screen, View& view) {
    struct Inside {
        Bounds window = canvas::everywhere;
        bool is_upright = true;
    };
    const canvas::Canvas& canvas = screen.canvas();
    std::vector<Inside> insides(size());
    view.slots.assign(size(), View::no_part);
    for (uint32_t object = 0; object < size(); ++object) {
        if (!screen.is_shown(object)) {
            object = hierarchy_->objects[object].subtree_end - 1;
            continue;
        }
        const NodeIndex node = node_of(object);
        const Rect& rect = view.rects.emplace_back(object, screen.solver().tree().rect(node)).second;
        const Traits& own = traits[object];
        const uint32_t parent = hierarchy_->objects[object].parent;
        Inside& inside = insides[object] = parent != no_object && own.sorter != object ? insides[parent] : Inside();
        if (own.graphic == nullptr && own.cutter == nullptr && own.mover != object) {
            continue;
        }
        view.slots[object] = static_cast<uint32_t>(view.parts.size());
        Part& part = view.parts.emplace_back(Part{.world = canvas.settings().view * canvas.world_transform(node)});
        const auto& [x, y, origin] = part.world;
        part.size = rect.size();
        part.box = part.world.apply(Bounds{{}, part.size});
        part.window = inside.window;
        part.is_upright =
            inside.is_upright && x.y == 0 && y.x == 0 && x.x > 0 && y.y > 0 && part.size.x >= 0 && part.size.y >= 0;
        if (const std::optional<HitArea> area = canvas.hit_area(node)) {
            part.hit = Part::Hit::Sure;
            part.hit_box = part.world.apply(inset(part.size, area->padding));
        }
        if (const canvas::Group& group = canvas.group(node); group.clip || group.mask) {
            const Edges padding = group.clip ? group.clip->padding : Edges();
            const float scale = screen.scale_factor(object);
            part.cut = {part.box.min + Vec2{padding.left, padding.top} * scale,
                        part.box.max - Vec2{padding.right, padding.bottom} * scale};
            inside = {inside.window.intersected(part.cut), part.is_upright};
        }
        if (!looks[object] && canvas.graphic(node).image) {
            looks[object] = read_look(screen, object);
        }
    }
}

void Subject::add_meshes(unity::Screen& screen, View& view) const {
    const canvas::Report& report = screen.report();
    const std::span<const batch::Element> elements = screen.canvas().elements();
    view.elements.assign(elements.begin(), elements.end());
    std::map<uint32_t, uint32_t> material_ids{{0, 0}};
    for (size_t index = 0; index < report.meshes.size(); ++index) {
        const canvas::MeshReport& mesh = report.meshes[index];
        const uint32_t object = unity::object_of(mesh.node);
        Part& part = view.parts[view.slots[object]];
        if (!mesh.is_pop) {
            part.mesh = part.mesh.united(mesh.bounds);
            part.vertices += mesh.vertices;
        }
        view.owners.push_back(object);
        view.names.push_back(mix(traits[object].key, uint64_t{2} * mesh.part + (mesh.is_pop ? 1 : 0)));

        // A material goes by its asset and by its part in the stencil, as Unity's copies of it do.
        batch::Element& element = view.elements[index];
        element.texture = texture_id(screen.texture(mesh.texture));
        const auto [named, is_new] = material_ids.try_emplace(element.material);
        if (is_new) {
            uint64_t hash =
                mix(element.flags & (batch::Element::MaskPush | batch::Element::MaskPop), screen.material_name(mesh));
            const bool is_tmp = roles_.of(*traits[object].graphic) == unity::Script::TextMeshProUGUI;
            hash = mix(hash, is_tmp ? element.texture : 0);
            for (uint32_t above = object; above != no_object; above = hierarchy_->objects[above].parent) {
                if (const std::optional<Mask> mask = screen.canvas().group(node_of(above)).mask) {
                    hash = mix(hash, above == object && !mesh.is_pop && mask->show_graphic ? 2 : 1);
                }
            }
            auto id = static_cast<uint32_t>(hash >> 33) + 1;
            while (std::ranges::any_of(material_ids, [&](const auto& other) { return other.second == id; })) {
                ++id;
            }
            named->second = id;
        }
        element.material = named->second;
    }
}

fixer::Cost Subject::cost() const {
    fixer::Cost costliest = views.empty() ? fixer::Cost() : views.front().cost;
    for (const View& view : views) {
        costliest = view.cost.draws > costliest.draws ? view.cost : costliest;
    }
    return costliest;
}

} // namespace gesso::fix
