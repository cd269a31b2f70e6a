if(TARGET Seam::ode)
  seam_add_tests(LIBRARIES Seam::mock Seam::soft Seam::ode)
endif()
