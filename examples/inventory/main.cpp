// An inventory and HUD in an SDL2 window. Click, drag, scroll and resize, or use the arrows, Tab and Enter. I toggles
// the inventory, and 1 to 6 cast spells.
// `inventory OUT.png` plays a second without showing the window, and saves the picture.

#include "game.hpp"

#include <gesso/opengl.hpp>

#include <SDL.h>
#include <SDL_image.h>
#include <SDL_opengl.h>

#include <cstdio>
#include <stdexcept>

namespace {

using namespace inventory;

void check(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error(SDL_GetError());
    }
}

SDL_Window* open_window(bool hidden) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_Window* window = SDL_CreateWindow("Vale of Cinders", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                              (hidden ? SDL_WINDOW_HIDDEN : 0));
    check(window != nullptr && SDL_GL_CreateContext(window) != nullptr);
    SDL_GL_SetSwapInterval(1);
    return window;
}

constexpr std::pair<SDL_Keycode, Key> keys[] = {
    {SDLK_LEFT, Key::Left},         {SDLK_RIGHT, Key::Right},   {SDLK_UP, Key::Up},         {SDLK_DOWN, Key::Down},
    {SDLK_TAB, Key::Next},          {SDLK_RETURN, Key::Submit}, {SDLK_ESCAPE, Key::Cancel}, {SDLK_PAGEUP, Key::PageUp},
    {SDLK_PAGEDOWN, Key::PageDown}, {SDLK_HOME, Key::Home},     {SDLK_END, Key::End}};

/// Says whether the UI used it.
bool feed(Input& input, const SDL_Event& event, float density) {
    constexpr float notch = 64;
    const auto point = [&](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)} * density; };
    switch (event.type) {
    case SDL_MOUSEMOTION:
        return input.pointer_move(point(event.motion.x, event.motion.y));
    case SDL_MOUSEBUTTONDOWN:
        return input.pointer_down(point(event.button.x, event.button.y), mouse, event.button.button - SDL_BUTTON_LEFT);
    case SDL_MOUSEBUTTONUP:
        return input.pointer_up(point(event.button.x, event.button.y), mouse, event.button.button - SDL_BUTTON_LEFT);
    case SDL_MOUSEWHEEL: {
        SDL_Point at;
        SDL_GetMouseState(&at.x, &at.y);
        return input.wheel(point(at.x, at.y), Vec2{event.wheel.preciseX, -event.wheel.preciseY} * (notch * density));
    }
    case SDL_KEYDOWN:
        for (const auto& [code, key] : keys) {
            if (code == event.key.keysym.sym) {
                return input.key(key == Key::Next && (event.key.keysym.mod & KMOD_SHIFT) != 0 ? Key::Previous : key);
            }
        }
        return false;
    default:
        return false;
    }
}

/// `density` is pixels to a point of the window. Returns false to quit.
bool handle_events(Game& game, float density) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (feed(game.input(), event, density)) {
            continue;
        }
        const SDL_Keycode key =
            event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        if (key == SDLK_i) {
            game.toggle_bag();
        } else if (key >= SDLK_1 && key <= SDLK_9) {
            game.cast(key - SDLK_1);
        }
    }
    return true;
}

void save_picture(const char* path, int width, int height) {
    const auto read_pixels = reinterpret_cast<decltype(&glReadPixels)>(SDL_GL_GetProcAddress("glReadPixels"));
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> picture(
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface);
    check(picture != nullptr);
    for (int row = 0; row < height; ++row) {
        read_pixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    static_cast<uint8_t*>(picture->pixels) + row * picture->pitch);
    }
    check(IMG_SavePNG(picture.get(), path) == 0);
}

void throw_if(const std::optional<Error>& error) {
    if (error) {
        throw std::runtime_error(error->message);
    }
}

void run(const char* picture_path) {
    check(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Window* window = open_window(picture_path != nullptr);
    Result<opengl::Renderer> renderer = opengl::Renderer::create(SDL_GL_GetProcAddress);
    if (!renderer) {
        throw_if(renderer.error());
    }
    Game game;

    for (uint64_t last_tick = SDL_GetTicks64();;) {
        int width = 0;
        int height = 0;
        int width_in_points = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        SDL_GetWindowSize(window, &width_in_points, nullptr);
        game.resize({static_cast<float>(width), static_cast<float>(height)});

        if (picture_path != nullptr) {
            for (int frame = 0; frame < 70; ++frame) {
                throw_if(renderer->receive(game.step(1 / 60.F).list));
            }
            throw_if(renderer->render(game.step(1 / 60.F).list, width, height));
            return save_picture(picture_path, width, height);
        }
        if (!handle_events(game, static_cast<float>(width) / static_cast<float>(width_in_points))) {
            return;
        }
        const uint64_t tick = SDL_GetTicks64();
        const Frame& frame = game.step(static_cast<float>(tick - last_tick) / 1000);
        last_tick = tick;
        // The backdrop covers the screen, so nothing needs clearing.
        throw_if(renderer->render(frame.list, width, height));
        SDL_GL_SwapWindow(window);
    }
}

} // namespace

int main(int argc, char** argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        std::fputs("usage: inventory [OUT.png]\n", stderr);
        return 2;
    }
    int status = 0;
    try {
        run(argc == 2 ? argv[1] : nullptr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "inventory: %s\n", error.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}
