find_package(PkgConfig REQUIRED)
pkg_check_modules(IMGUI_EXAMPLE IMPORTED_TARGET imgui sdl2>=2.0.18)
find_path(GESSO_IMGUI_BACKENDS imgui_impl_sdlrenderer.cpp PATHS /usr/share/doc/libimgui-dev/examples/backends)
if(NOT IMGUI_EXAMPLE_FOUND OR NOT GESSO_IMGUI_BACKENDS)
    message(STATUS "The Dear ImGui example needs Dear ImGui, its backends and SDL2, so it is left out")
    return()
endif()

add_library(imgui_backends STATIC ${GESSO_IMGUI_BACKENDS}/imgui_impl_sdl.cpp
                                  ${GESSO_IMGUI_BACKENDS}/imgui_impl_sdlrenderer.cpp)
list(TRANSFORM IMGUI_EXAMPLE_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
target_include_directories(imgui_backends SYSTEM PUBLIC ${backend_headers})
target_link_libraries(imgui_backends PUBLIC PkgConfig::IMGUI_EXAMPLE)

add_executable(imgui_shop main.cpp)
gesso_compile_options(imgui_shop)
target_link_libraries(imgui_shop PRIVATE gesso::imgui imgui_backends)
