#include "audit/open_file.hpp"

namespace gesso::checker {
namespace {

using audit::no_object;

/// Paths grow with the square of a hierarchy's depth.
constexpr size_t max_path_bytes = size_t{256} << 20;

/// Returns each object's index in `nodes`, or nothing if the paths would be too long.
std::optional<std::vector<uint32_t>> list_nodes(const audit::Screen& screen, std::vector<Node>& nodes) {
    std::vector<uint32_t> node_of(screen.objects.size(), no_object);
    std::vector<uint32_t> parents;
    std::vector<size_t> path_sizes;
    size_t path_bytes = 0;
    for (uint32_t object = 0; object < screen.objects.size(); ++object) {
        if (!screen.is_shown(object)) {
            continue;
        }
        const uint32_t above = screen.objects[object].parent;
        const uint32_t parent = parents.emplace_back(above != no_object ? node_of[above] : no_object);
        Node node{screen.name(object), parent == no_object ? screen.path(object) : "",
                  parent == no_object ? 0 : nodes[parent].level + 1, screen.rect(object), screen.anchored(object)};
        path_sizes.push_back(parent == no_object ? node.path.size() : path_sizes[parent] + 1 + node.name.size());
        if (path_bytes += path_sizes.back(); path_bytes > max_path_bytes) {
            return std::nullopt;
        }
        node_of[object] = static_cast<uint32_t>(nodes.size());
        nodes.push_back(std::move(node));
    }
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (Node& node = nodes[index]; parents[index] != no_object) {
            node.path.reserve(path_sizes[index]);
            node.path.append(nodes[parents[index]].path).append("/").append(node.name);
        }
    }
    return node_of;
}

void list_batches(const audit::Screen& screen, const canvas::Report& report, std::span<const uint32_t> node_of,
                  TreeResult& result) {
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

Result<TreeResult> tree(const Host& host, const std::string& file, const Options& options) {
    const Result<std::unique_ptr<audit::OpenFile>> opened = audit::open_file(host, file, options);
    if (!opened) {
        return opened.error();
    }
    audit::States& states = *(*opened)->states;
    audit::Screen& screen = states.screen();
    TreeResult result{(*opened)->name, options.screen, states.policy(), states.price()};
    const std::optional<std::vector<uint32_t>> node_of = list_nodes(screen, result.nodes);
    if (!node_of) {
        return Error{file, 0, "the objects' paths come to more than 256 MiB, the most that Gesso lists; choose a root"};
    }
    list_batches(screen, screen.report(), *node_of, result);
    result.panels = screen.unique_paths(states.panels());
    result.unknown = states.unknown();
    return result;
}

} // namespace gesso::checker
