// `gesso check --format html` for site/inspector/worker.js, over the files that were dropped.

#include "border.hpp"
#include "gesso/gate.hpp"

using namespace gesso;
using namespace gesso::web;

IMPORT(readFile) bool host_read_file(uint32_t file, char* bytes, size_t size);
IMPORT(progress) void host_progress(size_t done, size_t total);

namespace {

/// Knows every name at the start, and reads a file only when asked.
class DroppedFiles final : public Files {
public:
    void add(const std::string& name, uint32_t id, double size) {
        std::string path = absolute(name);
        files_[path] = {id, size};
        for (FileKind kind = FileKind::File; path != "/"; kind = FileKind::Folder) {
            const size_t slash = path.rfind('/');
            const std::string folder = path.substr(0, std::max<size_t>(slash, 1));
            folders_[folder][path.substr(slash + 1)] = kind;
            path = folder;
        }
    }

    FileKind kind(const std::string& path) const override {
        const std::string whole = absolute(path);
        return files_.contains(whole)     ? FileKind::File
               : folders_.contains(whole) ? FileKind::Folder
                                          : FileKind::Missing;
    }

    std::string absolute(const std::string& path) const override {
        std::string whole;
        for (size_t start = 0, end = 0; start < path.size(); start = end + 1) {
            end = std::min(path.find('/', start), path.size());
            const std::string_view part(&path[start], end - start);
            if (part == "..") {
                whole.resize(whole.empty() ? 0 : whole.rfind('/'));
            } else if (!part.empty() && part != ".") {
                whole.append("/").append(part);
            }
        }
        return whole.empty() ? "/" : whole;
    }

    Result<std::vector<FolderEntry>> list(const std::string& folder) const override {
        const auto found = folders_.find(absolute(folder));
        if (found == folders_.end()) {
            return Error{folder, 0, "the folder is not among those that were dropped"};
        }
        std::vector<FolderEntry> entries;
        for (const auto& [name, entry_kind] : found->second) {
            entries.push_back({name, entry_kind});
        }
        return entries;
    }

private:
    struct File {
        uint32_t id;
        double size;
    };

    Result<std::string> read_start(const std::string& path, size_t limit) const override {
        constexpr double most_bytes = 1 << 30; // A module has 4 GB in all.
        const auto found = files_.find(absolute(path));
        if (found == files_.end()) {
            return Error{path, 0, "the file is not among those that were dropped"};
        }
        const double size = std::min<double>(found->second.size, limit);
        if (size > most_bytes) {
            return Error{path, 0, "the file is over 1 GB, which is too large for a browser; use the gesso command"};
        }
        std::string bytes(static_cast<size_t>(size), '\0');
        if (!host_read_file(found->second.id, bytes.data(), bytes.size())) {
            return Error{path, 0, "the browser could not read the file; drop it again if it has changed"};
        }
        return bytes;
    }

    std::map<std::string, File> files_;
    std::map<std::string, std::map<std::string, FileKind>> folders_;
};

DroppedFiles files;
std::vector<std::string> paths;

} // namespace

EXPORT(checker_add_file) void checker_add_file(const char* path, size_t path_size, uint32_t id, double size) {
    files.add({path, path_size}, id, size);
}

/// Names a file or folder to check, as an argument of the command would.
EXPORT(checker_add_path) void checker_add_path(const char* path, size_t size) {
    paths.push_back(files.absolute({path, size}));
}

/// `screen` is as for --screen. If it is empty, the project's gesso.toml or the default holds.
EXPORT(checker_html) const Items* checker_html(const char* screen, size_t size) {
    static std::string page;
    const checker::Host host{.files = files, .progress = host_progress};
    const Result<std::string> file = gate::find_settings(host, paths);
    Result<gate::Settings> settings = !file           ? Result<gate::Settings>(file.error())
                                      : file->empty() ? gate::Settings()
                                                      : gate::read_settings(files, *file);
    if (!settings) {
        page = to_html(checker::CheckResult{.errors = {settings.error()}});
        return answer(page);
    }
    if (const std::optional<Vec2> chosen = gate::parse_screen({screen, size})) {
        settings->options.screen = *chosen;
        settings->other_sizes.clear();
    }
    settings->options.exhibits = true;
    page = to_html(gate::check(host, paths, *settings));
    return answer(page);
}
