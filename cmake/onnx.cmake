# Only its messages, and its standard operators with their shape rules.
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/protobuf.cmake)
loopnest_fetch(onnx https://github.com/onnx/onnx/archive/refs/tags/v1.17.0.tar.gz 8d5e983c36037003615e5a02d36b18fc286541bf52de1a78f6cf9f32005a820e)

# Written while configuring, so that the linters find the headers before anything is built.
set(generated ${PROJECT_BINARY_DIR}/include/onnx)
if(NOT EXISTS ${generated}/onnx/onnx-ml.pb.cc)
  file(MAKE_DIRECTORY ${generated})
  execute_process(COMMAND ${PROTOC} --cpp_out=${generated} onnx/onnx-ml.proto onnx/onnx-operators-ml.proto onnx/onnx-data.proto
    WORKING_DIRECTORY ${onnx_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB sources ${onnx_SOURCE_DIR}/onnx/defs/*.cc ${onnx_SOURCE_DIR}/onnx/defs/*/*.cc)
# This one specializes templates that the others in its unit use.
list(PREPEND sources ${onnx_SOURCE_DIR}/onnx/defs/tensor_proto_util.cc)
list(REMOVE_DUPLICATES sources)
list(FILTER sources EXCLUDE REGEX "/defs/(traditionalml/|training/|nn/|printer|tensor_util)")
list(APPEND sources ${onnx_SOURCE_DIR}/onnx/common/assertions.cc ${onnx_SOURCE_DIR}/onnx/common/status.cc)

# A padded window takes its remainder by repeated subtraction, which lasts seconds on a long axis.
foreach(name defs old)
  file(READ ${onnx_SOURCE_DIR}/onnx/defs/nn/${name}.cc rules)
  string(REPLACE "residual -= stride;" "residual %= stride;" rules "${rules}")
  file(CONFIGURE OUTPUT ${generated}/nn/${name}.cc CONTENT "@rules@" @ONLY)
  list(APPEND sources ${generated}/nn/${name}.cc)
endforeach()

# Three units: today's operators, their older versions, whose private names are the same, and the rest.
list(APPEND sources ${generated}/onnx/onnx-ml.pb.cc)
foreach(source ${sources})
  set(group rest)
  if(source MATCHES "/(defs|old)[.]cc$")
    set(group ${CMAKE_MATCH_1})
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
add_library(onnx STATIC ${sources})
set_target_properties(onnx PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
target_include_directories(onnx SYSTEM PUBLIC $<BUILD_INTERFACE:${onnx_SOURCE_DIR}> $<BUILD_INTERFACE:${generated}>)
target_compile_definitions(onnx PUBLIC
  "$<BUILD_INTERFACE:ONNX_ML;ONNX_NAMESPACE=onnx;ONNX_USE_LITE_PROTO;__ONNX_NO_DOC_STRINGS;__ONNX_DISABLE_STATIC_REGISTRATION>")
# Absurd sizes overflow in its rules. The reader refuses what is out of range.
target_compile_options(onnx PRIVATE -w -fwrapv -fno-sanitize=float-cast-overflow)
target_link_libraries(onnx PUBLIC protobuf)
