seam_add_tests(LIBRARIES Seam::mock Seam::soft)

# The file compiles as it stands, and not with any other kind of handle in the place of a mesh.
set(compile ${CMAKE_C_COMPILER} -std=c11 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
  ${CMAKE_CURRENT_SOURCE_DIR}/compile/handle_kind.c)
add_test(NAME render.handle_kind.mesh COMMAND ${compile})
foreach(kind light camera shadow_caster label skybox line thin_field texture)
  add_test(NAME render.handle_kind.${kind} COMMAND ${compile} -DHANDLE=seam_${kind})
  set_tests_properties(render.handle_kind.${kind} PROPERTIES
    ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "error: [^\n]*incompatible type")
endforeach()
