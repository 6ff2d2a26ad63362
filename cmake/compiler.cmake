set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, and the answer must be the same on every platform.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# The download should be small, so code is compiled for size unless its target asks for speed.
add_compile_options($<$<CONFIG:Release>:-Os>)
function(loopnest_optimize target level)
  if(NOT LOOPNEST_SANITIZERS)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  elseif(level STREQUAL -O3)
    target_compile_options(${target} PRIVATE -O1)
  endif()
endfunction()

# Optimizing instrumented code is slow, and only the hottest repays it. The libraries in C are built as usual.
if(LOOPNEST_SANITIZERS)
  set(flags -O0 -UNDEBUG -D_GLIBCXX_ASSERTIONS -gline-tables-only -fsanitize=${LOOPNEST_SANITIZERS} -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
  add_link_options(-fsanitize=${LOOPNEST_SANITIZERS})
endif()

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  # The binaryen that links is newer than the one Emscripten's conda package expects; see tools/binaryen.yml.
  add_link_options(-fwasm-exceptions -msimd128 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)
endif()

# Lets a WebAssembly program run under Node as a native one would, with its files and its exit status.
function(loopnest_console_program target)
  if(EMSCRIPTEN)
    target_link_options(${target} PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
    set_target_properties(${target} PROPERTIES SUFFIX .cjs)
  endif()
endfunction()
