# It starts Node.
seam_add_tests(POSIX_ONLY json)
