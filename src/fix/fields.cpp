// The fixes that change a field or two of one object.

#include "fix/ballot.hpp"
#include "fix/cover.hpp"
#include "fix/fixes.hpp"
#include "unity/import/built_in_sprites.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gesso::fix {
namespace {

using unity::Component;
using unity::Script;
using unity::set_value;
using unity::Splice;
using unity::Value;

std::vector<Edit> elect(const Context& context, const Voter& voter) {
    return edits_of(hold_ballot(context.session, voter));
}

std::string doubt(const Traits& traits, std::string_view check) {
    return std::string(traits.is_scripted || traits.may_be_animated ? check : "");
}

bool is_target(const Traits& traits) {
    return traits.graphic->fields["m_RaycastTarget"].to_bool(true);
}

/// An Image that is filled by nothing has no mesh, yet stays an Image and a raycast target. Only one with a sprite
/// is filled at all. None if it cannot be done in the file of `site`.
std::vector<Splice> empty_image(const Subject& subject, uint32_t object, const Value& site) {
    constexpr unity::Reference ui_sprite{10905, unity::built_in_guid};
    const Traits& traits = subject.traits[object];
    const Value& fields = traits.graphic->fields;
    const Value sprite = fields["m_Sprite"];
    if (!traits.is_plain_image || traits.swaps_sprite ||
        !lie_together({site, fields["m_Type"], fields["m_FillAmount"]}) || sprite_size_matters(subject, object)) {
        return {};
    }
    std::vector<Splice> splices{set_value(fields["m_Type"], "3"), set_value(fields["m_FillAmount"], "0")};
    if (subject.looks[object]->texture.kind == unity::ScreenTexture::Kind::White ||
        subject.looks[object]->texture.kind == unity::ScreenTexture::Kind::Unseen) {
        if (!lie_together({site, sprite}) || !sprite.is_map()) {
            return {};
        }
        splices.push_back(set_value(sprite, unity::reference_text(ui_sprite, 0)));
    }
    return splices;
}

/// What keeps a Mask's hidden Graphic hidden without the Mask.
std::vector<Splice> hide_mask_graphic(const Subject& subject, uint32_t object, const Value& site) {
    const Traits& traits = subject.traits[object];
    const Value enabled = traits.graphic->fields["m_Enabled"];
    if (is_target(traits)) {
        return empty_image(subject, object, site);
    }
    return lie_together({site, enabled}) ? std::vector{set_value(enabled, "0")} : std::vector<Splice>();
}

/// Completes the vote for an edit after which the object has no Mask.
Vote without_mask(const Subject& subject, uint32_t object, Vote vote) {
    if (is_hidden_mask(subject, object)) {
        const std::vector<Splice> hiding = hide_mask_graphic(subject, object, vote.site);
        if (hiding.empty()) {
            return Vote::against(vote.site);
        }
        vote.splices.insert(vote.splices.end(), hiding.begin(), hiding.end());
    }
    return vote;
}

bool is_drawn_in_vain(const Subject& subject, uint32_t object) {
    return subject.verdicts[object].is_invisible && is_invisible(subject, object) &&
           subject.traits[object].cutter == nullptr && !subject.traits[object].is_animated &&
           std::ranges::any_of(subject.views, [&](const View& view) {
               return view.part_of(object) != nullptr && view.part_of(object)->vertices != 0;
           });
}

/// The sizes of legacy text are estimates, so the largest size must fit on one line with much to spare.
bool fits_easily(const Part& part, float font_size) {
    const Vec2 room = part.box.size();
    const float line = font_size * part.world.y_axis.y;
    return part.is_upright && part.mesh.has_area() && part.mesh.size().x <= 0.75F * room.x &&
           part.mesh.size().y <= 1.3F * line && 1.6F * line <= room.y;
}

bool has_known_font(const Subject& subject, const Value& reference) {
    constexpr int64_t built_in_font = 10102;
    const unity::Asset* asset = subject.project().find(reference.to_reference().guid);
    return asset != nullptr ? asset->kind == FileKind::File : reference.to_reference().file_id == built_in_font;
}

} // namespace

std::vector<Edit> flatten_z(Context& context) {
    // Further out than this, an object lies beyond what the canvas shows, which may be meant.
    constexpr float furthest = 1000;
    return elect(context, [](const Subject& subject, uint32_t object) -> Vote {
        const Component& transform = subject.roles().components_of(object).front();
        const Value z = transform.fields["m_LocalPosition"]["z"];
        const Traits& traits = subject.traits[object];
        // Every screen in which it has a z has a say, also one that does not find it stray.
        if (transform.class_id != unity::ClassId::RectTransform || z.to_float() == 0 ||
            subject.hierarchy().objects[object].parent == no_object) {
            return {};
        }
        if (!subject.verdicts[object].has_stray_z || traits.is_in_perspective || traits.may_turn ||
            traits.canvas == object || std::abs(z.to_float()) >= furthest) {
            return Vote::against(z);
        }
        return {z,
                {set_value(z, "0")},
                fmt::format("z was {} and is now 0", z.text()),
                "that no script shows this under a perspective camera or in world space"};
    });
}

std::vector<Edit> clear_raycast_targets(Context& context) {
    return elect(context, [](const Subject& subject, uint32_t object) -> Vote {
        const Traits& traits = subject.traits[object];
        if (traits.graphic == nullptr || !is_target(traits)) {
            return {};
        }
        const Value target = traits.graphic->fields["m_RaycastTarget"];
        const auto is_backed = [&](const View& view) {
            return Cover(subject, view).is_backed(object, [](uint32_t) { return true; });
        };
        if (!target || subject.verdicts[object].is_needed_target || !traits.graphic->enabled() || traits.is_animated ||
            !always(subject, object, is_backed)) {
            return Vote::against(target);
        }
        return {target,
                {set_value(target, "0")},
                "no longer a raycast target; one behind it takes its hits to the same handler",
                "that no script moves it off that target, or asks which object the pointer is over"};
    });
}

std::vector<Edit> cull_invisible_images(Context& context) {
    const bool knows_culling = context.version >= unity::Version{2018, 2};
    return elect(context, [&](const Subject& subject, uint32_t object) -> Vote {
        const Component* renderer = subject.roles().find(object, unity::ClassId::CanvasRenderer);
        if (renderer == nullptr || !is_drawn_in_vain(subject, object)) {
            return {};
        }
        const Value culls = renderer->fields["m_CullTransparentMesh"];
        const Value site = culls ? culls : renderer->fields["m_GameObject"];
        const Traits& traits = subject.traits[object];
        if (is_target(traits) || !site || (!culls && !knows_culling)) {
            return Vote::against(site);
        }
        return {site,
                {culls ? set_value(culls, "1") : unity::append_field(renderer->fields, "m_CullTransparentMesh: 1")},
                "this clear Image is now culled instead of drawn",
                doubt(traits, "that no script makes it a raycast target while it is clear")};
    });
}

std::vector<Edit> empty_invisible_images(Context& context) {
    return elect(context, [](const Subject& subject, uint32_t object) -> Vote {
        const Traits& traits = subject.traits[object];
        if (traits.graphic == nullptr) {
            return {};
        }
        // A screen that gives the Image a colour votes too, since it would lose its picture.
        const Value type = traits.graphic->fields["m_Type"];
        if (!is_drawn_in_vain(subject, object) || !is_target(traits) || traits.is_scripted || traits.may_be_animated) {
            return Vote::against(type);
        }
        return {type, empty_image(subject, object, type),
                "this clear click area is now Filled by 0, so it takes hits and draws nothing",
                "that no script fades it in"};
    });
}

std::vector<Edit> switch_off_masks(Context& context) {
    return elect(context, [](const Subject& subject, uint32_t object) -> Vote {
        const Component* cutter = subject.traits[object].cutter;
        if (cutter == nullptr) {
            return {};
        }
        const Value enabled = cutter->fields["m_Enabled"];
        const std::span subtree(&subject.traits[object], subject.hierarchy().objects[object].subtree_end - object);
        // One with nothing in it waits for a script to fill it.
        if (!enabled || std::ranges::any_of(subtree, &Traits::is_scripted) || subtree.front().has_own_shading ||
            std::ranges::none_of(subtree.subspan(1), &Traits::graphic) ||
            !always(subject, object, [&](const View& view) { return Cover(subject, view).cuts_nothing(object); })) {
            return Vote::against(enabled);
        }
        return without_mask(subject, object,
                            {enabled,
                             {set_value(enabled, "0")},
                             fmt::format("this {} cuts nothing, and is now off", unity::class_name(cutter->script)),
                             "that no script adds to its content, moves it or makes it larger"});
    });
}

std::vector<Edit> replace_masks(Context& context) {
    constexpr unity::Reference from_source{11500000, unity::Guid::parse("3312d7739989d2b4e91e6319e9a96d76")};
    constexpr int64_t in_dll = -146154839;
    static constexpr std::string_view new_fields[] = {"m_Padding: {x: 0, y: 0, z: 0, w: 0}",
                                                      "m_Softness: {x: 0, y: 0}"};
    const bool has_padding = context.version >= unity::Version{2019, 4};
    return elect(context, [&](const Subject& subject, uint32_t object) -> Vote {
        const Traits& traits = subject.traits[object];
        if (traits.cutter == nullptr || traits.cutter->script != Script::Mask) {
            return {};
        }
        const Value& fields = traits.cutter->fields;
        const Value script = fields["m_Script"];
        const auto is_rectangle = [&](const View& view) { return Cover(subject, view).masks_as_rectangle(object); };
        // RectMask2D and the raycast field came in the same version of Unity.
        if (traits.is_scripted || traits.graphic == nullptr || !traits.graphic->fields["m_RaycastTarget"] ||
            !lie_together({fields, script, fields["m_ShowMaskGraphic"]}) || !always(subject, object, is_rectangle)) {
            return Vote::against(script);
        }
        const unity::Reference old = script.to_reference();
        const bool is_in_dll = old.file_id != from_source.file_id;
        const unity::Reference clip = is_in_dll ? unity::Reference{in_dll, old.guid} : from_source;
        return without_mask(subject, object,
                            {script,
                             {set_value(script, unity::reference_text(clip)),
                              unity::replace_field(fields["m_ShowMaskGraphic"],
                                                   std::span(new_fields).first(has_padding && !is_in_dll ? 2 : 0))},
                             "this rectangular Mask is now a RectMask2D",
                             "that no script looks for the Mask, turns it, or puts a custom shader in it"});
    });
}

std::vector<Edit> switch_off_best_fit(Context& context) {
    return elect(context, [](const Subject& subject, uint32_t object) -> Vote {
        const Traits& traits = subject.traits[object];
        const Value font = traits.is_text ? traits.graphic->fields["m_FontData"] : Value();
        const Value best_fit = font["m_BestFit"];
        if (!best_fit.to_bool()) {
            return {};
        }
        const Value largest = font["m_MaxSize"];
        const auto fits = [&](const View& view) { return fits_easily(*view.part_of(object), largest.to_float()); };
        if (!subject.verdicts[object].has_unused_best_fit || traits.is_scripted || traits.may_be_animated ||
            !lie_together({best_fit, font["m_FontSize"], largest}) || !has_known_font(subject, font["m_Font"]) ||
            !always(subject, object, fits)) {
            return Vote::against(best_fit);
        }
        return {best_fit,
                {set_value(best_fit, "0"), set_value(font["m_FontSize"], largest.text())},
                fmt::format("Best Fit always chose {}, so that is now the size and Best Fit is off", largest.text()),
                "that no script or translation gives it a longer text"};
    });
}

std::vector<Edit> hollow_covered_centres(Context& context) {
    return elect(context, [](const Subject& subject, uint32_t object) -> Vote {
        const Traits& traits = subject.traits[object];
        const std::optional<Look>& look = subject.looks[object];
        if (!look || look->image.mode != ImageMode::Sliced || !look->image.fill_center) {
            return {};
        }
        const Value fills = traits.graphic->fields["m_FillCenter"];
        const auto is_drawn = [&](const View& view) {
            return view.part_of(object) && view.part_of(object)->vertices != 0;
        };
        if (!fills || !traits.is_plain_image || traits.is_animated || look->image.sprite.border == Edges() ||
            std::ranges::none_of(subject.views, is_drawn) ||
            !always(subject, object, [&](const View& view) { return Cover(subject, view).hides_centre(object); })) {
            return Vote::against(fills);
        }
        return {fills,
                {set_value(fills, "0")},
                "the centre of this Image is clear or covered, and is no longer drawn",
                traits.is_under_script || traits.may_be_animated
                    ? "that no script changes its sprite or takes away what covers it"
                    : ""};
    });
}

} // namespace gesso::fix
