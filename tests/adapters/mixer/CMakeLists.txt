if(TARGET Seam::mixer)
  seam_add_tests(LIBRARIES Seam::mixer Seam::contract)
endif()
