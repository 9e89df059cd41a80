#pragma once

#include "assets/image.hpp"
#include "gesso/geometry.hpp"
#include "unity/files/value.hpp"

namespace gesso::unity {

/// The GUID of Unity's built-in sprites, materials and shaders.
inline constexpr Guid built_in_guid = Guid::parse("0000000000000000f000000000000000");

/// One of the sprites of Unity's stock widgets. Its measures are Unity's; its picture is only a likeness.
struct BuiltInSprite {
    enum class Figure : uint8_t { RoundedBox, Disc, Tick, Chevron };
    static constexpr float pixels_per_unit = 200;

    int64_t file_id;
    std::string_view name;
    float side;
    float border;
    Edges trim;
    Figure figure;
    uint8_t fill_grey;
    uint8_t edge_grey;
};

/// Null if it names none.
const BuiltInSprite* find_built_in_sprite(const Reference& sprite);
assets::Image draw_likeness(const BuiltInSprite& sprite);

} // namespace gesso::unity
