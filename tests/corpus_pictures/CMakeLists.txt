find_package(OpenGL REQUIRED COMPONENTS EGL)
gesso_test(corpus_pictures gesso_audit gesso_cli_host gesso_opengl OpenGL::EGL OpenGL::OpenGL)
