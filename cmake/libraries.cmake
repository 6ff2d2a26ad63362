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

# Gives a target the C++ files under a folder, and configures again when one is added. Reading the headers and
# instantiating their templates is most of a file's compile time, so each folder is compiled as one unit.
# With AS_ONE its subfolders join it, and their functions can be inlined into each other.
function(loopnest_sources target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  target_sources(${target} PRIVATE ${files})
  foreach(file ${files})
    cmake_path(GET file PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    if(AS_ONE IN_LIST ARGN)
      set(group ${folder})
    endif()
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # Relative paths let ccache share the objects between checkouts.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
endfunction()

loopnest_header_library(nlohmann_json nlohmann json.hpp)
