# `seam new` copies a starter project, and runs the component of the C one to write its schema.
file(GLOB starter CONFIGURE_DEPENDS starter/*)
seam_embed_files(starter.c starter_ ${starter})
file(GLOB starter CONFIGURE_DEPENDS starter-typescript/*.* starter-typescript/src/*)
seam_embed_files(typescript.c typescript_ ${starter})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(seam ${sources} starter/sweeper.c
  ${CMAKE_CURRENT_BINARY_DIR}/starter.c ${CMAKE_CURRENT_BINARY_DIR}/typescript.c)
seam_configure_target(seam)
target_link_libraries(seam PRIVATE Seam::platform)
seam_host_plugins(seam)
# The name belongs to the plug-ins that it loads.
set_source_files_properties(starter/sweeper.c PROPERTIES
  COMPILE_DEFINITIONS seam_plugin_entry=starter_entry)
set_target_properties(seam PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
