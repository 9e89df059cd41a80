#pragma once

#include "fix/proof.hpp"
#include "unity/edit/new_assets.hpp"
#include "unity/edit/splice.hpp"

#include <set>

namespace gesso::fix {

/// A change that is kept or refused as a whole.
struct Edit {
    fixer::Edit told;
    std::vector<unity::Splice> splices; ///< Of the files as they are in the session. Edits may share some.
    std::vector<unity::NewFile> files;  ///< Likewise.
    uint64_t origin = 0;                ///< Of the object that it is about, if any.
};

/// A scene or prefab that holds UI.
struct Entry {
    std::string path;
    std::set<std::string> sources; ///< Its own file and those of the prefabs in it.
    bool is_chosen = false;        ///< It lies under the paths that were given.
    bool is_part = false;          ///< Another file holds an instance of it.
    std::unique_ptr<Subject> subject;
    fixer::Cost first_cost;
    uint32_t revision = 0; ///< Counts the times that `subject` was replaced.
};

/// One project, in memory, with the edits that have been proved so far.
class Session {
public:
    /// `chosen` are the scenes and prefabs that may be edited. `host.files` must outlive the session.
    Session(const checker::Host& host, const std::string& root, const std::set<std::string>& chosen, Vec2 screen);

    const unity::Project& project() const { return stage_->assets(); }
    const ParallelFor& parallel_for() const { return host_.parallel_for; }
    /// All of the project's, chosen or not.
    std::span<const Entry> entries() const { return entries_; }
    /// The files that cannot be read. What they might use is not edited.
    std::span<const Error> errors() const { return errors_; }
    const unity::Overlay& files() const { return stage_->files(); }

    bool may_edit(const std::string& scene_or_prefab) const { return editable_.contains(scene_or_prefab); }
    /// For an atlas, a meta or a setting, new or old.
    bool may_write(const std::string& asset) const;

    struct Outcome {
        std::vector<fixer::Edit> kept;
        std::vector<std::pair<fixer::Edit, Fault::Kind>> refused;
    };
    /// Keeps those of the edits that, together, pass the proof on every screen that they reach.
    Outcome attempt(const std::vector<Edit>& edits);

private:
    using Choice = std::vector<const Edit*>;
    using Culprits = std::vector<std::pair<const Edit*, Fault::Kind>>;

    std::vector<std::string> load_entries(const std::set<std::string>& chosen);
    void freeze_what_is_used_by(const std::string& unreadable);

    unity::Overlay with(const Choice& edits) const;
    Culprits find_culprits(const Entry& entry, const Choice& edits, std::span<const Fault> faults,
                           const std::shared_ptr<const Stage>& stage) const;
    void for_each(size_t count, const std::function<void(size_t)>& body) const;

    checker::Host host_;
    std::shared_ptr<const Stage> stage_;
    std::vector<Entry> entries_;
    std::set<std::string> editable_;
    std::vector<Error> errors_;
};

} // namespace gesso::fix
