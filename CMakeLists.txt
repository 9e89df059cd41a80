cmake_minimum_required(VERSION 3.24)
project(gesso VERSION 0.1.0 LANGUAGES CXX)

option(GESSO_TOOLS "Build everything that needs third-party libraries: text, documents, the command"
       ${PROJECT_IS_TOP_LEVEL})
option(GESSO_TESTS "Build the tests" OFF)
option(GESSO_BENCH "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/modules.cmake)

# In pipeline order: a folder may use only folders before it.
gesso_add_folders(src/core src/layout src/batch src/canvas src/views src/capi)
include(cmake/library.cmake)
if(GESSO_TOOLS)
    include(cmake/dependencies.cmake)
    gesso_add_folders(src/ugui src/assets src/text src/raster src/document src/unity src/audit src/report src/cli)
    gesso_add_folders(adapters/opengl examples)
endif()
if(GESSO_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(GESSO_BENCH)
    add_subdirectory(bench)
endif()
