# Someone else's project, which gets loopnest from REPOSITORY if that is set, and otherwise finds it installed.
# Its main.cpp is the program in docs/packages.md.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(loopnest GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(loopnest)
else()
  find_package(loopnest 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE loopnest::core)
file(GENERATE OUTPUT command.txt CONTENT $<TARGET_FILE:loopnest::loopnest>)
