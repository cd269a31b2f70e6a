# Installs seam.pc for the core, and seam-soft.pc and the like for the other libraries.

function(seam_link_flags result)
  set(flags "")
  foreach(dependency IN LISTS ARGN)
    if(dependency MATCHES "^PkgConfig::(.*)")
      # Not Requires.private, which would ask for all that those need to be linked statically too.
      list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
    elseif(dependency STREQUAL "Threads::Threads")
      list(APPEND flags -pthread)
    elseif(IS_ABSOLUTE "${dependency}")
      list(APPEND flags ${dependency})
    else()
      list(APPEND flags -l${dependency})
    endif()
  endforeach()
  list(JOIN flags " " flags)
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(seam_install_pkg_config target)
  get_target_property(file_name ${target} OUTPUT_NAME)
  get_target_property(description ${target} SEAM_DESCRIPTION)
  string(REPLACE _ - module ${file_name})

  seam_split_dependencies(${target} own foreign)
  list(TRANSFORM own PREPEND seam-)
  list(TRANSFORM own REPLACE "^seam-core$" seam)
  list(JOIN own " " requires)
  seam_link_flags(private_flags ${foreign})
  if(target STREQUAL "seam_core")
    set(compile_flags "-I\${includedir} -ffp-contract=off")
  endif()

  # Paths count from the file itself, so that the prefix can be moved.
  file(RELATIVE_PATH way_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" way_to_prefix ${way_to_prefix})
  configure_file(cmake/seam.pc.in pkgconfig/${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${module}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
