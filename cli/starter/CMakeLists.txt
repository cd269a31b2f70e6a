cmake_minimum_required(VERSION 3.21)
project(Game LANGUAGES C)

# The hint is where the `seam` that made this project was. -DSeam_ROOT=FOLDER names another.
find_package(Seam REQUIRED HINTS @SEAM_FOLDER@)

add_library(components STATIC sweeper.c)
target_link_libraries(components PUBLIC Seam::core)
target_compile_definitions(components PUBLIC SCENE="${CMAKE_CURRENT_SOURCE_DIR}/scene.json")

add_executable(game main.c)
target_link_libraries(game PRIVATE components Seam::soft Seam::sdl)

add_custom_target(schema
  COMMAND game --headless --frames 0 --schema "${CMAKE_CURRENT_SOURCE_DIR}/scene.schema.json"
  VERBATIM)

enable_testing()
add_executable(test_game test.c)
target_link_libraries(test_game PRIVATE components Seam::mock)
add_test(NAME game COMMAND test_game)
