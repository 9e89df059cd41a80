# Only Khronos's header is needed: the host hands over the functions, so nothing links to OpenGL.
find_path(GESSO_GLES3_INCLUDE_DIR GLES3/gl3.h)
if(NOT GESSO_GLES3_INCLUDE_DIR)
    message(STATUS "GLES3/gl3.h was not found, so the OpenGL adapter is left out")
    return()
endif()

add_library(gesso_opengl STATIC programs.cpp renderer.cpp)
add_library(gesso::opengl ALIAS gesso_opengl)
gesso_compile_options(gesso_opengl)
target_include_directories(gesso_opengl PUBLIC include ${PROJECT_SOURCE_DIR}/include)
target_include_directories(gesso_opengl SYSTEM PRIVATE ${GESSO_GLES3_INCLUDE_DIR})
