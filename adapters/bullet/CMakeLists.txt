# In single precision, a cast along a large box is off by more than a character's skin allows.
seam_find_dependency(BULLET bullet-float64)
if(BULLET_FOUND)
  include(CheckLanguage)
  check_language(CXX)
endif()
if(NOT BULLET_FOUND OR NOT CMAKE_CXX_COMPILER)
  message(STATUS "Seam::bullet is not built: it needs Bullet and a C++ compiler")
  return()
endif()
enable_language(CXX)

seam_add_library(bullet "Physics on Bullet" adapter.cpp bodies.cpp distance.cpp joints.cpp
  manifold.cpp pairs.cpp queries.cpp shapes.cpp solver.cpp step.cpp sweeps.cpp tree.cpp)
seam_configure_cxx(seam_bullet)
target_link_libraries(seam_bullet PRIVATE PkgConfig::BULLET)
seam_link_cxx_library(seam_bullet)
