add_subdirectory(host)

add_executable(gesso_command arguments.cpp check_command.cpp console.cpp fix_command.cpp main.cpp output.cpp terminal.cpp)
gesso_compile_options(gesso_command)
add_executable(gesso::command ALIAS gesso_command)
gesso_use_utf8(gesso_command)
set_target_properties(gesso_command PROPERTIES OUTPUT_NAME gesso EXPORT_NAME command)
target_include_directories(gesso_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(gesso_command PRIVATE GESSO_VERSION="${PROJECT_VERSION}")
target_link_libraries(gesso_command PRIVATE gesso_fix gesso_convert gesso_gate gesso_cli_host CLI11::CLI11)
# Parsing arguments takes microseconds; optimising CLI11 takes half a minute.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
