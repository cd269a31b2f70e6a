file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
seam_add_library(core ${sources})
set_target_properties(seam_core PROPERTIES OUTPUT_NAME seam)
target_include_directories(seam_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seam_core PUBLIC Threads::Threads m)

# Public, because a game's own systems must round alike everywhere for a recording to replay.
target_compile_options(seam_core PUBLIC $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
