#include "audit/rules/rule.hpp"

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "text-interleaving",
    .summary = "Text between images, or fonts and presets that split text",
    .finds = "Text that a nearby Image is drawn over, where drawing the text last would save two draws or a third of "
             "them; and text in several fonts or material presets, where one would save four draws or half of them.",
    .why = "Text never shares a draw with an Image, so each layer of text under an Image costs a draw and cuts the "
           "Images in two. Each font, and each TextMeshPro material preset, is a draw of its own at each depth.",
    .marker = "Different Material Instance or Different Texture in the Batch Breaking Reason column of the UI module.",
    .before = "Frame, name, badge, count, each overlapping the last: 4 draws.",
    .after = "Frame, badge, name, count: 2 draws.",
};

/// How many later meshes are searched for one that lies on a text.
constexpr size_t reach = 16;
/// An Image this many times larger than its text's rectangle is a window over it, not a part of the same widget.
constexpr float max_cover_ratio = 12;

/// The first Image of the same widget, or of the next, that is drawn over a text.
std::optional<size_t> find_cover(Inspection& in, size_t text) {
    const uint32_t object = in.object_of(text);
    const uint32_t parent = in.objects[object].parent;
    if (parent == unity::no_object) {
        return std::nullopt;
    }
    const Bounds& ink = in.meshes[text].bounds;
    for (size_t mesh = text + 1; mesh < std::min(text + reach, in.meshes.size()); ++mesh) {
        const uint32_t image = in.object_of(mesh);
        const Bounds& box = in.meshes[mesh].bounds;
        if (in.is_text(mesh) || in.meshes[mesh].is_pop || image == object || !box.overlaps(ink)) {
            continue;
        }
        const bool is_neighbour =
            in.is_within(image, parent) ||
            (in.objects[image].parent == in.objects[parent].parent && area_of(box.intersected(ink)) < area_of(ink) / 2);
        // Scripts show such an Image instead of the text, or over it on purpose.
        const bool may_be_switched =
            in.usage.has_between(image, in.is_within(image, parent) ? parent : in.objects[parent].parent,
                                 Usage::Referenced | Usage::Animated);
        const bool is_part = is_neighbour && !may_be_switched && in.is_fresh(image) &&
                             in.elements[mesh].clip == in.elements[text].clip &&
                             area_of(box) <= max_cover_ratio * area_of(unity::box_of(in.screen, object));
        return is_part ? std::optional(mesh) : std::nullopt;
    }
    return std::nullopt;
}

void check_order(Inspection& in) {
    std::map<size_t, size_t> covers;
    for (size_t mesh = 0; mesh < in.meshes.size(); ++mesh) {
        if (const auto cover =
                in.is_text(mesh) && in.is_fresh(in.object_of(mesh)) ? find_cover(in, mesh) : std::nullopt) {
            covers[mesh] = *cover;
        }
    }
    if (covers.empty()) {
        return;
    }
    // Each text goes up to the end of the run of plain meshes that it lies in.
    const int saved = in.draws_saved([&](Elements& elements) {
        constexpr uint32_t barriers = batch::Element::StartsCanvas | batch::Element::MaskPop;
        Elements waiting;
        elements.clear();
        for (size_t mesh = 0; mesh < in.elements.size(); ++mesh) {
            if ((in.elements[mesh].flags & barriers) != 0) {
                elements.insert(elements.end(), waiting.begin(), waiting.end());
                waiting.clear();
            }
            (covers.contains(mesh) && (in.elements[mesh].flags & barriers) == 0 ? waiting : elements)
                .push_back(in.elements[mesh]);
        }
        elements.insert(elements.end(), waiting.begin(), waiting.end());
    });
    const uint32_t text = in.object_of(covers.begin()->first);
    if (saved >= 2 || 3 * saved >= in.draws.count) {
        in.report(
            in.line_of(text), text, {.draws = saved},
            fmt::format("text `{}` lies under Image `{}`{}; draw text after the Images, or keep their boxes apart",
                        in.name(text), in.name(in.object_of(covers.begin()->second)),
                        covers.size() > 1 ? fmt::format(", the first of {} such texts", covers.size()) : ""));
    }
}

void check_fonts(Inspection& in) {
    // Stencil copies of a material have ids of their own, so a look is known by its material's name and its texture.
    std::map<std::pair<std::string, TextureId>, std::vector<size_t>> looks;
    for (size_t mesh = 0; mesh < in.meshes.size(); ++mesh) {
        if (in.is_text(mesh) && in.meshes[mesh].part == 0 && in.is_fresh(in.object_of(mesh))) {
            looks[{in.screen.material_name(in.meshes[mesh]), in.meshes[mesh].texture}].push_back(mesh);
        }
    }
    if (looks.size() < 2) {
        return;
    }
    const auto by_use = [](const auto& look) { return look.second.size(); };
    const std::vector<size_t>& rarest = std::ranges::min_element(looks, {}, by_use)->second;
    const int saved = in.draws_saved([&](Elements& elements) {
        std::map<int, batch::Element> by_masks;
        for (const auto& look : looks) {
            for (const size_t mesh : look.second) {
                const batch::Element& model =
                    by_masks.try_emplace(in.masks_above(in.object_of(mesh)), elements[mesh]).first->second;
                elements[mesh].material = model.material;
                elements[mesh].texture = model.texture;
            }
        }
    });
    if (saved < 4 && 2 * saved < in.draws.count) {
        return;
    }
    const uint32_t object = in.object_of(rarest.front());
    const Value& fields = in.roles.graphic_of(object)->fields;
    const bool is_legacy = static_cast<bool>(fields["m_FontData"]);
    const canvas::MeshReport& mesh = in.meshes[rarest.front()];
    in.report(
        is_legacy                    ? fields["m_FontData"]["m_Font"]
        : fields["m_sharedMaterial"] ? fields["m_sharedMaterial"]
                                     : fields["m_fontAsset"],
        object, {.draws = saved},
        fmt::format(
            "the text here is split over {} fonts and presets; use fewer, starting with {} on `{}`, which has {} of it",
            looks.size(),
            is_legacy ? unity::name_of(in.roles.project(), in.screen.texture(mesh.texture))
                      : in.screen.material_name(mesh),
            in.name(object), rarest.size() == 1 ? "one piece" : fmt::format("{} pieces", rarest.size())));
}

void check_state(Inspection& in) {
    check_order(in);
    check_fonts(in);
}

} // namespace

extern const Rule text_interleaving{.page = page, .check_state = check_state};

} // namespace gesso::audit
