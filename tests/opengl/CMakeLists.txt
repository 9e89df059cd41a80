find_package(OpenGL REQUIRED COMPONENTS EGL)
# libOpenGL dispatches to the current context, whichever of the two APIs that has.
gesso_test(opengl gesso_opengl gesso_raster inventory_game OpenGL::EGL OpenGL::OpenGL)

add_test(NAME opengl/Inventory.RunsUnderSdl COMMAND inventory inventory.png)
set_tests_properties(opengl/Inventory.RunsUnderSdl PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=offscreen)
