# meshoptimizer has no file for pkg-config.
find_library(MESHOPT_LIBRARY meshoptimizer)
find_path(MESHOPT_INCLUDE_FOLDER meshoptimizer.h)
if(NOT MESHOPT_LIBRARY OR NOT MESHOPT_INCLUDE_FOLDER OR CMAKE_CROSSCOMPILING)
  message(STATUS "Seam::meshopt is not built: meshoptimizer was not found")
  return()
endif()

seam_add_library(meshopt "meshopt compression, for models" decoder.c)
target_include_directories(seam_meshopt SYSTEM PRIVATE ${MESHOPT_INCLUDE_FOLDER})
target_link_libraries(seam_meshopt PRIVATE ${MESHOPT_LIBRARY})
