#pragma once

#include "cli/host/host.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "unity/import/screen.hpp"

#include <cmath>
#include <map>

// Needs gesso_unity_import and gesso_cli_host.
namespace gesso::test {

/// A child of a layout group whose file kept what a running Unity computed.
struct SavedRect {
    std::string file;
    std::string path;
    ugui::Anchoring unity; ///< Only its position and size_delta.
    ugui::Anchoring gesso;
    float error = unbounded; ///< The largest difference in those four numbers.
};

/// Takes the nearest ancestor that is saved switched off out of its parent, so that it keeps its saved size.
inline void keep_saved_size(unity::Screen& screen, uint32_t object) {
    const std::vector<unity::GameObject>& objects = screen.hierarchy().objects;
    do {
        object = objects[object].parent;
    } while (object != unity::no_object && objects[object].active);
    if (object != unity::no_object) {
        screen.solver().tree().move(unity::node_of(object), Tree::root);
    }
}

/// Lays out the cases of reference/saved.jsonl that depend on text, or those that do not.
inline std::vector<SavedRect> lay_out_saved_rects(bool with_text, bool at_saved_sizes = false) {
    const cli::DiskFiles files;
    std::map<std::string, unity::Project> projects;
    std::shared_ptr<const unity::Hierarchy> hierarchy;
    std::vector<SavedRect> results;
    for (const rapidjson::Document& line : read_json_lines(shared_path("reference/saved.jsonl"))) {
        if (line["text"].GetBool() != with_text) {
            continue;
        }
        const auto pair = [&](const char* key) { return Vec2{line[key][0].GetFloat(), line[key][1].GetFloat()}; };
        SavedRect result{line["file"].GetString(),
                         line["path"].GetString(),
                         {.position = pair("anchored_position"), .size_delta = pair("size_delta")}};
        const std::string path = shared_path("corpus/" + result.file).string();
        const std::string root = unity::find_project_root(files, path);
        const unity::Project& project = projects.try_emplace(root, files, root).first->second;
        if (hierarchy == nullptr || hierarchy->path != path) {
            hierarchy = *project.hierarchy(path);
        }
        // Siblings may share a name, and then the closest counts.
        for (const uint32_t object : unity::find_objects(*hierarchy, result.path)) {
            unity::Screen screen(project, hierarchy, {.root = object});
            if (at_saved_sizes) {
                keep_saved_size(screen, object);
            }
            screen.lay_out();
            const ugui::Anchoring& ours = screen.anchoring(object);
            const Vec2 moved = ours.position - result.unity.position;
            const Vec2 grown = ours.size_delta - result.unity.size_delta;
            const float error = std::max({std::abs(moved.x), std::abs(moved.y), std::abs(grown.x), std::abs(grown.y)});
            if (error < result.error) {
                result.gesso = ours;
                result.error = error;
            }
        }
        results.push_back(std::move(result));
    }
    return results;
}

} // namespace gesso::test
