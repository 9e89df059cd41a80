#include "files.hpp"

#include <SDL_image.h>

#include <stdexcept>

namespace inventory {

using namespace gesso;

Picture load_svg(const std::string& name, int width) {
    const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> file(SDL_RWFromFile((ART_DIR "/" + name).c_str(), "rb"),
                                                                  SDL_RWclose);
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
        file ? IMG_LoadSizedSVG_RW(file.get(), width, 0) : nullptr, SDL_FreeSurface);
    if (!surface) {
        throw std::runtime_error(SDL_GetError());
    }
    // Its pixels are RGBA, so its rows need no padding.
    const auto* texels = static_cast<const Color*>(surface->pixels);
    return {surface->w, surface->h, {texels, texels + static_cast<size_t>(surface->w) * surface->h}};
}

FontId add_font(Fonts& fonts, const std::string& name) {
    // Fonts read their bytes for as long as they live.
    static std::vector<std::unique_ptr<void, decltype(&SDL_free)>> files;
    size_t size = 0;
    const void* bytes = files.emplace_back(SDL_LoadFile((FONT_DIR "/" + name).c_str(), &size), SDL_free).get();
    if (bytes == nullptr) {
        throw std::runtime_error(SDL_GetError());
    }
    const Result<FontId> font = fonts.add({static_cast<const char*>(bytes), size});
    if (!font) {
        throw std::runtime_error(name + ": " + font.error().message);
    }
    return *font;
}

} // namespace inventory
