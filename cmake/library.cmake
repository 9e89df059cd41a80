# What hosts link. Both hold the objects of the embeddable modules, so nothing is compiled twice.
#   gesso::gesso   the static library, with the C++ and C APIs
#   gesso::c       the shared library gesso_c, with the C API alone, for C# and other foreign callers

get_target_property(modules gesso_capi GESSO_REACHABLE)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:gesso_\\0>" OUTPUT_VARIABLE objects)

add_library(gesso STATIC ${objects})
add_library(gesso::gesso ALIAS gesso)
add_library(gesso_c SHARED ${objects})
add_library(gesso::c ALIAS gesso_c)
set_target_properties(gesso gesso_c PROPERTIES LINKER_LANGUAGE CXX)
set_target_properties(gesso_c PROPERTIES EXPORT_NAME c)
foreach(target gesso gesso_c)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
target_compile_features(gesso INTERFACE cxx_std_20)
