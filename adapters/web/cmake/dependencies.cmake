# The targets of cmake/dependencies.cmake, built from Debian's source packages, which `tasks` unpacks in GESSO_SOURCES.

# Debian's headers cannot be used where they lie, since glibc's lie beside them.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(folder fast_float fribidi GLES3 hwy KHR rapidjson stb toml++ utf8cpp)
    file(CREATE_LINK /usr/include/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
foreach(target deps::rapidjson deps::stb deps::toml deps::utfcpp FastFloat::fast_float hwy::hwy)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${headers})
endforeach()
set(GESSO_GLES3_INCLUDE_DIR ${headers})

# source_library(NAME PACKAGE SOURCES file... [INCLUDE folder] [DEFINE macro...] [USES target...])
function(source_library name package)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "INCLUDE" "SOURCES;DEFINE;USES")
    file(GLOB folder ${GESSO_SOURCES}/${package}-*)
    list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
    file(GLOB sources ${arg_SOURCES})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} SYSTEM PUBLIC ${folder}/${arg_INCLUDE})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
    target_compile_options(${name} PRIVATE -w)
    target_link_libraries(${name} PUBLIC ${arg_USES})
    set(${name}_folder ${folder} PARENT_SCOPE)
endfunction()

# FreeType and libpng leave a damaged file by longjmp, which WebAssembly does with its exceptions.
add_library(setjmp STATIC ${web}/wasm/libc/setjmp.c)
target_include_directories(setjmp SYSTEM PUBLIC ${web}/wasm/libc)
target_compile_options(setjmp PUBLIC "$<$<COMPILE_LANGUAGE:C>:-mexception-handling;-mllvm;-wasm-enable-sjlj>")

source_library(fmt fmtlib SOURCES src/format.cc INCLUDE include)
source_library(utf8proc utf8proc SOURCES utf8proc.c)
source_library(zlib zlib SOURCES adler32.c crc32.c deflate.c inf[fl]a*.c inftrees.c trees.c zutil.c)
source_library(png libpng1.6 SOURCES png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c
               USES zlib setjmp)
configure_file(${png_folder}/scripts/pnglibconf.h.prebuilt ${headers}/png/pnglibconf.h COPYONLY)
target_include_directories(png SYSTEM PUBLIC ${headers}/png)

source_library(freetype freetype INCLUDE include USES zlib setjmp
               SOURCES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
                       src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/psnames/psnames.c
                       src/sfnt/sfnt.c src/truetype/truetype.c
               DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H=<freetype_modules.h>)
source_library(harfbuzz harfbuzz SOURCES src/harfbuzz.cc INCLUDE src
               DEFINE HB_NO_MT HB_NO_GETENV HB_NO_OPEN HB_NO_SETLOCALE HB_NO_PRAGMA_GCC_DIAGNOSTIC)
source_library(fribidi fribidi SOURCES lib/fribidi*.c INCLUDE lib
               DEFINE STDC_HEADERS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE)
target_include_directories(fribidi SYSTEM PUBLIC ${headers}/fribidi)
source_library(unibreak libunibreak SOURCES src/linebreak*.c INCLUDE src)

add_library(fmt::fmt ALIAS fmt)
add_library(Freetype::Freetype ALIAS freetype)
add_library(PNG::PNG ALIAS png)
add_library(PkgConfig::UTF8PROC ALIAS utf8proc)
add_library(PkgConfig::SHAPING INTERFACE IMPORTED GLOBAL)
target_link_libraries(PkgConfig::SHAPING INTERFACE harfbuzz fribidi unibreak)
