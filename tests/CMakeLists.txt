pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
seam_configure_target(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC Seam::core PkgConfig::CMOCKA)

add_compile_definitions(SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")

# Builds the tests that ThreadSanitizer runs; they carry the label "threads".
add_custom_target(threaded_tests)

# Makes one test of each test_*.c in the current folder: tests/ecs/test_pool.c becomes ecs.pool.
# Other C files there are shared by them. A file named *_threads.c also runs under ThreadSanitizer.
function(seam_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB tests CONFIGURE_DEPENDS test_*.c)
  file(GLOB shared CONFIGURE_DEPENDS *.c)
  list(REMOVE_ITEM shared ${tests})
  set(libraries test_support ${arg_LIBRARIES})
  # Tests and fakes are callbacks, and need few of their parameters.
  set(unused_parameters -Wno-unused-parameter)
  if(shared)
    add_library(test_${folder}_shared STATIC ${shared})
    seam_configure_target(test_${folder}_shared)
    target_compile_options(test_${folder}_shared PRIVATE ${unused_parameters})
    target_link_libraries(test_${folder}_shared PUBLIC ${libraries})
    set(libraries test_${folder}_shared)
  endif()

  foreach(source IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name "${source}")
    set(target test_${folder}_${name})
    add_executable(${target} "${source}")
    seam_configure_target(${target})
    target_compile_options(${target} PRIVATE ${unused_parameters})
    target_link_libraries(${target} PRIVATE ${libraries})
    add_test(NAME ${folder}.${name} COMMAND ${target})
    set_tests_properties(${folder}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
    if(name MATCHES "threads$")
      set_tests_properties(${folder}.${name} PROPERTIES LABELS threads)
      add_dependencies(threaded_tests ${target})
    endif()
  endforeach()
endfunction()

seam_add_subdirectories(* adapters/*)
