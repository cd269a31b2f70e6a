if(TARGET Seam::bullet)
  seam_add_tests(LIBRARIES Seam::mock Seam::soft Seam::bullet)
endif()
