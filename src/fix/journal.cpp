#include "fix/journal.hpp"

#include "audit/inputs.hpp"
#include "unity/files/paths.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <charconv>

namespace gesso::fix {
namespace {

constexpr std::string_view opening = "gesso undo 1\n";
constexpr std::string_view absent = "-\n";

std::string checksum_line(std::string_view bytes) {
    return fmt::format("{:08x}\n", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// A line with the size, then the bytes.
void put(std::string& journal, std::string_view bytes) {
    journal.append(std::to_string(bytes.size())).append("\n").append(bytes).append("\n");
}

std::optional<std::string> take(std::string_view& rest) {
    if (rest.starts_with(absent)) {
        rest.remove_prefix(absent.size());
        return std::nullopt;
    }
    size_t size = 0;
    const size_t start = std::from_chars(rest.data(), rest.data() + rest.size(), size).ptr + 1 - rest.data();
    if (start > rest.size() || size >= rest.size() - start) {
        rest = {};
        return std::nullopt;
    }
    std::string bytes(rest.substr(start, size));
    rest.remove_prefix(start + size + 1);
    return bytes;
}

} // namespace

std::string journal_folder(const std::string& root) {
    return unity::join_path(root, ".gesso");
}

std::string unfinished_journal(const std::string& root) {
    return journal_folder(root) + "/unfinished-fix";
}

std::string finished_journal(const std::string& root) {
    return journal_folder(root) + "/last-fix";
}

std::string write_journal(const std::string& root, std::span<const fixer::FileChange> changes) {
    std::string journal(opening);
    for (const fixer::FileChange& change : changes) {
        put(journal, audit::relative_to(root, change.path));
        if (change.before) {
            put(journal, *change.before);
        } else {
            journal += absent;
        }
        put(journal, change.after);
    }
    return journal + checksum_line(journal);
}

Result<std::vector<fixer::FileChange>> read_journal(const Files& files, const std::string& root,
                                                    const std::string& path) {
    const Result<std::string> bytes = files.read(path);
    if (!bytes) {
        return bytes.error();
    }
    const Error damaged{path, 0, "this record is damaged, so nothing is undone; use version control, and delete it"};
    std::string_view rest = *bytes;
    rest.remove_suffix(std::min(rest.size(), checksum_line({}).size()));
    if (!rest.starts_with(opening) || !bytes->ends_with(checksum_line(rest))) {
        return damaged;
    }
    rest.remove_prefix(opening.size());
    std::vector<fixer::FileChange> changes;
    while (!rest.empty()) {
        const std::optional<std::string> name = take(rest);
        std::optional<std::string> before = take(rest);
        std::optional<std::string> after = take(rest);
        if (!name || !after) {
            return damaged;
        }
        changes.push_back({unity::join_path(root, *name), std::move(before), std::move(*after)});
        if (!stays_inside(files, root, changes.back().path)) {
            return Error{path, 0, fmt::format("`{}` leads out of the project, so nothing is undone", *name)};
        }
    }
    return changes;
}

bool stays_inside(const Files& files, const std::string& root, const std::string& path) {
    std::string existing = path;
    while (existing.size() > root.size() && files.kind(existing) == FileKind::Missing) {
        existing = std::string(unity::parent_path(existing));
    }
    const std::string relative = audit::relative_to(root, existing);
    return files.absolute(path) == path &&
           (existing == root ||
            (relative != existing && files.resolved(existing) == unity::join_path(files.resolved(root), relative)));
}

bool holds(const Files& files, const std::string& path, const std::optional<std::string>& bytes) {
    if (!bytes) {
        return files.kind(path) == FileKind::Missing;
    }
    const Result<std::string> read = files.read(path);
    return read && *read == *bytes;
}

std::string staging_path(const std::string& path) {
    // A checksum in place of the name, which may already be as long as a name can be.
    return unity::join_path(unity::parent_path(path),
                            fmt::format(".gesso-{:.8}.tmp", checksum_line(unity::file_name(path))));
}

std::optional<Error> stage(fixer::Writer& writer, const std::string& path, std::string_view bytes) {
    std::optional<Error> error = writer.remove(staging_path(path));
    error = error ? error : writer.create(staging_path(path), bytes, path);
    return error ? std::optional(Error{path, 0, error->message}) : std::nullopt;
}

std::optional<Error> replace(fixer::Writer& writer, const std::string& path, const std::optional<std::string>& bytes) {
    if (!bytes) {
        return writer.remove(path);
    }
    std::optional<Error> error = stage(writer, path, *bytes);
    error = error ? error : writer.rename(staging_path(path), path);
    if (error) {
        writer.remove(staging_path(path));
    }
    return error;
}

void tidy_up(const Files& files, fixer::Writer& writer, std::span<const fixer::FileChange> changes) {
    for (const fixer::FileChange& change : changes) {
        writer.remove(staging_path(change.path));
    }
    for (const fixer::FileChange& change : changes) {
        const std::string asset = change.path.substr(0, change.path.rfind(".meta"));
        if (!change.before && files.kind(asset) == FileKind::Folder && files.kind(change.path) == FileKind::Missing) {
            writer.remove(asset);
        }
    }
}

} // namespace gesso::fix
