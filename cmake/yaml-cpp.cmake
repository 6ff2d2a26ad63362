# CMake 4 refuses its own build file.
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
loopnest_fetch(yaml-cpp https://github.com/jbeder/yaml-cpp.git f7320141120f720aecc4c32be25586e7da9eb978) # 0.8.0

file(GLOB sources ${yaml-cpp_SOURCE_DIR}/src/*.cpp)
add_library(yaml-cpp STATIC ${sources})
set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(yaml-cpp SYSTEM PUBLIC $<BUILD_INTERFACE:${yaml-cpp_SOURCE_DIR}/include>)
target_compile_definitions(yaml-cpp PUBLIC YAML_CPP_STATIC_DEFINE)
# It uses uint16_t without the header.
target_compile_options(yaml-cpp PRIVATE -w "SHELL:-include cstdint")
if(EMSCRIPTEN)
  # Clang registers the destructor of a temporary that a static reference holds with the wrong type, which traps at exit.
  target_compile_options(yaml-cpp PRIVATE -fno-c++-static-destructors)
endif()
