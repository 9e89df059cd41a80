#include "audit/listing.hpp"

namespace gesso::audit {
namespace {

using checker::Batch;
using checker::Mesh;

void list_batches(const Screen& screen, const canvas::Report& report, std::span<const uint32_t> node_of,
                  Listing& result) {
    const auto node_for = [&](NodeIndex node) { return node_of[screen.object_of(node)]; };
    for (const canvas::BatchReport& drawn : report.batches) {
        Batch batch{.first = node_for(drawn.first), .meshes = drawn.meshes, .vertices = drawn.vertices};
        if (drawn.before != no_node) {
            batch.broke = {std::string(batch::describe(drawn.reason)), node_for(drawn.before)};
        }
        result.batches.push_back(std::move(batch));
    }
    std::vector<std::vector<TextureId>> textures(report.batches.size());
    for (const canvas::MeshReport& mesh : report.meshes) {
        const Mesh::Role role = mesh.is_pop      ? Mesh::Role::MaskPop
                                : mesh.part != 0 ? Mesh::Role::SubMesh
                                                 : Mesh::Role::Graphic;
        result.nodes[node_for(mesh.node)].meshes.push_back({role, mesh.batch, mesh.depth, mesh.material});
        Batch& batch = result.batches[mesh.batch];
        if (batch.material.empty()) {
            batch.material = screen.material_name(mesh);
        }
        if (std::ranges::count(textures[mesh.batch], mesh.texture) == 0) {
            textures[mesh.batch].push_back(mesh.texture);
            batch.textures.push_back(screen.texture_name(mesh));
        }
    }
}

} // namespace

Listing list_state(Screen& screen) {
    Listing listing;
    std::vector<uint32_t> node_of(screen.objects.size(), no_object);
    for (uint32_t object = 0; object < screen.objects.size(); ++object) {
        if (!screen.is_shown(object)) {
            continue;
        }
        const uint32_t above = screen.objects[object].parent;
        const uint32_t parent = above != no_object ? node_of[above] : no_object;
        node_of[object] = static_cast<uint32_t>(listing.nodes.size());
        listing.objects.push_back(object);
        listing.nodes.push_back({screen.name(object), parent == no_object ? screen.path(object) : "",
                                 parent == no_object ? 0 : listing.nodes[parent].level + 1, screen.rect(object),
                                 screen.anchored(object)});
    }
    list_batches(screen, screen.report(), node_of, listing);
    return listing;
}

DrawList picture_with_counted_batches(Screen& screen, std::vector<Draw>& draws) {
    std::map<std::tuple<NodeIndex, bool, TextureId>, uint32_t> counted;
    for (const canvas::MeshReport& mesh : screen.report().meshes) {
        counted.try_emplace({mesh.node, mesh.is_pop, mesh.texture}, mesh.batch);
        counted.try_emplace({mesh.node, mesh.is_pop, 0}, mesh.batch);
    }
    DrawList list = screen.draw_for_picture({.policy = batch::Policy::None});
    std::vector<uint32_t> batch_of(screen.report().batches.size());
    for (const canvas::MeshReport& mesh : screen.report().meshes) {
        const auto same = counted.find({mesh.node, mesh.is_pop, mesh.texture});
        batch_of[mesh.batch] = same != counted.end() ? same->second : counted[{mesh.node, mesh.is_pop, 0}];
    }
    draws.assign(list.draws.begin(), list.draws.end());
    for (Draw& draw : draws) {
        draw.batch = batch_of[draw.batch];
    }
    list.draws = draws;
    return list;
}

} // namespace gesso::audit
