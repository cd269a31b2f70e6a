# Each fuzz_NAME.c is a libFuzzer target. Without SEAM_BUILD_FUZZERS they are only compiled, which
# keeps them from rotting under any compiler.
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
if(SEAM_BUILD_FUZZERS)
  add_custom_target(fuzzers)
endif()

foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  if(SEAM_BUILD_FUZZERS)
    add_executable(${target} "${source}")
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${target})
  else()
    add_library(${target} OBJECT "${source}")
  endif()
  seam_configure_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE Seam::core)
endforeach()

target_sources(fuzz_scene PRIVATE ${PROJECT_SOURCE_DIR}/tests/scene/components.c)
target_link_libraries(fuzz_gltf PRIVATE Seam::mock)
