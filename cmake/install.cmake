# What `cmake --install` puts in place. The build folder serves as a package too.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY SEAM_LIBRARIES)
get_property(dependencies GLOBAL PROPERTY SEAM_DEPENDENCIES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Seam)

configure_file(cmake/SeamConfig.cmake.in SeamConfig.cmake @ONLY)
configure_file(cmake/SeamModules.cmake SeamModules.cmake COPYONLY)
write_basic_package_version_file(SeamConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS ${libraries} EXPORT Seam)
install(DIRECTORY include/seam TYPE INCLUDE)
install(EXPORT Seam NAMESPACE Seam:: FILE SeamTargets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/SeamConfig.cmake ${PROJECT_BINARY_DIR}/SeamConfigVersion.cmake
  cmake/SeamModules.cmake DESTINATION ${package_folder})
export(EXPORT Seam NAMESPACE Seam:: FILE ${PROJECT_BINARY_DIR}/SeamTargets.cmake)

if(SEAM_BUILD_SHARED)
  get_property(shared_libraries GLOBAL PROPERTY SEAM_SHARED_LIBRARIES)
  install(TARGETS ${shared_libraries} EXPORT SeamShared)
  install(EXPORT SeamShared NAMESPACE Seam:: FILE SeamSharedTargets.cmake DESTINATION ${package_folder})
  export(EXPORT SeamShared NAMESPACE Seam:: FILE ${PROJECT_BINARY_DIR}/SeamSharedTargets.cmake)
endif()

if(TARGET seam)
  install(TARGETS seam)
  install(FILES cli/seam.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(SEAM_FOR_WEB)
  configure_file(cmake/wasm.cmake wasm.cmake COPYONLY)
  configure_file(cmake/SeamWeb.cmake SeamWeb.cmake COPYONLY)
  install(FILES cmake/wasm.cmake cmake/SeamWeb.cmake DESTINATION .)
  install(DIRECTORY ${SEAM_WEB_RUNTIME} DESTINATION .)
else()
  include(cmake/pkg_config.cmake)
  foreach(library IN LISTS libraries)
    seam_install_pkg_config(${library})
  endforeach()

  set(manual_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/seam)
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual_folder})
  install(DIRECTORY docs examples DESTINATION ${manual_folder} PATTERN CMakeLists.txt EXCLUDE)
  if(UNIX)
    # The manual links to the headers.
    file(RELATIVE_PATH way /${manual_folder} /${CMAKE_INSTALL_INCLUDEDIR})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    file(CREATE_LINK ${way} ${PROJECT_BINARY_DIR}/links/include SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/include DESTINATION ${manual_folder})
  endif()
  if(EXISTS "${SEAM_FONT_LICENSE}")
    install(FILES ${SEAM_FONT_LICENSE} DESTINATION ${manual_folder} RENAME LICENSE-font)
  endif()

  # The web build, if `make web` has made it, is a prefix within the prefix.
  install(CODE "set(web [[${PROJECT_BINARY_DIR}/web]])")
  install(CODE [[
    if(EXISTS "${web}/runtime/index.html")
      execute_process(COMMAND "${CMAKE_COMMAND}" --install "${web}"
        --prefix "${CMAKE_INSTALL_PREFIX}/share/seam/web" COMMAND_ERROR_IS_FATAL ANY)
    endif()]])
  include(cmake/archives.cmake)
endif()
