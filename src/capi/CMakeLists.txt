gesso_module(capi USES canvas views EMBEDDABLE)
set_source_files_properties(library.cpp PROPERTIES COMPILE_DEFINITIONS GESSO_VERSION="${PROJECT_VERSION}")
