if(TARGET Seam::gl)
  seam_add_tests(LIBRARIES Seam::gl Seam::soft Seam::contract PkgConfig::EPOXY)
endif()
