#pragma once

#include "gesso/result.hpp"
#include "unity/files/value.hpp"

#include <memory>
#include <span>
#include <vector>

namespace gesso::unity {

/// The number after `!u!` in an object's header. Any other number may occur too.
enum class ClassId : int32_t { // NOLINT(performance-enum-size)
    None = 0,
    GameObject = 1,
    Transform = 4,
    Camera = 20,
    Material = 21,
    Texture2D = 28,
    Animator = 95,
    Animation = 111,
    MonoBehaviour = 114,
    Font = 128,
    Sprite = 213,
    CanvasRenderer = 222,
    Canvas = 223,
    RectTransform = 224,
    CanvasGroup = 225,
    PrefabInstance = 1001,
    SpriteAtlasAsset = 612988286,
    SpriteAtlas = 687078895,
    SceneRoots = 1660057539,
};

/// What the line `--- !u!<class> &<id>` says.
struct YamlObject {
    int64_t id = 0;
    ClassId class_id = ClassId::None;
    bool stripped = false;
    int line = 0;    ///< Of the header.
    ByteRange range; ///< From the line after the header to the next header.
};

/// A file in Unity's dialect of YAML: a scene, prefab, material, setting or meta. Scanning finds only the objects'
/// headers; an object is parsed when it is first asked for. Safe to share between threads.
class YamlFile {
public:
    static constexpr size_t max_bytes = size_t{1} << 30;
    static constexpr size_t max_nesting = 256;

    /// Refuses a binary asset, a Git LFS pointer, a merge conflict and a file that visibly ends too soon.
    static Result<std::shared_ptr<const YamlFile>> scan(std::string path, std::string bytes);

    YamlFile(std::string path, std::string bytes);
    ~YamlFile();

    const std::string& path() const { return path_; }
    std::string_view bytes() const { return bytes_; }
    /// In file order. A file without headers, such as a meta, has one object with no class and no id.
    std::span<const YamlObject> objects() const { return objects_; }
    /// Null if there is none. Of two objects with one id, the first.
    const YamlObject* find(int64_t id) const;
    const YamlObject* find_first(ClassId class_id) const;

    /// The map under the object's type name; for a file without headers, the top map.
    Result<Value> fields(const YamlObject& object) const;
    /// The fields of the first object: all there is to a meta, a setting or an atlas.
    Result<Value> fields() const;
    /// The key that opens the object, such as "RectTransform".
    std::string_view type_name(const YamlObject& object) const;

    int line_at(uint32_t offset) const;

private:
    struct Parsed;

    std::string path_;
    std::string bytes_;
    std::vector<YamlObject> objects_;
    std::unique_ptr<Parsed> parsed_;
};

} // namespace gesso::unity
