add_compile_definitions(EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
seam_add_tests(LIBRARIES test_arcade_shared)
