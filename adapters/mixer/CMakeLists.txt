seam_find_dependency(SDL2_AUDIO sdl2)
seam_find_dependency(SNDFILE sndfile)
seam_find_dependency(MPG123 libmpg123>=1.27)
seam_find_dependency(SAMPLERATE samplerate)
if(NOT (SDL2_AUDIO_FOUND AND SNDFILE_FOUND AND MPG123_FOUND AND SAMPLERATE_FOUND))
  message(STATUS "Seam::mixer is not built: it needs SDL2, libsndfile, libmpg123 and libsamplerate")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
seam_add_library(mixer "Sound through SDL2, libsndfile, libmpg123 and libsamplerate" ${sources})
target_link_libraries(seam_mixer PRIVATE
  PkgConfig::SDL2_AUDIO PkgConfig::SNDFILE PkgConfig::MPG123 PkgConfig::SAMPLERATE)
