add_executable(loopnest-bench)
loopnest_sources(loopnest-bench ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loopnest-bench PRIVATE loopnest::core)
loopnest_console_program(loopnest-bench)
