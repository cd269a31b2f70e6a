file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
seam_add_library(core ${sources})
set_target_properties(seam_core PROPERTIES OUTPUT_NAME seam)
target_include_directories(seam_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seam_core PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})

# Public, because a game's own systems must round alike everywhere for a recording to replay.
target_compile_options(seam_core PUBLIC $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

# A page fetches its font, so that the font is not part of every module.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm")
  find_file(SEAM_DEFAULT_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
    NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType file that is built into the library")
  if(SEAM_DEFAULT_FONT)
    set_source_files_properties(assets/font_default.c PROPERTIES
      COMPILE_DEFINITIONS "SEAM_DEFAULT_FONT=\"${SEAM_DEFAULT_FONT}\""
      OBJECT_DEPENDS "${SEAM_DEFAULT_FONT}")
  else()
    message(WARNING "DejaVuSans.ttf was not found, so text will need a font of the game's own. "
      "Install fonts-dejavu-core, or set SEAM_DEFAULT_FONT.")
  endif()
endif()
