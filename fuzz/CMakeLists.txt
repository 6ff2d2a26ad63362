add_library(loopnest_fuzz STATIC parsers.cpp)
target_include_directories(loopnest_fuzz PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loopnest_fuzz PUBLIC loopnest_app)

# Every build compiles the entry, but only the preset "fuzz" has libFuzzer to link it to.
add_library(fuzz_main OBJECT main.cpp)
target_link_libraries(fuzz_main PUBLIC loopnest_fuzz)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
  add_executable(loopnest-fuzz)
  target_link_libraries(loopnest-fuzz PRIVATE fuzz_main)
  target_link_options(loopnest-fuzz PRIVATE -fsanitize=fuzzer)
  # Optimizing instrumented code is slow, and only the search repays it. The libraries in C are built as usual.
  foreach(target loopnest_model loopnest_search)
    loopnest_optimize(${target} -O1)
  endforeach()
  foreach(target loopnest_npu loopnest_formats loopnest_transform loopnest_api loopnest_app loopnest_fuzz yaml-cpp)
    loopnest_optimize(${target} -O0)
  endforeach()
endif()
