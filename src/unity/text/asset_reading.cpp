#include "unity/text/asset_reading.hpp"

#include "unity/files/yaml_file.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gesso::unity {

Reference reference_in(const Guid& file, const Value& value) {
    const Reference reference = value.to_reference();
    return !reference ? Reference{} : Reference{reference.file_id, reference.guid ? reference.guid : file};
}

std::vector<Reference> references_in(const Guid& file, const Value& list) {
    std::vector<Reference> references;
    for (const Value& item : list) {
        if (const Reference reference = reference_in(file, item)) {
            references.push_back(reference);
        }
    }
    return references;
}

std::string describe(const Project& project, const Guid& guid) {
    const Asset* asset = project.find(guid);
    return asset != nullptr ? std::string(project.relative(asset->path)) : "with GUID " + guid.text();
}

Result<std::string> path_of(const Project& project, const Guid& guid) {
    const Asset* asset = project.find(guid);
    if (asset == nullptr || asset->kind != FileKind::File) {
        return Error{.message = "it is missing"};
    }
    return asset->path;
}

Result<AssetObject> object_in(const std::shared_ptr<const YamlFile>& file, int64_t id) {
    const YamlObject* found = file->find(id);
    if (found == nullptr) {
        return Error{.message = fmt::format("it has no object {}", id)};
    }
    const Result<Value> fields = file->fields(*found);
    if (!fields) {
        return fields.error();
    }
    return AssetObject{file, *fields};
}

const SourceFont& stand_in_source(const Project& project, bool bold) {
    return project.load_once<SourceFont>(bold ? "bold" : "regular",
                                         [&] { return SourceFont(assets::stand_in_font(bold)); });
}

void attach_source(const Project& project, const Guid& file, Font& font) {
    font.source = &project.load_once<SourceFont>(file.text(), [&] {
        const Result<std::string> path = path_of(project, file);
        return SourceFont(path ? project.files().read(*path) : path);
    });
    if (font.source->face() == nullptr) {
        font.problem =
            fmt::format("font {} is measured as Liberation Sans: {}", describe(project, file), font.source->problem());
        font.source = &stand_in_source(project, false);
    }
}

FontLines lines_of_source(const SourceFont& source) {
    const assets::FaceMetrics& face = source.face()->metrics();
    const Glyph* space = source.find(' ');
    return {.ascent = face.ascent,
            .descent = face.descent,
            .line_height = face.line_height,
            .tab_width = space != nullptr ? space->advance : 0,
            .superscript_offset = face.ascent,
            .subscript_offset = -face.descent};
}

Reference find_resource(const Project& project, const std::string& path) {
    struct Resource {
        Reference object;
    };
    const auto find = [&] {
        const std::string ending = "/Resources/" + path;
        for (const Asset& asset : project.assets()) {
            if (asset.kind == FileKind::File && asset.path.ends_with(ending)) {
                return Resource{{path.ends_with(".mat") ? main_material_id : main_script_id, asset.guid}};
            }
        }
        return Resource{};
    };
    return project.load_once<Resource>(path, find).object;
}

Result<AssetObject> read_object(const Project& project, const Reference& object) {
    const Result<std::string> path = path_of(project, object.guid);
    if (!path) {
        return path.error();
    }
    const Result<std::shared_ptr<const YamlFile>> file = project.read_yaml(*path);
    if (!file) {
        return file.error();
    }
    return object_in(*file, object.file_id);
}

std::string key_of(const Reference& object) {
    static_assert(std::has_unique_object_representations_v<Reference>);
    return {reinterpret_cast<const char*>(&object), sizeof object};
}

float read_number(const Value& value, float fallback) {
    const float number = value.to_float(fallback);
    return std::isnan(number) ? fallback : std::clamp(number, -max_number, max_number);
}

Color read_color(const Value& value) {
    const auto byte = [](float part) {
        return static_cast<uint8_t>(part > 0 ? std::lround(std::min(part, 1.0F) * 255) : 0);
    };
    const std::array<float, 4> rgba = value.to_rgba();
    return {byte(rgba[0]), byte(rgba[1]), byte(rgba[2]), byte(rgba[3])};
}

} // namespace gesso::unity
