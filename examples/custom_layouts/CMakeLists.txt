add_executable(custom_layouts main.cpp)
gesso_compile_options(custom_layouts)
target_link_libraries(custom_layouts PRIVATE gesso::layout)
