seam_add_library(soft "The CPU renderer"
  adapter.c bins.c clusters.c composite.c frame.c geometry.c kernel_portable.c memory.c moved.c
  pass.c quads.c shader.c style.c target.c texture.c)
target_include_directories(seam_soft PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)

# Only this one file may use AVX2, and it runs only once the processor has been asked.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_sources(seam_soft PRIVATE kernel_avx2.c)
  # Tuned for no processor in particular, GCC copies vectors in halves, and loading them then stalls.
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-mtune=skylake")
  target_compile_definitions(seam_soft PRIVATE SOFT_HAS_AVX2_KERNEL)
endif()
