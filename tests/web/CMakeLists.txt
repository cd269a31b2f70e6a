# What the tests in web/test/ play.
if(NOT SEAM_FOR_WEB)
  return()
endif()

add_executable(contracts contracts.c)
seam_configure_target(contracts)
target_link_libraries(contracts PRIVATE Seam::web Seam::contract)
seam_add_site(contracts FOLDER ${PROJECT_BINARY_DIR}/tests/contracts)

add_executable(audio_contract audio.c)
seam_configure_target(audio_contract)
target_link_libraries(audio_contract PRIVATE Seam::web Seam::contract)
seam_add_site(audio_contract FOLDER ${PROJECT_BINARY_DIR}/tests/audio)

add_executable(extremes extremes.c ../endurance/extreme_calls.c ../endurance/extreme_fields.c)
seam_configure_target(extremes)
target_compile_options(extremes PRIVATE -Wno-unused-parameter)
target_link_libraries(extremes PRIVATE Seam::platform)
seam_add_site(extremes FOLDER ${PROJECT_BINARY_DIR}/tests/extremes
  ROOT ../compatibility/1.0 FILES written.json model.gltf badge.png chime.wav)

add_executable(disk disk.c)
seam_configure_target(disk)
target_include_directories(disk PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(disk PRIVATE Seam::platform)
target_link_options(disk PRIVATE LINKER:--export=seam_file_write,--export=seam_file_remove
  LINKER:--export=seam_path_exists,--export=seam_path_of_program)
seam_add_site(disk FOLDER ${PROJECT_BINARY_DIR}/tests/disk)

add_executable(fields fields.c)
seam_configure_target(fields)
target_link_libraries(fields PRIVATE Seam::platform)
seam_add_site(fields FOLDER ${PROJECT_BINARY_DIR}/tests/fields)

seam_add_pages(test_pages ${CMAKE_CURRENT_SOURCE_DIR}/pages ${PROJECT_BINARY_DIR}/tests)
