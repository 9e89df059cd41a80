find_package(PkgConfig REQUIRED)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)
gesso_bench_suite(read gesso_unity_files gesso_cli_host PkgConfig::libyaml)
target_compile_definitions(suite_read PRIVATE GESSO_SHARED_DIR="${GESSO_SHARED_DIR}"
                                              GESSO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
