# Liberation Sans is compiled in from the system's copy, so that the command needs no font file at run time.
function(gesso_embed_font symbol file)
    find_file(GESSO_FONT_${symbol} ${file} REQUIRED PATHS /usr/share/fonts NO_CMAKE_FIND_ROOT_PATH
              PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation liberation-sans)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
    if(${GESSO_FONT_${symbol}} IS_NEWER_THAN ${source})
        file(READ ${GESSO_FONT_${symbol}} bytes HEX)
        string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
        file(WRITE ${source} "namespace gesso::assets {\n"
                             "extern const unsigned char ${symbol}[] = {${bytes}};\n"
                             "extern const unsigned ${symbol}_size = sizeof ${symbol};\n}\n")
    endif()
    target_sources(gesso_assets PRIVATE ${source})
endfunction()

gesso_module(assets USES core LIBRARIES deps::stb fmt::fmt Freetype::Freetype)
gesso_embed_font(liberation_sans LiberationSans-Regular.ttf)
gesso_embed_font(liberation_sans_bold LiberationSans-Bold.ttf)
