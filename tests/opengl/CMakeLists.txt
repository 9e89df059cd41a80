find_package(OpenGL REQUIRED COMPONENTS EGL)
# libOpenGL dispatches to the current context, whichever of the two APIs that has.
gesso_test(opengl gesso_opengl gesso_raster OpenGL::EGL OpenGL::OpenGL)
