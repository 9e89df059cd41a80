# How a folder of src/ becomes a target, and the rule that keeps the pipeline's arrows pointing one way.

function(gesso_add_folders)
    foreach(folder IN LISTS ARGN)
        add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder})
    endforeach()
endfunction()

function(gesso_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(NOT MSVC)
        # A fused multiply-add rounds differently, and results must be the same bits on every platform.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                                 -ffp-contract=off -fno-math-errno)
    else()
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise)
    endif()
endfunction()

# Gives a program UTF-8 arguments and file names on Windows.
function(gesso_use_utf8 target)
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows.$<IF:$<BOOL:${MINGW}>,rc,manifest>)
    endif()
endfunction()

# gesso_module(NAME [USES module...] [LIBRARIES target...] [EMBEDDABLE])
# Makes gesso_NAME from the current folder. Including a header of a module that is not reached through USES is
# an error. EMBEDDABLE modules build without exceptions and RTTI.
function(gesso_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EMBEDDABLE" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
    set(target gesso_${name})
    add_library(${target} STATIC ${sources})
    add_library(gesso::${name} ALIAS ${target})
    gesso_compile_options(${target})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})
    if(arg_EMBEDDABLE)
        # Hidden names keep position-independent code as fast as the plain kind, and out of a host's exports.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions -fno-rtti>)
    endif()

    # A module in a subfolder, such as unity_files, includes its headers as "unity/files/...".
    string(REGEX REPLACE "_.*" "" reachable ${name})
    foreach(module IN LISTS arg_USES)
        target_link_libraries(${target} PUBLIC gesso_${module})
        get_target_property(inherited gesso_${module} GESSO_REACHABLE)
        list(APPEND reachable ${inherited})
    endforeach()
    list(REMOVE_DUPLICATES reachable)
    set_target_properties(${target} PROPERTIES GESSO_REACHABLE "${reachable}")

    foreach(source IN LISTS sources)
        file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/")
        list(TRANSFORM includes REPLACE "^#include \"([a-z]+)/.*" "\\1")
        list(REMOVE_ITEM includes gesso ${reachable})
        if(includes)
            message(FATAL_ERROR "${source} includes ${includes}, which ${name} may not use")
        endif()
    endforeach()
endfunction()
