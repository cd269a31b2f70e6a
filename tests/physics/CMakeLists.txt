if(TARGET Seam::bullet)
  seam_add_tests(LIBRARIES Seam::bullet)
endif()
