set(yoga_dir ${PROJECT_SOURCE_DIR}/build/yoga)
file(GLOB_RECURSE yoga_sources CONFIGURE_DEPENDS ${yoga_dir}/yoga/*.cpp)
if(NOT yoga_sources)
    message(STATUS "The layout benchmarks wait for Yoga, which ./dev bench fetches")
    return()
endif()

# As one unit, so that the compiler can inline across all of it.
add_library(yoga STATIC EXCLUDE_FROM_ALL ${yoga_sources})
set_target_properties(yoga PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 COMPILE_WARNING_AS_ERROR OFF)
set_source_files_properties(${yoga_dir}/yoga/event/event.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_features(yoga PUBLIC cxx_std_20)
target_include_directories(yoga SYSTEM PUBLIC ${yoga_dir})

gesso_bench_suite(layout gesso_convert gesso_cli_host yoga)
target_compile_definitions(suite_layout PRIVATE GESSO_SHARED_DIR="${GESSO_SHARED_DIR}")
