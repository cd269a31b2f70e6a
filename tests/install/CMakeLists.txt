if(SEAM_BUILD_TESTS)
  # Only so that the linters see it. The tests run in the optimised build.
  add_library(outside_game OBJECT game/main.c)
  seam_configure_target(outside_game)
  target_link_libraries(outside_game PRIVATE Seam::core)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.sh$" "\\1" name "${script}")
  add_test(NAME install.${name} COMMAND ${script} ${PROJECT_BINARY_DIR}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(install.${name} PROPERTIES LABELS install)
endforeach()
