# One needs links and pipes, and the other starts Node.
seam_add_tests(POSIX_ONLY disk json)
