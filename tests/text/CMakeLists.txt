if(TARGET test_sprites_shared AND TARGET Seam::harfbuzz)
  seam_add_tests(LIBRARIES test_sprites_shared)
endif()
