#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "uneven-items",
    .summary = "An item whose draws grow with each copy",
    .finds = "Three or more like items side by side, where each further copy adds a draw even if all their sprites "
             "shared an atlas. It is reported at the cause in the item: a RectMask2D, a Canvas, a z offset, or else "
             "the item itself, whose copies then overlap or differ in depth.",
    .why = "Copies of an item normally cost the draws of one, since their parts lie at equal depths. Whatever stops "
           "that makes the cost grow with the list.",
    .marker = "Batch Count in the UI Details module, as items are added.",
    .before = "A card with its own Canvas, 3 draws each: 60 for 20 cards.",
    .after = "No Canvas on the card: 3 draws for any number.",
};

constexpr size_t least_items = 3;

struct Cause {
    uint32_t object;
    Value line;
    std::string_view words;
};

Cause find_cause(Inspection& in, std::span<const uint32_t> items) {
    const uint32_t item = items.front();
    for (uint32_t object = item; object < in.objects[item].subtree_end; ++object) {
        if (!in.is_shown(object) || in.drawn_within(object).empty()) {
            continue;
        }
        if (const Component* canvas = in.roles.find(object, unity::ClassId::Canvas)) {
            return {object, line_of_component(*canvas),
                    "nothing joins across its Canvas, so remove that unless it changes by itself"};
        }
        if (const Component* clip = in.roles.find(object, Script::RectMask2D)) {
            return {object, line_of_component(*clip),
                    "each RectMask2D has draws of its own, so make the content fit instead"};
        }
        if (const Value depth = unity::find_stray_depth(in.screen, in.usage, object)) {
            return {object, depth, "it lies off the canvas's plane, so flatten it"};
        }
    }
    const Vec2 step = unity::box_of(in.screen, items[1]).min - unity::box_of(in.screen, item).min;
    const bool is_in_line = std::min(std::abs(step.x), std::abs(step.y)) < 1;
    // Items that a script or a hand has placed, as round a wheel, overlap by design.
    const bool is_in_list = in.layout_group_of(in.objects[item].parent) != nullptr || is_in_line;
    return {item, is_in_list && in.drawn_within(item).size() > 1 ? in.line_of(item) : Value(),
            "the copies overlap or differ in depth, so keep each within its own rectangle"};
}

/// Pages and tabs are saved on top of one another, and shown one at a time.
bool lie_side_by_side(Inspection& in, std::span<const uint32_t> items) {
    const Bounds first = unity::box_of(in.screen, items[0]);
    return area_of(first.intersected(unity::box_of(in.screen, items[1]))) < area_of(first) / 2;
}

void check_state(Inspection& in) {
    for (const uint32_t list : in.fresh) {
        std::vector<uint32_t> items = in.like_children_of(list);
        std::erase_if(items, [&](uint32_t item) { return in.drawn_within(item).empty(); });
        if (items.size() < least_items || !lie_side_by_side(in, items)) {
            continue;
        }
        // Sprites and fonts are other rules' concern, so here there is one of each.
        const auto saved_by_keeping = [&](size_t kept) {
            return in.draws_saved([&](Elements& elements) {
                for (size_t mesh = 0; mesh < elements.size(); ++mesh) {
                    elements[mesh].texture = in.is_text(mesh) ? 1 : 0;
                }
                elements = without(elements, [&](size_t mesh) {
                    const uint32_t object = in.object_of(mesh);
                    const auto after = std::ranges::upper_bound(items, object);
                    return after - items.begin() > static_cast<ptrdiff_t>(kept) && in.is_within(object, after[-1]);
                });
            });
        };
        const int growth = saved_by_keeping(1) - saved_by_keeping(items.size());
        const Cause cause = growth >= std::ssize(items) - 1 ? find_cause(in, items) : Cause{};
        // An input field cannot do without its clip, nor can a script that scrolls something behind one.
        const unsigned needs_clip = Usage::Viewport | Usage::Scripted;
        if (cause.line &&
            !(in.usage.has(cause.object, needs_clip) && in.roles.find(cause.object, Script::RectMask2D)) &&
            in.spend(0)) {
            in.report(cause.line, cause.object, {.draws = growth},
                      fmt::format("draws grow with each of the {} copies of `{}`, through `{}`: {}", items.size(),
                                  in.name(items.front()), in.name(cause.object), cause.words));
        }
    }
}

} // namespace

extern const Rule uneven_items{.page = page, .check_state = check_state};

} // namespace gesso::audit
