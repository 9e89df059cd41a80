find_package(benchmark REQUIRED)

add_library(bench_main OBJECT EXCLUDE_FROM_ALL main.cpp)
gesso_compile_options(bench_main)
target_compile_options(bench_main PRIVATE -O1)
target_link_libraries(bench_main PUBLIC benchmark::benchmark CLI11::CLI11 fmt::fmt deps::rapidjson)

add_executable(gesso_bench EXCLUDE_FROM_ALL)
target_link_libraries(gesso_bench PRIVATE bench_main)

# gesso_bench_suite(NAME target...) adds the current folder to gesso_bench, and makes bench_NAME from it alone.
function(gesso_bench_suite name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(suite_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
    gesso_compile_options(suite_${name})
    target_include_directories(suite_${name} PRIVATE ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/src
                                                     ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(suite_${name} PUBLIC fmt::fmt ${ARGN})
    target_link_libraries(gesso_bench PRIVATE suite_${name})
    add_executable(bench_${name} EXCLUDE_FROM_ALL)
    target_link_libraries(bench_${name} PRIVATE bench_main suite_${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
    cmake_path(GET folder PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
