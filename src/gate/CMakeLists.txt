gesso_module(gate USES report LIBRARIES deps::toml)
# A settings file is a page long, and optimising its parser takes longer than all its runs.
set_source_files_properties(settings.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
