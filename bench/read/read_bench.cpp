// Unity's scenes and prefabs, from memory, on one core. Gesso builds the values of every object, with their byte
// ranges, though a check skips many objects; like a check, it leaves numbers and `{x: 0, y: 1}` as text until they are
// asked for. libyaml gives its events and builds nothing.

#include "cli/host/host.hpp"
#include "contest.hpp"
#include "unity/files/yaml_file.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include <filesystem>

namespace gesso::bench {
namespace {

namespace fs = std::filesystem;
using Scalars = std::vector<std::string>;

/// libyaml reads the whole of a large project too slowly to be timed seven times.
constexpr uintmax_t most_bytes = 8 << 20;

/// libyaml refuses Unity's headers, so its copy has a bare `---` for each.
std::string with_plain_headers(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        plain += line.starts_with("--- !u!") ? "---\n" : line;
        text.remove_prefix(line.size());
    }
    return plain;
}

void read_with_libyaml(const std::string& text, Scalars* scalars) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    for (yaml_event_t event; yaml_parser_parse(&parser, &event) != 0 && event.type != YAML_NO_EVENT;) {
        if (scalars != nullptr && event.type == YAML_SCALAR_EVENT) {
            scalars->emplace_back(reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length);
        }
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

void list_scalars(const unity::Value& value, Scalars& scalars) {
    if (value.is_scalar()) {
        // Unity leaves a name such as `Finger #1` unquoted, and libyaml takes its end for a comment.
        const std::string text = value.to_string();
        const bool is_quoted = value.text().starts_with('"') || value.text().starts_with('\'');
        scalars.push_back(is_quoted ? text : text.substr(0, text.find(" #")));
    }
    for (const unity::Value& child : value) {
        if (value.is_map()) {
            scalars.emplace_back(child.key());
        }
        list_scalars(child, scalars);
    }
}

void read_with_gesso(const std::string& text, Scalars* scalars) {
    const auto file = unity::YamlFile::scan({}, text);
    if (!file) {
        return;
    }
    for (const unity::YamlObject& object : (*file)->objects()) {
        if (const Result<unity::Value> fields = (*file)->fields(object); fields && scalars != nullptr) {
            scalars->emplace_back((*file)->type_name(object));
            list_scalars(*fields, *scalars);
        }
    }
}

Match set_up(const std::vector<fs::path>& paths) {
    const auto ours = std::make_shared<std::vector<std::string>>();
    const auto theirs = std::make_shared<std::vector<std::string>>();
    for (const fs::path& path : paths) {
        const Result<std::string> text = cli::DiskFiles().read(path.string());
        ours->push_back(text ? *text : throw std::runtime_error(path.string() + ' ' + text.error().message));
        theirs->push_back(with_plain_headers(*text));
    }
    const auto read_all = [](const auto& texts, auto read) {
        return [texts, read] {
            for (const std::string& text : *texts) {
                read(text, nullptr);
            }
        };
    };
    const auto disagreement = [=] {
        for (size_t index = 0; index < paths.size(); ++index) {
            Scalars read;
            Scalars expected;
            read_with_gesso((*ours)[index], &read);
            read_with_libyaml((*theirs)[index], &expected);
            if (read != expected || read.empty()) {
                const auto [first, second] = std::ranges::mismatch(read, expected);
                return fmt::format("`{}` for `{}` in {}", first != read.end() ? *first : "",
                                   second != expected.end() ? *second : "", paths[index].string());
            }
        }
        return std::string();
    };
    return {{read_all(ours, read_with_gesso)}, {read_all(theirs, read_with_libyaml)}, disagreement};
}

/// Adds the project's scenes and prefabs, in the order of their paths, as far as most_bytes.
void add_project(const fs::path& folder) {
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".prefab" || entry.path().extension() == ".unity") {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    uintmax_t bytes = 0;
    size_t count = 0;
    for (; count < paths.size() && bytes < most_bytes; ++count) {
        bytes += fs::file_size(paths[count]);
    }
    paths.resize(count);
    add_contest(fmt::format("read/{}/{}", folder.filename().string(), bytes), "libyaml",
                [paths] { return set_up(paths); });
}

const Suite suite([] {
    add_project(GESSO_SOURCE_DIR "/examples/shop");
    std::error_code no_corpus;
    std::vector<fs::path> projects(fs::directory_iterator(GESSO_SHARED_DIR "/corpus", no_corpus), {});
    std::ranges::sort(projects);
    for (const fs::path& project : projects) {
        if (fs::is_directory(project)) {
            add_project(project);
        }
    }
});

} // namespace
} // namespace gesso::bench
