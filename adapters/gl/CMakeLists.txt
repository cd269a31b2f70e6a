seam_find_dependency(EPOXY epoxy>=1.5)
if(NOT EPOXY_FOUND)
  message(STATUS "Seam::gl is not built: libepoxy was not found")
  return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
seam_embed_files(shaders.c seam_gl_ ${shaders})

file(GLOB sources CONFIGURE_DEPENDS *.c)
seam_add_library(gl "The OpenGL renderer" ${sources} ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)
target_include_directories(seam_gl PRIVATE ..)
target_link_libraries(seam_gl PRIVATE PkgConfig::EPOXY ${CMAKE_DL_LIBS})
