# What `cmake --install` puts in place. The build folder serves as a package too.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY SEAM_LIBRARIES)
get_property(dependencies GLOBAL PROPERTY SEAM_DEPENDENCIES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Seam)

configure_file(cmake/SeamConfig.cmake.in SeamConfig.cmake @ONLY)
write_basic_package_version_file(SeamConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS ${libraries} EXPORT Seam)
install(DIRECTORY include/seam TYPE INCLUDE)
install(EXPORT Seam NAMESPACE Seam:: FILE SeamTargets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/SeamConfig.cmake ${PROJECT_BINARY_DIR}/SeamConfigVersion.cmake
  DESTINATION ${package_folder})
export(EXPORT Seam NAMESPACE Seam:: FILE ${PROJECT_BINARY_DIR}/SeamTargets.cmake)

if(TARGET seam)
  install(TARGETS seam)
endif()
