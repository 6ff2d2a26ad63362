# Its own build needs autotools, and it is one file.
enable_language(C)
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
loopnest_fetch(libcsv https://github.com/rgamble/libcsv.git b1d5212831842ee5869d99bc208a21837e4037d5) # 3.0.3

add_library(libcsv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
target_include_directories(libcsv SYSTEM PUBLIC $<BUILD_INTERFACE:${libcsv_SOURCE_DIR}>)
target_compile_options(libcsv PRIVATE -w)
