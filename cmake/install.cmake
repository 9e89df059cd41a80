# What `cmake --install` and CPack deliver.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gesso)
foreach(target gesso gesso_c gesso_imgui gesso_command)
    if(TARGET ${target})
        install(TARGETS ${target} EXPORT gesso)
    endif()
endforeach()
install(EXPORT gesso NAMESPACE gesso:: FILE gesso-targets.cmake DESTINATION ${package_dir})
# The exported file loads every gesso-targets-*.cmake beside it, so it cannot be the config file itself.
file(CONFIGURE OUTPUT gesso-config.cmake CONTENT "include(\${CMAKE_CURRENT_LIST_DIR}/gesso-targets.cmake)\n" @ONLY)
write_basic_package_version_file(gesso-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gesso-config.cmake ${PROJECT_BINARY_DIR}/gesso-config-version.cmake
        DESTINATION ${package_dir})

# Headers that deal in files, Results or documents belong to the tools, which only a build from source offers.
file(GLOB headers CONFIGURE_DEPENDS include/gesso/*)
foreach(header IN LISTS headers)
    file(STRINGS ${header} tool_includes REGEX "^#include \"gesso/(checker|files|result)\\.hpp")
    if(NOT tool_includes AND NOT header MATCHES "/(result|scaler)\\.hpp$")
        install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gesso)
    endif()
endforeach()
if(TARGET gesso_imgui)
    install(DIRECTORY adapters/imgui/include/gesso TYPE INCLUDE)
    install(DIRECTORY adapters/imgui/ DESTINATION ${CMAKE_INSTALL_DATADIR}/gesso/imgui FILES_MATCHING PATTERN *.cpp
            PATTERN include EXCLUDE)
endif()

# Its paths start from where it lies, so an unpacked archive works anywhere.
file(RELATIVE_PATH pc_includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM GESSO_RUNTIME PREPEND " -l" OUTPUT_VARIABLE pc_runtime)
list(JOIN pc_runtime "" pc_runtime)
configure_file(packaging/gesso.pc.in gesso.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gesso.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)
if(TARGET gesso_command)
    set(share ${CMAKE_INSTALL_DATADIR})
    install(FILES packaging/completions/gesso.bash DESTINATION ${share}/bash-completion/completions RENAME gesso)
    install(FILES packaging/completions/gesso.fish DESTINATION ${share}/fish/vendor_completions.d)
    install(FILES packaging/completions/gesso.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _gesso)
endif()
if(TARGET gesso_command AND GESSO_THIRD_PARTY)
    install(DIRECTORY ${GESSO_THIRD_PARTY}/share/licences/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party)
endif()

set(CPACK_PACKAGE_FILE_NAME gesso-${PROJECT_VERSION}-${GESSO_PLATFORM})
set(CPACK_PACKAGE_CONTACT "The Gesso developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The gesso command shows what Unity uGUI screens cost to draw, without Unity.
The library, for C and C++, lays out, meshes and batches UI in any engine.")
if(GESSO_PLATFORM)
    include(CPack)
endif()
