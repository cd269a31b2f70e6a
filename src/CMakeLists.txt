file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(SEAM_FOR_WEB)
  # What these do, wasm/ does in a page.
  set(foreign "/base/(posix|windows)/[^/]*$|/(jobs|task|files/read|font/default|plugins)\\.c$")
elseif(WIN32)
  set(foreign "/(src/wasm|base/posix)/[^/]*$|/plugins\\.c$")
else()
  set(foreign "/(src/wasm|base/windows)/[^/]*$|/no_plugins\\.c$")
endif()
list(FILTER sources EXCLUDE REGEX "${foreign}")
seam_add_library(core "${PROJECT_DESCRIPTION}" ${sources})
set_target_properties(seam_core PROPERTIES OUTPUT_NAME seam)
target_include_directories(seam_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT SEAM_FOR_WEB)
  target_link_libraries(seam_core PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
endif()

if(SEAM_FOR_WEB)
  # A page's code is built for size, but these run for each sprite in each frame.
  set_source_files_properties(canvas/list.c canvas/native.c canvas/pose.c canvas/tree.c
    components/sprite/canvas_nodes.c sync/drawing.c PROPERTIES COMPILE_OPTIONS -O2)
endif()

# Public, because a game's own systems must round alike everywhere for a recording to replay.
target_compile_options(seam_core PUBLIC $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

find_file(SEAM_DEFAULT_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
  NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType file that is built into the library, or that a page fetches")
find_file(SEAM_FONT_LICENSE copyright PATHS /usr/share/doc/fonts-dejavu-core
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "That font's licence, which is installed with it")
if(SEAM_DEFAULT_FONT)
  set_source_files_properties(assets/font/default.c PROPERTIES
    COMPILE_DEFINITIONS "SEAM_DEFAULT_FONT=\"${SEAM_DEFAULT_FONT}\""
    OBJECT_DEPENDS "${SEAM_DEFAULT_FONT}")
else()
  message(WARNING "DejaVuSans.ttf was not found, so text will need a font of the game's own. "
    "Install fonts-dejavu-core, or set SEAM_DEFAULT_FONT.")
endif()

find_path(SEAM_STB_FOLDER stb_image.h PATHS /usr/include/stb /usr/local/include/stb
  PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH DOC "The folder of stb's headers")
if(NOT SEAM_STB_FOLDER)
  message(FATAL_ERROR "stb_image.h was not found. Install libstb-dev, or set SEAM_STB_FOLDER.")
endif()
# When cross-compiling, the system's other headers are not for the target, so stb's are lent alone.
set(SEAM_LENT_HEADERS ${CMAKE_CURRENT_BINARY_DIR}/lent CACHE INTERNAL "")
file(COPY ${SEAM_STB_FOLDER}/ DESTINATION ${SEAM_LENT_HEADERS}/stb
  FILES_MATCHING REGEX "stb_(image|image_write|truetype)\\.h$")
target_include_directories(seam_core SYSTEM PRIVATE ${SEAM_LENT_HEADERS})
