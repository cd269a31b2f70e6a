# Code that a running game loads. It is part of the installed package.

# A plug-in calls Seam through the program that loads it, which must therefore hold all of Seam.
function(seam_host_plugins target)
  set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
  if(APPLE)
    set(whole -Wl,-force_load $<TARGET_FILE:Seam::core>)
  else()
    set(whole -Wl,--whole-archive $<TARGET_FILE:Seam::core> -Wl,--no-whole-archive)
  endif()
  # As a library, not an option, so that CMake quotes the path. It goes first, or the linker would
  # already have taken some of it.
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  set_property(TARGET ${target} PROPERTY LINK_LIBRARIES ${whole} ${libraries})
endfunction()

# seam_add_module(game sweeper.c) builds the sources of a game's components once more, as a plug-in,
# and gives the game its path as SEAM_MODULE. Where there are no plug-ins, that is NULL.
function(seam_add_module target)
  if(SEAM_FOR_WEB OR WIN32)
    target_compile_definitions(${target} PRIVATE SEAM_MODULE=NULL)
    return()
  endif()
  set(module ${target}_module)
  add_library(${module} MODULE ${ARGN})
  target_include_directories(${module} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${module} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_compile_options(${module} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_OPTIONS>)
  # Its own functions and tables must win over the old ones in the program.
  target_link_options(${module} PRIVATE
    $<IF:$<BOOL:${APPLE}>,LINKER:-undefined$<COMMA>dynamic_lookup,LINKER:-Bsymbolic>)
  set_target_properties(${module} PROPERTIES PREFIX "" SUFFIX .so)
  target_compile_definitions(${target} PRIVATE
    SEAM_MODULE="${CMAKE_CURRENT_BINARY_DIR}/${module}.so")
  seam_host_plugins(${target})
endfunction()
