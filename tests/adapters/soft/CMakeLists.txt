seam_add_tests(LIBRARIES Seam::soft Seam::contract)
