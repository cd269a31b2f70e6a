# seam_add_site(game FOLDER site FILES scene.json sounds/coin.wav [ROOT folder] [ARGUMENTS ...])
#
# Makes a static site in FOLDER that plays a WebAssembly program. FILES are all that the game reads,
# by the paths that it reads them by, which start at ROOT: by default the current source folder.
# SEAM_WEB_RUNTIME is the folder with index.html and its scripts.
function(seam_add_site target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;ROOT" "FILES;ARGUMENTS")
  cmake_path(ABSOLUTE_PATH arg_FOLDER BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT arg_ROOT)
    set(arg_ROOT .)
  endif()
  cmake_path(ABSOLUTE_PATH arg_ROOT)
  set(commands "")
  foreach(path IN LISTS arg_FILES)
    list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy "${arg_ROOT}/${path}" "${arg_FOLDER}/files/${path}")
  endforeach()
  _seam_json_list(files ${arg_FILES})
  _seam_json_list(arguments ${arg_ARGUMENTS})
  file(WRITE "${arg_FOLDER}/site.json" "{\"arguments\": ${arguments}, \"files\": ${files}}\n")
  # Without it, GitHub Pages drops each file whose name starts with "_" or ".".
  list(APPEND commands COMMAND ${CMAKE_COMMAND} -E touch "${arg_FOLDER}/.nojekyll")
  cmake_path(GET arg_FOLDER FILENAME name)
  add_custom_target(${target}_${name} ALL
    COMMAND ${CMAKE_COMMAND} -E rm -rf "${arg_FOLDER}/scripts"
    COMMAND ${CMAKE_COMMAND} -E copy_directory "${SEAM_WEB_RUNTIME}" "${arg_FOLDER}"
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${target}> "${arg_FOLDER}/game.wasm"
    ${commands} VERBATIM)
  add_dependencies(${target}_${name} ${target})
  if(TARGET seam_web_runtime)
    add_dependencies(${target}_${name} seam_web_runtime)
  endif()
endfunction()

function(_seam_json_list result)
  set(texts ${ARGN})
  list(TRANSFORM texts REPLACE "([\"\\\\])" "\\\\\\1")
  list(TRANSFORM texts REPLACE ".+" "\"\\0\"")
  list(JOIN texts ", " joined)
  set(${result} "[${joined}]" PARENT_SCOPE)
endfunction()
