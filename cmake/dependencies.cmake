# Third-party libraries of everything outside the embeddable library. cmake/debian-packages.txt names their packages.

find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(Freetype REQUIRED)
find_package(hwy REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(SHAPING REQUIRED IMPORTED_TARGET GLOBAL harfbuzz fribidi libunibreak)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# gesso_header_library(NAME HEADER) makes the target deps::NAME for a library that is headers alone.
function(gesso_header_library name header)
    find_path(GESSO_${name}_INCLUDE_DIR ${header} REQUIRED)
    add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(deps::${name} INTERFACE ${GESSO_${name}_INCLUDE_DIR})
endfunction()

gesso_header_library(rapidjson rapidjson/reader.h)
gesso_header_library(stb stb/stb_image.h)
gesso_header_library(toml toml++/toml.h)
gesso_header_library(utfcpp utf8cpp/utf8.h)
