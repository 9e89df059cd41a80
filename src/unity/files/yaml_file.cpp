#include "unity/files/yaml_file.hpp"

#include "assets/lfs.hpp"
#include "unity/files/block_parser.hpp"
#include "unity/files/id_map.hpp"

#include <fmt/core.h>

#include <charconv>
#include <mutex>
#include <optional>

namespace gesso::unity {
namespace {

/// Why the bytes are not YAML at all, or null.
const char* wrong_kind(std::string_view bytes) {
    if (bytes.size() > YamlFile::max_bytes) {
        return "the file is larger than 1 GiB, the most that Gesso reads; split it";
    }
    if (assets::is_lfs_pointer(bytes)) {
        return assets::lfs_pointer_message;
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return "this file is UTF-16 or UTF-32, which Unity does not read; save it as UTF-8";
    }
    if (bytes.substr(0, 256).find('\0') != std::string_view::npos) {
        return "this is a binary asset; in Unity set Project Settings > Editor > Asset Serialization to Force Text, "
               "then save it again";
    }
    if (bytes.starts_with("%YAML 1.1\r%")) {
        return "this file's lines end in CR alone; save it with LF or CRLF";
    }
    return nullptr;
}

std::optional<YamlObject> parse_header(std::string_view line) {
    constexpr std::string_view opening = "--- !u!";
    if (!line.starts_with(opening)) {
        return std::nullopt;
    }
    YamlObject object;
    const char* end = line.data() + line.find_last_not_of(" \t\r") + 1;
    int32_t class_id = 0;
    auto read = std::from_chars(line.data() + opening.size(), end, class_id);
    if (read.ec != std::errc() || !std::string_view(read.ptr, end).starts_with(" &")) {
        return std::nullopt;
    }
    read = std::from_chars(read.ptr + 2, end, object.id);
    object.class_id = static_cast<ClassId>(class_id);
    object.stripped = std::string_view(read.ptr, end) == " stripped";
    return read.ec == std::errc() && (object.stripped || read.ptr == end) ? std::optional(object) : std::nullopt;
}

std::string damaged(std::string_view cause, bool at_end_of_file) {
    return at_end_of_file ? fmt::format("the file is cut off: {}; restore it from version control", cause)
                          : fmt::format("{}; mend the line or restore the file from version control", cause);
}

} // namespace

struct YamlFile::Parsed {
    Parsed(size_t objects, int lines)
        : by_id(objects), line_count(lines), fields(objects),
          memory(sizeof(Value) * static_cast<size_t>(std::clamp(lines + lines / 4, 1, 4096))) {}

    IdMap by_id;
    int line_count;
    std::mutex mutex; ///< Guards what follows.
    std::vector<Value> fields;
    std::pmr::monotonic_buffer_resource memory;
};

YamlFile::YamlFile(std::string path, std::string bytes) : path_(std::move(path)), bytes_(std::move(bytes)) {}

YamlFile::~YamlFile() = default;

Result<std::shared_ptr<const YamlFile>> YamlFile::scan(std::string path, std::string bytes) {
    if (const char* cause = wrong_kind(bytes)) {
        return Error{std::move(path), 1, cause};
    }
    const auto file = std::make_shared<YamlFile>(std::move(path), std::move(bytes));
    const std::string_view text = file->bytes_;
    const auto size = static_cast<uint32_t>(text.size());
    const uint32_t begin = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    const std::vector<MarkedLine> marked = find_marked_lines(text, begin);

    std::vector<YamlObject>& objects = file->objects_;
    objects.reserve(marked.size());
    for (const MarkedLine& mark : marked) {
        const std::string_view rest = text.substr(mark.offset);
        if (rest.starts_with("<<<<<<<") || rest.starts_with(">>>>>>>")) {
            return Error{file->path_, mark.number,
                         "there is an unresolved merge conflict here; resolve it, for example with UnityYAMLMerge"};
        }
        if (!rest.starts_with("---")) {
            continue;
        }
        const std::string_view line = rest.substr(0, rest.find('\n'));
        std::optional<YamlObject> object = parse_header(line);
        if (!object) {
            return Error{file->path_, mark.number,
                         damaged("this object's header is not `--- !u!<class> &<id>`", line.size() == rest.size())};
        }
        if (!objects.empty()) {
            objects.back().range.end = mark.offset;
        }
        object->line = mark.number;
        object->range = {std::min(mark.offset + static_cast<uint32_t>(line.size()) + 1, size), size};
        objects.push_back(*object);
    }
    if (objects.empty()) {
        if (text.substr(begin).starts_with('%')) {
            return Error{file->path_, 1, damaged("it holds no object", true)};
        }
        objects.push_back({.range = {begin, size}});
    }

    file->parsed_ = std::make_unique<Parsed>(objects.size(), marked.back().number - 1);
    for (uint32_t index = 0; index < objects.size(); ++index) {
        file->parsed_->by_id.insert(objects[index].id, index);
    }
    // A cut falls in the last object, so that one is parsed whether it is wanted or not.
    if (const Result<Value> last = file->fields(objects.back()); !last) {
        return last.error();
    }
    return std::shared_ptr<const YamlFile>(file);
}

const YamlObject* YamlFile::find(int64_t id) const {
    const uint32_t index = parsed_->by_id.find(id);
    return index != IdMap::none ? &objects_[index] : nullptr;
}

const YamlObject* YamlFile::find_first(ClassId class_id) const {
    const auto object = std::ranges::find(objects_, class_id, &YamlObject::class_id);
    return object != objects_.end() ? &*object : nullptr;
}

Result<Value> YamlFile::fields(const YamlObject& object) const {
    const auto index = static_cast<size_t>(&object - objects_.data());
    const std::scoped_lock lock(parsed_->mutex);
    Value& fields = parsed_->fields[index];
    if (fields) {
        return fields;
    }
    const bool is_last = index + 1 == objects_.size();
    const int end_line = is_last ? parsed_->line_count + 1 : objects_[index + 1].line;
    thread_local BlockParser parser; // For its buffers.
    Value top;
    const BlockParser::Fault fault =
        parser.parse(*this, object.range, static_cast<size_t>(end_line - object.line), parsed_->memory, top);
    if (fault.cause != nullptr) {
        return Error{path_, line_at(fault.offset), damaged(fault.cause, fault.at_end && is_last)};
    }
    const bool has_header = object.line != 0;
    if (has_header && top.size() > 1) {
        return Error{path_, top.at(1).line(), damaged("this line is not indented under its object", false)};
    }
    if (has_header && !top.at(0).is_map()) {
        return Error{path_, object.line, damaged("this object has no fields", is_last)};
    }
    fields = has_header ? top.at(0) : top;
    return fields;
}

Result<Value> YamlFile::fields() const {
    return fields(objects_.front());
}

std::string_view YamlFile::type_name(const YamlObject& object) const {
    const std::string_view body = bytes().substr(object.range.begin, object.range.end - object.range.begin);
    return body.substr(0, body.find_first_of(":\n"));
}

int YamlFile::line_at(uint32_t offset) const {
    const auto after =
        std::ranges::upper_bound(objects_, offset, {}, [](const YamlObject& object) { return object.range.begin; });
    const uint32_t from = after == objects_.begin() ? 0 : after[-1].range.begin;
    const int first_line = after == objects_.begin() ? 1 : after[-1].line + 1;
    return first_line + static_cast<int>(std::count(bytes_.begin() + from, bytes_.begin() + offset, '\n'));
}

} // namespace gesso::unity
