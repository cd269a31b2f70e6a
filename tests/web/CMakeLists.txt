# What the tests in web/test/ play.
if(NOT SEAM_FOR_WEB)
  return()
endif()

add_executable(contracts contracts.c)
seam_configure_target(contracts)
target_link_libraries(contracts PRIVATE Seam::web Seam::contract)
seam_add_site(contracts FOLDER ${PROJECT_BINARY_DIR}/tests/contracts)

seam_add_pages(test_pages ${CMAKE_CURRENT_SOURCE_DIR}/pages ${PROJECT_BINARY_DIR}/tests)
