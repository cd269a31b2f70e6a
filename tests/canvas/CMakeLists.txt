seam_add_tests(LIBRARIES Seam::contract Seam::mock Seam::soft $<TARGET_NAME_IF_EXISTS:Seam::gl>)
if(TARGET Seam::gl)
  target_compile_definitions(test_canvas_pixels PRIVATE HAS_GL)
endif()
