seam_find_dependency(ZSTD libzstd)
if(NOT ZSTD_FOUND)
  message(STATUS "Seam::zstd is not built: libzstd was not found")
  return()
endif()

seam_add_library(zstd "Zstandard, for tile maps" converter.c)
target_link_libraries(seam_zstd PRIVATE PkgConfig::ZSTD)
