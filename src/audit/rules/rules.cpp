#include "audit/rules/rule.hpp"
#include "document/spelling.hpp"

namespace gesso::audit {

// Each is defined in the file of its name.
extern const Rule animated_color, atlas_sharing, bakeable_layers, batch_break, best_fit, crowded_canvas, dead_object,
    dynamic_in_static, hidden_camera, invisible_image, layout_cascade, loose_sprites, many_clips, mixed_alpha_atlas,
    needless_mask, needless_raycast, off_plane, overdraw, oversized_texture, pixel_perfect, text_effect,
    text_interleaving, texture_format, toggled_object, uneven_items, unpooled_list;

std::span<const Rule* const> all_rules() {
    static constexpr const Rule* rules[] = {
        &animated_color,    &atlas_sharing,     &bakeable_layers, &batch_break,       &best_fit,       &crowded_canvas,
        &dead_object,       &dynamic_in_static, &hidden_camera,   &invisible_image,   &layout_cascade, &loose_sprites,
        &many_clips,        &mixed_alpha_atlas, &needless_mask,   &needless_raycast,  &off_plane,      &overdraw,
        &oversized_texture, &pixel_perfect,     &text_effect,     &text_interleaving, &texture_format, &toggled_object,
        &uneven_items,      &unpooled_list};
    return rules;
}

} // namespace gesso::audit

namespace gesso::checker {

std::vector<RulePage> rules() {
    std::vector<RulePage> pages;
    for (const audit::Rule* rule : audit::all_rules()) {
        pages.push_back(rule->page);
    }
    return pages;
}

Result<RulePage> find_rule(std::string_view name) {
    std::vector<std::string_view> names;
    for (const audit::Rule* rule : audit::all_rules()) {
        if (rule->page.name == name) {
            return rule->page;
        }
        names.push_back(rule->page.name);
    }
    return Error{
        {},
        0,
        fmt::format("there is no rule `{}`; `gesso explain` lists them.{}", name, document::suggestion(name, names))};
}

} // namespace gesso::checker
