find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL IMPORTED_TARGET GLOBAL sdl2 SDL2_image>=2.6)
if(NOT SDL_FOUND OR NOT TARGET gesso::opengl)
    message(STATUS "The inventory example needs SDL2, SDL2_image and the OpenGL adapter, so it is left out")
    return()
endif()

# The game knows nothing of windows or OpenGL, so that tests can play it.
add_library(inventory_game STATIC art.cpp bag.cpp chat.cpp files.cpp game.cpp hud.cpp ranks.cpp)
gesso_compile_options(inventory_game)
target_include_directories(inventory_game PUBLIC ..)
target_link_libraries(inventory_game PUBLIC gesso::views gesso::text PkgConfig::SDL PRIVATE fmt::fmt)
cmake_path(GET GESSO_FONT_liberation_sans PARENT_PATH fonts)
target_compile_definitions(inventory_game PRIVATE ART_DIR="${CMAKE_CURRENT_SOURCE_DIR}/art" FONT_DIR="${fonts}")

add_executable(inventory main.cpp)
gesso_compile_options(inventory)
target_link_libraries(inventory PRIVATE inventory_game gesso::opengl)
