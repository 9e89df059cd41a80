# Dear ImGui has no stable ABI, so these sources are compiled in the host's own target, with the host's imgui.h.
add_library(gesso_imgui INTERFACE)
add_library(gesso::imgui ALIAS gesso_imgui)
set_target_properties(gesso_imgui PROPERTIES EXPORT_NAME imgui)
target_link_libraries(gesso_imgui INTERFACE gesso)
target_include_directories(gesso_imgui INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
foreach(source area.cpp inspector.cpp style_editor.cpp)
    target_sources(gesso_imgui INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${source}>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/gesso/imgui/${source}>)
endforeach()
