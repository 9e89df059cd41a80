#pragma once

#include "gesso/files.hpp"
#include "unity/files/hierarchy.hpp"

#include <map>

namespace gesso::unity {

/// What a team says that its own scripts act as, by class name or GUID. Script::None is one that does nothing to UI.
using ScriptRoles = std::map<std::string, Script, std::less<>>;

/// A file or folder that has a `.meta`.
struct Asset {
    std::string path; ///< As Files takes it. The meta is at `path + ".meta"`.
    Guid guid;
    FileKind kind = FileKind::File; ///< Missing if only the meta is there.
};

/// A Unity project's assets by GUID, and whatever has been loaded from them. Safe to share between threads.
class Project {
public:
    static constexpr size_t max_prefab_nesting = 100;
    /// Game objects and components in one expanded file, counted again at each level of nesting.
    static constexpr size_t max_objects = 2'000'000;

    /// Indexes the metas under `root`, an absolute path such as find_project_root() gives. `files` must outlive it.
    Project(const Files& files, std::string root, const ParallelFor& parallel_for = serial_for);
    /// The same assets with other contents: it takes the index of `base`, and loads everything anew from `files`.
    Project(const Files& files, const Project& base);
    ~Project();

    const Files& files() const { return files_; }
    /// The folder that holds `Assets` and `ProjectSettings`, where the project has them.
    const std::string& root() const { return root_; }
    /// The path from root(), for messages.
    std::string_view relative(std::string_view path) const;

    /// Set them before any screen is made.
    void set_script_roles(ScriptRoles roles) { script_roles_ = std::move(roles); }
    const ScriptRoles& script_roles() const { return script_roles_; }

    /// Sorted by path, so the contents of a folder are side by side.
    std::span<const Asset> assets() const { return assets_; }
    /// Null if there is none. Of several with one GUID: one that exists, in `Assets` if possible, first by path.
    const Asset* find(const Guid& guid) const;
    const Asset* find(std::string_view path) const;
    /// The class name for an `m_Script`, or failing that words that help to find it.
    std::string script_name(const Reference& script) const;

    /// Reads and scans a file anew; keep what you take from it with load_once().
    Result<std::shared_ptr<const YamlFile>> read_yaml(const std::string& path) const;
    /// Expands the scene or prefab at an absolute path; only its sources are kept for later calls. The result must not
    /// outlive the project.
    Result<std::shared_ptr<const Hierarchy>> hierarchy(const std::string& path) const;

    /// The one `T` of this key, made by `load()` on first use and kept as long as the project. Other threads that
    /// want it wait, so `load` may ask for other keys only if that can never lead back to its own. `T` need not be
    /// movable.
    template <class T, class Load>
    const T& load_once(std::string_view key, const Load& load) const {
        const auto make = [](const void* loader) {
            return std::shared_ptr<const void>(new T((*static_cast<const Load*>(loader))()));
        };
        return *static_cast<const T*>(load_erased(&type_tag_of<T>, key, make, &load));
    }

private:
    struct Cache;
    template <class T>
    static inline char type_tag_of = 0;

    template <class T>
    bool is_loaded(std::string_view key) const {
        return is_loaded_erased(&type_tag_of<T>, key);
    }
    bool is_loaded_erased(const void* type, std::string_view key) const;
    const void* load_erased(const void* type, std::string_view key, std::shared_ptr<const void> (*make)(const void*),
                            const void* loader) const;

    const Files& files_;
    std::string root_;
    ScriptRoles script_roles_;
    std::vector<Asset> assets_;
    std::vector<const Asset*> by_guid_;
    std::unique_ptr<Cache> cache_;
};

/// The root of the project around a file or folder, by absolute path: the folder above `Assets` or, where there is
/// none, the top of the folders that have metas.
std::string find_project_root(const Files& files, const std::string& path);

} // namespace gesso::unity
