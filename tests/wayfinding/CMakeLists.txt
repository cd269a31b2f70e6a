if(TARGET test_sprites_shared)
  seam_add_tests(LIBRARIES test_sprites_shared)
endif()
