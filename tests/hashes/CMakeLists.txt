add_executable(gesso_hashes main.cpp)
gesso_compile_options(gesso_hashes)
target_include_directories(gesso_hashes PRIVATE ..)
target_link_libraries(gesso_hashes PRIVATE gesso::gesso)
