# A library a folder, each linked to those it may use.
function(loopnest_core_library folder level)
  loopnest_sources(sources ${folder})
  add_library(loopnest_${folder} STATIC ${sources})
  set_target_properties(loopnest_${folder} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(loopnest_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_features(loopnest_${folder} PUBLIC cxx_std_20)
  target_link_libraries(loopnest_${folder} PUBLIC ${ARGN})
  loopnest_optimize(loopnest_${folder} ${level})
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/libcsv.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/yaml-cpp.cmake)

loopnest_core_library(model -O3)
loopnest_core_library(search -O3 loopnest_model)
loopnest_core_library(formats -Os loopnest_model libcsv yaml-cpp)
loopnest_core_library(api -Os loopnest_search loopnest_formats nlohmann_json)

add_library(loopnest_core INTERFACE)
add_library(loopnest::core ALIAS loopnest_core)
target_link_libraries(loopnest_core INTERFACE loopnest_api)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(loopnest_search PUBLIC Threads::Threads)

  loopnest_header_library(cli11 CLI CLI.hpp)
  loopnest_sources(sources cli)
  add_executable(loopnest ${sources})
  target_link_libraries(loopnest PRIVATE loopnest::core cli11)
  set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS LOOPNEST_VERSION="${PROJECT_VERSION}")
endif()
