# A project outside the checkout.
cmake_minimum_required(VERSION 3.21)
project(Outside LANGUAGES C)

if(SEAM_URL)
  include(FetchContent)
  FetchContent_Declare(Seam GIT_REPOSITORY ${SEAM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Seam)
else()
  find_package(Seam 1.0 REQUIRED COMPONENTS ${WANTED})
endif()

add_executable(game main.c)
target_link_libraries(game PRIVATE Seam::platform)

add_executable(fall fall.c)
target_link_libraries(fall PRIVATE Seam::core)
