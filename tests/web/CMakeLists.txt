# The native side of layout.test.js. The tests in this folder run under Node.
add_executable(layout_hashes hashes.cpp)
gesso_compile_options(layout_hashes)
target_link_libraries(layout_hashes PRIVATE gesso::document)
