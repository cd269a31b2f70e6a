seam_add_tests(LIBRARIES Seam::mock)
