seam_add_tests(LIBRARIES Seam::contract Seam::mock Seam::soft)
