gesso_module(report USES audit LIBRARIES fmt::fmt deps::rapidjson deps::utfcpp PkgConfig::UTF8PROC)
target_compile_definitions(gesso_report PRIVATE GESSO_VERSION="${PROJECT_VERSION}")

# The HTML report's files become strings. They are given as bytes because compilers limit a literal's length.
set(page_files "#pragma once\n")
foreach(kind html css js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/report.${kind})
    file(READ page/report.${kind} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
    string(APPEND page_files "inline constexpr char report_${kind}[] = {${bytes} 0};\n")
endforeach()
file(CONFIGURE OUTPUT page_files.hpp CONTENT "${page_files}" @ONLY)
target_include_directories(gesso_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
