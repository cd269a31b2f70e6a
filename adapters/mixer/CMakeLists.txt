seam_find_dependency(SDL2_MIXER SDL2_mixer)
if(NOT SDL2_MIXER_FOUND)
  message(STATUS "Seam::mixer is not built: SDL2_mixer was not found")
  return()
endif()

seam_add_library(mixer "Sound through SDL2_mixer" adapter.c)
target_link_libraries(seam_mixer PRIVATE PkgConfig::SDL2_MIXER)
