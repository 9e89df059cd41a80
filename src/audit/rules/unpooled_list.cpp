#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "unpooled-list",
    .summary = "A scroll view that holds many items",
    .finds = "A scroll view whose content has 20 or more like items saved in it, half of them or more outside the "
             "viewport. The price is that of the items out of sight. Items that a script adds are not in the files, so "
             "they are not counted.",
    .why = "Every item is loaded, laid out and moved, seen or not. Under a Mask it is also drawn, and under a "
           "RectMask2D it is tested each frame.",
    .marker = "`Canvas.BuildBatch` and `ScrollRect.LateUpdate` while scrolling, and `Layout` on opening.",
    .before = "200 rows in a view that shows 8.",
    .after = "10 rows that are reused as the list scrolls.",
};

constexpr size_t least_items = 20;

void check_state(Inspection& in) {
    for (const uint32_t object : in.fresh) {
        const Component* scroll = in.roles.find(object, Script::ScrollRect);
        const uint32_t content = scroll != nullptr ? in.named_by(*scroll, "m_Content") : unity::no_object;
        const std::vector<uint32_t> items =
            content != unity::no_object ? in.like_children_of(content) : std::vector<uint32_t>();
        if (items.size() < least_items) {
            continue;
        }
        const uint32_t viewport = in.named_by(*scroll, "m_Viewport");
        const Bounds view =
            unity::box_of(in.screen, viewport != unity::no_object && in.is_shown(viewport) ? viewport : object);
        Price price;
        size_t unseen = 0;
        for (const uint32_t item : items) {
            if (!unity::box_of(in.screen, item).overlaps(view)) {
                ++unseen;
                price.rebuilt += in.objects[item].subtree_end - item;
                price.vertices += in.vertices_of(in.drawn_within(item));
            }
        }
        if (view.has_area() && 2 * unseen >= items.size()) {
            // Where a scroll view is a prefab, its items are named in the file that adds them.
            const Value added = in.objects[items.front()].fields["m_Name"];
            in.report(added && added.file() != scroll->fields.file() ? added : line_of_component(*scroll), object,
                      price,
                      fmt::format("`{}` holds {} like items and shows {}; reuse a few as it scrolls", in.name(object),
                                  items.size(), items.size() - unseen));
        }
    }
}

} // namespace

extern const Rule unpooled_list{.page = page, .check_state = check_state};

} // namespace gesso::audit
