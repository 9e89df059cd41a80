find_package(PkgConfig REQUIRED)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

gesso_module(unity_text USES unity_files assets text LIBRARIES PkgConfig::UTF8PROC fmt::fmt FastFloat::fast_float)
