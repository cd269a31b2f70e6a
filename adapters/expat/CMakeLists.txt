seam_find_dependency(EXPAT expat)
if(NOT EXPAT_FOUND)
  message(STATUS "Seam::expat is not built: Expat was not found")
  return()
endif()

seam_add_library(expat "XML, for tile maps" converter.c)
target_link_libraries(seam_expat PRIVATE PkgConfig::EXPAT)
