#include "gate/baseline.hpp"
#include "gate/states.hpp"
#include "report/json_writer.hpp"
#include "report/words.hpp"
#include "unity/files/paths.hpp"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <set>

namespace gesso::gate {
namespace {

using checker::Price;
using Json = rapidjson::Value;

constexpr int format_version = 1;
constexpr const char* version_key = "gesso_baseline";

/// Reads members, and remembers the first that was missing or of the wrong type.
struct Members {
    const char* faulty = nullptr;

    const Json* find(const Json& object, const char* key, bool (Json::*has_type)() const) {
        const bool is_there = object.IsObject() && object.HasMember(key) && (object[key].*has_type)();
        faulty = is_there || faulty != nullptr ? faulty : key;
        return is_there ? &object[key] : nullptr;
    }
    std::string text(const Json& object, const char* key) {
        const Json* value = find(object, key, &Json::IsString);
        return value != nullptr ? std::string(value->GetString(), value->GetStringLength()) : "";
    }
    double number(const Json& object, const char* key, double least, double most) {
        const Json* value = find(object, key, &Json::IsNumber);
        return value != nullptr ? std::clamp(value->GetDouble(), least, most) : 0;
    }
    std::span<const Json> list(const Json& object, const char* key) {
        const Json* value = find(object, key, &Json::IsArray);
        return value != nullptr ? std::span(value->Begin(), value->End()) : std::span<const Json>();
    }
};

Baseline baseline_of(const Json& top, Members& members) {
    Baseline baseline{.measured = members.text(top, "measured")};
    for (const Json& row : members.list(top, "sizes")) {
        baseline.sizes.push_back(members.text(row, "size"));
    }
    for (const Json& row : members.list(top, "screens")) {
        baseline.screens[{members.text(row, "file"), members.text(row, "size")}][members.text(row, "panel")] = {
            static_cast<uint32_t>(members.number(row, "draws", 0, UINT32_MAX)),
            static_cast<float>(members.number(row, "overdraw", 0, 1e30))};
    }
    for (const Json& row : members.list(top, "findings")) {
        const auto part = [&](const char* key) { return static_cast<int64_t>(members.number(row, key, -1e17, 1e17)); };
        baseline.findings[members.text(row, "key")] = {part("draws"),   part("pixels"), part("vertices"),
                                                       part("rebuilt"), part("tests"),  part("bytes")};
    }
    for (const Json& row : members.list(top, "files")) {
        baseline.files[members.text(row, "guid")] = members.text(row, "file");
    }
    return baseline;
}

} // namespace

std::string how_measured(const checker::Options& options) {
    using checker::Policy;
    // Documents default to `fewest` and Unity's files to `ugui`, so no policy can stand for the default.
    std::string words = options.policy == Policy::ByFile ? "the default policy"
                                                         : fmt::format("--policy {}", report::name_of(options.policy));
    words += fmt::format(" --textures {}", options.textures);
    words += options.root.empty() ? "" : " --root " + options.root;
    for (const std::string& path : std::set(options.activate.begin(), options.activate.end())) {
        words += " --activate " + path;
    }
    return unity::valid_utf8(words);
}

std::vector<std::string> sizes_of(const checker::CheckResult& result) {
    std::vector<std::string> sizes{report::size_of(result.screen)};
    std::ranges::transform(result.other_sizes, std::back_inserter(sizes), report::size_of);
    std::ranges::sort(sizes);
    return sizes;
}

std::map<std::string, std::string> files_of(const Files& files, const checker::CheckResult& result) {
    constexpr std::string_view guid_key = "\nguid: ";
    std::set<std::string_view> named;
    for (const checker::ScreenSummary& screen : result.screens) {
        named.insert(screen.file);
    }
    for (const checker::Finding& finding : result.findings) {
        named.insert(
            std::string_view(finding.file).substr(0, finding.file.size() - (finding.file.ends_with(".meta") ? 5 : 0)));
    }
    std::map<std::string, std::string> by_guid;
    for (const std::string_view file : named) {
        const Result<std::string> meta = files.read(unity::join_path(result.base, file) + ".meta", 256);
        if (const size_t at = meta ? meta->find(guid_key) : std::string::npos; at != std::string::npos) {
            by_guid.emplace(meta->substr(at + guid_key.size(), 32), file);
        }
    }
    return by_guid;
}

std::string write_baseline(const Files& files, const checker::CheckResult& result, const Settings& settings) {
    using report::Row;
    // A line for each fact, in an order that no cost changes, keeps diffs and merge conflicts small.
    std::map<std::tuple<std::string_view, std::string, std::string_view>, checker::Cost> screens;
    for (const checker::ScreenSummary& screen : result.screens) {
        for (const State& state : states_of(screen)) {
            screens[{screen.file, report::size_of(state.screen), state.panel}] = state.cost;
        }
    }
    std::map<std::string_view, Price> findings;
    for (const checker::Finding& finding : result.findings) {
        findings[finding.key] = finding.price;
    }
    return report::write_top([&](report::Top& top) {
        top.add(version_key, format_version).add("measured", how_measured(settings.options));
        top.add("sizes", sizes_of(result), [](Row& row, const std::string& size) { row.add("size", size); });
        top.add("screens", screens, [](Row& row, const auto& entry) {
            const auto& [file, size, panel] = entry.first;
            row.add("file", file).add("size", size).add("panel", panel).add("draws", entry.second.draws);
            row.add("overdraw", std::round(entry.second.overdraw * 1000) / 1000);
        });
        top.add("findings", findings,
                [](Row& row, const auto& entry) { report::fill_price(row.add("key", entry.first), entry.second); });
        top.add("files", files_of(files, result),
                [](Row& row, const auto& entry) { row.add("guid", entry.first).add("file", entry.second); });
    });
}

bool is_baseline(std::string_view json) {
    return json.find(fmt::format("\"{}\"", version_key)) != std::string_view::npos;
}

Result<Baseline> read_baseline(const Files& files, const std::string& file) {
    constexpr std::string_view remedy = "write it again with --write-baseline";
    if (files.kind(file) == FileKind::Missing) {
        return Error{file, 0, "there is no such baseline; make it with --write-baseline"};
    }
    const Result<std::string> json = files.read(file, max_baseline_bytes + 1);
    if (!json) {
        return json.error();
    }
    if (json->size() > max_baseline_bytes || !is_baseline(*json)) {
        return Error{file, 0, "this is not a baseline in UTF-8 of at most 256 MiB; make one with --write-baseline"};
    }
    rapidjson::Document top;
    if (top.Parse<rapidjson::kParseIterativeFlag>(json->data(), json->size()).HasParseError()) {
        const auto line = 1 + std::ranges::count(std::string_view(*json).substr(0, top.GetErrorOffset()), '\n');
        return Error{file, static_cast<int>(line),
                     fmt::format("{} After a merge conflict, {}", GetParseError_En(top.GetParseError()), remedy)};
    }
    Members members;
    if (const double version = members.number(top, version_key, 0, 1e9); version != format_version) {
        return Error{
            file, 0,
            fmt::format("this baseline is of version {}, and this release reads version {}; update Gesso, or {}",
                        version, format_version, remedy)};
    }
    Baseline baseline = baseline_of(top, members);
    if (members.faulty != nullptr) {
        return Error{file, 0, fmt::format("a \"{}\" is missing or of the wrong type; {}", members.faulty, remedy)};
    }
    return baseline;
}

} // namespace gesso::gate
