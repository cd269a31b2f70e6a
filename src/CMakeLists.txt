file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(SEAM_FOR_WEB)
  # What these do, wasm/ does in a page.
  list(FILTER sources EXCLUDE REGEX "/(jobs|task|file_read|file_write|folders|font_default|plugins)\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "/src/wasm/[^/]*$")
endif()
seam_add_library(core ${sources})
set_target_properties(seam_core PROPERTIES OUTPUT_NAME seam)
target_include_directories(seam_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT SEAM_FOR_WEB)
  target_link_libraries(seam_core PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
endif()

# Public, because a game's own systems must round alike everywhere for a recording to replay.
target_compile_options(seam_core PUBLIC $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

find_file(SEAM_DEFAULT_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
  NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType file that is built into the library, or that a page fetches")
if(SEAM_DEFAULT_FONT)
  set_source_files_properties(assets/font_default.c PROPERTIES
    COMPILE_DEFINITIONS "SEAM_DEFAULT_FONT=\"${SEAM_DEFAULT_FONT}\""
    OBJECT_DEPENDS "${SEAM_DEFAULT_FONT}")
else()
  message(WARNING "DejaVuSans.ttf was not found, so text will need a font of the game's own. "
    "Install fonts-dejavu-core, or set SEAM_DEFAULT_FONT.")
endif()

if(SEAM_FOR_WEB)
  # The system's other headers are not for WebAssembly, so stb's folder is lent alone.
  find_path(SEAM_STB_FOLDER stb_image.h PATHS /usr/include/stb /usr/local/include/stb REQUIRED)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lent)
  file(CREATE_LINK ${SEAM_STB_FOLDER} ${CMAKE_CURRENT_BINARY_DIR}/lent/stb SYMBOLIC)
  target_include_directories(seam_core SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/lent)
endif()
