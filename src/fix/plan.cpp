#include "audit/inputs.hpp"
#include "audit/rule_options.hpp"
#include "audit/states.hpp"
#include "fix/fixes.hpp"
#include "unity/files/paths.hpp"

#include <fmt/format.h>

#include <mutex>

namespace gesso::fixer {
namespace {

using namespace fix;

struct Fix {
    std::string_view rule;
    std::vector<fix::Edit> (*offer)(Context&);
    bool may_be_safe = false;
};

/// Those that take meshes away come before those that arrange what is left.
constexpr Fix fixes[] = {{"off-plane", flatten_z},
                         {"needless-raycast", clear_raycast_targets},
                         {"invisible-image", cull_invisible_images, true},
                         {"invisible-image", empty_invisible_images},
                         {"needless-mask", switch_off_masks},
                         {"needless-mask", replace_masks},
                         {"best-fit", switch_off_best_fit},
                         {"loose-sprites", wake_atlases},
                         {"loose-sprites", add_atlases},
                         {"loose-sprites", give_white_sprites},
                         {"batch-break", reorder_siblings, true},
                         {"overdraw", hollow_covered_centres, true}};

/// Remembers the text that it has given out, so that a file that changes before the edits are written is noticed.
class WatchedFiles final : public Files {
public:
    explicit WatchedFiles(const Files& files) : files_(files) {}

    FileKind kind(const std::string& path) const override { return files_.kind(path); }
    std::string absolute(const std::string& path) const override { return files_.absolute(path); }
    std::string resolved(const std::string& path) const override { return files_.resolved(path); }
    Result<std::vector<FolderEntry>> list(const std::string& folder) const override { return files_.list(folder); }

    /// A file that gave two different texts is there twice.
    std::vector<std::pair<std::string, size_t>> seen() const { return {seen_.begin(), seen_.end()}; }

private:
    Result<std::string> read_start(const std::string& path, size_t limit) const override {
        Result<std::string> bytes = files_.read(path, limit);
        if (bytes && bytes->size() < limit) {
            const size_t hash = std::hash<std::string>()(*bytes);
            const std::scoped_lock lock(mutex_);
            seen_.emplace(path, hash);
        }
        return bytes;
    }

    const Files& files_;
    mutable std::mutex mutex_;
    mutable std::set<std::pair<std::string, size_t>> seen_;
};

/// Goes round the fixes until a whole round keeps nothing, which is what a second run would find too.
std::vector<Edit> fix_until_still(Session& session, Context& context, const Options& options) {
    std::vector<Edit> kept;
    for (size_t turn = 0, idle = 0; idle < std::size(fixes);) {
        const Fix& fix = fixes[turn % std::size(fixes)];
        const bool is_selected = options.select.empty() || std::ranges::count(options.select, fix.rule) != 0;
        std::vector<fix::Edit> offered =
            is_selected && (context.is_unsafe || fix.may_be_safe) ? fix.offer(context) : std::vector<fix::Edit>();
        std::erase_if(offered, [&](const fix::Edit& edit) { return !context.is_unsafe && !edit.told.check.empty(); });
        Session::Outcome outcome = session.attempt(offered);
        for (Edit& edit : outcome.kept) {
            edit.rule = fix.rule;
            kept.push_back(std::move(edit));
        }
        idle = outcome.kept.empty() ? idle + 1 : 0;
        turn += outcome.kept.empty() || fix.offer != reorder_siblings ? 1 : 0;
    }
    return kept;
}

/// What is referred to comes before what refers to it, and a meta before its asset.
int writing_rank(const FileChange& change) {
    using unity::has_extension;
    const std::string_view path = change.path;
    if (has_extension(path, ".prefab") || has_extension(path, ".unity")) {
        return 4;
    }
    return has_extension(path, ".meta") ? 0 : has_extension(path, ".png") ? 1 : has_extension(path, ".asset") ? 3 : 2;
}

ProjectChange list_changes(const WatchedFiles& files, const Session& session) {
    ProjectChange project{.root = session.project().root()};
    for (const auto& [path, bytes] : session.files().contents()) {
        const Result<std::string> before = files.read(path);
        if (!before || *before != *bytes) {
            project.files.push_back({path, before ? std::optional(*before) : std::nullopt, *bytes});
        }
    }
    std::ranges::stable_sort(project.files, {}, writing_rank);
    project.relied_on = files.seen();
    return project;
}

void plan_project(const checker::Host& host, const std::string& root, const std::set<std::string>& chosen,
                  const Options& options, Plan& plan) {
    const WatchedFiles files(host.files);
    Session session({files, host.parallel_for, host.progress}, root, chosen, options.screen);
    Context context{session, unity::read_version(session.project())};
    const auto fix_into = [&](std::vector<Edit>& edits) {
        std::ranges::move(fix_until_still(session, context, options), std::back_inserter(edits));
    };
    const size_t earlier_edits = plan.edits.size();
    fix_into(plan.edits);
    context.is_unsafe = true;
    if (options.unsafe) {
        fix_into(plan.edits);
    }
    ProjectChange changes = list_changes(files, session);
    const auto changed = std::ranges::adjacent_find(changes.relied_on, {}, &std::pair<std::string, size_t>::first);
    if (changed != changes.relied_on.end()) {
        plan.edits.resize(earlier_edits);
        plan.errors.push_back(
            {changed->first, 0, "it changed while Gesso was working, so nothing in its project is edited; run again"});
        return;
    }
    if (!changes.files.empty()) {
        plan.projects.push_back(std::move(changes));
    }
    std::vector<const Entry*> listed;
    for (const Entry& entry : session.entries()) {
        if (const Cost now = entry.subject->cost(); entry.is_chosen || now != entry.first_cost) {
            plan.screens.push_back({entry.path, entry.first_cost, now});
            listed.push_back(&entry);
        }
    }
    if (!options.unsafe) {
        fix_into(plan.held_back);
    }
    for (const Entry* entry : listed) {
        plan.draws_if_unsafe += entry->subject->cost().draws;
    }
    for (Error error : session.errors()) {
        error.message += "; nothing that this file might use is edited";
        plan.errors.push_back(std::move(error));
    }
    for (const std::string& path : chosen) {
        if (!session.may_edit(path) && session.errors().empty()) {
            context.notes.insert("files that are reached through a link or lie in Library are not edited");
        }
    }
    const std::string name = root != plan.base ? audit::relative_to(plan.base, root) + ": " : "";
    for (const std::string& note : context.notes) {
        plan.notes.push_back(name + note);
    }
}

std::optional<Error> find_fault(const Options& options) {
    for (const std::string& rule : options.select) {
        if (std::ranges::count(rules(), rule) == 0) {
            return Error{
                {}, 0, fmt::format("`{}` is not a rule with a fix; those are {}", rule, fmt::join(rules(), ", "))};
        }
    }
    return audit::find_fault({.screen = options.screen});
}

} // namespace

std::span<const std::string_view> rules() {
    static constexpr std::string_view names[] = {"batch-break",   "best-fit",      "invisible-image",
                                                 "loose-sprites", "needless-mask", "needless-raycast",
                                                 "off-plane",     "overdraw"};
    return names;
}

Plan plan(const checker::Host& host, std::span<const std::string> paths, const Options& options) {
    Plan plan;
    if (const std::optional<Error> error = find_fault(options)) {
        plan.errors = {*error};
        return plan;
    }
    std::vector<audit::Input> inputs = audit::find_inputs(host, paths, plan.errors);
    if (!plan.errors.empty()) {
        return plan;
    }
    std::erase_if(inputs, [](const audit::Input& input) { return input.is_document; });
    plan.base = audit::common_root(inputs);
    std::map<std::string, std::set<std::string>> by_root;
    for (const audit::Input& input : inputs) {
        const std::string& base = options.base.empty() ? plan.base : options.base;
        if (!audit::matches_any(options.exclude, audit::relative_to(base, input.path))) {
            by_root[input.root].insert(input.path);
        }
    }
    for (const auto& [root, chosen] : by_root) {
        plan_project(host, root, chosen, options, plan);
    }

    const auto shorten = [&](auto& items) {
        for (auto& item : items) {
            item.file = audit::relative_to(plan.base, item.file);
        }
        std::ranges::stable_sort(items, {}, [](const auto& item) -> const std::string& { return item.file; });
    };
    shorten(plan.edits);
    shorten(plan.held_back);
    shorten(plan.screens);
    shorten(plan.errors);
    std::ranges::stable_sort(plan.screens, std::greater(),
                             [](const ScreenCosts& screen) { return screen.before.draws - screen.after.draws; });
    return plan;
}

} // namespace gesso::fixer
