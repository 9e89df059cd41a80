#pragma once

#include "gesso/checker.hpp"

// What `gesso fix` does, for any host: edits that make Unity screens cheaper to draw, each proved to change nothing
// else. Planning only reads; files are written through a Writer. docs/fix.md describes the fixes and the proof.
namespace gesso::fixer {

struct Options {
    Vec2 screen{1920, 1080};         ///< Costs are given at this size. The proof adds other sizes.
    bool unsafe = false;             ///< Also make the edits that a script, an animation or a setting might depend on.
    std::vector<std::string> select; ///< If any, only the fixes of these rules().
    /// Patterns, as in checker::Ignore, for files not to edit. They are still proved.
    std::vector<std::string> exclude;
    std::string base; ///< The absolute folder from which those are given; by default, Plan::base.
};

/// The rules that have a fix.
std::span<const std::string_view> rules();

struct Edit {
    std::string rule;
    std::string file;
    int line = 0;
    std::string path; ///< Of the object, if it is about one.
    std::string message;
    std::string check; ///< The one thing to look at. Empty if nothing in the files gives reason for doubt.
};

/// Of a screen in its costliest state, or the sum over several.
struct Cost {
    uint32_t draws = 0;
    float overdraw = 0;
    uint32_t raycast_targets = 0;

    friend bool operator==(const Cost&, const Cost&) = default;
};

struct ScreenCosts {
    std::string file;
    Cost before;
    Cost after;
};

struct FileChange {
    std::string path;                  ///< Absolute.
    std::optional<std::string> before; ///< None for a new file.
    std::string after;
};

struct ProjectChange {
    std::string root;
    /// In an order in which no file refers to a later one.
    std::vector<FileChange> files;
    /// The files that the proof read, each with the std::hash of its bytes.
    std::vector<std::pair<std::string, size_t>> relied_on;
};

struct Plan {
    std::string base; ///< The folder from which every `file` is given.
    std::vector<Edit> edits;
    std::vector<ScreenCosts> screens; ///< Those under the paths and those that an edit reaches, by draws saved.
    std::vector<ProjectChange> projects;

    std::vector<Edit> held_back;    ///< What Options::unsafe would add.
    uint32_t draws_if_unsafe = 0;   ///< The sum over `screens`, with those too.
    std::vector<std::string> notes; ///< What kept a whole kind of fix from being tried.
    std::vector<Error> errors;      ///< The files that these could not be proved for are left alone.
};

/// Edits only scenes and prefabs among the paths or under them, and their project's atlases and packer setting. The
/// result does not depend on the number of threads.
Plan plan(const checker::Host& host, std::span<const std::string> paths, const Options& options = {});

/// The changes as `git apply` takes them. Paths are from the top of the Git work tree, or else from Plan::base.
std::string to_patch(const Files& files, const Plan& plan);

/// The steps in which a host changes its files. Each is whole or fails.
class Writer {
public:
    virtual ~Writer() = default;

    /// Makes a file that does not exist, with the permissions of `like` if that does, and flushes it to the disk.
    virtual std::optional<Error> create(const std::string& path, std::string_view bytes, const std::string& like) = 0;
    /// Atomically, in place of any file at `to`.
    virtual std::optional<Error> rename(const std::string& from, const std::string& to) = 0;
    /// A file or an empty folder. One that is not there is no error.
    virtual std::optional<Error> remove(const std::string& path) = 0;
    virtual std::optional<Error> make_folder(const std::string& path) = 0;
    virtual bool is_read_only(const std::string& path) const = 0;
};

/// Writes each project's changes, after recording the old bytes in its `.gesso` folder. Stopped at any step, it leaves
/// each file wholly old or wholly new, and undo() can go back. Empty if all went well.
std::vector<Error> apply(const Files& files, Writer& writer, const Plan& plan);

struct Undone {
    std::vector<std::string> restored;
    std::vector<std::string> removed;
    std::vector<Error> errors; ///< Among them, each file that was left alone, and why.
};

/// Takes back the last run that changed anything, in each project that the paths lie in or hold.
Undone undo(const checker::Host& host, Writer& writer, std::span<const std::string> paths);

/// `is_applied` says whether the files have been written.
std::string to_text(const Plan& plan, bool is_applied, const checker::TextStyle& style = {});
std::string to_json(const Plan& plan, bool is_applied);
std::string to_text(const Undone& undone, const checker::TextStyle& style = {});
std::string to_json(const Undone& undone);

} // namespace gesso::fixer
