# The games as sites, in sites/ of the build folder.
set(sites ${PROJECT_BINARY_DIR}/sites)
set(examples ${PROJECT_SOURCE_DIR}/examples)
file(GLOB sounds CONFIGURE_DEPENDS RELATIVE ${examples} ${examples}/sounds/*.wav)
set(shared menus.json ${sounds})

foreach(game coins course siege)
  seam_add_site(seam_player FOLDER ${sites}/${game} ROOT ${examples}
    FILES ${game}/scene.json ${game}/win.txt ${shared} ARGUMENTS ${game}/scene.json)
endforeach()

file(GLOB storm_sources CONFIGURE_DEPENDS ${examples}/storm/*.c)
add_executable(storm ${storm_sources})
seam_configure_target(storm)
target_link_libraries(storm PRIVATE Seam::platform)
target_compile_definitions(storm PRIVATE SCENE="storm/scene.json")
seam_add_site(storm FOLDER ${sites}/storm ROOT ${examples} FILES storm/scene.json storm/win.txt ${shared})

seam_add_pages(example_pages ${CMAKE_CURRENT_SOURCE_DIR} ${sites})
seam_add_pages(example_herd ${examples}/typescript ${sites}/herd)
