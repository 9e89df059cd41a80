gesso_test(text gesso_text)

find_file(GESSO_FONT_dejavu DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu)
find_file(GESSO_FONT_droid DroidSansFallbackFull.ttf REQUIRED PATHS /usr/share/fonts PATH_SUFFIXES truetype/droid droid)
target_compile_definitions(test_text PRIVATE DEJAVU_FONT="${GESSO_FONT_dejavu}" CJK_FONT="${GESSO_FONT_droid}")
