pkg_check_modules(X11 IMPORTED_TARGET x11)
if(TARGET seam AND TARGET Seam::sdl AND TARGET Seam::gl AND X11_FOUND)
  seam_add_tests(LIBRARIES test_cli_shared test_sdl_shared)
endif()
