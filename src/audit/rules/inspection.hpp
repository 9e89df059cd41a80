#pragma once

#include "audit/rules/draws.hpp"
#include "audit/rules/notes.hpp"
#include "unity/usage/faults.hpp"

namespace gesso::audit {

using unity::Component;
using unity::node_of;
using unity::Script;
using unity::Usage;
using unity::Value;

/// The objects of a screen that one line governs: many, if it lies in a prefab with many instances.
struct Instances {
    Value line;
    std::vector<uint32_t> objects;

    uint32_t first() const { return objects.front(); }
};

/// The line that stands for a whole component. No override moves it.
inline Value line_of_component(const Component& component) {
    return component.fields["m_Script"] ? component.fields["m_Script"] : component.fields;
}

/// What a rule sees of one Unity screen in one state, and where it says what it found.
class Inspection {
public:
    /// Elements that one rule may have batched again for one screen. Beyond that, its trials save nothing.
    static constexpr size_t max_trial_elements = 1'000'000;

    Inspection(unity::Screen& inspected, Vec2 size, Notes& notes);

    unity::Screen& screen;
    const unity::Roles& roles;
    const std::vector<unity::GameObject>& objects;
    const Usage usage;
    const Bounds whole_screen;

    // The present state, as it was before any trial.
    std::vector<uint32_t> shown;            ///< On and not faded out, in hierarchy order.
    std::vector<uint32_t> fresh;            ///< Those of them that no earlier state showed.
    std::vector<canvas::MeshReport> meshes; ///< In paint order.
    Elements elements;                      ///< One for each mesh.
    Draws draws;

    /// Draws the screen as it is now switched, and fills in the above.
    void look();
    /// Names the rule that runs next.
    void set_rule(std::string_view rule) { rule_ = rule; }
    /// The rules that ran out of trials.
    std::vector<std::string> unfinished_rules() const;

    bool is_shown(uint32_t object) const { return last_shown_[object] == state_; }
    bool is_fresh(uint32_t object) const { return first_shown_[object] == state_; }
    bool was_ever_shown(uint32_t object) const { return first_shown_[object] != 0; }
    bool is_within(uint32_t object, uint32_t top) const { return object >= top && object < objects[top].subtree_end; }
    uint32_t object_of(size_t mesh) const { return unity::object_of(meshes[mesh].node); }
    bool is_text(size_t mesh) const { return (elements[mesh].flags & batch::Element::FontTexture) != 0; }
    /// The index of the object's first mesh, if it draws.
    std::optional<size_t> mesh_of(uint32_t object) const;
    /// The objects at or below `top` that draw.
    std::span<const uint32_t> drawn_within(uint32_t top) const;
    /// The sum of the vertices of their first meshes.
    int64_t vertices_of(std::span<const uint32_t> drawn) const;
    /// The children that are shown.
    std::vector<uint32_t> children_of(uint32_t object) const;
    /// The most of them that have one size of subtree, as the copies of an item do.
    std::vector<uint32_t> like_children_of(uint32_t object) const;
    /// How many objects draw in each canvas, by the canvas's object.
    std::map<uint32_t, int64_t> graphics_by_canvas() const;
    /// Whether it hides all that lies behind its rectangle, given that the clips and masks from `top` up cut that too.
    bool is_opaque(uint32_t object, uint32_t top);
    int masks_above(uint32_t object) const;
    /// Its enabled row, column or grid, or null.
    const Component* layout_group_of(uint32_t object) const;
    /// The object that a field refers to, or no_object.
    uint32_t named_by(const Component& owner, std::string_view key) const {
        return screen.hierarchy().resolve(owner, owner.fields[key]).object;
    }
    /// Whether it lies under the root that the options name, if any.
    bool is_chosen(uint32_t object) const { return screen.is_chosen(object); }
    /// The line that stands for a whole object, in the file that defines it.
    Value line_of(uint32_t object) const;
    /// The pixels of the screen that a box covers.
    float pixels_in(const Bounds& box) const { return area_of(box.intersected(whole_screen)); }
    float share_of_screen(float pixels) const { return pixels / area_of(whole_screen); }
    std::string name(uint32_t object) const { return objects[object].name(); }

    /// Groups the fresh objects by `line_of(object)`, leaving out those for which it is missing.
    std::vector<Instances> find(const std::function<Value(uint32_t)>& line_of) const;

    /// Makes the elements to try, unless the rule has run out of trials, and says how many draws they save.
    int draws_saved(const std::function<void(Elements&)>& edit);
    /// Edits each object's Graphic, Group or effects, draws the screen, undoes the edits, and says what they saved.
    Price try_edit(std::span<const uint32_t> edited, const std::function<void(canvas::Canvas&, NodeIndex)>& edit);
    /// Counts work of a rule's own against its trials, and says whether any are left.
    bool spend(size_t element_count);

    /// Says nothing if the price is nothing, or `line` is missing.
    void report(const Value& line, uint32_t object, const Price& price, std::string message);
    /// For a line that may hold several findings of one rule, which `site` tells apart.
    void report(Site site, const Value& line, uint32_t object, const Price& price, std::string message);
    /// Says that this screen needs the line as it is, so that no other screen's finding there is reported.
    void keep(const Value& line, uint32_t object);

private:
    struct Load {
        Draws draws;
        int64_t pixels = 0;
        int64_t vertices = 0;
    };
    Load measure();
    Site site_of(const Value& line, uint32_t object) const;
    /// From the root of the prefab that holds `line`, where that can be told.
    std::string path_of(uint32_t object, const Value& line) const;

    Notes& notes_;
    DrawCounter counter_;
    std::string_view rule_;
    std::map<std::string_view, size_t> spent_;
    std::optional<Load> load_; ///< Of the present state, once a trial has needed it.
    uint32_t state_ = 0;       ///< Counts from 1.
    std::vector<uint32_t> first_shown_;
    std::vector<uint32_t> last_shown_;
    std::vector<uint32_t> drawn_; ///< Sorted.
    std::vector<uint32_t> first_mesh_;
};

} // namespace gesso::audit
