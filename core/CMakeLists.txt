# A library a folder, each linked to those it may use.
function(loopnest_core_library folder level)
  add_library(loopnest_${folder} STATIC)
  loopnest_sources(loopnest_${folder} ${folder} AS_ONE)
  target_include_directories(loopnest_${folder} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_compile_features(loopnest_${folder} PUBLIC cxx_std_20)
  target_link_libraries(loopnest_${folder} PUBLIC ${ARGN})
  loopnest_optimize(loopnest_${folder} ${level})
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/libcsv.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/yaml-cpp.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/isl.cmake)

# In the browser -O3 would save a tenth of the time, and add 30 KB to the first load.
set(speed -O3)
if(EMSCRIPTEN)
  set(speed -Os)
endif()

loopnest_core_library(base ${speed})
loopnest_core_library(document -Os loopnest_base nlohmann_json)
loopnest_core_library(model ${speed} loopnest_base)
loopnest_core_library(catalog -Os loopnest_model)
loopnest_core_library(search ${speed} loopnest_model)
loopnest_core_library(study -Os loopnest_search loopnest_catalog)
loopnest_core_library(npu ${speed} loopnest_catalog)
loopnest_core_library(formats -Os loopnest_catalog loopnest_document libcsv yaml-cpp)
loopnest_core_library(transform -Os loopnest_model)
target_link_libraries(loopnest_transform PRIVATE isl)
loopnest_core_library(api -Os loopnest_study loopnest_npu loopnest_formats loopnest_transform)
loopnest_core_library(report -Os loopnest_api)

# The codecs and tables are much of each download, and little of a job's time.
if(EMSCRIPTEN)
  loopnest_optimize(loopnest_document -Oz)
  loopnest_optimize(loopnest_api -Oz)
  loopnest_optimize(loopnest_report -Oz)
  # These are the exceptions: most of a short search's time, in little code.
  file(GLOB hottest search/census/*.cpp search/bounds/tiling.cpp search/bounds/ranking.cpp)
  set_source_files_properties(${hottest} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()

# Every file in npu/chips is a built-in chip.
file(GLOB chips CONFIGURE_DEPENDS npu/chips/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${chips})
set(entries "")
foreach(chip ${chips})
  cmake_path(GET chip STEM LAST_ONLY id)
  file(READ ${chip} text)
  string(APPEND entries "{\"${id}\", R\"chip(${text})chip\"},\n")
endforeach()
file(CONFIGURE OUTPUT chips/chip_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(loopnest_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/chips)

add_library(loopnest_core INTERFACE)
add_library(loopnest::core ALIAS loopnest_core)
target_link_libraries(loopnest_core INTERFACE loopnest_report)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(loopnest_base PUBLIC Threads::Threads)

  loopnest_header_library(cli11 CLI CLI.hpp)
  add_executable(loopnest)
  loopnest_sources(loopnest cli)
  add_executable(loopnest::loopnest ALIAS loopnest)
  target_link_libraries(loopnest PRIVATE loopnest::core cli11)
  target_compile_definitions(loopnest PRIVATE LOOPNEST_VERSION="${PROJECT_VERSION}")

  if(LOOPNEST_INSTALL)
    include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)
  endif()
endif()
