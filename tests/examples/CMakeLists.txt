if(TARGET storm AND TARGET Seam::gl AND TARGET Seam::bullet)
  seam_add_tests(LIBRARIES storm Seam::mock Seam::soft Seam::gl Seam::bullet test_cli_shared)
endif()
