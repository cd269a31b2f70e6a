if(TARGET test_arcade_shared AND TARGET Seam::draco AND TARGET Seam::meshopt)
  seam_add_tests(LIBRARIES test_arcade_shared Seam::platform)
endif()
