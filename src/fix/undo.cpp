#include "audit/inputs.hpp"
#include "fix/journal.hpp"
#include "unity/files/paths.hpp"
#include "unity/files/project.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace gesso::fixer {
namespace {

using namespace fix;

std::string journal_of(const Files& files, const std::string& root) {
    for (const std::string& path : {unfinished_journal(root), finished_journal(root)}) {
        if (files.kind(path) == FileKind::File) {
            return path;
        }
    }
    return {};
}

std::set<std::string> find_roots(const checker::Host& host, std::span<const std::string> paths,
                                 std::vector<Error>& errors) {
    std::set<std::string> roots;
    for (const audit::Input& input : audit::find_inputs(host, paths, errors)) {
        roots.insert(input.root);
    }
    for (const std::string& path : paths) {
        if (host.files.kind(path) != FileKind::Missing) {
            roots.insert(unity::find_project_root(host.files, host.files.absolute(path)));
        }
    }
    std::erase_if(roots, [&](const std::string& root) { return journal_of(host.files, root).empty(); });
    return roots;
}

std::string asset_of(const std::string& path) {
    return path.ends_with(".meta") ? path.substr(0, path.rfind('.')) : path;
}

class Undoer {
public:
    Undoer(const checker::Host& host, Writer& writer, std::string root, std::string base, Undone& undone)
        : host_(host), writer_(writer), root_(std::move(root)), base_(std::move(base)), undone_(undone) {}

    void run() {
        const std::string journal = journal_of(host_.files, root_);
        const Result<std::vector<FileChange>> changes = read_journal(host_.files, root_, journal);
        if (!changes) {
            return fail(changes.error());
        }
        tidy_up(host_.files, writer_, *changes);
        restore_old_files(*changes);
        remove_new_files(*changes);
        tidy_up(host_.files, writer_, *changes);
        // While anything is left, the record stays, for another try once the cause is gone.
        if (const std::optional<Error> error = is_whole_ ? writer_.remove(journal) : std::nullopt) {
            fail(*error);
        }
    }

private:
    void fail(Error error) {
        is_whole_ = false;
        error.file = audit::relative_to(base_, error.file);
        undone_.errors.push_back(std::move(error));
    }

    void put_back(const FileChange& change) {
        if (const std::optional<Error> error = replace(writer_, change.path, change.before)) {
            return fail(*error);
        }
        (change.before ? undone_.restored : undone_.removed).push_back(audit::relative_to(base_, change.path));
    }

    bool is_edited(const FileChange& change) const {
        return !holds(host_.files, change.path, change.after) && !holds(host_.files, change.path, change.before);
    }

    void restore_old_files(std::span<const FileChange> changes) {
        for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
            if (!change->before || holds(host_.files, change->path, change->before)) {
                continue;
            }
            if (is_edited(*change)) {
                fail({change->path, 0, "it was edited or moved since the fix, so it is left alone"});
            } else if (writer_.is_read_only(change->path)) {
                fail({change->path, 0, "it is read-only; check it out or make it writable, and run again"});
            } else {
                put_back(*change);
            }
        }
    }

    /// The new assets that stay, and why. An asset and its meta stay or go together.
    std::map<std::string, std::string> find_kept(std::span<const FileChange> changes) const {
        std::map<std::string, std::string> kept;
        std::set<std::string> going;
        for (const FileChange& change : changes) {
            if (!change.before && is_edited(change)) {
                kept[asset_of(change.path)] = "it was edited since the fix";
            } else if (!change.before) {
                going.insert(asset_of(change.path));
            }
        }
        if (going.empty()) {
            return kept;
        }
        const unity::Project project(host_.files, root_, host_.parallel_for);
        for (const unity::Asset& user : project.assets()) {
            const bool stays = kept.contains(user.path) || !going.contains(user.path);
            const Result<std::string> start = host_.files.read(user.path, 16);
            if (!stays || !start || start->find("%YAML") == std::string::npos) {
                continue;
            }
            const Result<std::string> bytes = host_.files.read(user.path);
            for (const std::string& path : going) {
                const unity::Asset* asset = project.find(path);
                if (asset != nullptr && bytes && bytes->find(asset->guid.text()) != std::string::npos) {
                    kept.try_emplace(path, fmt::format("{} uses it", project.relative(user.path)));
                }
            }
        }
        return kept;
    }

    void remove_new_files(std::span<const FileChange> changes) {
        const std::map<std::string, std::string> kept = find_kept(changes);
        for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
            if (change->before || holds(host_.files, change->path, std::nullopt)) {
                continue;
            }
            const std::string asset = asset_of(change->path);
            const Result<std::vector<FolderEntry>> inside = host_.files.list(asset);
            if (const auto reason = kept.find(asset); reason != kept.end()) {
                fail({change->path, 0, reason->second + ", so it is left alone"});
            } else if (!inside || inside->empty()) {
                put_back(*change);
            }
        }
    }

    const checker::Host& host_;
    Writer& writer_;
    std::string root_;
    std::string base_;
    Undone& undone_;
    bool is_whole_ = true;
};

} // namespace

Undone undo(const checker::Host& host, Writer& writer, std::span<const std::string> paths) {
    Undone undone;
    const std::set<std::string> roots = find_roots(host, paths, undone.errors);
    if (roots.empty() && undone.errors.empty()) {
        undone.errors.push_back({{}, 0, "there is no fix to undo here; give the path of the project that was fixed"});
    }
    for (const std::string& root : roots) {
        Undoer(host, writer, root, roots.size() == 1 ? root : "", undone).run();
    }
    return undone;
}

} // namespace gesso::fixer
