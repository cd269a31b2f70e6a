if(TARGET Seam::curl)
  seam_add_tests(LIBRARIES Seam::curl PkgConfig::CURL)
endif()
