find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
gesso_bench_suite(list gesso_views gesso_text PkgConfig::imgui)
