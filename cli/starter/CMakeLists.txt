cmake_minimum_required(VERSION 3.21)

set(SEAM_FOLDER @SEAM_FOLDER@ CACHE PATH "Where Seam was built or installed")
option(WEB "Build a web site in place of a program" OFF)
if(WEB)
  find_file(CMAKE_TOOLCHAIN_FILE wasm.cmake PATHS "${SEAM_FOLDER}" PATH_SUFFIXES web share/seam/web REQUIRED)
  set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
endif()

project(Game LANGUAGES C)
find_package(Seam REQUIRED HINTS "${SEAM_FOLDER}")

set(component_sources sweeper.c)
add_library(components STATIC ${component_sources})
target_link_libraries(components PUBLIC Seam::core)

add_executable(game main.c)
target_link_libraries(game PRIVATE components Seam::platform)
seam_add_module(game ${component_sources})

if(WEB)
  target_compile_definitions(components PUBLIC SCENE="scene.json")
  seam_add_site(game FOLDER site FILES scene.json)
  return()
endif()

target_compile_definitions(components PUBLIC SCENE="${CMAKE_CURRENT_SOURCE_DIR}/scene.json")
add_custom_target(schema
  COMMAND game --headless --frames 0 --schema "${CMAKE_CURRENT_SOURCE_DIR}/scene.schema.json"
  VERBATIM)

enable_testing()
add_executable(test_game test.c)
target_link_libraries(test_game PRIVATE components Seam::mock)
add_test(NAME game COMMAND test_game)
