if(TARGET Seam::mixer)
  seam_add_tests(LIBRARIES Seam::mixer Seam::contract PkgConfig::SNDFILE)
endif()
