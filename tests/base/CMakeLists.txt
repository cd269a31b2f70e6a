# It needs links and pipes.
seam_add_tests(POSIX_ONLY disk)
