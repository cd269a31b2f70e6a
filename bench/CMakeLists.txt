file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(seam-bench ${sources})
seam_configure_target(seam-bench)
set_target_properties(seam-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(seam-bench PRIVATE Seam::core)
seam_link_available(seam-bench soft gl mock)

# EnTT is only a yardstick. `make bench` fetches it, and nothing else needs it or a C++ compiler.
set(SEAM_ENTT_DIR "" CACHE PATH "A prefix that holds include/entt, to measure Seam against")
if(SEAM_ENTT_DIR)
  enable_language(CXX)
  target_sources(seam-bench PRIVATE ecs_entt.cpp events_entt.cpp)
  target_include_directories(seam-bench SYSTEM PRIVATE ${SEAM_ENTT_DIR}/include)
  target_compile_features(seam-bench PRIVATE cxx_std_17)
  # Stating the standard keeps it on the command line, where clang-tidy looks for it.
  set_target_properties(seam-bench PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_compile_definitions(seam-bench PRIVATE SEAM_HAS_ENTT)
endif()
