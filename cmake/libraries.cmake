# The libraries that users link, and what they depend on.

# seam_add_library(soft "The CPU renderer" a.c b.c) makes libseam_soft.a, which is Seam::soft.
function(seam_add_library name description)
  set(target seam_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(Seam::${name} ALIAS ${target})
  seam_configure_target(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME ${target} SEAM_DESCRIPTION "${description}")
  set_property(GLOBAL APPEND PROPERTY SEAM_LIBRARIES ${target})
  if(NOT name STREQUAL "core")
    target_link_libraries(${target} PUBLIC Seam::core)
  endif()
  if(UNIX)
    # The same objects serve in the shared library, and nothing there may replace a function.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)
  endif()
endfunction()

# Makes PkgConfig::<prefix> if it can, and has the installed package look for it likewise.
macro(seam_find_dependency prefix module)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${prefix} IMPORTED_TARGET GLOBAL ${module})
  endif()
  if(${prefix}_FOUND)
    set_property(GLOBAL APPEND_STRING PROPERTY SEAM_DEPENDENCIES
      "    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${module})\n")
  endif()
endmacro()

# Links each of the named libraries that was built, and defines SEAM_HAS_<NAME> for it.
function(seam_link_available target)
  foreach(name IN LISTS ARGN)
    if(TARGET Seam::${name})
      string(TOUPPER "${name}" upper_name)
      target_link_libraries(${target} PUBLIC Seam::${name})
      target_compile_definitions(${target} PRIVATE SEAM_HAS_${upper_name})
    endif()
  endforeach()
endfunction()

# Sets `own` to the names of Seam's libraries that a target links, and `foreign` to the rest.
function(seam_split_dependencies target own foreign)
  get_target_property(ours ${target} LINK_LIBRARIES)
  list(REMOVE_DUPLICATES ours)
  set(others ${ours})
  list(FILTER ours INCLUDE REGEX "^Seam::")
  list(FILTER others EXCLUDE REGEX "^Seam::")
  list(TRANSFORM ours REPLACE "^Seam::" "")
  set(${own} ${ours} PARENT_SCOPE)
  set(${foreign} ${others} PARENT_SCOPE)
endfunction()

# Links a static library's objects once more, as <target>_shared.
function(seam_add_shared_twin target)
  set(twin ${target}_shared)
  add_library(${twin} SHARED $<TARGET_OBJECTS:${target}>)
  foreach(property EXPORT_NAME OUTPUT_NAME INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_OPTIONS)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${twin} PROPERTY ${property} ${value})
  endforeach()
  # A minor release may add members to structs, so the soname carries its number.
  set_target_properties(${twin} PROPERTIES
    LINKER_LANGUAGE C LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib INSTALL_RPATH "$ORIGIN"
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  seam_split_dependencies(${target} own foreign)
  list(TRANSFORM own REPLACE ".+" "seam_\\0_shared")
  target_link_libraries(${twin} PUBLIC ${own} m PRIVATE ${foreign})
  target_link_options(${twin} PRIVATE LINKER:--no-undefined,--as-needed,-Bsymbolic-functions
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
  set_property(GLOBAL APPEND PROPERTY SEAM_SHARED_LIBRARIES ${twin})
endfunction()
