#include "audit/listing.hpp"
#include "audit/open_file.hpp"

namespace gesso::checker {
namespace {

/// Paths grow with the square of a hierarchy's depth.
constexpr size_t max_path_bytes = size_t{256} << 20;

/// Fails, before it has taken the memory, if the paths would be too long.
bool add_paths(std::vector<Node>& nodes) {
    std::vector<size_t> sizes(nodes.size()); // Of the last path at each level.
    size_t bytes = 0;
    for (const Node& node : nodes) {
        sizes[node.level] = node.level == 0 ? node.path.size() : sizes[node.level - 1] + 1 + node.name.size();
        if (bytes += sizes[node.level]; bytes > max_path_bytes) {
            return false;
        }
    }
    std::vector<std::string_view> paths(nodes.size());
    for (Node& node : nodes) {
        if (node.level != 0) {
            node.path.reserve(paths[node.level - 1].size() + 1 + node.name.size());
            node.path.append(paths[node.level - 1]).append("/").append(node.name);
        }
        paths[node.level] = node.path;
    }
    return true;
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
    audit::Listing listing = audit::list_state(screen);
    if (!add_paths(listing.nodes)) {
        return Error{file, 0, "the objects' paths come to more than 256 MiB, the most that Gesso lists; choose a root"};
    }
    result.nodes = std::move(listing.nodes);
    result.batches = std::move(listing.batches);
    result.panels = screen.unique_paths(states.panels());
    result.unknown = states.unknown();
    return result;
}

} // namespace gesso::checker
