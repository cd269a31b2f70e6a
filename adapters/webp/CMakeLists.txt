seam_find_dependency(WEBP libwebp)
if(NOT WEBP_FOUND)
  message(STATUS "Seam::webp is not built: libwebp was not found")
  return()
endif()

seam_add_library(webp "WebP images" decoder.c)
target_link_libraries(seam_webp PRIVATE PkgConfig::WEBP)
