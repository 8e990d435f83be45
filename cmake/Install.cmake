# What `cmake --install` and CPack deliver.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sheen)
set(compat_folder ${CMAKE_INSTALL_LIBDIR}/sheen/compat)

install(TARGETS sheen sheen_shared sheen_cli EXPORT sheen INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sheen DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

install(EXPORT sheen NAMESPACE sheen:: FILE sheen-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(sheen-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/sheen-config.cmake cmake/SheenShaders.cmake ${PROJECT_BINARY_DIR}/sheen-config-version.cmake
    DESTINATION ${package_folder})

# Its paths start from its own place, so the package can be moved.
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH way_to_includes ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH way_to_programs ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(packaging/sheen.pc.in sheen.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sheen.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The stand-ins have a folder of their own, so that they replace nothing until it is put on a path.
install(TARGETS sheen_shaderc LIBRARY DESTINATION ${compat_folder} RUNTIME DESTINATION ${compat_folder}
    ARCHIVE DESTINATION ${compat_folder})
file(RELATIVE_PATH way_to_program ${CMAKE_INSTALL_FULL_LIBDIR}/sheen/compat ${CMAKE_INSTALL_FULL_BINDIR}/sheen)
foreach(name IN LISTS sheen_stand_ins)
    if(WIN32)
        install(PROGRAMS $<TARGET_FILE:sheen_cli> DESTINATION ${compat_folder} RENAME ${name}.exe)
    else()
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
        file(CREATE_LINK ${way_to_program} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
        install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${compat_folder})
    endif()
endforeach()

install(FILES packaging/sheen.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/sheen.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sheen)
install(FILES packaging/sheen.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _sheen)
install(FILES packaging/sheen.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR TGZ)
find_program(SHEEN_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND SHEEN_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The sheen project")
set(CPACK_PACKAGE_DESCRIPTION "Compiles, checks, translates, optimises and reflects GLSL, SkSL and SPIR-V.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
