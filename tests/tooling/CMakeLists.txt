function(add_script_test name)
  add_test(NAME tooling.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.sh ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

get_property(libraries GLOBAL PROPERTY SEAM_LIBRARIES)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>")

add_script_test(examples)
add_script_test(headers)
add_script_test(layering)
add_script_test(packages)
add_script_test(symbols ${libraries})
add_script_test(typed)

if(TARGET seam)
  add_script_test(api $<TARGET_FILE:seam>)
  add_script_test(component_reference $<TARGET_FILE:seam>)
endif()
if(TARGET seam AND TARGET Seam::sdl)
  add_script_test(new_game ${PROJECT_BINARY_DIR})
  # So that the linters see these too.
  add_library(starter OBJECT ../../cli/starter/main.c ../../cli/starter/test.c)
  seam_configure_target(starter)
  target_link_libraries(starter PRIVATE Seam::core)
  target_compile_definitions(starter PRIVATE SCENE="scene.json" SEAM_MODULE=NULL)
endif()
if(TARGET seam-bench)
  add_test(NAME tooling.benchmarks COMMAND seam-bench all --quick)
endif()
