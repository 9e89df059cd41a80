#include "audit/rules/rule.hpp"
#include <numeric>

namespace gesso::audit {
namespace {

constexpr checker::RulePage page{
    .name = "batch-break",
    .summary = "An element whose order, texture or material splits a draw",
    .finds = "An element that has a draw to itself between two draws that would otherwise be one, because of its "
             "texture or its material; and a nested Canvas or a RectMask2D that could be drawn first or last among its "
             "siblings with no overlap changing. Each change is tried, and reported only if it saves a draw.",
    .why = "Unity joins only neighbours with one material and one texture, so a stranger in the middle costs its own "
           "draw and cuts another in two. Nothing joins across a nested Canvas.",
    .marker = "The Batch Breaking Reason column of the UI module, and `Canvas.RenderSubBatch` in the Frame Debugger.",
    .before = "A frame and an icon from one atlas, with an Image that has no sprite between them: 3 draws.",
    .after = "The middle Image has a white sprite from that atlas: 1 draw.",
};

/// The meshes whose draw lies between two draws of Images that Unity would otherwise join, each with a mesh of the draw
/// before.
std::map<size_t, size_t> find_splitters(const Inspection& in) {
    std::map<uint32_t, size_t> firsts;
    for (size_t mesh = 0; mesh < in.meshes.size(); ++mesh) {
        if (!in.is_text(mesh)) {
            firsts.try_emplace(in.meshes[mesh].batch, mesh);
        }
    }
    std::map<size_t, size_t> neighbour_of;
    for (size_t mesh = 0; mesh < in.meshes.size(); ++mesh) {
        const auto own = firsts.find(in.meshes[mesh].batch);
        if (own == firsts.end() || own == firsts.begin() || std::next(own) == firsts.end()) {
            continue;
        }
        const size_t first = std::prev(own)->second;
        const batch::Element& before = in.elements[first];
        const batch::Element& after = in.elements[std::next(own)->second];
        if (std::tie(before.material, before.texture, before.clip) ==
                std::tie(after.material, after.texture, after.clip) &&
            before.clip == in.elements[mesh].clip) {
            neighbour_of[mesh] = first;
        }
    }
    return neighbour_of;
}

void check_looks(Inspection& in) {
    const std::map<size_t, size_t> neighbour_of = find_splitters(in);
    const auto material_of = [&](size_t mesh) {
        return in.screen.canvas().graphic(in.meshes[mesh].node).paint.material_instance;
    };
    const auto line_of = [&](uint32_t object) {
        const std::optional<size_t> mesh = in.mesh_of(object);
        const Component* image = in.roles.find(object, Script::Image);
        if (!mesh || !neighbour_of.contains(*mesh) || image == nullptr ||
            unity::is_invisible_image(in.screen, in.usage, object) || in.screen.canvas().group(node_of(object)).mask) {
            return Value();
        }
        const size_t neighbour = neighbour_of.at(*mesh);
        if (material_of(*mesh) != 0 && material_of(neighbour) == 0) {
            return image->fields["m_Material"];
        }
        // An Image that a script holds may be given any sprite.
        const bool can_join = in.elements[*mesh].material == in.elements[neighbour].material &&
                              !in.usage.has(object, Usage::Referenced) && source_of(in, *mesh).can_be_packed &&
                              source_of(in, neighbour).can_be_packed;
        return can_join ? image->fields["m_Sprite"] : Value();
    };
    for (const Instances& images : in.find(line_of)) {
        const size_t mesh = *in.mesh_of(images.first());
        const size_t neighbour = neighbour_of.at(mesh);
        const int saved = in.draws_saved([&](Elements& elements) {
            for (const uint32_t object : images.objects) {
                const size_t own = *in.mesh_of(object);
                elements[own].material = in.elements[neighbour_of.at(own)].material;
                elements[own].texture = in.elements[neighbour_of.at(own)].texture;
            }
        });
        if (saved < 2) {
            continue;
        }
        const auto texture_of = [&](size_t index) {
            const unity::ScreenTexture& texture = in.screen.texture(in.meshes[index].texture);
            return fmt::format("{}{}", texture.kind == unity::ScreenTexture::Kind::BuiltIn ? "a stand-in for " : "",
                               unity::name_of(in.roles.project(), texture));
        };
        const bool joins_white = in.meshes[mesh].texture == 0 || in.meshes[neighbour].texture == 0;
        const std::string change =
            material_of(mesh) != 0
                ? fmt::format("its material {}; give it the default material{}",
                              in.screen.material_name(in.meshes[mesh]),
                              in.meshes[mesh].texture != in.meshes[neighbour].texture ? " and their atlas" : "")
            : joins_white
                ? fmt::format("its texture; put {} and a white sprite for the plain Images in one atlas",
                              texture_of(in.meshes[mesh].texture != 0 ? mesh : neighbour))
                : fmt::format("its texture; put {} in one atlas with {}", texture_of(mesh), texture_of(neighbour));
        in.report(images.line, images.first(), {.draws = saved},
                  fmt::format("`{}` splits the draw of `{}` by {}", in.name(images.first()),
                              in.name(in.object_of(neighbour)), change));
    }
}

/// Moves the meshes of an object's subtree to one end of its parent's, unless they would pass one that they overlap.
void move_to_end(const Inspection& in, uint32_t object, bool to_last, Elements& elements) {
    const uint32_t parent = in.objects[object].parent;
    const auto is_own = [&](size_t mesh) { return in.is_within(in.object_of(mesh), object); };
    const auto is_siblings = [&](size_t mesh) {
        return mesh < elements.size() && in.object_of(mesh) != parent && in.is_within(in.object_of(mesh), parent);
    };
    const size_t begin = *in.mesh_of(in.drawn_within(object).front());
    size_t end = begin;
    Bounds box;
    for (; end < elements.size() && is_own(end); ++end) {
        box = box.united(in.meshes[end].bounds);
    }
    size_t far = to_last ? end : begin;
    for (; is_siblings(to_last ? far : far - 1); to_last ? ++far : --far) {
        if (in.meshes[to_last ? far : far - 1].bounds.overlaps(box)) {
            return;
        }
    }
    std::vector<size_t> order(elements.size());
    std::iota(order.begin(), order.end(), 0);
    const auto at = [&](size_t index) { return order.begin() + static_cast<ptrdiff_t>(index); };
    to_last ? std::rotate(at(begin), at(end), at(far)) : std::rotate(at(far), at(begin), at(end));
    const auto canvas_at = [&](size_t index) { return in.usage.canvas_of(in.object_of(order[index])); };
    for (size_t index = 0; index < order.size(); ++index) {
        elements[index] = in.elements[order[index]];
        const bool starts = index != 0 && canvas_at(index) != canvas_at(index - 1);
        elements[index].flags = (elements[index].flags & ~uint32_t{batch::Element::StartsCanvas}) |
                                (starts ? batch::Element::StartsCanvas : 0U);
    }
}

void check_order(Inspection& in) {
    for (const uint32_t object : in.fresh) {
        const canvas::Group& group = in.screen.canvas().group(node_of(object));
        const uint32_t parent = in.objects[object].parent;
        if (!(group.is_canvas || group.clip) || group.sort || parent == unity::no_object ||
            in.drawn_within(object).empty() || in.layout_group_of(parent) != nullptr ||
            in.usage.has(object, Usage::Moved)) {
            continue;
        }
        const char* kind = group.is_canvas ? "Canvas" : "RectMask2D";
        for (const bool to_last : {true, false}) {
            if (const int saved =
                    in.draws_saved([&](Elements& elements) { move_to_end(in, object, to_last, elements); });
                saved > 0) {
                in.report(in.line_of(object), object, {.draws = saved},
                          fmt::format("the {} of `{}` splits the draws around it; make it the {} child of `{}`, which "
                                      "passes nothing that it overlaps",
                                      kind, in.name(object), to_last ? "last" : "first", in.name(parent)));
                break;
            }
        }
    }
}

void check_state(Inspection& in) {
    check_looks(in);
    check_order(in);
}

} // namespace

extern const Rule batch_break{.page = page, .check_state = check_state};

} // namespace gesso::audit
