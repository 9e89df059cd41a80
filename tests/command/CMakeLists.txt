gesso_test(command gesso_convert gesso_gate gesso_cli_host)
add_dependencies(test_command gesso_command)
target_compile_definitions(test_command PRIVATE GESSO_COMMAND="$<TARGET_FILE:gesso_command>")
