// fixer::apply(): every new file is staged in full before the first is put in place, so that a full disk or a missing
// permission is met while the project is still untouched.

#include "audit/inputs.hpp"
#include "fix/journal.hpp"
#include "unity/files/paths.hpp"

namespace gesso::fixer {
namespace {

using namespace fix;

constexpr std::string_view changed_meanwhile = "it changed while Gesso was working; run again";

std::vector<Error> find_obstacles(const Files& files, const Writer& writer, const ProjectChange& project) {
    if (files.kind(unfinished_journal(project.root)) != FileKind::Missing) {
        return {{unfinished_journal(project.root), 0,
                 "an earlier `gesso fix` is still writing or was cut short; `gesso fix --undo` takes it back"}};
    }
    if (!stays_inside(files, project.root, finished_journal(project.root))) {
        return {{journal_folder(project.root), 0, "this is a link, and Gesso writes only inside the project"}};
    }
    std::vector<Error> errors;
    for (const FileChange& change : project.files) {
        if (!stays_inside(files, project.root, change.path)) {
            errors.push_back(
                {change.path, 0, "it is reached through a link, and Gesso writes only inside the project"});
        } else if (!holds(files, change.path, change.before)) {
            errors.push_back({change.path, 0, std::string(changed_meanwhile)});
        } else if (change.before && writer.is_read_only(change.path)) {
            errors.push_back({change.path, 0, "it is read-only; check it out or make it writable, and run again"});
        }
    }
    for (const auto& [path, hash] : project.relied_on) {
        const Result<std::string> bytes = files.read(path);
        if (errors.empty() && (!bytes || std::hash<std::string>()(*bytes) != hash)) {
            errors.push_back({path, 0, std::string(changed_meanwhile)});
        }
    }
    return errors;
}

std::optional<Error> ensure_folder(const Files& files, Writer& writer, const std::string& folder) {
    return files.kind(folder) == FileKind::Folder ? std::nullopt : writer.make_folder(folder);
}

std::optional<Error> prepare(const Files& files, Writer& writer, const ProjectChange& project) {
    const std::string ignore = journal_folder(project.root) + "/.gitignore";
    std::optional<Error> error = ensure_folder(files, writer, journal_folder(project.root));
    if (!error && files.kind(ignore) == FileKind::Missing) {
        error = replace(writer, ignore, "*\n");
    }
    error =
        error ? error : replace(writer, unfinished_journal(project.root), write_journal(project.root, project.files));
    for (const FileChange& change : project.files) {
        error = error ? error : ensure_folder(files, writer, std::string(unity::parent_path(change.path)));
        error = error ? error : stage(writer, change.path, change.after);
    }
    return error;
}

std::optional<Error> commit(const Files& files, Writer& writer, const ProjectChange& project) {
    for (const FileChange& change : project.files) {
        if (!holds(files, change.path, change.before)) {
            return Error{change.path, 0, std::string(changed_meanwhile)};
        }
        if (std::optional<Error> error = writer.rename(staging_path(change.path), change.path)) {
            return error;
        }
    }
    return writer.rename(unfinished_journal(project.root), finished_journal(project.root));
}

/// Stops at the first failure, since the files before it may be ones that it refers to.
bool roll_back(const Files& files, Writer& writer, const ProjectChange& project) {
    tidy_up(files, writer, project.files);
    for (auto change = project.files.rbegin(); change != project.files.rend(); ++change) {
        if (holds(files, change->path, change->after) && replace(writer, change->path, change->before)) {
            return false;
        }
    }
    tidy_up(files, writer, project.files);
    return !writer.remove(unfinished_journal(project.root));
}

std::vector<Error> apply_project(const Files& files, Writer& writer, const ProjectChange& project) {
    std::optional<Error> error = prepare(files, writer, project);
    error = error ? error : commit(files, writer, project);
    if (!error) {
        return {};
    }
    return {*error,
            {project.root, 0,
             roll_back(files, writer, project)
                 ? "nothing in this project was changed"
                 : "each file of this project is whole, but only some are fixed; `gesso fix --undo` takes them back"}};
}

} // namespace

std::vector<Error> apply(const Files& files, Writer& writer, const Plan& plan) {
    std::vector<Error> errors;
    for (const ProjectChange& project : plan.projects) {
        const std::vector<Error> obstacles = find_obstacles(files, writer, project);
        errors.insert(errors.end(), obstacles.begin(), obstacles.end());
    }
    if (!errors.empty()) {
        errors.push_back({{}, 0, "nothing was changed"});
    }
    for (auto project = plan.projects.begin(); errors.empty() && project != plan.projects.end(); ++project) {
        errors = apply_project(files, writer, *project);
        for (auto earlier = plan.projects.begin(); !errors.empty() && earlier != project; ++earlier) {
            errors.push_back({earlier->root, 0, "this project was fixed before that"});
        }
    }
    for (Error& error : errors) {
        error.file = audit::relative_to(plan.base, error.file);
    }
    return errors;
}

} // namespace gesso::fixer
