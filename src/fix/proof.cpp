#include "fix/proof.hpp"

#include "fix/cover.hpp"
#include "unity/import/atlases.hpp"

#include <unordered_map>

namespace gesso::fix {
namespace {

using unity::ClassId;
using unity::Component;
using unity::Script;
using unity::Value;
using Keys = std::span<const std::string_view>;

// The fields whose effect the views capture in full.
constexpr std::string_view of_order[] = {"m_Children", "m_RootOrder", "m_LocalPosition"};
constexpr std::string_view of_depth[] = {"z"};
constexpr std::string_view of_any_graphic[] = {"m_RaycastTarget"};
constexpr std::string_view of_image[] = {"m_RaycastTarget", "m_Enabled",    "m_Sprite",
                                         "m_Type",          "m_FillAmount", "m_FillCenter"};
constexpr std::string_view of_text[] = {"m_RaycastTarget",    "m_BestFit",  "m_FontSize",
                                        "m_enableAutoSizing", "m_fontSize", "m_fontSizeBase"};
constexpr std::string_view of_renderer[] = {"m_CullTransparentMesh"};
constexpr std::string_view of_cutter[] = {"m_Enabled", "m_Script", "m_ShowMaskGraphic", "m_Padding", "m_Softness"};

/// Apart from the entries with the `free` keys, at any depth.
bool are_equal(const Value& a, const Value& b, Keys free = {}) {
    if (a.is_inline() && b.is_inline() && (a.text() == b.text() || !a.is_map() || !b.is_map())) {
        return a.text() == b.text();
    }
    auto ours = a.begin();
    auto theirs = b.begin();
    for (;; ++ours, ++theirs) {
        for (Value::Iterator* at : {&ours, &theirs}) {
            while (*at != Value::End() && std::ranges::find(free, (**at).key()) != free.end()) {
                ++*at;
            }
        }
        if (ours == a.end() || theirs == b.end()) {
            return ours == a.end() && theirs == b.end();
        }
        if ((*ours).key() != (*theirs).key() || !are_equal(*ours, *theirs, free)) {
            return false;
        }
    }
}

bool is_cutter(const Component& component) {
    return component.script == Script::Mask || component.script == Script::RectMask2D;
}

/// Old files repeat each child's index, and Unity may go by either.
bool agrees_with_saved_index(const Subject& subject, uint32_t parent, uint32_t child, size_t index) {
    const auto saved = [&](uint32_t object) { return subject.roles().components_of(object)[0].fields["m_RootOrder"]; };
    return !saved(parent) || !saved(child) || saved(child).to_int64() == static_cast<int64_t>(index);
}

class Proof {
public:
    Proof(const Subject& before, const Subject& after) : before_(before), after_(after) {}

    std::vector<Fault> run(uint32_t first_view) {
        view_ = first_view;
        if (!match_objects()) {
            return faults_;
        }
        for (uint32_t object = 0; object < before_.size(); ++object) {
            compare_fields(object);
            compare_children(object);
        }
        for (const View& now : after_.views) {
            compare_view(before_.views[view_], now);
            ++view_;
        }
        return faults_;
    }

private:
    void fail(Fault::Kind kind, uint32_t object) { faults_.push_back({kind, object, view_}); }

    bool match_objects() {
        std::unordered_map<uint64_t, uint32_t> by_key;
        for (uint32_t object = 0; object < after_.size(); ++object) {
            by_key[after_.traits[object].key] = object;
        }
        for (uint32_t object = 0; object < before_.size(); ++object) {
            const auto found = by_key.find(before_.traits[object].key);
            const uint32_t parent = before_.hierarchy().objects[object].parent;
            if (found == by_key.end() ||
                after_.hierarchy().objects[found->second].parent != (parent != no_object ? twins_[parent] : parent)) {
                fail(before_.traits[object].is_under_animator ? Fault::Kind::Animation : Fault::Kind::Structure,
                     object);
                return false;
            }
            twins_.push_back(found->second);
            by_key.erase(found);
        }
        if (before_.size() != after_.size() ||
            before_.hierarchy().missing_prefabs.size() != after_.hierarchy().missing_prefabs.size()) {
            fail(Fault::Kind::Structure, no_object);
        }
        return faults_.empty();
    }

    Keys free_fields(const Component& component) const {
        const Traits& traits = before_.traits[component.object];
        const bool is_known = !traits.has_own_shading && !traits.is_animated;
        if (&component == traits.graphic) {
            return is_known && traits.is_plain_image ? Keys(of_image)
                   : is_known && traits.is_text      ? Keys(of_text)
                   : !traits.is_animated             ? Keys(of_any_graphic)
                                                     : Keys();
        }
        if (component.class_id == ClassId::CanvasRenderer) {
            return !traits.has_own_shading && traits.cutter == nullptr ? Keys(of_renderer) : Keys();
        }
        return is_cutter(component) && is_known ? Keys(of_cutter) : Keys();
    }

    void compare_fields(uint32_t object) {
        const Traits& traits = before_.traits[object];
        const std::span<const Component> old = before_.roles().components_of(object);
        const std::span<const Component> now = after_.roles().components_of(twins_[object]);
        const unity::GameObject& saved = before_.hierarchy().objects[object];
        if (old.size() != now.size() || !are_equal(saved.fields, after_.hierarchy().objects[twins_[object]].fields)) {
            return fail(traits.is_under_animator ? Fault::Kind::Animation : Fault::Kind::Structure, object);
        }
        const Value old_place = old[0].fields["m_LocalPosition"];
        const Value new_place = now[0].fields["m_LocalPosition"];
        if (!are_equal(old[0].fields, now[0].fields, of_order) || !are_equal(old_place, new_place, of_depth)) {
            fail(Fault::Kind::Layout, object);
        } else if (old_place["z"].to_float() != new_place["z"].to_float() &&
                   (traits.is_in_perspective || traits.may_turn || traits.is_placed_by_clip)) {
            fail(traits.is_in_perspective ? Fault::Kind::Pixels : Fault::Kind::Animation, object);
        }
        for (size_t index = 1; index < old.size(); ++index) {
            const bool stays_in_kind =
                old[index].script == now[index].script || (is_cutter(old[index]) && is_cutter(now[index]));
            if (!stays_in_kind || !are_equal(old[index].fields, now[index].fields, free_fields(old[index]))) {
                fail(traits.is_animated ? Fault::Kind::Animation : Fault::Kind::Pixels, object);
            }
        }
        const auto cutter_fields = [](const Traits& of) { return of.cutter != nullptr ? of.cutter->fields : Value(); };
        if (!are_equal(cutter_fields(traits), cutter_fields(after_.traits[twins_[object]]))) {
            recut_.push_back(object);
        }
    }

    void compare_children(uint32_t parent) {
        const std::vector<uint32_t> old = children_of(before_.hierarchy(), parent);
        const std::vector<uint32_t> now = children_of(after_.hierarchy(), twins_[parent]);
        const bool is_reordered = !std::ranges::is_sorted(old, {}, [&](uint32_t child) { return twins_[child]; });
        for (size_t index = 0; index < old.size(); ++index) {
            const uint32_t twin = twins_[old[index]];
            if ((is_reordered || agrees_with_saved_index(before_, parent, old[index], index)) &&
                !agrees_with_saved_index(after_, twins_[parent], twin,
                                         std::ranges::lower_bound(now, twin) - now.begin())) {
                fail(Fault::Kind::Structure, parent);
            }
            for (size_t later = index + 1; is_reordered && later < old.size(); ++later) {
                if (twins_[old[later]] < twin) {
                    swapped_.emplace_back(old[index], old[later]);
                    if (!swap_keeps_paths(before_, old[index], old[later])) {
                        fail(Fault::Kind::Animation, parent);
                    }
                }
            }
        }
        const uint32_t next_root = before_.hierarchy().objects[parent].subtree_end;
        if (before_.hierarchy().objects[parent].parent == no_object && next_root < before_.size() &&
            twins_[next_root] < twins_[parent]) {
            fail(Fault::Kind::Structure, parent);
        }
    }

    void compare_view(const View& old, const View& now) {
        const size_t earlier_faults = faults_.size();
        compare_rects(old, now);
        if (faults_.size() != earlier_faults) {
            return;
        }
        const Cover cover(before_, old);
        for (const auto& [object, rect] : old.rects) {
            const Part* was = old.part_of(object);
            const Part* is = now.part_of(twins_[object]);
            if (was == nullptr || before_.traits[object].graphic == nullptr) {
                continue;
            }
            if (is == nullptr || was->world != is->world || !looks_alike(cover, object, *was, *is)) {
                fail(Fault::Kind::Pixels, object);
            } else if (!takes_alike(cover, object, *was, now)) {
                fail(Fault::Kind::Click, object);
            }
        }
        for (const uint32_t object : recut_) {
            if (is_shown(old, object) && !cuts_alike(cover, object, old, now)) {
                fail(Fault::Kind::Pixels, object);
            }
        }
        for (const auto& [first, second] : swapped_) {
            if (const Cover::Swap swap = cover.swap(first, second); !swap.keeps_pixels || !swap.keeps_clicks) {
                fail(swap.keeps_pixels ? Fault::Kind::Click : Fault::Kind::Pixels,
                     before_.hierarchy().objects[first].parent);
            }
        }
        if (!never_more(old.draws, now.draws)) {
            fail(Fault::Kind::Draws, no_object);
        }
    }

    static const Rect* rect_in(const View& view, uint32_t object) {
        const auto found = std::ranges::lower_bound(view.rects, object, {}, &std::pair<uint32_t, Rect>::first);
        return found != view.rects.end() && found->first == object ? &found->second : nullptr;
    }
    static bool is_shown(const View& view, uint32_t object) { return rect_in(view, object) != nullptr; }

    /// Those whose size changed come nearest to the cause, so the ones that only moved are named for want of them.
    void compare_rects(const View& old, const View& now) {
        const size_t earlier_faults = faults_.size();
        bool differs = old.rects.size() != now.rects.size();
        for (const auto& [object, rect] : old.rects) {
            const Rect* twin = rect_in(now, twins_[object]);
            differs |= twin == nullptr || *twin != rect;
            if (twin != nullptr && twin->size() != rect.size()) {
                fail(Fault::Kind::Layout, object);
            }
        }
        if (differs && faults_.size() == earlier_faults) {
            fail(Fault::Kind::Layout, no_object);
        }
    }

    static bool shows(const Subject& subject, uint32_t object, const Part& part) {
        const bool is_cut = subject.traits[object].graphic->fields["m_Maskable"].to_bool(true);
        return part.mesh.has_area() && (!is_cut || part.mesh.intersected(part.window).has_area());
    }

    bool looks_alike(const Cover& cover, uint32_t object, const Part& was, const Part& is) const {
        const uint32_t twin = twins_[object];
        const std::optional<Look>& old = before_.looks[object];
        const std::optional<Look>& now = after_.looks[twin];
        if (!old) {
            const bool is_same_mesh = was.mesh == is.mesh && was.vertices == is.vertices;
            return !now && is_hidden_mask(before_, object) == is_hidden_mask(after_, twin) &&
                   (is_same_mesh || (!shows(before_, object, was) && !shows(after_, twin, is)));
        }
        // An Image that shows nothing in this view may in another, unless it is hidden for good.
        const bool is_shape = after_.roles().find(twin, Script::Mask) != nullptr;
        const bool draws_nothing = !now || (now->image.mode == ImageMode::Filled && now->image.fill_amount == 0);
        if (!is_shape && (is_invisible(before_, object) || is_hidden_mask(before_, object))) {
            return is_invisible(after_, twin) || draws_nothing;
        }
        if (!now || is_hidden_mask(before_, object) != is_hidden_mask(after_, twin) || old->tint != now->tint) {
            return false;
        }
        if (is_flat(before_, object) && is_flat(after_, twin)) {
            return old->image.color == now->image.color;
        }
        Image kept = now->image;
        kept.fill_center = old->image.fill_center;
        return kept == old->image && old->texture.asset == now->texture.asset && packs_alike(object, *old, *now) &&
               (old->image == now->image || (old->image.fill_center && cover.hides_centre(object)));
    }

    /// A shader may rely on a sprite's place in its texture, and a plain Image shows the neighbours of a sprite that is
    /// packed tightly or turned.
    bool packs_alike(uint32_t object, const Look& old, const Look& now) const {
        return old.batch_texture == now.batch_texture ||
               (!before_.traits[object].has_own_shading &&
                (now.atlas == nullptr || (now.atlas->included_in_build && !now.atlas->is_tight_or_turned)));
    }

    bool takes_alike(const Cover& cover, uint32_t object, const Part& was, const View& now) const {
        const Part& is = *now.part_of(twins_[object]);
        if (was.hit != Part::Hit::None && is.hit == Part::Hit::None) {
            return cover.is_backed(object, [&](uint32_t other) {
                const Part* twin = now.part_of(twins_[other]);
                return twin != nullptr && twin->hit != Part::Hit::None;
            });
        }
        const Bounds area = was.hit_box.intersected(was.window);
        const Bounds new_area = is.hit_box.intersected(is.window);
        return area.has_area() || new_area.has_area() ? was.hit == is.hit && area == new_area : true;
    }

    bool cuts_alike(const Cover& cover, uint32_t object, const View& old, const View& now) const {
        const Component* was = before_.traits[object].cutter;
        const Component* is = after_.traits[twins_[object]].cutter;
        if (was == nullptr || !old.part_of(object)->cut.has_area()) {
            return false;
        }
        if (is == nullptr) {
            return cover.cuts_nothing(object);
        }
        return was->script == Script::Mask && is->script == Script::RectMask2D &&
               is->fields["m_Softness"].to_vec2() == Vec2() &&
               old.part_of(object)->cut == now.part_of(twins_[object])->cut && cover.masks_as_rectangle(object);
    }

    const Subject& before_;
    const Subject& after_;
    uint32_t view_ = 0;
    std::vector<uint32_t> twins_; ///< For each object before, the same one after.
    std::vector<std::pair<uint32_t, uint32_t>> swapped_;
    std::vector<uint32_t> recut_;
    std::vector<Fault> faults_;
};

} // namespace

std::vector<Fault> prove(const Subject& before, const Subject& after, uint32_t first_view) {
    return Proof(before, after).run(first_view);
}

bool swap_keeps_paths(const Subject& subject, uint32_t first, uint32_t second) {
    const std::vector<unity::GameObject>& objects = subject.hierarchy().objects;
    return !subject.traits[objects[first].parent].is_under_animator || objects[first].name() != objects[second].name();
}

} // namespace gesso::fix
