#include "cli/host/disk_writer.hpp"

#include "cli/host/disk_path.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace gesso::cli {
namespace {

namespace fs = std::filesystem;

std::optional<Error> outcome(const std::string& path, const std::error_code& error) {
    return error ? std::optional(Error{path, 0, "cannot be written: " + error.message()}) : std::nullopt;
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

#ifdef _WIN32

FILE* open_new(const std::string& path, const std::string& /*like*/) {
    return std::fopen(path.c_str(), "wb");
}

bool reach_disk(FILE* file) {
    return _commit(_fileno(file)) == 0;
}

bool may_write(const std::string& path) {
    return _access(path.c_str(), 2) == 0;
}

#else

FILE* open_new(const std::string& path, const std::string& like) {
    FILE* file = std::fopen(path.c_str(), "wbx");
    if (struct stat model = {}; file != nullptr && stat(like.c_str(), &model) == 0) {
        // Neither is possible for every user or on every file system.
        std::ignore = fchown(fileno(file), model.st_uid, model.st_gid);
        std::ignore = fchmod(fileno(file), model.st_mode & 0777);
    }
    return file;
}

bool reach_disk(FILE* file) {
    return fsync(fileno(file)) == 0;
}

bool may_write(const std::string& path) {
    return access(path.c_str(), W_OK) == 0;
}

#endif

} // namespace

std::optional<Error> DiskWriter::create(const std::string& path, std::string_view bytes, const std::string& like) {
    FILE* file = open_new(path, like);
    if (file == nullptr) {
        return outcome(path, last_error());
    }
    const bool is_written =
        std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 && reach_disk(file);
    const std::error_code error = is_written ? std::error_code() : last_error();
    return outcome(path, std::fclose(file) != 0 && is_written ? last_error() : error);
}

std::optional<Error> DiskWriter::rename(const std::string& from, const std::string& to) {
    std::error_code error;
    fs::rename(disk_path(from), disk_path(to), error);
    return outcome(to, error);
}

std::optional<Error> DiskWriter::remove(const std::string& path) {
    std::error_code error;
    fs::remove(disk_path(path), error);
    return outcome(path, error);
}

std::optional<Error> DiskWriter::make_folder(const std::string& path) {
    std::error_code error;
    fs::create_directory(disk_path(path), error);
    return outcome(path, error);
}

bool DiskWriter::is_read_only(const std::string& path) const {
    // The superuser may write anything, but a cleared write bit is how Perforce and others lock a file.
    std::error_code ignored;
    return (fs::status(disk_path(path), ignored).permissions() & fs::perms::owner_write) == fs::perms::none ||
           !may_write(path);
}

} // namespace gesso::cli
