# A whole project: copy this folder anywhere. It uses an installed Gesso, or with -DGESSO_URL=... a git repository.
cmake_minimum_required(VERSION 3.24)
project(embed LANGUAGES C CXX)

if(GESSO_URL)
    include(FetchContent)
    FetchContent_Declare(gesso GIT_REPOSITORY ${GESSO_URL} GIT_TAG main)
    FetchContent_MakeAvailable(gesso)
elseif(NOT TARGET gesso::gesso)
    find_package(gesso 0.1 REQUIRED)
endif()

add_executable(layout_in_c layout.c)
target_link_libraries(layout_in_c PRIVATE gesso::gesso)

add_executable(layout_in_cpp layout.cpp)
target_link_libraries(layout_in_cpp PRIVATE gesso::gesso)
