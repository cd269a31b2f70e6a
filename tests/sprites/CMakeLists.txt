if(TARGET test_arcade_shared AND TARGET Seam::expat AND TARGET Seam::zstd)
  seam_add_tests(LIBRARIES test_arcade_shared Seam::platform)
endif()
