if(NOT (TARGET storm AND TARGET Seam::gl AND TARGET Seam::bullet AND TARGET Seam::mixer))
  return()
endif()

seam_add_tests(LIBRARIES storm Seam::mock Seam::soft Seam::gl Seam::bullet Seam::mixer)
target_link_options(test_endurance_failures PRIVATE
  LINKER:--wrap=fopen,--wrap=open,--wrap=write,--wrap=fsync,--wrap=close,--wrap=rename)

# `make test-long` runs these at full length.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 3600)
