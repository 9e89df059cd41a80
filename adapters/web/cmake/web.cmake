# The WebAssembly build. The top CMakeLists.txt hands over to this file under toolchain.cmake.

enable_language(C)
set(web ${PROJECT_SOURCE_DIR}/adapters/web)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "")
# Debian's RapidJSON holds a function that does not compile, and is never used.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")

add_library(runtime OBJECT ${web}/wasm/runtime.cpp)
gesso_compile_options(runtime)
target_include_directories(runtime PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_precompile_headers(runtime PRIVATE ${web}/wasm/libc/prelude.hpp)

function(use_prelude folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    list(FILTER targets INCLUDE REGEX "^gesso_")
    foreach(target IN LISTS targets)
        set_property(TARGET ${target} PROPERTY CXX_VISIBILITY_PRESET)
        target_precompile_headers(${target} REUSE_FROM runtime)
    endforeach()
    foreach(subfolder IN LISTS subfolders)
        use_prelude(${subfolder})
    endforeach()
endfunction()

add_custom_target(modules)

# wasm_module(NAME SOURCE... USES target...) makes NAME.wasm, which exports what its sources mark with EXPORT.
function(wasm_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    set(target gesso_${name}_wasm)
    list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${web}/wasm/ OUTPUT_VARIABLE sources)
    add_executable(${target} ${sources})
    gesso_compile_options(${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}.wasm)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${headers})
    target_link_libraries(${target} PRIVATE runtime ${arg_USES})
    add_dependencies(modules ${target})
    # With the stack first, an overflow traps rather than overwriting data. -O0 keeps clang from running wasm-opt.
    target_link_options(${target} PRIVATE -mexec-model=reactor -O0
                        LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576)
endfunction()

gesso_add_folders(src/core src/layout)
# The layout module must stay small, so all but the loops over rows and columns give up speed for size.
file(GLOB rarely_hot src/layout/*.cpp)
list(FILTER rarely_hot EXCLUDE REGEX "/(stack|measure|solve).cpp$")
set_source_files_properties(${rarely_hot} TARGET_DIRECTORY gesso_layout PROPERTIES COMPILE_OPTIONS -Oz)
wasm_module(layout layout.cpp USES gesso::layout)
# It takes minutes over the larger modules.
add_custom_command(TARGET gesso_layout_wasm POST_BUILD
                   COMMAND wasm-opt -Oz --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int
                           --enable-sign-ext $<TARGET_FILE:gesso_layout_wasm> -o $<TARGET_FILE:gesso_layout_wasm>)

if(GESSO_SOURCES)
    include(${web}/cmake/dependencies.cmake)
    gesso_add_folders(src/batch src/canvas src/views src/ugui src/assets src/text src/raster src/document src/unity
                      src/audit src/report src/gate adapters/opengl)
    # This also drops the file's own optimisation level, with which it could not use the precompiled prelude.
    set_source_files_properties(src/gate/settings.cpp TARGET_DIRECTORY gesso_gate
                                PROPERTIES COMPILE_OPTIONS --include=${web}/wasm/libc/no_files.hpp)
    set(ui_sources layout.cpp ui.cpp lists.cpp input.cpp webgl.cpp)
    set(ui_libraries gesso::views gesso::document gesso::opengl)
    wasm_module(ui ${ui_sources} USES ${ui_libraries})

    file(GLOB game CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/inventory/*.cpp)
    list(FILTER game EXCLUDE REGEX "/(files|main).cpp$")
    wasm_module(playground ${ui_sources} playground.cpp game.cpp USES ${ui_libraries} gesso::raster)
    target_sources(gesso_playground_wasm PRIVATE ${game})

    wasm_module(checker checker.cpp USES gesso::gate)
endif()
use_prelude(${PROJECT_SOURCE_DIR})
