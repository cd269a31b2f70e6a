if(TARGET test_arcade_shared)
  seam_add_tests(LIBRARIES test_arcade_shared)
endif()
