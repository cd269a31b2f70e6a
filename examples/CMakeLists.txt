seam_add_subdirectories(*)
