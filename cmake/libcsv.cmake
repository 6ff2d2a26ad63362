# Its own build needs autotools, and it is one file.
enable_language(C)
include(FetchContent)
FetchContent_Declare(libcsv
  GIT_REPOSITORY https://github.com/rgamble/libcsv.git
  GIT_TAG b1d5212831842ee5869d99bc208a21837e4037d5 # 3.0.3
  SOURCE_SUBDIR none)
FetchContent_MakeAvailable(libcsv)

add_library(libcsv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
target_include_directories(libcsv SYSTEM PUBLIC ${libcsv_SOURCE_DIR})
target_compile_options(libcsv PRIVATE -w)
