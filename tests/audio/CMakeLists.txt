seam_add_tests()
