if(NOT TARGET seam)
  return()
endif()

seam_add_tests()

# Plug-ins that must be refused.
foreach(name Future Impostor Misnamed)
  seam_add_plugin(test_plugin_${name} ${name} plugins/refused.c)
  target_compile_definitions(test_plugin_${name} PRIVATE IS_${name})
  set_target_properties(test_plugin_${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/refused)
endforeach()
