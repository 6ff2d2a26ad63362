add_library(loopnest_fuzz STATIC parsers.cpp)
target_include_directories(loopnest_fuzz PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loopnest_fuzz PUBLIC loopnest_app)

# Every build compiles the entry, but only the preset "fuzz" has libFuzzer to link it to.
add_library(fuzz_main OBJECT main.cpp)
target_link_libraries(fuzz_main PUBLIC loopnest_fuzz)
if(LOOPNEST_SANITIZERS MATCHES fuzzer)
  add_executable(loopnest-fuzz)
  target_link_libraries(loopnest-fuzz PRIVATE fuzz_main)
  target_link_options(loopnest-fuzz PRIVATE -fsanitize=fuzzer)
endif()
