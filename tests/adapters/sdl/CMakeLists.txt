pkg_check_modules(X11 IMPORTED_TARGET x11)
if(TARGET Seam::sdl AND TARGET Seam::gl AND X11_FOUND)
  seam_add_tests(LIBRARIES Seam::sdl Seam::gl PkgConfig::SDL2 PkgConfig::X11)
endif()
