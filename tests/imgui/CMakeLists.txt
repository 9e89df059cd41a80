find_package(PkgConfig REQUIRED)
pkg_check_modules(IMGUI_TEST REQUIRED IMPORTED_TARGET imgui)
gesso_test(imgui gesso::imgui PkgConfig::IMGUI_TEST)
