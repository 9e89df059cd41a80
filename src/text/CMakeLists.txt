find_package(PkgConfig REQUIRED)
pkg_check_modules(SHAPING REQUIRED IMPORTED_TARGET GLOBAL harfbuzz fribidi libunibreak)

gesso_module(text USES core assets LIBRARIES PkgConfig::SHAPING)
