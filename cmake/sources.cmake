# Sets NAME_SOURCE_DIR to a library's source: the copy that ./dev keeps where upstream is out of reach, or else upstream's.
# The library's own build file is not run. Call it on one line, from which tools/setup.sh reads the address.
# The pin is a repository's commit, or an archive's SHA-256.
include_guard()
include(FetchContent)

function(loopnest_fetch name address pin)
  set(copy $ENV{LOOPNEST_SOURCES}/${name})
  if(DEFINED ENV{LOOPNEST_SOURCES} AND IS_DIRECTORY ${copy})
    string(TOUPPER ${name} key)
    set(FETCHCONTENT_SOURCE_DIR_${key} ${copy} CACHE PATH "" FORCE)
  endif()
  if(address MATCHES "[.]git$")
    FetchContent_Declare(${name} GIT_REPOSITORY ${address} GIT_TAG ${pin} SOURCE_SUBDIR none)
  else()
    FetchContent_Declare(${name} URL ${address} URL_HASH SHA256=${pin} SOURCE_SUBDIR none)
  endif()
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()
