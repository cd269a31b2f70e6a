seam_add_tests()

# The file compiles as it stands, and not with anything else in the place of a hierarchy.
set(compile ${CMAKE_C_COMPILER} -std=c11 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
  ${CMAKE_CURRENT_SOURCE_DIR}/compile/hierarchy.c)
add_test(NAME sync.hierarchy_kind.hierarchy COMMAND ${compile})
foreach(kind type entity selection)
  add_test(NAME sync.hierarchy_kind.${kind} COMMAND ${compile} -DGIVEN=seam_${kind})
  set_tests_properties(sync.hierarchy_kind.${kind} PROPERTIES
    ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "error: [^\n]*incompatible type")
endforeach()
