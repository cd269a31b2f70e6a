# seam_add_example(cube cube/cube.c) makes examples/cube in the build folder.
function(seam_add_example name)
  add_executable(example_${name} ${ARGN})
  seam_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE Seam::core)
  seam_link_available(example_${name} soft gl mock sdl)
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

if(TARGET Seam::sdl)
  seam_add_example(cube cube/cube.c)
endif()

seam_add_plugin(example_hover Hover plugin/hover.c)
