gesso_module(capi USES canvas EMBEDDABLE)
set_source_files_properties(library.cpp PROPERTIES COMPILE_DEFINITIONS GESSO_VERSION="${PROJECT_VERSION}")
