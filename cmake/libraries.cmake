# Makes a target of an installed header-only library. Only its own folder is exposed: the rest of the host's include
# path would bring the host's GL and GLFW headers into a WebAssembly build.
function(loopnest_header_library target folder header)
  find_path(${target}_INCLUDE_DIR ${folder}/${header} REQUIRED
    HINTS $ENV{CONDA_PREFIX}/include PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${${target}_INCLUDE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${root}>)
endfunction()

# Sets `variable` to the C++ files of a folder, and configures again when one is added.
function(loopnest_sources variable folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

loopnest_header_library(nlohmann_json nlohmann json.hpp)
