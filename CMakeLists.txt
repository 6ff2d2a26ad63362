cmake_minimum_required(VERSION 3.25)
project(loopnest VERSION 0.1.0 LANGUAGES CXX)

option(LOOPNEST_EXPLORER "Build the explorer, which needs Dear ImGui, GLFW and the fonts" ON)
option(LOOPNEST_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
set(LOOPNEST_SITE_DIR ${PROJECT_BINARY_DIR}/site CACHE PATH "Where the WebAssembly build puts the site")

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)

add_subdirectory(core)

if(LOOPNEST_EXPLORER)
  include(cmake/imgui.cmake)
  file(GLOB lists CONFIGURE_DEPENDS web/CMakeLists.txt web/*/CMakeLists.txt)
  foreach(folder web web/js web/platform)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()

if(LOOPNEST_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
