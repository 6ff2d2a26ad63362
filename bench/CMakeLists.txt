loopnest_sources(sources .)
add_executable(loopnest-bench ${sources})
target_link_libraries(loopnest-bench PRIVATE loopnest::core)
loopnest_console_program(loopnest-bench)
