if(TARGET Seam::ode)
  seam_add_tests(LIBRARIES Seam::ode Seam::contract)
endif()
