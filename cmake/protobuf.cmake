# The lite runtime of the last release that needs no Abseil, and the protoc of that release, which runs on the host.
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
loopnest_fetch(protobuf https://github.com/protocolbuffers/protobuf/archive/refs/tags/v3.21.12.tar.gz 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53)

find_program(PROTOC protoc REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS $ENV{LOOPNEST_SOURCES}/protoc/bin)
execute_process(COMMAND ${PROTOC} --version OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT version MATCHES " 3[.]21[.]")
  message(FATAL_ERROR "${PROTOC} is ${version}; set PROTOC to a protoc 3.21, such as that of tools/protoc.yml")
endif()

set(sources
  arena arenastring arenaz_sampler extension_set generated_enum_util generated_message_util implicit_weak_message
  inlined_string_field message_lite parse_context repeated_field repeated_ptr_field wire_format_lite
  io/coded_stream io/strtod io/zero_copy_stream io/zero_copy_stream_impl io/zero_copy_stream_impl_lite
  stubs/common stubs/int128 stubs/status stubs/stringpiece stubs/stringprintf stubs/structurally_valid stubs/strutil)
list(TRANSFORM sources REPLACE ".+" "${protobuf_SOURCE_DIR}/src/google/protobuf/\\0.cc")
add_library(protobuf STATIC ${sources})
set_target_properties(protobuf PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  UNITY_BUILD_CODE_AFTER_INCLUDE "#ifdef PROTOBUF_NAMESPACE\n#include <google/protobuf/port_undef.inc>\n#endif")
target_include_directories(protobuf SYSTEM PUBLIC $<BUILD_INTERFACE:${protobuf_SOURCE_DIR}/src>)
# With its assertions, an index past the end of a list is an exception. ONNX leaves many of those unchecked.
target_compile_options(protobuf PUBLIC $<BUILD_INTERFACE:-UNDEBUG> PRIVATE -w)
# For an empty packed list it copies no bytes to a null pointer.
target_compile_options(protobuf PRIVATE -fno-sanitize=nonnull-attribute)
