#pragma once

#include "unity/import/screen_texture.hpp"

#include <map>

namespace gesso::unity {

/// Numbers the values of one kind in order of first use. The default value is 0.
template <class T>
class Numbering {
public:
    Numbering() { number(T{}); }

    uint32_t number(const T& value) {
        const auto [found, is_new] = numbers_.try_emplace(value, static_cast<uint32_t>(values_.size()));
        if (is_new) {
            values_.push_back(&found->first);
        }
        return found->second;
    }
    /// An unknown number gives the default.
    const T& operator[](uint32_t index) const { return *values_[index < values_.size() ? index : 0]; }

private:
    std::map<T, uint32_t> numbers_;
    std::vector<const T*> values_;
};

/// TextMeshPro copies a material for each further atlas that it is used with.
struct MaterialInstance {
    Reference material;
    Reference atlas;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads a defaulted comparison.
    friend auto operator<=>(const MaterialInstance&, const MaterialInstance&) = default;
};

/// The ids of one screen's textures and materials.
struct Palette {
    Numbering<ScreenTexture> textures;
    Numbering<MaterialInstance> materials;
};

} // namespace gesso::unity
