# How every target of the project is built.

# Adds each folder that matches a pattern and has a CMakeLists.txt.
function(seam_add_subdirectories)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${pattern}/CMakeLists.txt")
    foreach(list_file IN LISTS lists)
      cmake_path(GET list_file PARENT_PATH folder)
      add_subdirectory("${folder}")
    endforeach()
  endforeach()
endfunction()

function(seam_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  # Descriptors and field tables leave most members zero on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wno-format-nonliteral
    -Wno-missing-field-initializers -fno-math-errno
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${SEAM_WARNINGS_AS_ERRORS}>:-Werror>)
  if(SEAM_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${SEAM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${SEAM_SANITIZE})
  endif()
  get_target_property(type ${target} TYPE)
  if(SEAM_SANITIZE MATCHES address AND type STREQUAL EXECUTABLE)
    target_sources(${target} PRIVATE ${Seam_SOURCE_DIR}/tests/sanitizer_options.c)
  endif()
endfunction()

# The C++ in a target, which C calls and C links. Stating the standard keeps it on the command line,
# where clang-tidy looks for it.
function(seam_configure_cxx target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden)
  if(SEAM_SANITIZE)
    # This check needs a library that the C compiler does not link.
    target_compile_options(${target} PRIVATE -fno-sanitize=vptr)
  endif()
endfunction()

# A game is linked by the C compiler, which must be told of the C++ library.
function(seam_link_cxx_library target)
  set(cxx_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_library INCLUDE REGEX "c\\+\\+$")
  target_link_libraries(${target} PRIVATE ${cxx_library})
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/SeamModules.cmake)

# seam_add_plugin(orbit Orbit orbit.c) makes plugins/Orbit.so in the build folder.
function(seam_add_plugin target component)
  add_library(${target} MODULE ${ARGN})
  seam_configure_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-undefined,dynamic_lookup)
  endif()
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX .so OUTPUT_NAME ${component}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins)
endfunction()

# Writes a C file in which each of the files is a string: with the prefix seam_gl_, mesh.vert is
# seam_gl_mesh_vert.
function(seam_embed_files output prefix)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(strings "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER "${prefix}${name}" name)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND strings "const char ${name}[] = {${bytes}0};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "${strings}")
endfunction()
