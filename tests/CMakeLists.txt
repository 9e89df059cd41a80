find_package(GTest REQUIRED)
include(GoogleTest)

set(GESSO_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Reference values and real projects, if present")
set(GESSO_TESTS_LEFT_OUT "" CACHE STRING "Folders of tests that this platform cannot build")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
gesso_compile_options(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC GTest::gtest_main deps::rapidjson)
target_compile_definitions(test_support PRIVATE GESSO_SHARED_DIR="${GESSO_SHARED_DIR}"
                                                GESSO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# gesso_test(NAME target...) makes test_NAME from the current folder.
function(gesso_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    gesso_compile_options(test_${name})
    # Test bodies are long and run once: optimising them costs far more than it saves.
    target_compile_options(test_${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
    gesso_use_utf8(test_${name})
    target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
    gtest_discover_tests(test_${name} TEST_PREFIX ${name}/ DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
    cmake_path(GET folder PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST GESSO_TESTS_LEFT_OUT)
        add_subdirectory(${folder})
    endif()
endforeach()
