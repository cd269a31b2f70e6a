file(GLOB sources CONFIGURE_DEPENDS *.c)
seam_add_library(contract ${sources})
