# Its own build needs Meson, and it is one file.
enable_language(C)
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
loopnest_fetch(libinih https://github.com/benhoyt/inih.git 23acf2dd5af5287b0f170908c607560ab3995dae) # r59

add_library(libinih STATIC ${libinih_SOURCE_DIR}/ini.c)
target_include_directories(libinih SYSTEM PUBLIC $<BUILD_INTERFACE:${libinih_SOURCE_DIR}>)
# A remark starts with a semicolon or a hash, which are in octal because CMake reads both itself.
target_compile_definitions(libinih PUBLIC INI_HANDLER_LINENO=1
  PRIVATE INI_ALLOW_MULTILINE=0 INI_MAX_LINE=4096 [[INI_INLINE_COMMENT_PREFIXES="\073\043"]])
target_compile_options(libinih PRIVATE -w)
