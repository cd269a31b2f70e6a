# seam_add_example(cube cube/cube.c) makes examples/cube in the build folder.
function(seam_add_example name)
  add_executable(example_${name} ${ARGN})
  seam_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE Seam::core)
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# An example that uses no adapter, and is tested by what it prints.
function(seam_add_printing_example name source expected)
  seam_add_example(${name} ${source})
  add_test(NAME examples.${name} COMMAND example_${name})
  set_tests_properties(examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}\n$")
endfunction()

seam_add_printing_example(fall ecs/fall.c "90 drops are still falling")
seam_add_printing_example(sparks ecs/sparks.c "5 of 8 sparks are alight")
seam_add_printing_example(hits events/hits.c "level 0, boss hit for 40, level 1, score 160")

seam_add_printing_example(outline sync/outline.c
  "ship at 1\n  mast at 2\n    flag at 3\n--\nflag at 3\nship at 5")

# The tests and the benchmarks play it too.
add_library(storm STATIC storm/setup.c storm/fountain.c storm/shot.c)
seam_configure_target(storm)
target_include_directories(storm PUBLIC storm)
target_link_libraries(storm PUBLIC Seam::core)

if(TARGET Seam::sdl)
  seam_add_example(tank tank/tank.c)
  seam_add_example(bricks bricks/bricks.c)
  seam_add_example(storm storm/main.c)
  target_link_libraries(example_storm PRIVATE storm)
  foreach(game tank bricks storm)
    target_link_libraries(example_${game} PRIVATE Seam::platform)
    target_compile_definitions(example_${game} PRIVATE
      SCENE="${CMAKE_CURRENT_SOURCE_DIR}/${game}/scene.json")
  endforeach()
  seam_add_example(cube cube/cube.c)
  seam_link_available(example_cube soft sdl)
endif()

seam_add_plugin(example_hover Hover plugin/hover.c)

seam_add_example(terminal terminal/main.c terminal/adapter.c terminal/raster.c)
target_link_libraries(example_terminal PRIVATE Seam::contract)
add_test(NAME examples.terminal COMMAND example_terminal --contract)

seam_add_example(compose sounds/compose.c)
