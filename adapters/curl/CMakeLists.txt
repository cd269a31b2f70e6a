seam_find_dependency(CURL libcurl>=7.62)
if(NOT CURL_FOUND)
  message(STATUS "Seam::curl is not built: libcurl was not found")
  return()
endif()

seam_add_library(curl "Scenes and assets over HTTP, through libcurl" source.c)
target_link_libraries(seam_curl PRIVATE PkgConfig::CURL)
