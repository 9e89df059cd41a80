#pragma once

#include "gesso/files.hpp"

#include <map>

namespace gesso::test {

/// Files held in memory, under absolute paths such as "/game/Assets/Shop.prefab". Folders exist by holding a file.
class MemoryFiles : public Files {
public:
    void add(const std::string& path, std::string bytes) { files_[path] = std::move(bytes); }
    /// Adds a file and its meta. `importer` is the rest of the meta, such as "TextureImporter:\n  spriteMode: 1\n".
    void add_asset(const std::string& path, const std::string& guid, std::string bytes,
                   const std::string& importer = {}) {
        add(path, std::move(bytes));
        add(path + ".meta", "fileFormatVersion: 2\nguid: " + guid + "\n" + importer);
    }

    FileKind kind(const std::string& path) const override;
    std::string absolute(const std::string& path) const override;
    Result<std::vector<FolderEntry>> list(const std::string& folder) const override;

private:
    Result<std::string> read_start(const std::string& path, size_t limit) const override;

    std::map<std::string, std::string> files_;
};

} // namespace gesso::test
