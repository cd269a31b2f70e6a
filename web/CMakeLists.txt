# The runtime: a page, its scripts, the font and the player.
set(SEAM_WEB_RUNTIME ${PROJECT_BINARY_DIR}/runtime CACHE INTERNAL "")

add_executable(seam_player player.c)
seam_configure_target(seam_player)
target_link_libraries(seam_player PRIVATE Seam::platform)
set_target_properties(seam_player PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY ${SEAM_WEB_RUNTIME})

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/*.ts src/*.html scripts/* ../include/*.h ../shaders/*.glsl)
list(FILTER inputs EXCLUDE REGEX "/generated/")
add_custom_command(OUTPUT ${SEAM_WEB_RUNTIME}/index.html
  COMMAND node scripts/abi.js
  COMMAND node scripts/shaders.js
  COMMAND node scripts/runtime.js ${SEAM_WEB_RUNTIME} "$<$<BOOL:${SEAM_FONT_LICENSE}>:${SEAM_FONT_LICENSE}>"
  COMMAND ${CMAKE_COMMAND} -E copy ${SEAM_DEFAULT_FONT} ${SEAM_WEB_RUNTIME}/font.ttf
  DEPENDS ${inputs} package-lock.json WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(seam_web_runtime ALL DEPENDS ${SEAM_WEB_RUNTIME}/index.html seam_player)

# Bundles a folder of pages that use the package as any other project would.
function(seam_add_pages target source folder)
  file(GLOB pages CONFIGURE_DEPENDS ${source}/*)
  add_custom_command(OUTPUT ${folder}/index.html COMMAND node scripts/pages.js ${source} ${folder}
    DEPENDS ${pages} ${SEAM_WEB_RUNTIME}/index.html seam_web_runtime
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${folder}/index.html)
endfunction()
