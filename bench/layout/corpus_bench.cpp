// Real screens, as `gesso convert` states them. Each side solves a tree that it has just built, so nothing is cached.
#include "cli/host/host.hpp"
#include "contest.hpp"
#include "contestants.hpp"
#include "gesso/converter.hpp"
#include "gesso/document.hpp"

#include <filesystem>
#include <memory>
#include <optional>

namespace gesso::bench {
namespace {

constexpr Vec2 screen_size{1920, 1080};
constexpr size_t scene_nodes = 1000;
constexpr size_t most_screens = 30;

/// The nodes that are laid out, in a frame of the screen's size. Empty if it has a grid, which Yoga lacks.
Scene scene_of(const Layout& layout) {
    Scene scene{{.style = {.width = screen_size.x, .height = screen_size.y}}};
    std::map<uint32_t, uint32_t> places;
    for (NodeId node = layout.root(); layout.contains(node); node = layout.next(node)) {
        if (layout.is_collapsed(node)) {
            continue;
        }
        const uint32_t parent = node == layout.root() ? 0 : places[layout.parent(node).index];
        places[node.index] = static_cast<uint32_t>(scene.size());
        Style& style = scene.emplace_back(SceneNode{parent, layout.style(node)}).style;
        style.offset = {};
        if (style.layout == Arrangement::Grid) {
            return {};
        }
    }
    return scene;
}

template <class Tree>
void rebuild(std::optional<Tree>& tree, const Scene& scene) {
    tree.emplace(scene);
    for (uint32_t node = 1; node < scene.size(); ++node) {
        tree->add(node, Layout::at_end);
    }
}

struct Trees {
    Scene scene;
    std::optional<GessoTree> ours;
    std::optional<YogaTree> theirs;

    std::string difference() {
        rebuild(ours, scene);
        rebuild(theirs, scene);
        return bench::difference(*ours, *theirs, scene.size());
    }
};

/// The project's costliest screens, one below another. Those that mean something else in flexbox are left out.
Match corpus_match(const std::string& project) {
    const cli::DiskFiles files;
    const checker::CheckResult checked = checker::check({files}, {&project, 1});
    std::vector<Scene> screens;
    const size_t tried = std::min(checked.screens.size(), most_screens);
    for (const checker::ScreenSummary& summary : std::span(checked.screens).first(tried)) {
        const Result<converter::Conversion> converted =
            converter::convert({files}, checked.base + '/' + summary.file, project);
        Layout layout;
        if (converted && read_document(converted->document, summary.file, layout, layout.root())) {
            if (Trees alone{scene_of(layout)}; !alone.scene.empty() && alone.difference().empty()) {
                screens.push_back(alone.scene);
            }
        }
    }
    const auto trees = std::make_shared<Trees>();
    Scene& scene = trees->scene = {{.style = {.width = screen_size.x}}};
    for (size_t turn = 0; !screens.empty() && scene.size() < scene_nodes; ++turn) {
        const auto first = static_cast<uint32_t>(scene.size());
        for (SceneNode node : screens[turn % screens.size()]) {
            node.parent = scene.size() == first ? 0 : node.parent + first;
            scene.push_back(node);
        }
    }
    scene.resize(std::min(scene.size(), scene_nodes));
    return {
        {[=] { trees->ours->solve(); }, [=] { rebuild(trees->ours, trees->scene); }},
        {[=] { trees->theirs->solve(); }, [=] { rebuild(trees->theirs, trees->scene); }},
        [=] { return trees->scene.size() == scene_nodes ? trees->difference() : "no screen could be compared"; },
        {{"screens", static_cast<double>(screens.size())}, {"left_out", static_cast<double>(tried - screens.size())}}};
}

void add_contests() {
    for (const std::string name : {"decentraland", "material-ui", "techmania", "xsolla-store"}) {
        const std::string project = GESSO_SHARED_DIR "/corpus/" + name;
        if (std::error_code no_corpus; std::filesystem::is_directory(project, no_corpus)) {
            add_contest("layout/corpus-" + name + '/' + std::to_string(scene_nodes), "yoga",
                        [=] { return corpus_match(project); });
        }
    }
}

const Suite suite(add_contests);

} // namespace
} // namespace gesso::bench
