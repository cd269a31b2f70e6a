file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
seam_add_library(contract "The test suites for adapters" ${sources})
