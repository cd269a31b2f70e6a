if(TARGET storm AND TARGET Seam::gl AND TARGET Seam::ode)
  seam_add_tests(LIBRARIES storm Seam::mock Seam::soft Seam::gl Seam::ode test_cli_shared)
endif()
