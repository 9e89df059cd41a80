# What hosts link. Both libraries hold the objects of the embeddable modules, so nothing is compiled twice.
#   gesso::gesso   the static library, with the C++ and C APIs
#   gesso::c       the shared library gesso_c, with the C API alone, for C# and other foreign callers

include(GNUInstallDirs)

get_target_property(modules gesso_capi GESSO_REACHABLE)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:gesso_\\0>" OUTPUT_VARIABLE objects)

function(gesso_library target kind name)
    add_library(${target} ${kind} ${objects})
    add_library(gesso::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

gesso_library(gesso STATIC gesso)
target_compile_features(gesso INTERFACE cxx_std_20)
# A C compiler does not link the C++ runtime unless it is told to.
set(GESSO_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER GESSO_RUNTIME INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+.*|m)$")
list(REMOVE_DUPLICATES GESSO_RUNTIME)
target_link_libraries(gesso INTERFACE "$<$<LINK_LANGUAGE:C>:${GESSO_RUNTIME}>")

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared_libraries OR IOS)
    return()
endif()
gesso_library(gesso_c SHARED c)

# It exports the functions of gesso.h and nothing else, so that its C++ runtime cannot clash with the host's.
if(WIN32)
    set(header ${PROJECT_SOURCE_DIR}/include/gesso/gesso.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} declarations)
    string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]* gesso_[a-z0-9_]+\\(" functions "${declarations}")
    list(TRANSFORM functions REPLACE ".* (.*)\\(" "\\1")
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT gesso_c.def CONTENT "LIBRARY gesso_c\nEXPORTS\n${functions}\n")
    target_sources(gesso_c PRIVATE ${PROJECT_BINARY_DIR}/gesso_c.def)
    set_target_properties(gesso_c PROPERTIES PREFIX "")
elseif(APPLE)
    target_link_options(gesso_c PRIVATE LINKER:-exported_symbol,_gesso_*)
else()
    file(CONFIGURE OUTPUT gesso_c.map CONTENT "{ global: gesso_*; local: *; };\n")
    target_link_options(gesso_c PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/gesso_c.map)
endif()
