# Builds for a web page, with clang and wasi-libc. A game's project uses it too: see docs/web.md.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mnontrapping-fptoint -nostdlibinc -isystem /usr/include/wasm32-wasi")
# Beside -Os, this makes a program 8% smaller for about as much more script time.
set(CMAKE_C_FLAGS_MINSIZEREL "-Oz -flto -DNDEBUG" CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wno-unused-command-line-argument)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(SEAM_FOR_WEB TRUE)

# In a build folder or a prefix, this file lies with the libraries and the runtime for the web.
set(SEAM_WEB_FOLDER "${CMAKE_CURRENT_LIST_DIR}")
list(APPEND CMAKE_PREFIX_PATH "${SEAM_WEB_FOLDER}")
