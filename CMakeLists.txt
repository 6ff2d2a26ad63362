cmake_minimum_required(VERSION 3.25)
project(loopnest VERSION 0.2.0 LANGUAGES CXX)

option(LOOPNEST_EXPLORER "Build the explorer, which needs Dear ImGui, GLFW and the fonts" ${PROJECT_IS_TOP_LEVEL})
option(LOOPNEST_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(LOOPNEST_INSTALL "Install the command and the core library" ${PROJECT_IS_TOP_LEVEL})
set(LOOPNEST_SANITIZERS "" CACHE STRING "A list for -fsanitize, such as address,undefined")
set(LOOPNEST_SITE_DIR ${PROJECT_BINARY_DIR}/site CACHE PATH "Where the WebAssembly build puts the site")

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)

add_subdirectory(core)

if(LOOPNEST_EXPLORER)
  include(cmake/imgui.cmake)
  add_subdirectory(web)
  add_subdirectory(web/js)
  add_subdirectory(web/platform)
endif()

if(LOOPNEST_TESTS)
  enable_testing()
  if(LOOPNEST_EXPLORER)
    add_subdirectory(fuzz)
  endif()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
