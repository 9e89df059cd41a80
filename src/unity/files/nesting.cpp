// Project::hierarchy(): follows a file's prefab instances to their sources, and expands each of those once.

#include "unity/files/expander.hpp"
#include "unity/files/paths.hpp"
#include "unity/files/project.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <optional>

namespace gesso::unity {
namespace {

using HierarchyResult = Result<std::shared_ptr<const Hierarchy>>;

/// A scene or prefab on its way through three steps, each taken once: read, surveyed, expanded. A step waits only for
/// steps that are already finished in other files, so threads cannot deadlock, even on prefabs that form a cycle.
struct PrefabFile {
    PrefabFile(const Project& project, std::string file_path) : path(std::move(file_path)) {
        const auto read = project.read_yaml(path);
        Result<PrefabSource> described = read ? read_prefab_source(**read) : read.error();
        if (!described) {
            error = described.error();
            return;
        }
        source = std::move(*described);
        // Most files of a project hold no UI; the few of those that are needed are read again.
        if (source.has_rect_transform ||
            std::ranges::any_of(source.instances, &PrefabSource::Instance::is_placed_as_ui)) {
            file = *read;
        }
    }

    std::string path;
    std::optional<Error> error;
    PrefabSource source;
    std::shared_ptr<const YamlFile> file;

    struct Survey {
        std::vector<const PrefabFile*> needed; ///< For each instance, its source; null if missing or left out.
        bool has_ui = false;
        size_t level = 1; ///< One more than that of any source.
        size_t size = 0;  ///< Objects and components, expanded.
        size_t cost = 0;  ///< The size, plus the cost of the dearest source.
    };
    mutable std::once_flag survey_once;
    mutable std::atomic<bool> is_surveyed = false;
    mutable Survey survey;

    mutable std::once_flag expand_once;
    mutable std::atomic<bool> is_expanded = false;
    mutable HierarchyResult hierarchy = Error();
};

const PrefabFile& load_prefab(const Project& project, const std::string& path) {
    return project.load_once<PrefabFile>(path, [&] { return PrefabFile(project, path); });
}

/// Null for a missing prefab, and for a model, which is an instance's source too but never holds UI.
const PrefabFile* source_of(const Project& project, const PrefabSource::Instance& instance) {
    const Asset* asset = project.find(instance.source);
    const bool is_prefab = asset != nullptr && asset->kind == FileKind::File && has_extension(asset->path, ".prefab");
    return is_prefab ? &load_prefab(project, asset->path) : nullptr;
}

bool is_missing(const Project& project, const PrefabSource::Instance& instance) {
    const Asset* asset = project.find(instance.source);
    return asset == nullptr || (asset->kind != FileKind::File && has_extension(asset->path, ".prefab"));
}

/// All of its sources must have been surveyed.
void survey_one(const Project& project, const PrefabFile& prefab) {
    PrefabFile::Survey& survey = prefab.survey;
    survey.has_ui = prefab.source.has_rect_transform;
    survey.size = prefab.source.object_count;
    for (const PrefabSource::Instance& instance : prefab.source.instances) {
        const PrefabFile* source = source_of(project, instance);
        const bool is_needed = source != nullptr && (source->survey.has_ui || instance.bears_children);
        survey.needed.push_back(is_needed ? source : nullptr);
        survey.has_ui |= source != nullptr ? source->survey.has_ui : instance.is_placed_as_ui;
        survey.level = std::max(survey.level, source != nullptr ? source->survey.level + 1 : 1);
        if (is_needed) {
            survey.size = std::min(survey.size + source->survey.size, Project::max_objects + 1);
            survey.cost = std::max(survey.cost, source->survey.cost);
        }
    }
    survey.cost += survey.size;
    prefab.is_surveyed = true;
}

struct Step {
    const PrefabFile* prefab;
    size_t next_instance = 0;
};

/// An error at the instance in the outermost file through which the fault was reached.
Error error_along(const std::vector<Step>& steps, std::string message) {
    const PrefabFile& top = *steps.front().prefab;
    return {top.path, top.source.instances[steps.front().next_instance - 1].line, std::move(message)};
}

Error broken_source(const Project& project, const std::vector<Step>& steps, const Error& cause) {
    return error_along(steps, fmt::format("a prefab used here cannot be read: {}:{}: {}", project.relative(cause.file),
                                          cause.line, cause.message));
}

Error cycle(const std::vector<Step>& steps, const PrefabFile& repeated) {
    std::string chain;
    for (const Step& step : steps) {
        chain += fmt::format("{} > ", file_name(step.prefab->path));
    }
    return error_along(
        steps, fmt::format("prefab cycle: {}{}; remove one of these instances", chain, file_name(repeated.path)));
}

/// Failures are not remembered, so the error for a file does not depend on which files were looked at before it.
std::optional<Error> survey_all(const Project& project, const PrefabFile& top) {
    std::vector<Step> steps{{&top}};
    while (!steps.empty()) {
        Step& step = steps.back();
        const PrefabFile& prefab = *step.prefab;
        if (prefab.is_surveyed || step.next_instance == prefab.source.instances.size()) {
            std::call_once(prefab.survey_once, survey_one, project, prefab);
            steps.pop_back();
            continue;
        }
        const PrefabFile* source = source_of(project, prefab.source.instances[step.next_instance++]);
        if (source == nullptr) {
            continue;
        }
        if (source->error) {
            return broken_source(project, steps, *source->error);
        }
        if (std::ranges::any_of(steps, [&](const Step& outer) { return outer.prefab->path == source->path; })) {
            return cycle(steps, *source);
        }
        if (steps.size() + (source->is_surveyed ? source->survey.level : 1) > Project::max_prefab_nesting) {
            return error_along(steps, fmt::format("prefabs are nested more than {} deep here, the most that Gesso "
                                                  "reads; unpack some of them",
                                                  Project::max_prefab_nesting));
        }
        steps.push_back({source});
    }
    return std::nullopt;
}

/// All of its needed sources must have been expanded.
void expand_one(const Project& project, const PrefabFile& prefab) {
    std::vector<InstanceSource> instances;
    for (const PrefabSource::Instance& instance : prefab.source.instances) {
        const PrefabFile* source = prefab.survey.needed[instances.size()];
        instances.push_back(
            {instance.index, source != nullptr ? source->hierarchy->get() : nullptr, is_missing(project, instance)});
    }
    const auto file = prefab.file != nullptr ? prefab.file : project.read_yaml(prefab.path);
    if (!file) {
        prefab.hierarchy = file.error();
    } else if ((*file)->objects().size() != prefab.source.object_count) {
        prefab.hierarchy = Error{prefab.path, 0, "the file changed while it was being read; run again"};
    } else {
        prefab.hierarchy =
            expand(*file, has_extension(prefab.path, ".unity"), instances, static_cast<uint8_t>(prefab.survey.level));
    }
    prefab.is_expanded = true;
}

HierarchyResult expand_all(const Project& project, const PrefabFile& top) {
    std::vector<Step> steps{{&top}};
    while (!steps.empty()) {
        Step& step = steps.back();
        const PrefabFile& prefab = *step.prefab;
        if (prefab.is_expanded || step.next_instance == prefab.survey.needed.size()) {
            std::call_once(prefab.expand_once, expand_one, project, prefab);
            steps.pop_back();
            if (!prefab.hierarchy && !steps.empty()) {
                return broken_source(project, steps, prefab.hierarchy.error());
            }
        } else if (const PrefabFile* source = prefab.survey.needed[step.next_instance++]) {
            steps.push_back({source});
        }
    }
    return top.hierarchy;
}

HierarchyResult hierarchy_of(const Project& project, const PrefabFile& top) {
    if (std::optional<Error> error = top.error ? top.error : survey_all(project, top)) {
        return *error;
    }
    if (!top.survey.has_ui) {
        auto empty = std::make_shared<Hierarchy>();
        empty->path = top.path;
        empty->is_scene = has_extension(top.path, ".unity");
        return std::shared_ptr<const Hierarchy>(std::move(empty));
    }
    if (top.survey.cost > Project::max_objects) {
        return Error{top.path, top.source.instances.empty() ? 1 : top.source.instances.front().line,
                     "with its prefabs expanded this file has more than 2,000,000 objects and components, the most "
                     "that Gesso reads; split it, or check the prefabs that it is made of"};
    }
    return expand_all(project, top);
}

} // namespace

Result<std::shared_ptr<const Hierarchy>> Project::hierarchy(const std::string& path) const {
    // Only sources are kept: nothing is an instance of the largest files.
    return is_loaded<PrefabFile>(path) ? hierarchy_of(*this, load_prefab(*this, path))
                                       : hierarchy_of(*this, PrefabFile(*this, path));
}

} // namespace gesso::unity
