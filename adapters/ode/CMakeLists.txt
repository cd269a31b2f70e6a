seam_find_dependency(ODE ode)
if(NOT ODE_FOUND)
  message(STATUS "Seam::ode is not built: ODE was not found")
  return()
endif()

seam_add_library(ode "Physics on ODE" adapter.c bodies.c collisions.c)
target_link_libraries(seam_ode PRIVATE PkgConfig::ODE)
