// fixer::to_patch(): Git's form of a unified diff.

#include "audit/inputs.hpp"
#include "gesso/fixer.hpp"
#include "unity/edit/new_assets.hpp"

#include <fmt/core.h>
#include <zlib.h>

namespace gesso::fixer {
namespace {

using Lines = std::vector<std::string_view>;

constexpr size_t context = 3;

/// With their endings.
Lines split(std::string_view text) {
    Lines lines;
    for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
        end = std::min(text.find('\n', begin), text.size() - 1) + 1;
        lines.push_back(text.substr(begin, end - begin));
    }
    return lines;
}

/// Lines of the old text, and those in their place.
struct Difference {
    size_t old_begin, old_end, new_begin, new_end;
};

/// A fix neither adds nor removes an object, so the texts are compared object by object, with no search.
std::vector<Difference> find_differences(const Lines& before, const Lines& after) {
    const auto next_object = [](const Lines& lines, size_t at) {
        while (++at < lines.size() && !lines[at].starts_with("--- ")) {
        }
        return std::min(at, lines.size());
    };
    std::vector<Difference> found;
    const auto add = [&](const Difference& more) {
        if (!found.empty() && found.back().old_end == more.old_begin && found.back().new_end == more.new_begin) {
            found.back().old_end = more.old_end;
            found.back().new_end = more.new_end;
        } else if (more.old_begin != more.old_end || more.new_begin != more.new_end) {
            found.push_back(more);
        }
    };
    for (size_t old_at = 0, new_at = 0; old_at < before.size() || new_at < after.size();) {
        Difference rest{old_at, next_object(before, old_at), new_at, next_object(after, new_at)};
        old_at = rest.old_end;
        new_at = rest.new_end;
        const auto has_both = [&] { return rest.old_begin < rest.old_end && rest.new_begin < rest.new_end; };
        for (; has_both() && before[rest.old_end - 1] == after[rest.new_end - 1]; --rest.old_end) {
            --rest.new_end;
        }
        for (; has_both(); ++rest.old_begin, ++rest.new_begin) {
            if (before[rest.old_begin] != after[rest.new_begin]) {
                add({rest.old_begin, rest.old_begin + 1, rest.new_begin, rest.new_begin + 1});
            }
        }
        add(rest);
    }
    return found;
}

void put_lines(std::string& patch, char mark, const Lines& lines, size_t begin, size_t end) {
    for (; begin < end; ++begin) {
        patch.append(1, mark).append(lines[begin]);
        patch += lines[begin].ends_with('\n') ? "" : "\n\\ No newline at end of file\n";
    }
}

void put_hunks(std::string& patch, const Lines& before, const Lines& after) {
    const std::vector<Difference> differences = find_differences(before, after);
    for (auto first = differences.begin(), end = first; first != differences.end(); first = end) {
        for (++end; end != differences.end() && end->old_begin - end[-1].old_end <= 2 * context; ++end) {
        }
        const size_t lead = std::min(context, first->old_begin);
        const size_t trail = std::min(context, before.size() - end[-1].old_end);
        const auto range = [&](size_t from, size_t to) {
            const size_t count = to - from + lead + trail;
            return fmt::format("{},{}", from - lead + (count != 0 ? 1 : 0), count);
        };
        patch += fmt::format("@@ -{} +{} @@\n", range(first->old_begin, end[-1].old_end),
                             range(first->new_begin, end[-1].new_end));
        size_t shown = first->old_begin - lead;
        for (const Difference& difference : std::span(first, end)) {
            put_lines(patch, ' ', before, shown, difference.old_begin);
            put_lines(patch, '-', before, difference.old_begin, difference.old_end);
            put_lines(patch, '+', after, difference.new_begin, difference.new_end);
            shown = difference.old_end;
        }
        put_lines(patch, ' ', before, shown, shown + trail);
    }
}

/// Deflated, then in lines of Git's base 85 that each begin with a letter for their length.
void put_binary(std::string& patch, std::string_view bytes) {
    constexpr std::string_view digits =
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
    constexpr size_t line_bytes = 52;
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::vector<Bytef> packed(size + 3);
    compress(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
    patch += fmt::format("GIT binary patch\nliteral {}\n", bytes.size());
    for (size_t line = 0; line < size; line += line_bytes) {
        const size_t count = std::min(line_bytes, size - line);
        patch += digits[9 + count];
        for (size_t at = line; at < line + count; at += 4) {
            const uint32_t word =
                uint32_t{packed[at]} << 24 | packed[at + 1] << 16 | packed[at + 2] << 8 | packed[at + 3];
            for (uint32_t unit = 85 * 85 * 85 * 85; unit != 0; unit /= 85) {
                patch += digits[word / unit % 85];
            }
        }
        patch += '\n';
    }
    patch += '\n';
}

/// In quotes with octal escapes, unless every byte is plain.
std::string quoted(const std::string& path) {
    std::string escaped;
    for (const char c : path) {
        const auto byte = static_cast<uint8_t>(c);
        escaped += byte < 32 || byte > 126 || c == '"' || c == '\\' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
    }
    return escaped == path ? path : '"' + escaped + '"';
}

void put_file(std::string& patch, const std::string& path, const FileChange& change) {
    const std::string old_name = quoted("a/" + path);
    const std::string new_name = quoted("b/" + path);
    patch += fmt::format("diff --git {} {}\n{}", old_name, new_name, change.before ? "" : "new file mode 100644\n");
    if (change.after == unity::white_png()) {
        patch += fmt::format("index {:040}..{}\n", 0, unity::white_png_blob);
        return put_binary(patch, change.after);
    }
    const std::string_view tab = path.find(' ') != std::string::npos ? "\t" : "";
    patch += fmt::format("--- {}{}\n+++ {}{}\n", change.before ? old_name : "/dev/null", change.before ? tab : "",
                         new_name, tab);
    put_hunks(patch, change.before ? split(*change.before) : Lines(), split(change.after));
}

} // namespace

std::string to_patch(const Files& files, const Plan& plan) {
    // Git reads a patch's paths from the top of the work tree, wherever it is run.
    const std::string repository = audit::repository_of(files, plan.base);
    const std::string& top = repository.empty() ? plan.base : repository;
    std::string patch;
    for (const ProjectChange& project : plan.projects) {
        for (const FileChange& change : project.files) {
            put_file(patch, audit::relative_to(top, change.path), change);
        }
    }
    return patch;
}

} // namespace gesso::fixer
