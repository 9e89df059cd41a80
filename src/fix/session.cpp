#include "fix/session.hpp"

#include "fix/journal.hpp"
#include "unity/files/paths.hpp"

#include <atomic>
#include <map>

namespace gesso::fix {
namespace {

bool is_scene_or_prefab(const std::string& path) {
    return unity::has_extension(path, ".prefab") || unity::has_extension(path, ".unity");
}

bool edits_screens(const Edit& edit) {
    return std::ranges::any_of(edit.splices, is_scene_or_prefab, &unity::Splice::path);
}

bool reaches(const Edit& edit, const Entry& entry) {
    return !edits_screens(edit) || std::ranges::any_of(edit.splices, [&](const unity::Splice& splice) {
        return entry.sources.contains(splice.path);
    });
}

/// Names the changes that the edits make to anything but scenes and prefabs.
std::set<std::string> asset_changes(std::span<const Edit* const> edits) {
    std::set<std::string> changes;
    for (const Edit* edit : edits) {
        for (const unity::NewFile& file : edit->files) {
            changes.insert(file.path);
        }
        for (const unity::Splice& splice : edit->splices) {
            if (!is_scene_or_prefab(splice.path)) {
                changes.insert(splice.path + splice.text);
            }
        }
    }
    return changes;
}

/// Leaves out each edit that would change bytes that an earlier one changes otherwise.
std::vector<const Edit*> without_clashes(const std::vector<Edit>& edits) {
    std::map<std::pair<std::string_view, uint32_t>, const unity::Splice*> by_end;
    const auto clashes = [&](const unity::Splice& splice) {
        const auto next = by_end.upper_bound({splice.path, splice.range.begin});
        return next != by_end.end() && next->first.first == splice.path &&
               next->second->range.begin < splice.range.end && *next->second != splice;
    };
    std::vector<const Edit*> kept;
    for (const Edit& edit : edits) {
        if (std::ranges::none_of(edit.splices, clashes)) {
            kept.push_back(&edit);
            for (const unity::Splice& splice : edit.splices) {
                by_end[{splice.path, splice.range.end}] = &splice;
            }
        }
    }
    return kept;
}

struct Trial {
    std::unique_ptr<Subject> subject;
    std::vector<Fault> faults;
};

Trial try_on(const std::shared_ptr<const Stage>& stage, const Entry& entry, uint32_t first_view, size_t view_count) {
    const auto hierarchy = stage->hierarchy(entry.path);
    if (!hierarchy) {
        return {.faults = {{.view = first_view}}};
    }
    std::vector<View::Setting> settings;
    for (const View& view : std::span(entry.subject->views).subspan(first_view, view_count)) {
        settings.push_back(view.setting);
    }
    Trial trial{std::make_unique<Subject>(stage, *hierarchy)};
    trial.subject->look_at(settings);
    trial.faults = prove(*entry.subject, *trial.subject, first_view);
    return trial;
}

} // namespace

Session::Session(const checker::Host& host, const std::string& root, const std::set<std::string>& chosen, Vec2 screen)
    : host_(host), stage_(std::make_shared<Stage>(unity::Overlay(host.files), root, host.parallel_for)) {
    const std::vector<std::string> unreadable = load_entries(chosen);
    for (const std::string& path : chosen) {
        if (stays_inside(host.files, root, path) && !project().relative(path).starts_with("Library/")) {
            editable_.insert(path);
        }
    }
    for (const std::string& path : unreadable) {
        freeze_what_is_used_by(path);
    }
    for_each(entries_.size(), [&](size_t index) {
        Entry& entry = entries_[index];
        entry.subject->look_at_all(screen);
        entry.first_cost = entry.subject->cost();
    });
}

std::vector<std::string> Session::load_entries(const std::set<std::string>& chosen) {
    std::set<std::string> paths = chosen;
    for (const unity::Asset& asset : project().assets()) {
        if (asset.kind == FileKind::File && is_scene_or_prefab(asset.path)) {
            paths.insert(asset.path);
        }
    }
    for (const std::string& path : paths) {
        entries_.push_back({.path = path, .is_chosen = chosen.contains(path)});
    }
    std::vector<std::optional<Error>> errors(entries_.size());
    for_each(entries_.size(), [&](size_t index) {
        Entry& entry = entries_[index];
        if (const auto hierarchy = stage_->hierarchy(entry.path); !hierarchy) {
            errors[index] = hierarchy.error();
        } else if (!(*hierarchy)->objects.empty()) {
            for (const unity::YamlFile* file : (*hierarchy)->files()) {
                entry.sources.insert(file->path());
            }
            entry.subject = std::make_unique<Subject>(stage_, *hierarchy);
        }
    });
    std::vector<std::string> unreadable;
    std::set<std::string> parts;
    for (size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        if (const std::optional<Error>& error = errors[index]) {
            errors_.push_back(*error);
            unreadable.push_back(entry.path);
        }
        std::ranges::remove_copy(entry.sources, std::inserter(parts, parts.end()), entry.path);
    }
    std::erase_if(entries_, [](const Entry& entry) { return entry.subject == nullptr; });
    for (Entry& entry : entries_) {
        entry.is_part = parts.contains(entry.path);
    }
    // The largest start first, which keeps every thread busy to the end.
    std::ranges::stable_sort(entries_, std::greater(), [](const Entry& entry) { return entry.subject->size(); });
    return unreadable;
}

/// Text names the prefabs that it uses. Anything else, such as a binary scene or a Git LFS pointer, may use any.
void Session::freeze_what_is_used_by(const std::string& unreadable) {
    const Result<std::string> bytes = host_.files.read(unreadable);
    const bool is_text = bytes && (bytes->find("%YAML") < 16 || bytes->empty());
    for (const Entry& entry : entries_) {
        const unity::Asset* asset = project().find(entry.path);
        if (asset != nullptr && !entry.subject->hierarchy().is_scene &&
            (!is_text || bytes->find(asset->guid.text()) != std::string::npos)) {
            for (const std::string& source : entry.sources) {
                editable_.erase(source);
            }
        }
    }
}

bool Session::may_write(const std::string& asset) const {
    return errors_.empty() && stays_inside(host_.files, project().root(), asset) &&
           !project().relative(asset).starts_with("Library/");
}

void Session::for_each(size_t count, const std::function<void(size_t)>& body) const {
    std::atomic<size_t> done = 0;
    host_.parallel_for(count, [&](size_t index) {
        body(index);
        if (host_.progress) {
            host_.progress(++done, count);
        }
    });
}

unity::Overlay Session::with(const Choice& edits) const {
    unity::Overlay files = stage_->files();
    std::map<std::string, std::vector<unity::Splice>> splices;
    for (const Edit* edit : edits) {
        for (const unity::NewFile& file : edit->files) {
            files.set(file.path, file.bytes);
        }
        for (const unity::Splice& splice : edit->splices) {
            splices[splice.path].push_back(splice);
        }
    }
    for (auto& [path, own] : splices) {
        // A file that has changed under us stops the run before anything is written.
        const Result<std::string> bytes = files.read(path);
        if (bytes &&
            std::ranges::all_of(own, [&](const unity::Splice& splice) { return splice.range.end <= bytes->size(); })) {
            files.set(path, unity::apply_splices(*bytes, std::move(own)));
        }
    }
    return files;
}

/// The edits about the very objects at fault, if there are any. Otherwise it adds the edits half by half in the first
/// view that failed, and names each that spoils what passed without it.
Session::Culprits Session::find_culprits(const Entry& entry, const Choice& edits, std::span<const Fault> faults,
                                         const std::shared_ptr<const Stage>& stage) const {
    std::map<uint64_t, Fault::Kind> blamed;
    for (const Fault& fault : faults) {
        if (fault.object != no_object) {
            blamed.try_emplace(entry.subject->traits[fault.object].origin, fault.kind);
        }
    }
    Choice suspects;
    Culprits culprits;
    for (const Edit* edit : edits) {
        if (reaches(*edit, entry)) {
            suspects.push_back(edit);
            if (const auto found = blamed.find(edit->origin); found != blamed.end()) {
                culprits.emplace_back(edit, found->second);
            }
        }
    }
    if (!culprits.empty()) {
        return culprits;
    }
    const bool shares_assets = std::ranges::all_of(suspects, [](const Edit* edit) { return edits_screens(*edit); });
    Choice passed;
    for (std::vector<std::span<const Edit*>> pending{suspects}; !pending.empty();) {
        const std::span<const Edit*> group = pending.back();
        pending.pop_back();
        passed.insert(passed.end(), group.begin(), group.end());
        const auto trial = shares_assets ? std::make_shared<Stage>(with(passed), stage)
                                         : std::make_shared<Stage>(with(passed), project().root(), serial_for);
        const std::vector<Fault> found = try_on(trial, entry, faults.front().view, 1).faults;
        if (found.empty()) {
            continue;
        }
        passed.resize(passed.size() - group.size());
        if (group.size() > 1) {
            pending.push_back(group.subspan(group.size() / 2));
            pending.push_back(group.first(group.size() / 2));
        } else if (!group.empty()) {
            culprits.emplace_back(group.front(), found.front().kind);
        }
    }
    // The fault then comes from an asset that an edit of another screen brings.
    for (const Edit* edit : culprits.empty() ? edits : Choice()) {
        if (!asset_changes({&edit, 1}).empty() || reaches(*edit, entry)) {
            culprits.emplace_back(edit, faults.front().kind);
        }
    }
    return culprits;
}

Session::Outcome Session::attempt(const std::vector<Edit>& edits) {
    Outcome outcome;
    Choice choice = without_clashes(edits);
    std::vector<std::unique_ptr<Subject>> proved(entries_.size());
    std::shared_ptr<const Stage> stage = stage_;
    std::set<std::string> assets;
    while (!choice.empty()) {
        if (std::set<std::string> wanted = asset_changes(choice); wanted != assets) {
            assets = std::move(wanted);
            stage = std::make_shared<Stage>(with(choice), project().root(), host_.parallel_for);
            std::ranges::fill(proved, nullptr);
        } else {
            stage = std::make_shared<Stage>(with(choice), stage);
        }
        std::vector<size_t> due;
        for (size_t index = 0; index < entries_.size(); ++index) {
            const auto is_reached = [&](const Edit* edit) { return reaches(*edit, entries_[index]); };
            if (proved[index] == nullptr && (!assets.empty() || std::ranges::any_of(choice, is_reached))) {
                due.push_back(index);
            }
        }
        std::vector<Culprits> culprits(due.size());
        for_each(due.size(), [&](size_t turn) {
            const Entry& entry = entries_[due[turn]];
            Trial trial = try_on(stage, entry, 0, entry.subject->views.size());
            if (trial.faults.empty()) {
                proved[due[turn]] = std::move(trial.subject);
            } else {
                culprits[turn] = find_culprits(entry, choice, trial.faults, stage);
            }
        });
        if (std::ranges::all_of(due, [&](size_t index) { return proved[index] != nullptr; })) {
            break;
        }
        Culprits all;
        for (const Culprits& found : culprits) {
            all.insert(all.end(), found.begin(), found.end());
        }
        for (const auto& [edit, kind] : all) {
            if (std::erase(choice, edit) == 0) {
                continue;
            }
            outcome.refused.emplace_back(edit->told, kind);
            for (size_t index = 0; index < entries_.size(); ++index) {
                if (reaches(*edit, entries_[index])) {
                    proved[index] = nullptr;
                }
            }
        }
    }
    if (choice.empty()) {
        return outcome;
    }
    stage_ = stage;
    for (size_t index = 0; index < entries_.size(); ++index) {
        if (proved[index] != nullptr) {
            entries_[index].subject = std::move(proved[index]);
            ++entries_[index].revision;
        }
    }
    for (const Edit* edit : choice) {
        outcome.kept.push_back(edit->told);
    }
    return outcome;
}

} // namespace gesso::fix
