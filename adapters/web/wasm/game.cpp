// The inventory example for site/playground/game.js, which also reads its files.

#include "examples/inventory/game.hpp"

#include "border.hpp"
#include "examples/inventory/files.hpp"

using namespace gesso;
using inventory::Game;

/// Each of these readies some bytes and returns their number. host_take then copies them.
IMPORT(drawSvg) size_t host_draw_svg(const char* name, int width);
IMPORT(openFont) size_t host_open_font(const char* name);
IMPORT(take) void host_take(void* bytes);

inventory::Picture inventory::load_svg(const std::string& name, int width) {
    std::vector<Color> texels(host_draw_svg(name.c_str(), width) / sizeof(Color));
    host_take(texels.data());
    const int height = static_cast<int>(texels.size()) / width;
    return {width, height, std::move(texels)};
}

FontId inventory::add_font(Fonts& fonts, const std::string& name) {
    static std::map<std::string, std::string> files;
    std::string& bytes = files[name];
    if (bytes.empty()) {
        bytes.resize(host_open_font(name.c_str()));
        host_take(bytes.data());
    }
    const Result<FontId> font = fonts.add(bytes);
    return font ? *font : FontId{};
}

EXPORT(game_create) Game* game_create() {
    return new Game;
}

EXPORT(game_destroy) void game_destroy(Game* game) {
    delete game;
}

EXPORT(game_layout) const Layout* game_layout(const Game* game) {
    return &game->ui();
}

EXPORT(game_input) Input* game_input(Game* game) {
    return &game->input();
}

EXPORT(game_frame) const Frame* game_frame(Game* game, float width, float height, float seconds) {
    game->resize({width, height});
    return &game->step(seconds);
}
