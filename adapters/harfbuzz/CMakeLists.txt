seam_find_dependency(HARFBUZZ harfbuzz)
seam_find_dependency(FREETYPE freetype2)
seam_find_dependency(FRIBIDI fribidi>=1.0)
seam_find_dependency(UNIBREAK libunibreak)
seam_find_dependency(THAI libthai>=0.1.25)
if(NOT (HARFBUZZ_FOUND AND FREETYPE_FOUND AND FRIBIDI_FOUND AND UNIBREAK_FOUND AND THAI_FOUND))
  message(STATUS
    "Seam::harfbuzz is not built: it needs HarfBuzz, FreeType, FriBidi, libunibreak and libthai")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
seam_add_library(harfbuzz "Font files, and text in any script" ${sources})
target_link_libraries(seam_harfbuzz PRIVATE
  PkgConfig::HARFBUZZ PkgConfig::FREETYPE PkgConfig::FRIBIDI PkgConfig::UNIBREAK PkgConfig::THAI)
