# Sets NAME_SOURCE_DIR to a library's source: the copy that ./dev keeps where GitHub is out of reach, or else upstream's.
# The library's own build file is not run. Call it on one line, from which tools/setup.sh reads the address.
include_guard()
include(FetchContent)

function(loopnest_fetch name repository commit)
  set(copy $ENV{LOOPNEST_SOURCES}/${name})
  if(DEFINED ENV{LOOPNEST_SOURCES} AND IS_DIRECTORY ${copy})
    string(TOUPPER ${name} key)
    set(FETCHCONTENT_SOURCE_DIR_${key} ${copy} CACHE PATH "" FORCE)
  endif()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${commit} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()
