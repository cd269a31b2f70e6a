# The runtime: a page, its scripts, the font and the player.
set(SEAM_WEB_RUNTIME ${PROJECT_BINARY_DIR}/runtime CACHE INTERNAL "")

add_executable(seam_player player.c)
seam_configure_target(seam_player)
target_link_libraries(seam_player PRIVATE Seam::platform)
set_target_properties(seam_player PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY ${SEAM_WEB_RUNTIME})

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
  src/*.ts src/*.html scripts/* library/*.h ../include/*.h ../shaders/*.glsl)
list(FILTER inputs EXCLUDE REGEX "/generated/")

# The scripts that the headers give, and the C that exports what the package calls.
set(calls ${CMAKE_CURRENT_BINARY_DIR}/calls.c)
add_custom_command(OUTPUT bound.stamp BYPRODUCTS ${calls}
  COMMAND node scripts/abi.js
  COMMAND node scripts/shaders.js
  COMMAND node scripts/embed.js node_modules/draco3d/draco_decoder.wasm draco.wasm
  COMMAND node scripts/ports.js
  COMMAND node scripts/calls.js ${calls}
  COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/bound.stamp
  DEPENDS ${inputs} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(seam_web_bindings DEPENDS bound.stamp)

# The engine of the package, and the scripts that come of it.
file(GLOB bridge CONFIGURE_DEPENDS library/*.c)
add_executable(seam_library ${bridge} ${calls})
seam_configure_target(seam_library)
add_dependencies(seam_library seam_web_bindings)
target_include_directories(seam_library PRIVATE library)
target_link_libraries(seam_library PRIVATE Seam::web Seam::mock)
set_target_properties(seam_library PROPERTIES OUTPUT_NAME seam SEAM_HAS_NO_MAIN ON)

# The contract suites are a module of their own, which only seam-web/testing loads.
add_executable(seam_suites library/suites/suites.c library/memory.c)
seam_configure_target(seam_suites)
target_link_libraries(seam_suites PRIVATE Seam::web Seam::mock Seam::contract)
set_target_properties(seam_suites PROPERTIES SEAM_HAS_NO_MAIN ON)

add_custom_command(OUTPUT packed.stamp
  COMMAND node scripts/embed.js $<TARGET_FILE:seam_suites> suites.wasm
  COMMAND node scripts/embed.js $<TARGET_FILE:seam_library> seam.wasm
  COMMAND node scripts/embed.js ${SEAM_DEFAULT_FONT} font.ttf
  COMMAND node scripts/embed.js node_modules/@dimforge/rapier3d/rapier_wasm3d_bg.wasm rapier.wasm
  COMMAND node scripts/ready.js ${CMAKE_CURRENT_BINARY_DIR}/reader.mjs
  COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/packed.stamp
  DEPENDS seam_library seam_suites ${inputs} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(seam_web_sources DEPENDS packed.stamp)

set(font_license "$<$<BOOL:${SEAM_FONT_LICENSE}>:${SEAM_FONT_LICENSE}>")
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ../docs/*.md)
set(archive ${PROJECT_BINARY_DIR}/seam-web.tgz)
add_custom_command(OUTPUT ${archive} COMMAND node scripts/package.js ${archive} "${font_license}"
  DEPENDS seam_web_sources ${CMAKE_CURRENT_BINARY_DIR}/packed.stamp package.json README.md ${manual}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(seam_web_package ALL DEPENDS ${archive})
install(FILES ${archive} DESTINATION .)

add_custom_command(OUTPUT ${SEAM_WEB_RUNTIME}/index.html
  COMMAND node scripts/runtime.js ${SEAM_WEB_RUNTIME} "${font_license}"
  COMMAND ${CMAKE_COMMAND} -E copy ${SEAM_DEFAULT_FONT} ${SEAM_WEB_RUNTIME}/font.ttf
  DEPENDS ${inputs} seam_web_bindings package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(seam_web_runtime ALL DEPENDS ${SEAM_WEB_RUNTIME}/index.html seam_player)

# Bundles a folder of pages that use the package as any other project would.
function(seam_add_pages target source folder)
  file(GLOB pages CONFIGURE_DEPENDS ${source}/*)
  add_custom_command(OUTPUT ${folder}/index.html COMMAND node scripts/pages.js ${source} ${folder}
    DEPENDS ${pages} ${SEAM_WEB_RUNTIME}/index.html seam_web_runtime seam_web_sources
    ${PROJECT_BINARY_DIR}/web/packed.stamp
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${folder}/index.html)
endfunction()
