add_library(loopnest_fuzz STATIC parsers.cpp)
target_include_directories(loopnest_fuzz PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loopnest_fuzz PUBLIC loopnest_app)
